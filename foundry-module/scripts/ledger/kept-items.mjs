/**
 * The data of items that have left a sheet and are kept on a scene. The state's rows only name them. One record serves
 * every unit of a stack, is written with the outcome that takes the first, and goes once neither a row nor an entry
 * that could bring a row back refers to it.
 */

import { setting } from "../lib/settings.mjs";
import { oneUnit } from "../write/items.mjs";

/** @import { Entry, Kept } from "../../types/ledger" */
/** @import { LeftItem, State } from "../../types/wire" */
/** @import { Records } from "./records.mjs" */

const PREFIX = "items.i";

/** @param {LeftItem} left */
export const stackKey = ({ owner, item }) => `${owner} ${item}`;

/**
 * @param {Records} records
 * @returns {[string, Kept][]} By slot.
 */
const slotsIn = (records) =>
  Object.entries(records).flatMap(([slot, text]) =>
    text && slot.startsWith(PREFIX) ? [[slot, JSON.parse(text)]] : [],
  );

/** @type {(records: Records, stack?: string) => Kept | undefined} */
export const keptIn = (records, stack) => slotsIn(records).find(([, kept]) => kept.stack === stack)?.[1];

/** @param {Records} records */
export const keepsItems = (records) => Object.keys(records).some((slot) => slot.startsWith(PREFIX) && records[slot]);

/**
 * The writes that empty each record which nothing needs any more.
 * @param {Records} records
 * @param {State["items"]} items
 * @param {Entry[]} entries
 * @returns {Records}
 */
export function unneededItems(records, items, entries) {
  const rows = [items, ...entries.filter(({ undone }) => !undone).map(({ before }) => before.items)];
  const needed = new Set(rows.flatMap((table) => Object.values(table ?? {}).map((left) => left && stackKey(left))));
  return Object.fromEntries(slotsIn(records).flatMap(([slot, { stack }]) => (needed.has(stack) ? [] : [[slot, ""]])));
}

/**
 * The writes that keep the items which an entry is about to take from sheets.
 * @param {SceneDocument} scene
 * @param {Records} records
 * @param {Entry} entry One that has not been written yet.
 * @returns {Records}
 */
export function newlyKept(scene, records, { ops, after }) {
  /** @type {Records} */
  const written = {};
  for (const { op, kept = "" } of ops) {
    const left = op === "take" && after.items[kept];
    const actor = left && scene.tokens.get(left.owner)?.actor;
    const item = left && actor?.items.get(left.item);
    if (!left || !item) continue;
    const [stack, now] = [stackKey(left), { ...records, ...written }];
    let free = 0;
    while (now[`${PREFIX}${free}`]) free++;
    const slot = slotsIn(now).find(([, one]) => one.stack === stack)?.[0] ?? `${PREFIX}${free}`;
    const text = JSON.stringify({ stack, actor: actor.uuid, source: oneUnit(item.toObject(), setting("reading")) });
    if (text !== records[slot]) written[slot] = text;
  }
  return written;
}
