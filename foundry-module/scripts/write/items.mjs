/** Takes one unit of an item, and gives it back or puts it on another sheet. */

import { at, first, numberAt } from "../read/data-paths.mjs";
import { stackOf } from "../read/sheet.mjs";

/** @import { Kept } from "../../types/ledger" */
/** @import { Reading } from "../../types/wire" */
/** @typedef {{bright: number, dim: number}} Light */
/**
 * @typedef {object} Taken
 * @property {Record<string, any>} source The item as it was.
 * @property {string | null} quantity The path of its count.
 * @property {Light} [light] What it shed, if it was the bearer's only light.
 */

/**
 * Shadowdark keeps a torch's light on the token, and on the actor's prototype of it.
 * @param {TokenDocument} token
 * @param {Light} light
 */
export async function setLight({ id, parent, actor }, light) {
  await parent.tokens.get(id)?.update({ light });
  if (!actor.isToken) await actor.update({ prototypeToken: { light } });
}

/**
 * @param {TokenDocument} token
 * @param {string} itemId
 * @param {Reading} reading
 * @returns {Promise<Taken | null>} What `giveBack` needs, or null if nothing was taken.
 */
export async function takeItem(token, itemId, reading) {
  const item = token.actor?.items.get(itemId);
  if (!item) return null;
  const source = item.toObject();
  const { quantity, count } = stackOf(source, reading);
  if (count <= 0) return null;
  const done = await (quantity && count > 1 ? item.update({ [quantity]: count - 1 }) : item.delete());
  if (!done) return null;
  const isLit = (/** @type {object} */ one) => first(one, reading.lit ?? []) === true;
  if (!isLit(source) || token.actor.items.some(isLit) || !token.light) return { source, quantity };
  const { bright, dim } = token._source.light;
  await setLight(token, { bright: 0, dim: 0 });
  return { source, quantity, light: { bright, dim } };
}

/**
 * Add the unit to its stack or, where the stack is gone, make the item again under its old id.
 * @param {TokenDocument} token
 * @param {Taken} taken
 */
export async function giveBack(token, { source, quantity, light }) {
  const item = token.actor?.items.get(source._id);
  if (item && quantity) await item.update({ [quantity]: (numberAt(item._source, [quantity]) ?? 0) + 1 });
  if (item || !token.actor) return;
  const data = structuredClone(source);
  if (quantity) foundry.utils.setProperty(data, quantity, Math.min(numberAt(source, [quantity]) ?? 1, 1));
  const [made] = await token.actor.createEmbeddedDocuments("Item", [structuredClone(data)], { keepId: true });
  // A game system may reset a new item: pf2e sheathes it. Foundry writes only what differs.
  await made?.update({ system: data.system });
  if (light) await setLight(token, light);
}

/**
 * An item's data, with a count of one.
 * @param {Record<string, any>} source
 * @param {Reading} reading
 */
export function oneUnit(source, reading) {
  const [data, { quantity }] = [structuredClone(source), stackOf(source, reading)];
  if (quantity) foundry.utils.setProperty(data, quantity, 1);
  return data;
}

/**
 * How many units an actor has of everything with some name.
 * @param {Foundry} actor
 * @param {string | undefined} name
 * @param {Reading} reading
 * @returns {number}
 */
export const unitsNamed = (actor, name, reading) =>
  actor.items.contents
    .filter((/** @type {Foundry} */ item) => item._source.name === name)
    .reduce((/** @type {number} */ sum, /** @type {Foundry} */ item) => sum + stackOf(item._source, reading).count, 0);

/**
 * An item as it arrives on a sheet: not alight, in no container that is not there, and not worn by a new owner.
 * @param {Foundry} actor
 * @param {Kept} kept
 * @param {Reading} reading
 */
function asFound(actor, { source, actor: from }, reading) {
  const [data, columns] = [structuredClone(source), reading.items[source.type] ?? {}];
  const personal = actor.uuid === from ? [] : [...(columns.equipped ?? []), ...(columns.attuned ?? [])];
  for (const path of [...(reading.lit ?? []), ...personal])
    if (at(data, path) === true) foundry.utils.setProperty(data, path, false);
  for (const path of columns.container ?? []) {
    const [container, steps] = [at(data, path), path.split(".")];
    const field = String(steps.pop());
    // Left out, it gets the game system's own value for none.
    if (container && !actor.items.has(container)) delete at(data, steps.join("."))[field];
  }
  return data;
}

/**
 * Put one unit of a kept item on a sheet. It joins the stack that it came from, if that is there.
 * @param {Foundry} actor
 * @param {Kept} kept
 * @param {Reading} reading
 * @returns {Promise<{item?: string, name: string} | null>} What `takeAway` needs, or null if nothing was given.
 */
export async function gainItem(actor, kept, reading) {
  const { _id: id, name } = kept.source;
  const same = actor.items.get(id);
  const { quantity, count } = stackOf(same?._source, reading);
  if (quantity && same._source.name === name)
    return (await same.update({ [quantity]: count + 1 })) ? { item: id, name } : null;
  const [made] = await actor.createEmbeddedDocuments("Item", [asFound(actor, kept, reading)], { keepId: !same });
  return made ? { item: made.id, name } : null;
}

/**
 * Take back a unit that was gained. It may have been moved to another stack since.
 * @param {TokenDocument} token
 * @param {{item?: string, name: string}} gained
 * @param {Reading} reading
 */
export async function takeAway(token, { item, name }, reading) {
  const { items } = token.actor;
  const found = items.get(item) ?? items.find((/** @type {Foundry} */ one) => one._source.name === name);
  return found && (await takeItem(token, found.id, reading)) ? true : null;
}
