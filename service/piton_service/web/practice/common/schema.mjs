/** The document types: their fields, their defaults and what is embedded in them. */

/** @import { Data } from "./objects.mjs" */
import { applyChanges, expandObject, pick, randomID } from "./objects.mjs";

export const DEFAULT_LEVEL = "defaultLevel0000";
const FIGURE = "practice/art/figure.svg";

/** The name of the collection that holds each type. @type {Record<string, string>} */
export const COLLECTIONS = {
  User: "users",
  Setting: "settings",
  Actor: "actors",
  Scene: "scenes",
  ChatMessage: "messages",
  Combat: "combats",
  Item: "items",
  ActiveEffect: "effects",
  Level: "levels",
  Region: "regions",
  RegionBehavior: "behaviors",
  Token: "tokens",
  Wall: "walls",
  AmbientLight: "lights",
  Combatant: "combatants",
};

export const WORLD_TYPES = ["User", "Setting", "Actor", "Scene", "ChatMessage", "Combat"];

/** @type {Record<string, string[]>} */
const EMBEDDED = {
  Actor: ["Item", "ActiveEffect"],
  Item: ["ActiveEffect"],
  Scene: ["Level", "Region", "Token", "Wall", "AmbientLight"],
  Region: ["RegionBehavior"],
  Combat: ["Combatant"],
};

/** @type {Record<string, (v14: boolean) => Data>} */
const DEFAULTS = {
  User: () => ({ name: "", role: 1, color: "#c8873a", character: null, permissions: {} }),
  Setting: () => ({ key: "", value: "null" }),
  Actor: () => ({ name: "", type: "base", img: FIGURE, system: {}, prototypeToken: {}, ownership: { default: 0 } }),
  Item: () => ({ name: "", type: "base", img: null, system: {}, sort: 0 }),
  ActiveEffect: (v14) => ({
    name: "",
    type: "base",
    img: null,
    description: "",
    origin: null,
    disabled: false,
    transfer: true,
    statuses: [],
    ...(v14
      ? {
          system: { changes: [] },
          showIcon: 1,
          duration: { value: null, units: "seconds", expiry: null, expired: false },
        }
      : { system: {}, changes: [], duration: { seconds: null, rounds: null, turns: null, startTime: null } }),
  }),
  Scene: (v14) => ({
    name: "",
    active: false,
    navigation: true,
    width: 4000,
    height: 3000,
    padding: 0.25,
    tokenVision: true,
    grid: { type: 1, size: 100, distance: 5, units: "ft" },
    environment: { darknessLevel: 0, globalLight: { enabled: false, darkness: { min: 0, max: 1 } } },
    ownership: { default: 0 },
    ...(v14 ? { initialLevel: DEFAULT_LEVEL } : { background: { src: null } }),
  }),
  Level: () => ({ name: "", elevation: { bottom: 0, top: 20 }, background: { src: null }, sort: 0 }),
  Region: (v14) => ({
    name: "",
    color: "#8899aa",
    shapes: [],
    visibility: 0,
    locked: false,
    elevation: { bottom: null, top: null, ...(v14 && { topInclusive: false }) },
    ...(v14 && { levels: [], hidden: false, ownership: { default: 0 } }),
  }),
  RegionBehavior: () => ({ name: "", type: "", system: {}, disabled: false }),
  Token: (v14) => ({
    name: "",
    actorId: null,
    actorLink: false,
    delta: null,
    x: 0,
    y: 0,
    elevation: 0,
    width: 1,
    height: 1,
    shape: 4,
    texture: { src: FIGURE },
    hidden: false,
    locked: false,
    disposition: -1,
    movementAction: null,
    rotation: 0,
    sort: 0,
    displayName: 0,
    light: { bright: 0, dim: 0 },
    // Stored only where it is given, as `{enabled, range}`.
    sight: undefined,
    ...(v14 && { depth: 1, level: DEFAULT_LEVEL }),
  }),
  Wall: () => ({ c: [0, 0, 0, 0], move: 20, sight: 20, light: 20, sound: 20, door: 0, ds: 0 }),
  AmbientLight: () => ({ x: 0, y: 0, elevation: 0, hidden: false, config: { bright: 0, dim: 0, negative: false } }),
  ChatMessage: () => ({
    type: "base",
    system: {},
    style: 0,
    author: null,
    timestamp: Date.now(),
    content: "",
    flavor: "",
    speaker: {},
    whisper: [],
    blind: false,
    rolls: [],
    sound: null,
  }),
  Combat: () => ({ scene: null, active: false, round: 0, turn: null }),
  Combatant: () => ({ tokenId: null, sceneId: null, actorId: null, initiative: null, hidden: false, defeated: false }),
};

/** @param {string} type @param {number} generation */
export function embeddedTypes(type, generation) {
  return (EMBEDDED[type] ?? []).filter((child) => child !== "Level" || generation >= 14);
}

/** A type's own fields, at their defaults. @param {string} type @param {number} generation @returns {Data} */
export function defaults(type, generation) {
  if (!DEFAULTS[type]) throw new Error(`The stand-in has no ${type} documents`);
  return { _id: null, ...DEFAULTS[type](generation >= 14), flags: {} };
}

/** Version 14 reads an effect's value as JSON where it can. @param {any} value */
function parsed(value) {
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** Version 13 numbers the kinds of change; version 14 names them. */
export const CHANGE_TYPES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

/**
 * Version 14 migrates an effect's `changes` to `system.changes`, and each `mode` to a `type`: foundryvtt/foundryvtt
 * issues 13740 and 13566.
 * @param {Data} data
 */
function migrateEffect(data) {
  if (!Array.isArray(data.changes) || data.system?.changes) return;
  const changes = data.changes.map((/** @type {Data} */ { mode = 2, ...change }) => ({
    type: CHANGE_TYPES[mode] ?? `custom.${mode}`,
    ...change,
  }));
  data.system = { ...data.system, changes };
}

/**
 * Full source data for a new document. Fields that the type lacks are dropped without a word, as in Foundry.
 * @param {string} type @param {Data} given @param {number} generation @returns {Data}
 */
export function complete(type, given, generation) {
  const data = expandObject(given);
  if (type === "ActiveEffect" && generation >= 14) migrateEffect(data);
  const blank = defaults(type, generation);
  const source = applyChanges(blank, pick(data, Object.keys(blank)));
  source._id ??= randomID();
  if (type === "Scene" && !data.levels?.length) {
    data.levels = [{ _id: DEFAULT_LEVEL, name: source.name, background: data.background ?? {} }];
  }
  if (type === "ActiveEffect" && generation >= 14 && source.duration.value !== null) {
    if (data.duration.expiry === undefined) source.duration.expiry = "turnStart";
  }
  for (const change of type === "ActiveEffect" && generation >= 14 ? (source.system.changes ?? []) : []) {
    change.value = parsed(change.value);
  }
  for (const child of embeddedTypes(type, generation)) {
    const entries = /** @type {Data[]} */ (data[COLLECTIONS[child]] ?? []);
    source[COLLECTIONS[child]] = entries.map((entry) => complete(child, entry, generation));
  }
  return source;
}
