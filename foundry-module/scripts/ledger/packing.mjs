/**
 * Turns records into the text that is stored, and back. A field that has its default is left out, so a trip or a
 * question is stored with only the fields of its kind. Places are stored with the corner of the scene's picture, and
 * follow it, because a change of padding shifts everything on a scene.
 */

import { SHAPES } from "../lib/shapes.mjs";
import { shifted } from "../read/places.mjs";
import { difference, patched } from "./patches.mjs";

/** @import { Entry, Row, Shape } from "../../types/ledger" */
/** @import { Point } from "../read/geometry.mjs" */

/** @type {Record<string, Shape>} */
const STORED = {
  ...SHAPES,
  Entry: {
    defaults: {
      ownerUndo: false,
      busy: false,
      moving: "",
      harm: {},
      places: {},
      moves: [],
      statuses: [],
      ops: [],
      cards: [],
      sideViews: [],
      notes: [],
    },
    parts: {
      before: ["Changes", "one"],
      after: ["Changes", "one"],
      harm: ["Harm", "table"],
      moves: ["Move", "list"],
      cards: ["Card", "list"],
      sideViews: ["SideView", "list"],
    },
  },
};

/**
 * A copy of a record, with each record inside it converted.
 * @param {string} type
 * @param {Record<string, any>} record
 * @param {(type: string, value: any) => unknown} convert
 */
function withParts(type, record, convert) {
  const copy = { ...record };
  for (const [name, [part, holder]] of Object.entries(STORED[type]?.parts ?? {})) {
    const value = record[name];
    if (!value) continue;
    if (holder === "one") copy[name] = convert(part, value);
    else if (holder === "list") copy[name] = value.map((/** @type {unknown} */ one) => convert(part, one));
    else copy[name] = Object.fromEntries(Object.entries(value).map(([key, one]) => [key, convert(part, one)]));
  }
  return copy;
}

/** @type {(type: string, record: any) => any} */
export function withoutDefaults(type, record) {
  if (!record || !STORED[type]) return record;
  const { defaults } = STORED[type];
  const fields = Object.entries(withParts(type, record, withoutDefaults));
  return Object.fromEntries(fields.filter(([name, value]) => JSON.stringify(value) !== JSON.stringify(defaults[name])));
}

/** @param {any} value A default. Nearly all are empty, and `structuredClone` is slow. */
function copyOf(value) {
  if (!value || typeof value !== "object") return value;
  if (Object.keys(value).length) return structuredClone(value);
  return Array.isArray(value) ? [] : {};
}

/** @type {(type: string, record: any) => any} */
export function withDefaults(type, record) {
  if (!record || !STORED[type]) return record;
  const defaults = Object.entries(STORED[type].defaults).map(([name, value]) => [
    name,
    name in record ? undefined : copyOf(value),
  ]);
  return { ...Object.fromEntries(defaults), ...withParts(type, record, withDefaults) };
}

/** @type {(scene: SceneDocument) => Point} */
export const originOf = ({ dimensions }) => ({ x: Math.round(dimensions.sceneX), y: Math.round(dimensions.sceneY) });

/** @type {(scene: SceneDocument, origin: Point, value: any) => any} */
function whereItIsNow(scene, origin, value) {
  const { x, y } = originOf(scene);
  return shifted(value, { x: x - origin.x, y: y - origin.y });
}

/** @param {string} table One of the state's. */
const typeIn = (table) => STORED.Changes?.parts[table]?.[0] ?? "";

/** @type {(scene: SceneDocument, row: Row) => string} */
export const packRow = (scene, row) =>
  JSON.stringify({ ...row, value: withoutDefaults(typeIn(row.table), row.value), origin: originOf(scene) });

/** @type {(scene: SceneDocument, text: string) => Row} */
export function unpackRow(scene, text) {
  const { origin, value, ...row } = JSON.parse(text);
  return { ...row, value: withDefaults(typeIn(row.table), whereItIsNow(scene, origin, value)) };
}

/** @type {(scene: SceneDocument, entry: Entry) => string} */
export const packEntry = (scene, entry) =>
  JSON.stringify({ ...withoutDefaults("Entry", entry), origin: originOf(scene) });

/**
 * What has become of an entry since it was first written.
 * @param {SceneDocument} scene
 * @param {string} text What its slot holds.
 * @param {Entry} entry
 * @returns {string} Nothing, if the slot holds no entry or another one.
 */
export function packProgress(scene, text, entry) {
  const [first, { id, revision }] = [JSON.parse(text || "{}"), entry];
  if (first.id !== id || first.revision !== revision) return "";
  return JSON.stringify({ revision, patch: difference(first, JSON.parse(packEntry(scene, entry))) });
}

/** @type {(scene: SceneDocument, text: string, progress?: string) => Entry} */
export function unpackEntry(scene, text, progress) {
  const [first, { revision, patch = {} }] = [JSON.parse(text), JSON.parse(progress || "{}")];
  const stored = revision === first.revision ? patched(first, patch) : first;
  const { origin, before, after, places = {}, moves = [], paths, ...rest } = stored;
  const placed = { before, after, places, moves, ...(paths && { paths }) };
  return withDefaults("Entry", { ...rest, ...whereItIsNow(scene, origin, placed) });
}
