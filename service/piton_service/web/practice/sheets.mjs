/** The practice party's sheets, in the shape that each game system stores them. */

/** @import { Data } from "./common/objects.mjs" */

/**
 * @typedef {{name: string, kind?: "pack" | "armor" | "weapon" | "potion", count?: number}} Thing Armour is heavy, and worn.
 * @typedef {object} Creature
 * @property {number[]} scores In the order of `ABILITIES`.
 * @property {number} hp
 * @property {Thing[]} things
 * @property {boolean} [hero]
 * @property {boolean} [athlete]
 * @property {boolean} [beast]
 * @property {string} [size]
 * @property {number} [walk]
 * @property {number} [morale]
 */

const ABILITIES = ["str", "dex", "con", "int", "wis", "cha"];
const slug = (/** @type {string} */ name) => name.toLowerCase().replace(/\W+/g, "-");
const bonus = (/** @type {number} */ score) => Math.floor(score / 2) - 5;

/** @type {(scores: number[], store: (score: number) => Data) => Data} */
const byAbility = (scores, store) => Object.fromEntries(ABILITIES.map((key, index) => [key, store(scores[index])]));

/** @param {Creature} creature */
function dnd5e({ scores, hp, things, hero, athlete, beast, size = "med", walk = 30 }) {
  const types = { pack: "container", armor: "equipment", weapon: "weapon", potion: "consumable" };
  return {
    type: hero ? "character" : "npc",
    items: things.map(({ name, kind, count = 1 }) => ({
      name,
      type: kind ? types[kind] : "loot",
      system: {
        identifier: slug(name),
        quantity: count,
        container: null,
        equipped: kind === "armor",
        ...(kind === "armor" && { type: { value: "heavy" } }),
        ...((kind === "weapon" || kind === "potion") && { activities: { use0000000000000: {} } }),
      },
    })),
    system: {
      abilities: byAbility(scores, (value) => ({ value })),
      attributes: { hp: { value: hp, max: hp, temp: 0 }, movement: { walk, units: "ft", hover: false } },
      details: { type: { value: beast ? "beast" : "humanoid" } },
      skills: { ath: { value: athlete ? 1 : 0 } },
      traits: { size, di: { value: [] }, dr: { value: [] }, dv: { value: [] }, ci: { value: [] } },
    },
  };
}

/** @param {Creature} creature */
function pf2e({ scores, hp, things, hero, athlete, beast, size = "med", walk = 30 }) {
  const types = { pack: "backpack", armor: "armor", weapon: "weapon", potion: "consumable" };
  return {
    type: hero ? "character" : "npc",
    items: things.map(({ name, kind, count = 1 }) => ({
      name,
      type: kind ? types[kind] : "equipment",
      system: {
        slug: slug(name),
        quantity: count,
        equipped: { carryType: "worn", inSlot: kind === "armor" || kind === "pack" },
        ...(kind === "armor" && { category: "heavy" }),
      },
    })),
    system: {
      abilities: byAbility(scores, (score) => ({ mod: bonus(score) })),
      attributes: { hp: { value: hp, max: hp, temp: 0 }, speed: { value: walk - 5 } },
      details: { level: { value: 3 } },
      skills: { athletics: { rank: athlete ? 2 : 1 } },
      traits: { size: { value: size }, value: [beast ? "animal" : "humanoid"] },
    },
  };
}

/** @param {Creature} creature */
function ose({ scores, hp, things, hero, walk = 30, morale = 0 }) {
  const types = { pack: "container", armor: "armor", weapon: "weapon", potion: "item" };
  const saves = Object.entries({ death: 12, wand: 13, paralysis: 14, breath: 15, spell: 16 });
  return {
    type: hero ? "character" : "monster",
    items: things.map(({ name, kind, count = 1 }) => ({
      name,
      type: kind ? types[kind] : "item",
      system: { quantity: { value: count }, ...(kind === "armor" && { type: "heavy", equipped: true }) },
    })),
    system: {
      ...(hero ? { scores: byAbility(scores, (value) => ({ value })) } : { details: { morale } }),
      hp: { value: hp, max: hp },
      movement: { base: walk * 3 },
      saves: Object.fromEntries(saves.map(([key, value]) => [key, { value }])),
    },
  };
}

/** @type {Record<string, (creature: Creature) => Data>} By the game system's id. */
export const SHEETS = { dnd5e, pf2e, ose };
