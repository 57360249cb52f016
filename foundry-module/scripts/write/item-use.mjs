/** Uses an item through the game system, and gives back what that spent. */

import { asOwnUse } from "../lib/own-uses.mjs";
import { at } from "../read/data-paths.mjs";
import { usageOf } from "../read/item-costs.mjs";

/** @import { Cost } from "../read/item-costs.mjs" */
/** @typedef {Cost & {by: number}} Spent How much a value changed. True counts as 1. */
/** @typedef {{spent: Spent[], gone?: Foundry[]}} Used With the items that were used up, such as a scroll. */

/** @type {(actor: Foundry, cost: Cost) => Foundry} */
const holderOf = (actor, { item }) => (item ? actor.items.get(item) : actor);

/**
 * pf2e stores no count for an innate spell or a feat until it is first used.
 * @param {Foundry} actor
 * @param {Cost} cost
 */
function storedValue(actor, cost) {
  const holder = holderOf(actor, cost);
  return Number(at(holder?._source, cost.path) ?? at(holder, cost.path)) || 0;
}

/**
 * Some values as they stand, by keys that are safe to store.
 * @param {Foundry} actor
 * @param {Cost[]} costs
 */
export const valuesOf = (actor, costs) =>
  Object.fromEntries(costs.map((cost, index) => [index, storedValue(actor, cost)]));

/**
 * @param {Foundry} actor
 * @param {Cost[]} costs
 * @param {Record<string, number>} was As `valuesOf` gave them.
 * @returns {Spent[]}
 */
export const spentSince = (actor, costs, was) =>
  costs.map((cost, index) => ({ ...cost, by: storedValue(actor, cost) - (was[index] ?? 0) })).filter(({ by }) => by);

/**
 * @param {Foundry} actor
 * @param {string} id The item's.
 * @param {import("../../types/wire").Reading} reading
 * @returns {Promise<Used | null>} Null if it could not be used.
 */
export async function useItem(actor, id, reading) {
  const item = actor.items.get(id);
  const usage = item && usageOf(item, reading);
  if (!usage) return null;
  const was = valuesOf(actor, usage.costs);
  const ids = new Set(usage.costs.map((/** @type {Cost} */ cost) => cost.item));
  const sources = [...ids].flatMap((one) => actor.items.get(one)?.toObject() ?? []);
  if (!(await asOwnUse(actor, usage.use))) return null;
  const left = (/** @type {Cost} */ cost) => holderOf(actor, cost);
  return {
    spent: spentSince(actor, usage.costs, was).filter(left),
    gone: sources.filter(({ _id }) => !actor.items.has(_id)),
  };
}

/**
 * Numbers go back by the difference, but not past their limits, as a rest may have come between.
 * @param {Foundry} actor
 * @param {Used} used
 */
export async function giveBackUse(actor, { spent, gone = [] }) {
  const missing = gone.filter(({ _id }) => !actor.items.has(_id));
  if (missing.length) await actor.createEmbeddedDocuments("Item", structuredClone(missing), { keepId: true });
  for (const cost of spent) {
    const holder = holderOf(actor, cost);
    const [, list, index = "", key = ""] = /^(.*)\.(\d+)\.(\w+)$/.exec(cost.path) ?? [];
    if (!holder) continue;
    if (list) {
      // An entry of a list cannot be written alone.
      const entries = structuredClone(at(holder._source, list));
      if (entries?.[index])
        await holder.update({ [list]: entries.with(index, { ...entries[index], [key]: cost.by < 0 }) });
    } else {
      const most = at(holder, cost.path.replace(/\w+$/, "max")) || Infinity;
      await holder.update({ [cost.path]: Math.max(0, Math.min(storedValue(actor, cost) - cost.by, most)) });
    }
  }
  return true;
}
