/** The rest of `game`: translations, the module socket, key bindings, time and the world's collections. */

/** @import { Data } from "../common/objects.mjs" */
import { getProperty } from "../common/objects.mjs";
import { COLLECTIONS, WORLD_TYPES } from "../common/schema.mjs";
import { Collection } from "./collection.mjs";
import { build, world } from "./database.mjs";
import { Users } from "./documents/user.mjs";
import { Hooks } from "./hooks.mjs";
import { CONFIG, canvas, game, handlers, paused, send, setup, store, tab, time, v14 } from "./session.mjs";
import { Setting } from "./settings.mjs";
import { strict } from "./strict.mjs";

/** @type {Data} */
export const translations = {};
/** @type {Data[]} */
export const keybindings = [];
/** @type {{name: string, listener: (payload: unknown, senderId: string) => void}[]} */
let listeners = [];

const has = (/** @type {string} */ key) => typeof getProperty(translations, key) === "string";
const localize = (/** @type {string} */ key) => (has(key) ? getProperty(translations, key) : key);
/** @type {(key: string, data?: Data) => string} */
const format = (key, data = {}) =>
  localize(key).replace(/{([^}]+)}/g, (/** @type {string} */ _, /** @type {string} */ name) => data[name]);

game.settings.register("core", "language", { type: String, default: "en" });

const BUILD = v14 ? 367 : 350;
Object.assign(game, {
  userId: tab.userId,
  paused,
  /** Only a GM's tab tells the others. @param {boolean} [pause] @param {{broadcast?: boolean, userId?: string}} options */
  togglePause(pause = !game.paused, { broadcast = false, userId = tab.userId } = {}) {
    game.paused = pause;
    if (broadcast && game.user.isGM) send({ kind: "pause", paused: pause });
    Hooks.callAll("pauseGame", pause, { broadcast, userId });
    return pause;
  },
  version: `${setup.generation}.${BUILD}`,
  release: strict("game.release", { generation: setup.generation, build: BUILD }),
  world: strict("game.world", { id: "practice", title: "Practice table" }),
  modules: new Collection(),
  documentTypes: strict("game.documentTypes", { Actor: ["base", "character", "npc"], Item: ["base", "loot"] }),
  clipboard: strict("game.clipboard", {
    copyPlainText: (/** @type {string} */ text) => navigator.clipboard.writeText(text),
  }),
  i18n: strict("game.i18n", { lang: game.settings.get("core", "language"), has, localize, format }),
  keybindings: strict("game.keybindings", {
    /** @param {string} _namespace @param {string} _action @param {Data} config */
    register(_namespace, _action, config) {
      if ("user" in game) throw new Error("You cannot register a Keybinding after the init hook");
      keybindings.push(config);
    },
  }),
  socket: strict("game.socket", {
    connected: true,
    /** @param {string} name @param {unknown} payload @param {{recipients?: string[]}} options */
    emit(name, payload, { recipients } = {}) {
      if (game.modules.get(name.replace(/^module\./, ""))?.socket) send({ kind: "emit", name, payload, recipients });
    },
    on: (/** @type {string} */ name, /** @type {any} */ listener) => void listeners.push({ name, listener }),
    off(/** @type {string} */ name, /** @type {unknown} */ listener) {
      listeners = listeners.filter((entry) => entry.name !== name || entry.listener !== listener);
    },
  }),
  time: strict("game.time", {
    worldTime: time,
    /** @param {number} delta */
    async advance(delta) {
      await Setting.create({ _id: "core-time", key: "core.time" }, { keepId: true, worldTime: { delta } });
      return game.time.worldTime;
    },
  }),
});

handlers.pause = ({ paused, userId }) => void game.togglePause(paused, { userId });

handlers.emit = ({ name, payload, userId }) => {
  for (const entry of listeners) if (entry.name === name) entry.listener(payload, userId);
};

game.settings.register("core", "diceConfiguration", { type: Object, default: {} });
game.settings.register("core", v14 ? "messageMode" : "rollMode", {
  type: String,
  default: v14 ? "public" : "publicroll",
});

/** @param {string} type */
export function loadCollection(type) {
  const collection = type === "User" ? new Users() : new Collection();
  collection.documentClass = CONFIG[type].documentClass;
  world[type] = collection;
  if (type !== "Setting") game[COLLECTIONS[type]] = collection;
  for (const source of store[COLLECTIONS[type]]) collection.set(source._id, build(type, source, null));
}

/** @param {Data} object @param {string} name @param {() => unknown} get */
const compute = (object, name, get) => Object.defineProperty(object, name, { get });

/** Build the world's documents, once systems and modules have set their classes. */
export function loadDocuments() {
  for (const type of WORLD_TYPES) if (type !== "Setting") loadCollection(type);
  game.user = game.users.get(tab.userId);
  const viewedCombat = () =>
    game.combats.find((/** @type {Data} */ combat) => combat.active && [null, canvas.scene].includes(combat.scene)) ??
    null;
  compute(game, "combat", viewedCombat);
  compute(game.combats, "active", viewedCombat);
  compute(game.scenes, "active", () => game.scenes.find((/** @type {Data} */ scene) => scene.active));
  compute(game.scenes, "viewed", () => canvas.scene ?? undefined);
  compute(game.scenes, "current", () => canvas.scene ?? game.scenes.active);
  for (const scene of game.scenes) for (const token of scene.tokens) token.findRegions();
}
