/** CONFIG and CONST as core sets them, before any system or module. */

/** @import { Data } from "../common/objects.mjs" */
import { mapValues } from "../common/objects.mjs";
import { CORE_BEHAVIORS } from "./behaviors.mjs";
import { Token } from "./canvas.mjs";
import { Roll } from "./dice.mjs";
import { ActiveEffect, Actor, Item } from "./documents/actor.mjs";
import { Combat, Combatant } from "./documents/combat.mjs";
import { OWNERSHIP_LEVELS } from "./documents/document.mjs";
import { ChatMessage, MODES } from "./documents/message.mjs";
import { REGION_EVENTS, RegionBehavior, RegionDocument } from "./documents/region.mjs";
import { AmbientLightDocument, Level, Scene, WallDocument } from "./documents/scene.mjs";
import { TokenDocument } from "./documents/token.mjs";
import { User } from "./documents/user.mjs";
import { GRID_TYPES } from "./grid.mjs";
import { CONFIG, v14 } from "./session.mjs";
import { Setting } from "./settings.mjs";
import { strict } from "./strict.mjs";
import { DISPLAY_MODES } from "./vision.mjs";
import { testCollision } from "./walls.mjs";

export const documents = {
  ActiveEffect,
  Actor,
  AmbientLightDocument,
  ChatMessage,
  Combat,
  Combatant,
  Item,
  RegionBehavior,
  RegionDocument,
  Scene,
  Setting,
  TokenDocument,
  User,
  WallDocument,
  ...(v14 && { Level }),
};

export const CONST = strict(
  "CONST",
  mapValues(
    {
      DOCUMENT_OWNERSHIP_LEVELS: OWNERSHIP_LEVELS,
      GRID_TYPES,
      REGION_EVENTS,
      REGION_VISIBILITY: { LAYER: 0, GAMEMASTER: 1, ALWAYS: 2, ...(v14 && { OBSERVER: 3, LAYER_UNLOCKED: 4 }) },
      TOKEN_DISPLAY_MODES: DISPLAY_MODES,
      TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
      USER_ROLES: { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 },
      CHAT_MESSAGE_STYLES: { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 },
      KEYBINDING_PRECEDENCE: { PRIORITY: 0, NORMAL: 1, DEFERRED: 2 },
      ...(v14 && { ACTIVE_EFFECT_SHOW_ICON: { NEVER: 0, CONDITIONAL: 1, ALWAYS: 2 } }),
    },
    (values, name) => strict(`CONST.${name}`, { ...values }),
  ),
  ["ACTIVE_EFFECT_SHOW_ICON"],
);

/** @param {string} id @returns {Data} */
export function statusEffect(id) {
  return { id, name: id[0].toUpperCase() + id.slice(1), img: null };
}

/** @param {string} label @param {Data} config */
export function movementAction(label, config = {}) {
  return { label, teleport: false, measure: true, walls: "move", visualize: true, canSelect: () => true, ...config };
}

/** Version 14's list can also be read and written by id. @param {Data[]} list */
function keyedById(list) {
  const isId = (/** @type {string | symbol} */ key) => typeof key === "string" && !(key in list) && !/^\d+$/.test(key);
  return new Proxy(list, {
    get: (_, key) => (isId(key) ? list.find(({ id }) => id === key) : Reflect.get(list, key)),
    set: (_, key, value) => (isId(key) ? list.push(value) > 0 : Reflect.set(list, key, value)),
  });
}

/** What each type's entry holds beside its class. @type {Data} */
const EXTRAS = {
  Actor: { dataModels: {}, typeLabels: {} },
  RegionBehavior: { dataModels: { ...CORE_BEHAVIORS }, typeIcons: {}, typeLabels: {} },
  ChatMessage: v14 ? { modes: mapValues(MODES, (_, label) => ({ label })) } : {},
  Token: {
    objectClass: Token,
    movement: strict("CONFIG.Token.movement", {
      defaultAction: "walk",
      defaultSpeed: 6,
      actions: {
        ...Object.fromEntries(
          ["walk", "fly", "swim", "burrow", "crawl", "climb", "jump"].map((name) => [name, movementAction(name)]),
        ),
        blink: movementAction("blink", { teleport: true }),
        displace: movementAction("displace", { teleport: true, measure: false, walls: null, canSelect: () => false }),
      },
    }),
  },
};

for (const documentClass of Object.values(documents)) {
  const name = documentClass.documentName;
  CONFIG[name] = strict(`CONFIG.${name}`, { documentClass, ...EXTRAS[name] }, ["modes", "typeHints"]);
}

const statuses = "dead unconscious sleep stun prone restrain paralysis fly hover blind deaf fear invisible"
  .split(" ")
  .map(statusEffect);
const rollModes = Object.fromEntries(Object.values(MODES).map((label) => [label, { label }]));
Object.assign(CONFIG, {
  statusEffects: v14 ? keyedById(statuses) : statuses,
  specialStatusEffects: {
    DEFEATED: "dead",
    INVISIBLE: "invisible",
    BLIND: "blind",
    FLY: "fly",
    HOVER: "hover",
    BURROW: "burrow",
  },
  time: strict("CONFIG.time", { roundTime: 0, turnTime: 0 }),
  sounds: strict("CONFIG.sounds", { dice: "sounds/dice.wav" }),
  queries: {},
  Canvas: strict("CONFIG.Canvas", {
    polygonBackends: Object.fromEntries(["move", "sight", "light", "sound"].map((type) => [type, { testCollision }])),
  }),
  Dice: strict("CONFIG.Dice", { rolls: [Roll], ...(!v14 && { rollModes }) }, ["rollModes"]),
});
