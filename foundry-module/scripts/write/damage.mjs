/** Takes hit points, and gives back exactly what was taken. */

import { within } from "../lib/wait.mjs";
import { at, numberAt } from "../read/data-paths.mjs";
import { lackedSideEffects, removeSideEffects } from "./side-effects.mjs";

/** @import { Prior } from "../../types/ledger" */
/** @import { Pool, Reading } from "../../types/wire" */

const WRITE_DEADLINE_MS = 5000;

/**
 * @param {TokenDocument} token
 * @param {string} path
 */
const stored = (token, path) => numberAt(token.actor._source, [path]);

/** @param {Reading} reading */
const mainPool = (reading) => reading.pools.find((pool) => pool.name === "hp");

/**
 * What `unhurt` needs to know of an actor that is about to be hurt.
 * @param {Foundry} actor
 * @param {Reading} reading
 * @returns {Prior | undefined}
 */
export function beforeDamage(actor, reading) {
  const main = mainPool(reading);
  const hp = main && !main.rises ? numberAt(actor._source, [main.path]) : null;
  return hp === null ? undefined : { hp, lacked: lackedSideEffects(actor, "hp", reading) };
}

/**
 * Deal damage, by the game system's own call where it has one.
 * @param {TokenDocument} token
 * @param {number} amount
 * @param {string} type
 * @param {Reading} reading
 * @param {boolean} [fall] pf2e has resistances that are only for falls.
 * @returns {Promise<Record<string, number> | null>} The change in each stored value, or null if there are none.
 */
export async function hurt(token, amount, type, reading, fall) {
  const main = mainPool(reading);
  if (!token.actor || !main || numberAt(token.actor, [main.path]) === null) return null;
  const before = reading.pools.map(({ path }) => stored(token, path) ?? numberAt(token.actor, [path]) ?? 0);
  const call = "applyDamage" in token.actor ? reading.damage_call : "none";
  const rollOptions = new Set(fall ? ["fall-damage"] : []);
  if (call === "dnd5e") await token.actor.applyDamage([{ value: amount, type }]);
  else if (call === "pf2e" && token.documentName)
    await token.actor.applyDamage({ damage: await typedRoll(amount, type), token, rollOptions });
  // These calls hold the result under the maximum, so with none filled in they would take everything.
  else if (call === "amount" && numberAt(token.actor, main.max)) await applyAmount(token, amount, main);
  else await drain(token, amount, reading.pools);
  const changes = reading.pools.map(({ path }, index) => {
    const was = before[index] ?? 0;
    return /** @type {const} */ ([path, (stored(token, path) ?? was) - was]);
  });
  return Object.fromEntries(changes.filter(([, change]) => change));
}

/**
 * pf2e heeds resistances only for a roll of its own class.
 * @param {number} amount
 * @param {string} type
 */
async function typedRoll(amount, type) {
  const DamageRoll = CONFIG.Dice.rolls.find((/** @type {Function} */ roll) => roll.name === "DamageRoll");
  const typed = DamageRoll && Object.hasOwn(CONFIG.PF2E.damageTypes, type);
  return typed ? new DamageRoll(`${amount}[${type}]`).evaluate() : amount;
}

/**
 * Shadowdark's call returns before its write has landed, so wait for the write itself.
 * @param {TokenDocument} token
 * @param {number} amount
 * @param {Pool} pool
 */
async function applyAmount(token, amount, pool) {
  const before = stored(token, pool.path);
  await token.actor.applyDamage(amount, 1);
  const landed = () => stored(token, pool.path) !== before;
  if (landed() || !amount || (pool.floor && !before)) return;
  const { promise, resolve } = Promise.withResolvers();
  const hook = Hooks.on("updateActor", () => void (landed() && resolve(null)));
  await within(WRITE_DEADLINE_MS, promise);
  Hooks.off("updateActor", hook);
}

/**
 * Each pool takes what it can and passes on the rest. The live value counts: Cairn's is 0 under a heavy load.
 * @param {TokenDocument} token
 * @param {number} amount
 * @param {readonly Pool[]} pools
 */
async function drain(token, amount, pools) {
  /** @type {Record<string, number>} */
  const update = {};
  let left = amount;
  for (const { path, floor, rises } of pools) {
    const live = numberAt(token.actor, [path]);
    if (live === null) continue;
    const taken = floor && !rises ? Math.min(left, Math.max(live, 0)) : left;
    if (taken) update[path] = (stored(token, path) ?? live) + (rises ? taken : -taken);
    left -= taken;
  }
  if (left < amount) await token.actor.update(update);
}

/**
 * Reverse a change by writing the difference. Healing would not do: it has side effects, and skips temporary points.
 * @param {TokenDocument} token
 * @param {Record<string, number>} change As `hurt` gave it.
 * @param {Reading} reading
 * @param {{prior?: Prior, healed?: boolean}} [more] `healed` says that the system has given the points back already.
 */
export async function unhurt(token, change, reading, { prior, healed } = {}) {
  if (!token.actor) return;
  const update = Object.entries(healed ? {} : change).map(([path, difference]) => {
    const now = stored(token, path) ?? 0;
    const most = numberAt(token.actor, reading.pools.find((pool) => pool.path === path)?.max ?? []) || Infinity;
    const [lowest, highest] = [Math.min(now, 0), Math.max(now, most)];
    return [path, Math.max(lowest, Math.min(now - difference, highest))];
  });
  const [values, path] = [Object.fromEntries(update), mainPool(reading)?.path ?? ""];
  const now = stored(token, path) ?? 0;
  const then = values[path] ?? now;
  const felled = prior && prior.hp + (change[path] ?? 0) <= 0;
  // These go first: DCC takes healing somebody who is dying for a rescue, which costs Stamina.
  if (prior && (now <= 0 || felled) && (then > 0 || then >= prior.hp))
    await removeSideEffects(token.actor, prior.lacked);
  if (update.length) await token.actor.update(values);
}

/**
 * Whether an actor's update changes its hit points.
 * @param {Record<string, unknown>} changes
 * @param {Reading} reading
 */
export function touchesHitPoints(changes, reading) {
  return reading.pools.some(({ path }) => path in changes || at(changes, path) !== undefined);
}
