/** Changes to the state's tables, where null removes a key. Nothing here touches the world. */

import { difference } from "./patches.mjs";

/** @import { Changes, State } from "../../types/wire" */

/** @returns {Changes} */
export const emptyChanges = () => ({
  climbers: {},
  routes: {},
  questions: {},
  paces: {},
  units: {},
  harm: {},
  turns: {},
  laps: {},
  weights: {},
  items: {},
});

/** @param {Changes} changes */
export const changed = (changes) => Object.values(changes).some((table) => Object.keys(table).length);

/**
 * @param {Changes} changes
 * @param {(table: string, key: string, value: unknown) => unknown} pick Undefined leaves a key out.
 * @returns {Changes}
 */
function mapChanges(changes, pick) {
  const tables = Object.entries(changes).map(([table, values]) => {
    const picked = Object.entries(values).map(([key, value]) => [key, pick(table, key, value)]);
    return [table, Object.fromEntries(picked.filter(([, value]) => value !== undefined))];
  });
  return Object.fromEntries(tables);
}

/** @type {(tables: any, table: string, key: string) => unknown} */
const valueIn = (tables, table, key) => tables[table][key] ?? null;

/**
 * The values that some changes would replace.
 * @param {State} state
 * @param {Changes} changes
 */
export const previous = (state, changes) => mapChanges(changes, (table, key) => valueIn(state, table, key));

/**
 * The part of `before` that can go back, because the state is still as `after` left it.
 * @param {State} state
 * @param {Changes} before
 * @param {Changes} after
 */
export const stillAsLeft = (state, before, after) =>
  mapChanges(before, (table, key, value) =>
    difference(valueIn(state, table, key), valueIn(after, table, key)) ? undefined : value,
  );

/**
 * @param {State} state
 * @param {Partial<Changes>} changes
 * @returns {State}
 */
export function withChanges(state, changes) {
  const tables = Object.entries(changes).map(([table, values]) => {
    const merged = Object.entries({ .../** @type {any} */ (state)[table], ...values });
    return [table, Object.fromEntries(merged.filter(([, value]) => value !== null))];
  });
  return { ...state, ...Object.fromEntries(tables) };
}
