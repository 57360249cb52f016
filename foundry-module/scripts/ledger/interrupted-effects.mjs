/** What a sheet shows of an effect that was interrupted. */

import { setting } from "../lib/settings.mjs";
import { numberAt } from "../read/data-paths.mjs";

/** @typedef {import("../../types/ledger").Op} Op */
/** @typedef {Record<string, number>} Numbers */

/** @returns {import("../../types/wire").Reading} */
const reading = () => setting("reading");

/**
 * The numbers that an effect would change, and for an item that is to be taken, what would give it back.
 * @param {Foundry} actor
 * @param {Op} op
 * @returns {Op["was"]}
 */
export function gauge(actor, { op, item, input }) {
  if (!actor || !reading()) return undefined;
  if (op === "hurt" || op === "unhurt") {
    const pools = reading().pools.map(({ path }) => [path, numberAt(actor._source, [path]) ?? 0]);
    return { numbers: Object.fromEntries(pools) };
  }
  if (op !== "take" && op !== "give") return undefined;
  const source = actor.items.get(item ?? input.source._id)?.toObject();
  const quantity = reading().quantity.find((path) => numberAt(source, [path]) !== null) ?? null;
  const count = quantity ? Number(numberAt(source, [quantity])) : Number(Boolean(source));
  return { numbers: { count }, taken: op === "take" ? { source, quantity } : undefined };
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
 * @param {Foundry} actor
 * @param {Op} op
 * @returns {unknown} The effect's result if the sheet has changed by just that, false if it has not changed at all,
 *   and otherwise null.
 */
export function trace(actor, op) {
  const [was, now] = [op.was?.numbers, gauge(actor, op)?.numbers];
  if (!was || !now) return null;
  const differences = Object.entries(now).map(([path, value]) => [path, value - (was[path] ?? 0)]);
  const change = Object.fromEntries(differences.filter(([, by]) => by));
  const [loss, amount] = [lossIn(change), op.amount ?? 0];
  if (!loss) return false;
  if (op.op === "take") return loss === 1 ? op.was?.taken : null;
  if (op.op !== "hurt") return loss === (op.op === "give" ? -1 : -lossIn(op.input)) || null;
  const emptied = loss > 0 && loss < amount && Object.values(now).every((value) => !value);
  return loss === amount || emptied ? change : null;
}
