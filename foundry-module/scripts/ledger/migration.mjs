/** Brings what release 0.1 stored for a scene up to date. It kept the state as one text, and every spot of a course. */

import { withCorners } from "../read/courses.mjs";
import { packEntry, packRow, withDefaults } from "./packing.mjs";

/** @import { Entry } from "../../types/ledger" */
/** @import { Records } from "./records.mjs" */

/**
 * A scene's records in format 2.
 * @param {SceneDocument} scene
 * @param {Records} records In format 1.
 * @returns {Records}
 */
export function fromFormat1(scene, records) {
  const kept = (/** @type {object} */ tables) => withCorners(scene, withDefaults("Changes", tables));
  const { format: _, revision = 0, ...tables } = JSON.parse(records.state || "{}");
  const rows = Object.entries(kept(tables))
    .flatMap(([table, values]) => Object.entries(values).map(([key, value]) => ({ table, key, value })))
    .map((row, order) => [`rows.r${order}`, packRow(scene, { ...row, order })]);
  /** @type {Entry[]} */
  const old = Object.keys(records)
    .filter((slot) => slot.startsWith("ledger.s") && records[slot])
    .map((slot) => JSON.parse(records[slot]))
    .sort((one, other) => one.revision - other.revision);
  // Its entries have no time, so each takes that of its card, or else that of the entry before it.
  const posted = new Map(
    game.messages.contents.map((/** @type {Foundry} */ card) => [card.flags.piton?.thread, card.timestamp]),
  );
  let time = 0;
  const entries = old.map((entry) => {
    time = Math.max(time, Number(posted.get(entry.thread)) || 0);
    return [entry.slot, packEntry(scene, { ...entry, time, before: kept(entry.before), after: kept(entry.after) })];
  });
  const state = JSON.stringify({ format: 2, revision, time });
  return { state, "ledger.format": 2, ...Object.fromEntries([...rows, ...entries]) };
}
