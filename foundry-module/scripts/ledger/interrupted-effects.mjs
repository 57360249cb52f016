/** Tells, from how a sheet has changed, whether an effect that was interrupted landed. */

import { setting } from "../lib/settings.mjs";
import { numberAt } from "../read/data-paths.mjs";
import { usageOf } from "../read/item-costs.mjs";
import { stackOf } from "../read/sheet.mjs";
import { spentSince, valuesOf } from "../write/item-use.mjs";
import { unitsNamed } from "../write/items.mjs";
import { keptItem } from "./store.mjs";

/** @import { Effect } from "../../types/ledger" */
/** @typedef {Record<string, number>} Numbers */

/** @returns {import("../../types/wire").Reading} */
const reading = () => setting("reading");

/**
 * The numbers that an effect would change, and for an item that is to be taken, what would give it back.
 * @param {SceneDocument} scene
 * @param {Foundry} actor
 * @param {Effect} effect
 * @returns {Effect["was"]}
 */
export function sheetNumbers(scene, actor, { op: kind, item, input, stack }) {
  if (!actor || !reading()) return undefined;
  if (kind === "hurt" || kind === "unhurt") {
    const pools = reading().pools.map(({ path }) => [path, numberAt(actor._source, [path]) ?? 0]);
    return { numbers: Object.fromEntries(pools) };
  }
  if (kind === "use" || kind === "unuse") {
    const used = actor.items.get(item);
    const costs = input?.spent ?? (used && usageOf(used, reading()))?.costs ?? [];
    return { numbers: valuesOf(actor, costs), costs };
  }
  if (kind === "gain" || kind === "ungain") {
    const { name } = input ?? keptItem(scene, stack)?.source ?? {};
    return { numbers: { count: unitsNamed(actor, name, reading()) }, taken: { name } };
  }
  if (kind !== "take" && kind !== "give") return undefined;
  const source = actor.items.get(item ?? input.source._id)?.toObject();
  const { quantity, count } = stackOf(source, reading());
  return { numbers: { count }, taken: kind === "take" ? { source, quantity } : undefined };
}

/**
 * How much was lost in all. Some systems count wounds upwards.
 * @param {Numbers} change
 */
function lossIn(change) {
  const rises = (/** @type {string} */ path) => reading().pools.some((pool) => pool.path === path && pool.rises);
  return Object.entries(change).reduce((sum, [path, by]) => sum + (rises(path) ? by : -by), 0);
}

/**
 * @param {SceneDocument} scene
 * @param {Foundry} actor
 * @param {Effect} effect
 * @returns {unknown} The effect's result if the sheet has changed by just that, false if it has not changed at all,
 *   and otherwise null.
 */
export function whatLanded(scene, actor, effect) {
  if (actor && effect.was?.costs) {
    const spent = spentSince(actor, effect.was.costs, effect.was.numbers);
    return spent.length > 0 && { spent };
  }
  const [was, now] = [effect.was?.numbers, sheetNumbers(scene, actor, effect)?.numbers];
  if (!was || !now) return null;
  const differences = Object.entries(now).map(([path, value]) => [path, value - (was[path] ?? 0)]);
  const change = Object.fromEntries(differences.filter(([, by]) => by));
  const [loss, amount] = [lossIn(change), effect.amount ?? 0];
  if (!loss) return false;
  if (effect.op === "take") return loss === 1 ? effect.was?.taken : null;
  if (effect.op === "gain") return loss === -1 ? effect.was?.taken : null;
  if (effect.op === "ungain") return loss === 1 || null;
  if (effect.op !== "hurt") return loss === (effect.op === "give" ? -1 : -lossIn(effect.input)) || null;
  const emptied = loss > 0 && loss < amount && Object.values(now).every((value) => !value);
  return loss === amount || emptied ? change : null;
}
