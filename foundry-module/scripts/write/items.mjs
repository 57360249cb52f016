/** Takes one unit of an item, and gives it back. */

import { first, numberAt } from "../read/data-paths.mjs";
import { stackOf } from "../read/sheet.mjs";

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
async function setLight({ id, parent, actor }, light) {
  await parent.tokens.get(id)?.update({ light });
  if (!actor.isToken) await actor.update({ prototypeToken: { light } });
}

/**
 * @param {TokenDocument} token
 * @param {string} itemId
 * @param {import("../../types/wire").Reading} reading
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
