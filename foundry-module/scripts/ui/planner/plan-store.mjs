/** The named plans in this browser's storage, which all its tabs share. No tab writes over what another has saved. */

import { t } from "../../lib/i18n.mjs";

/**
 * @typedef {object} Slot Where one plan is kept.
 * @property {string} id
 * @property {string} name
 * @property {string | null} seen What this tab last read or wrote there.
 */

/** A copy of the plan that was last in use, which is the one that opens. */
const LAST = "piton.plan";
const PREFIX = "piton.plans.";

/** @returns {{id: string, name: string}[]} By name. */
export function listPlans() {
  const named = Object.keys(localStorage).flatMap((key) => {
    if (!key.startsWith(PREFIX)) return [];
    try {
      return [{ id: key.slice(PREFIX.length), name: String(JSON.parse(localStorage[key]).name) }];
    } catch {
      return [];
    }
  });
  return named.sort((one, other) => one.name.localeCompare(other.name));
}

/**
 * A name that no other plan has.
 * @param {string} wanted
 * @param {string} [own] The id of the plan that is to have it.
 */
export function freeName(wanted, own) {
  const taken = new Set(listPlans().flatMap(({ id, name }) => (id === own ? [] : [name])));
  const name = wanted.trim() || t("Planner.Plans.Untitled");
  let free = name;
  for (let number = 2; taken.has(free); number++) free = t("Planner.Plans.Numbered", { name, number });
  return free;
}

/** @type {(name?: string) => Slot} */
export const newSlot = (name = "") => ({
  id: crypto.getRandomValues(new Uint32Array(2)).join("-"),
  name: freeName(name),
  seen: null,
});

/**
 * A stored plan, with its world and its slot. One from before plans had names is given a new slot.
 * @param {string} [id] Without one, the plan that was last in use.
 */
export function readPlan(id) {
  const last = id ? { id } : (JSON.parse(localStorage.getItem(LAST) ?? "{}") ?? {});
  const seen = localStorage.getItem(PREFIX + last.id);
  const { plan, world = {}, name, unsent = [] } = seen ? JSON.parse(seen) : last;
  return { plan, world, unsent, slot: /** @type {Slot} */ (seen ? { id: last.id, name, seen } : newSlot()) };
}

/**
 * @param {Slot} slot
 * @param {{plan: unknown, world: unknown, unsent: unknown[]}} content
 * @returns {Slot} Where it was saved. That is a new slot if another tab has changed this one.
 */
export function savePlan(slot, content) {
  const stored = localStorage.getItem(PREFIX + slot.id);
  const { id, name } = stored === null || stored === slot.seen ? slot : newSlot(slot.name);
  const seen = JSON.stringify({ id, name, ...content });
  localStorage.setItem(PREFIX + id, seen);
  localStorage.setItem(LAST, seen);
  return { id, name, seen };
}

/** @param {Slot} slot */
export const deletePlan = ({ id }) => localStorage.removeItem(PREFIX + id);
