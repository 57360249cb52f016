/** Takes the snapshot of an actor that the service reads. */

import { MAX_BYTES, MAX_TOKENS } from "../lib/constants.mjs";
import { approvedFlags, writtenFlags } from "./approved-flags.mjs";
import { first, numberAt } from "./data-paths.mjs";
import { FEATURES, featureItems } from "./features.mjs";
import { usageOf } from "./item-costs.mjs";

/** @import { Reading, Sheet } from "../../types/wire" */
/** @typedef {{type: string, cells: Record<string, boolean | number | string | null>}} Row */

/** What all the sheets of one message may come to. */
const BYTES_FOR_SHEETS = (MAX_BYTES * 2) / 3;
const LONGEST_NAME = 100;
const MOST_ORIGINS = 3;
const IN_THE_WORLD = /^(Actor|Item|Scene)\.\w+(\.(Token|Actor|Item|ActiveEffect)\.\w+)*$/;

/** @param {unknown} value */
const bytes = (value) => new TextEncoder().encode(JSON.stringify(value)).length;

/**
 * @param {Foundry} actor
 * @param {Reading} reading
 * @param {number} count How many sheets share the message.
 * @returns {Sheet}
 */
export function readSheet(actor, reading, count = MAX_TOKENS) {
  const values = Object.entries(reading.values).map(([name, paths]) => [name, first(actor, paths)]);
  const [{ form }, approved] = [writtenFlags(actor), approvedFlags(actor)];
  const sheet = {
    type: actor.type,
    values: Object.fromEntries(values.filter(([, value]) => value !== null)),
    statuses: [...statusesOf(actor, reading)].filter((status) => reading.watched.includes(status)),
    overrides: approved.overrides,
    form,
    approved_form: form === approved.form ? null : approved.form,
  };
  const rows = rowsOf(actor, reading);
  const room = BYTES_FOR_SHEETS / count - bytes(sheet);
  const items = tablesOf(rows);
  return { ...sheet, items: bytes(items) <= room ? items : shortened(rows, room, reading) };
}

/**
 * The item that an effect comes from. In dnd5e a spell's effect comes from the caster's concentration, and that from
 * the spell. An origin in a compendium cannot be read without waiting, so it is left unknown.
 * @param {Foundry} effect
 */
function itemBehind(effect) {
  let source = effect;
  for (let step = 0; step < MOST_ORIGINS && source?.documentName === "ActiveEffect"; step++) {
    if (source.parent?.documentName === "Item") return source.parent;
    source = IN_THE_WORLD.test(source.origin) ? foundry.utils.fromUuidSync(source.origin) : null;
  }
  return source?.documentName === "Item" ? source : null;
}

/**
 * @param {Foundry} actor
 * @param {Reading} reading
 * @returns {Row[]}
 */
function rowsOf(actor, reading) {
  const documents = [
    ...[...actor.appliedEffects].map((effect) => ["ActiveEffect", effect]),
    ...[...actor.items].map((item) => [item.type, item]),
    ...featureItems(actor, reading, "all").map((item) => [FEATURES, item]),
  ];
  return documents.flatMap(([type, document]) => {
    if (!Object.hasOwn(reading.items, type)) return [];
    const columns = Object.entries(reading.items[type] ?? {});
    const source = { _item: type === "ActiveEffect" ? itemBehind(document) : null };
    const read = (/** @type {string[]} */ paths) =>
      first(paths[0]?.startsWith("_item.") ? source : document, paths, LONGEST_NAME);
    const cells = Object.fromEntries(columns.map(([name, paths]) => [name, read(paths)]));
    const spent = type === FEATURES && { spent: !usageOf(document, reading) };
    return [{ type, cells: { ...cells, ...spent, name: cells.name ?? "?" } }];
  });
}

/**
 * @param {Row[]} rows
 * @returns {NonNullable<Sheet["items"]>}
 */
function tablesOf(rows) {
  const tables = Object.entries(Object.groupBy(rows, (row) => row.type)).map(([type, group = []]) => {
    const names = Object.keys(group[0]?.cells ?? {}).filter((name) => group.some((row) => row.cells[name] !== null));
    return [type, Object.fromEntries(names.map((name) => [name, group.map((row) => row.cells[name])]))];
  });
  return Object.fromEntries(tables);
}

/**
 * The rows in the order in which they are worth keeping: one of each sort first, and those that match
 * the profile's patterns before those that do not.
 * @param {Row[]} rows
 * @param {Reading} reading
 */
function byWorth(rows, reading) {
  const patterns = Object.entries(reading.notable).map(([column, text]) => ({ column, test: new RegExp(text, "i") }));
  const seen = new Set();
  const ranked = rows.map((row) => {
    const { id, name, container, quantity, ...facts } = row.cells;
    const matches = patterns.flatMap(({ column, test }) => String(row.cells[column] ?? "").match(test)?.[0] ?? []);
    const sort = JSON.stringify([row.type, facts, matches]);
    const worth = (seen.has(sort) ? 0 : 2) + (matches.length ? 1 : 0);
    seen.add(sort);
    return { row, worth };
  });
  return ranked.sort((a, b) => b.worth - a.worth).map(({ row }) => row);
}

/**
 * As much of a huge inventory as fits. A container follows something that is in it, so that it never looks empty.
 * @param {Row[]} rows
 * @param {number} room
 * @param {Reading} reading
 */
function shortened(rows, room, reading) {
  const inside = new Map(rows.filter((row) => row.cells.container).map((row) => [row.cells.container, row]));
  let kept = [...new Set(byWorth(rows, reading).flatMap((row) => [inside.get(row.cells.id) ?? row, row]))];
  for (let size = bytes(tablesOf(kept)); size > room && kept.length; size = bytes(tablesOf(kept))) {
    kept = kept.slice(0, Math.floor(kept.length * Math.max(0.5, room / size)));
  }
  return tablesOf(kept);
}

/**
 * @param {Foundry} actor
 * @param {Reading} reading
 * @returns {Set<string>}
 */
export function statusesOf(actor, reading) {
  const conditions = reading.status_items ? [...actor.items].filter((item) => item.type === "condition") : [];
  return new Set([...actor.statuses, ...conditions.map((item) => item.system.slug)]);
}

/** @type {(item: object, reading: Reading) => {count: number, quantity: string | null}} With the count's path. */
export function stackOf(item, reading) {
  const quantity = reading.quantity.find((path) => numberAt(item, [path]) !== null) ?? null;
  return { quantity, count: quantity ? Number(numberAt(item, [quantity])) : Number(Boolean(item)) };
}
