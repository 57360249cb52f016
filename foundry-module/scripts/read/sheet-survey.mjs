/** Lists what a GM can choose from when mapping a game system's sheets. */

import { MAX_LISTED, MAX_TYPES } from "../lib/constants.mjs";
import { plain } from "./data-paths.mjs";

const MOST_NODES = 5000;
const LONGEST_PATH = 200;

/** A number kept as text, such as "30 ft", counts. */
const NUMBER = /^[-+]?\d/;
const TICK = /^(true|false)$/;

/**
 * The values of one kind under `system`, the shallowest first.
 * @param {object} system
 * @param {RegExp} kind
 * @returns {[string, string][]}
 */
function valuesIn(system, kind = NUMBER) {
  const queue = new Map([[system, "system"]]);
  /** @type {[string, string][]} */
  const found = [];
  for (const [node, path] of queue) {
    for (const [key, value] of Object.entries(node ?? {})) {
      if (!/^[^._[\]][^.[\]]{0,99}$/.test(key) || !key.isWellFormed()) continue;
      if (typeof value !== "object") {
        const shown = String(plain(value, 20));
        if (kind.test(shown)) found.push([`${path}.${key}`, shown]);
      } else if (isData(value) && !queue.has(value) && queue.size < MOST_NODES && path.length < LONGEST_PATH) {
        queue.set(value, `${path}.${key}`);
      }
    }
  }
  return found;
}

/**
 * Live data also points at lists and at other documents, which are no part of the sheet.
 * @param {object | null} value
 */
function isData(value) {
  return value !== null && !(Symbol.iterator in value) && !("documentName" in value);
}

/** @param {[string, string][]} numbers */
const listed = (numbers) => Object.fromEntries(numbers.slice(0, MAX_LISTED));

/** @param {any[]} documents */
const typesOf = (documents) => [...new Set(documents.map((document) => document.type))].slice(0, MAX_TYPES);

/**
 * @param {unknown} chosen The id of the actor to look at. Players' characters are offered first.
 * @returns {{actor: any, survey: import("../../types/wire").Survey}}
 */
export function surveyWorld(chosen) {
  const actors = [...game.actors].sort((a, b) => Number(b.hasPlayerOwner) - Number(a.hasPlayerOwner));
  const actor = actors.find(({ id }) => id === chosen) ?? actors[0];
  const items = actors.flatMap((owner) => [...owner.items]);
  const samples = [...new Map(items.map((item) => [item.type, item])).values()];
  const stored = listed(valuesIn(actor?._source.system));
  const survey = {
    actor: actor?.id ?? "",
    actors: actors.slice(0, MAX_LISTED).map(({ id, name }) => ({ value: id, label: String(plain(name, 100)) })),
    actor_types: typesOf(actors),
    item_types: typesOf(samples),
    stored,
    derived: listed(valuesIn(actor?.system).filter(([path]) => !(path in stored))),
    of_items: listed(samples.flatMap((item) => valuesIn(item._source.system))),
    ticks: Object.fromEntries(
      valuesIn(actor?.system, TICK)
        .slice(0, MAX_LISTED)
        .map(([path, shown]) => [path, shown === "true"]),
    ),
  };
  return { actor, survey };
}
