/**
 * What Piton keeps in the world, where only GMs can write: each scene's state and ledger, and in a world setting the
 * harm that follows actors. The state is kept as rows, so that an action writes only those that it changes. What a
 * newer Piton stored is never read and never overwritten.
 */

import { STATE_FORMAT } from "../lib/constants.mjs";
import { helpersIn } from "../lib/helpers.mjs";
import { t } from "../lib/i18n.mjs";
import { emptyChanges, withChanges } from "./changes.mjs";
import { keepsItems, keptIn, newlyKept, unneededItems } from "./kept-items.mjs";
import { fromFormat1 } from "./migration.mjs";
import {
  originOf,
  packEntry,
  packProgress,
  packRow,
  unpackEntry,
  unpackRow,
  withDefaults,
  withoutDefaults,
} from "./packing.mjs";
import { harmRecord, recordsOf, saveHarmRecord, saveRecords } from "./records.mjs";

/** @import { Entry, Row } from "../../types/ledger" */
/** @import { Changes, State } from "../../types/wire" */
/** @import { Records } from "./records.mjs" */

/** The format of all that is stored. */
const FORMAT = 2;
/** The ledger's size: the outcomes on one scene that can still be undone. */
const SLOTS = Array.from({ length: 60 }, (_, n) => `ledger.s${n}`);

/**
 * An entry's slot is written once. What becomes of the entry is kept beside it, so that later writes are small.
 * @param {string} slot
 */
const progressOf = (slot) => slot.replace("ledger.", "progress.");

/** @type {WeakMap<object, Map<string, {sources: unknown[], value: any}>>} */
const caches = new WeakMap();

/**
 * A value that is worked out again only when one of its sources has changed.
 * @template T
 * @param {object} owner
 * @param {string} key
 * @param {unknown[]} sources
 * @param {() => T} work
 * @returns {T}
 */
function cached(owner, key, sources, work) {
  const cache = caches.get(owner) ?? new Map();
  caches.set(owner, cache);
  const known = cache.get(key);
  if (!known || sources.some((one, index) => one !== known.sources[index])) cache.set(key, { sources, value: work() });
  return cache.get(key).value;
}

/** @param {unknown} text A newer Piton may have stored anything. */
const parse = (text) => (text && typeof text === "string" ? JSON.parse(text) : text || undefined);

/** @returns {{format: number, harm: State["harm"]}} */
function storedHarm() {
  const text = harmRecord();
  return cached(caches, "harm", [text], () => {
    const { format = FORMAT, harm = {} } = parse(text) ?? {};
    return { format, harm: format > FORMAT ? {} : withDefaults("Changes", { harm }).harm };
  });
}

/** Every actor's lasting harm. Treat it as read-only. */
export const lastingHarm = () => storedHarm().harm;

/**
 * The format of a scene's records, or 0 if it has none.
 * @param {SceneDocument} scene
 */
function formatOf(scene) {
  const { state, "ledger.format": ledger = 0 } = recordsOf(scene);
  return cached(scene, "format", [state, ledger], () => Math.max(parse(state)?.format ?? 0, ledger));
}

/** @param {SceneDocument} scene */
const isNewer = (scene) => Math.max(storedHarm().format, formatOf(scene)) > FORMAT;

/**
 * Whether a scene's records are of an earlier format. The next write brings them up to date.
 * @param {SceneDocument} scene
 */
export const isOutdated = (scene) => formatOf(scene) === 1 && !isNewer(scene);

/** @type {Records} */
const NO_RECORDS = {};

/**
 * A scene's records, in today's format.
 * @param {SceneDocument} scene
 * @returns {Records}
 */
function current(scene) {
  const records = isNewer(scene) ? NO_RECORDS : recordsOf(scene);
  return isOutdated(scene) ? cached(scene, "migrated", [records], () => fromFormat1(scene, records)) : records;
}

/**
 * @param {SceneDocument} scene
 * @returns {{revision: number, time: number}} With the time of its newest entry.
 */
function headOf(scene) {
  const { state } = current(scene);
  return cached(scene, "head", [state], () => parse(state) ?? { revision: 0, time: 0 });
}

/**
 * What is in each used slot of one sort.
 * @template T
 * @param {SceneDocument} scene
 * @param {string} prefix
 * @param {(scene: SceneDocument, text: string, progress?: string) => T} unpack
 * @returns {[string, T][]}
 */
function slotsOf(scene, prefix, unpack) {
  const [records, { x, y }] = [current(scene), originOf(scene)];
  return cached(scene, prefix, [records, x, y], () =>
    Object.entries(records)
      .filter(([slot, text]) => text && slot.startsWith(prefix))
      .map(([slot, text]) => {
        const progress = records[progressOf(slot)];
        return [slot, cached(scene, slot, [text, progress, x, y], () => unpack(scene, text, progress))];
      }),
  );
}

/** @param {SceneDocument} scene */
const rowsOf = (scene) => slotsOf(scene, "rows.r", unpackRow);

/**
 * A scene's state, with every actor's lasting harm. Its courses have only their corners. Treat it as read-only.
 * @param {SceneDocument} scene
 * @returns {State}
 */
export function stateOf(scene) {
  const [rows, harm] = [rowsOf(scene), isNewer(scene) ? {} : lastingHarm()];
  return cached(scene, "state", [rows, harm], () => {
    /** @type {any} */
    const tables = emptyChanges();
    for (const [, { table, key, value }] of rows.toSorted(([, one], [, other]) => one.order - other.order))
      tables[table][key] = value;
    return { ...tables, format: STATE_FORMAT, revision: headOf(scene).revision, harm };
  });
}

/**
 * The scene to work on.
 * @param {string} id
 * @returns {SceneDocument}
 */
export function sceneOf(id) {
  const scene = game.scenes.get(id);
  if (!scene) throw new Error(t("Refused.gone"));
  if (isNewer(scene)) throw new Error(t("Refused.format"));
  return scene;
}

/**
 * The ledger, oldest first. Treat it as read-only.
 * @param {SceneDocument} scene
 * @returns {Entry[]}
 */
export function entriesOf(scene) {
  const slots = slotsOf(scene, "ledger.s", unpackEntry);
  return cached(scene, "entries", [slots], () =>
    slots.map(([, entry]) => entry).sort((one, other) => one.revision - other.revision),
  );
}

/** @type {(scene: SceneDocument, slot: string) => number} In characters, as its entry is stored. */
export function sizeOf(scene, slot) {
  const records = current(scene);
  return (records[slot]?.length ?? 0) + (records[progressOf(slot)]?.length ?? 0);
}

/** @param {SceneDocument} scene */
export const ledgerSize = (scene) =>
  cached(scene, "size", [current(scene)], () => SLOTS.reduce((sum, slot) => sum + sizeOf(scene, slot), 0));

/** @type {(slot: string, text?: string) => Records} The records that put a new entry in a slot, or empty it. */
export const filled = (slot, text = "") => ({ [slot]: text, [progressOf(slot)]: "" });

/** @type {(scene: SceneDocument, entry: Entry) => Records} */
function changedEntry(scene, entry) {
  const progress = packProgress(scene, current(scene)[entry.slot], entry);
  return progress ? { [progressOf(entry.slot)]: progress } : filled(entry.slot, packEntry(scene, entry));
}

/** The time for a new entry. It is later than any other in the world, even where two GMs' clocks disagree. */
export const nextTime = () =>
  Math.max(Date.now(), ...game.scenes.contents.map((/** @type {SceneDocument} */ scene) => headOf(scene).time + 1));

/** @param {{id: string, scene: string}} intent */
export const isJudged = ({ id, scene }) =>
  game.scenes.has(scene) && entriesOf(game.scenes.get(scene)).some((entry) => entry.id === id);

/** @param {Entry} entry */
export const isUnsure = (entry) => entry.ops.some((effect) => effect.stage === "unsure");

/**
 * A free slot, or else that of the oldest entry that awaits no decision.
 * @param {SceneDocument} scene
 */
export function freeSlot(scene) {
  const [records, entries] = [current(scene), entriesOf(scene)];
  const oldest = entries.find((entry) => !isUnsure(entry)) ?? entries[0];
  return /** @type {string} */ (SLOTS.find((slot) => !records[slot]) ?? oldest?.slot);
}

/**
 * Whether the state mentions a token: it has a trip, a condition or a question, or is being climbed.
 * @param {SceneDocument} scene
 * @param {string} id
 */
export function hasState(scene, id) {
  const { climbers, questions } = stateOf(scene);
  return (
    id in climbers ||
    helpersIn(stateOf(scene)).includes(id) ||
    Object.values(climbers).some(({ trip, carrier }) => trip?.course.route === id || carrier === id) ||
    Object.values(questions).some(({ token, falls }) => token === id || falls.some((fall) => fall.token === id))
  );
}

/**
 * What Piton holds about one token.
 * @param {TokenDocument} token
 */
export function tokenState(token) {
  const { climbers, harm, questions } = stateOf(token.parent);
  const [climber, lasting] = [climbers[token.id], harm[token.actor?.uuid]];
  const asked = Object.keys(questions).filter((key) => questions[key]?.token === token.id);
  // This bar is not stored, so that it ends with its question, however that is closed.
  const waits = asked.some((key) => questions[key]?.halts && questions[key].secret);
  const waiting = waits ? { reason: t("Refused.waiting"), sideways: true, vertical: true, firm: false } : null;
  return {
    trip: climber?.trip ?? null,
    conditions: [...(climber?.conditions ?? []), ...(lasting?.conditions ?? [])],
    bars: [waiting, lasting?.bar, climber?.bar].filter((bar) => bar != null),
    questions: asked,
  };
}

/**
 * The records that make some changes to the state. A slot that is emptied is used again.
 * @param {SceneDocument} scene
 * @param {Changes[]} changes
 * @returns {Records}
 */
function changedRows(scene, changes) {
  const rows = new Map(rowsOf(scene));
  let next = Math.max(0, ...[...rows.values()].map(({ order }) => order + 1));
  /** @type {Records} */
  const records = {};
  for (const [table, values] of changes.flatMap(({ harm: _, ...tables }) => Object.entries(tables))) {
    for (const [key, value] of Object.entries(values)) {
      const old = [...rows].filter(([, row]) => row.table === table && row.key === key);
      for (const [slot] of old) {
        rows.delete(slot);
        records[slot] = "";
      }
      if (value === null) continue;
      let free = 0;
      while (rows.has(`rows.r${free}`)) free++;
      /** @type {[string, Row]} */
      const [slot, row] = [old[0]?.[0] ?? `rows.r${free}`, { table, key, value, order: old[0]?.[1].order ?? next++ }];
      rows.set(slot, row);
      records[slot] = packRow(scene, row);
    }
  }
  return records;
}

/** @type {(scene: SceneDocument, stack?: string) => import("../../types/ledger").Kept | undefined} */
export const keptItem = (scene, stack) => keptIn(current(scene), stack);

/**
 * The records of kept items, as they must be once some entries and changes are written, and some slots emptied.
 * @param {SceneDocument} scene
 * @param {Entry[]} entries
 * @param {Changes[]} changes
 * @param {string[]} [emptied]
 * @returns {Records}
 */
export function changedItems(scene, entries, changes, emptied = []) {
  const [records, [first]] = [current(scene), entries];
  const isNew = first && first.revision > headOf(scene).revision;
  const kept = isNew ? newlyKept(scene, records, first) : {};
  if (!keepsItems(records)) return kept;
  const replaced = [...emptied, ...entries.map(({ slot }) => slot)];
  const ledger = [...entriesOf(scene).filter(({ slot }) => !replaced.includes(slot)), ...entries];
  return { ...unneededItems(records, changes.reduce(withChanges, stateOf(scene)).items, ledger), ...kept };
}

/**
 * Write entries and, in the same update, the changes to the scene's state. Lasting harm is left to `saveHarm`.
 * @param {SceneDocument} scene
 * @param {Entry[]} entries
 * @param {Changes[]} changes
 */
export function save(scene, entries, changes) {
  const { revision, time } = headOf(scene);
  const head = { format: FORMAT, revision: revision + 1, time: Math.max(time, ...entries.map((entry) => entry.time)) };
  return saveRecords(scene, {
    ...(isOutdated(scene) && current(scene)),
    "ledger.format": FORMAT,
    ...Object.assign({}, ...entries.map((entry) => changedEntry(scene, entry))),
    ...(changes.length
      ? { state: JSON.stringify(head), ...changedRows(scene, changes), ...changedItems(scene, entries, changes) }
      : {}),
  });
}

/** @param {Changes["harm"]} changes */
export function saveHarm(changes) {
  const left = Object.entries({ ...lastingHarm(), ...changes }).filter(([, one]) => one);
  const harm = Object.fromEntries(left.map(([actor, one]) => [actor, withoutDefaults("Harm", one)]));
  return saveHarmRecord(JSON.stringify({ format: FORMAT, harm }));
}
