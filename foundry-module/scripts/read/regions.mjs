/** Each scene's Piton regions and floors, as plain facts. The list is kept until a region changes. */

import { MAX_COORDINATE, MAX_TYPED } from "../lib/constants.mjs";

/** @typedef {Omit<import("../../types/wire").Region, "floored" | "box">} Region */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {Box & {key: string, outline: Foundry, facts: Region}} MapRegion */

const OWNER = 3;
/** The visibility of a region that only GMs are shown. */
const GAMEMASTER = 1;
/** Where the facts of each type of behaviour go. */
const KINDS = new Map([
  ["piton.passage", "passage"],
  ["piton.climb", "climb"],
  ["piton.drop", "drop"],
  ["piton.ground", "high_ground"],
  ["piton.stairs", "stairs"],
]);

/** @type {WeakMap<object, MapRegion[]>} */
let lists = new WeakMap();

/** @param {Region} facts */
export const isClimbable = ({ climb, drop, high_ground, stairs }) =>
  Boolean(climb || drop || high_ground || stairs?.ladder);

/** @param {Region} facts */
export const isObstacle = (facts) => Boolean(facts.passage) || isClimbable(facts);

/** @param {number | null} bound */
export const bounded = (bound) => (Math.abs(bound ?? Infinity) <= MAX_COORDINATE ? bound : null);

/**
 * Players can own regions from v14, and could otherwise dig pits under anybody.
 * @param {Foundry} region
 */
export function ownedByPlayer(region) {
  const owners = Object.entries(region._source.ownership ?? {}).filter(([, level]) => level === OWNER);
  return owners.some(([id]) => id === "default" || game.users.get(id)?.isGM === false);
}

/**
 * @param {Foundry} region
 * @returns {Region}
 */
function commonFacts(region) {
  return {
    name: region.name.slice(0, 200),
    bottom: bounded(region.elevation.bottom),
    top: bounded(region.elevation.top),
    levels: [...(region.levels ?? [])],
    passage: null,
    climb: null,
    drop: null,
    high_ground: null,
    stairs: null,
    hollow: false,
    top_side: "",
    safe: false,
    gm_only: region.visibility === GAMEMASTER,
    floor: null,
  };
}

/**
 * One text that is too long would have every request near its region refused.
 * @param {Record<string, unknown>} values
 */
function withinLimits(values) {
  const cut = (/** @type {unknown} */ value) => (typeof value === "string" ? value.slice(0, MAX_TYPED) : value);
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, cut(value)]));
}

/**
 * @param {Foundry} behavior
 * @param {Record<string, unknown>} [draft] Values from its form that are not saved yet.
 * @returns {Region | null}
 */
export function behaviorFacts(behavior, draft) {
  if (behavior.type === "changeLevel" || behavior.type === "piton.safe")
    return { ...commonFacts(behavior.parent), safe: true };
  const kind = KINDS.get(behavior.type);
  if (!kind) return null;
  const { hollow = false, top_side = "", ...own } = draft ?? behavior.toObject().system;
  return { ...commonFacts(behavior.parent), hollow, top_side, [kind]: withinLimits(own) };
}

/**
 * @param {string} key
 * @param {Foundry} region
 * @param {Region} facts
 * @returns {MapRegion}
 */
function mapRegion(key, { polygonTree, bounds: { x, y, width, height } }, facts) {
  return { key, facts, outline: polygonTree, left: x, top: y, right: x + width, bottom: y + height };
}

/** @type {(...args: Parameters<typeof behaviorFacts>) => MapRegion | null} */
export function behaviorRegion(behavior, draft) {
  const facts = behaviorFacts(behavior, draft);
  return facts && mapRegion(routeOf(behavior), behavior.parent, facts);
}

/**
 * @param {SceneDocument} scene
 * @returns {MapRegion[]}
 */
export function regionsOf(scene) {
  const known = lists.get(scene);
  if (known) return known;
  /** @type {MapRegion[]} */
  const list = [];
  for (const region of scene.regions) {
    for (const behavior of ownedByPlayer(region) ? [] : region.behaviors) {
      const one = behavior.active && behaviorRegion(behavior);
      if (one) list.push(one);
    }
  }
  for (const { region, elevation } of scene.getSurfaces?.({ type: "move" }) ?? []) {
    if (ownedByPlayer(region) || bounded(elevation) === null) continue;
    list.push(mapRegion(`${region.id}@${elevation}`, region, { ...commonFacts(region), floor: elevation }));
  }
  lists.set(scene, list);
  return list;
}

/**
 * A copied region keeps its behaviours' ids, so both ids are needed.
 * @param {Foundry} behavior
 */
export const routeOf = (behavior) => `${behavior.parent.id}:${behavior.id}`;

export function watchRegions() {
  const forget = () => {
    lists = new WeakMap();
  };
  for (const verb of ["create", "update", "delete"]) {
    for (const name of ["Region", "RegionBehavior", "Level"]) Hooks.on(`${verb}${name}`, forget);
  }
  Hooks.on("updateScene", (/** @type {Foundry} */ _, /** @type {object} */ update) => {
    if (Object.keys(update).some((key) => !["_id", "_stats", "flags"].includes(key))) forget();
  });
}
