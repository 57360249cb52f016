/** As much of dnd5e 5 as bears on climbing and falling: scores, speeds, damage and conditions. */

/** @import { Data } from "../common/objects.mjs" */
import { statusEffect } from "../client/config.mjs";
import { Actor } from "../client/documents/actor.mjs";
import { Hooks } from "../client/hooks.mjs";
import { CONFIG, game } from "../client/session.mjs";
import { mergeObject } from "../common/objects.mjs";
import { Token5e } from "./dnd5e-blocking.mjs";
import { Effect5e, prepareSenses } from "./dnd5e-effects.mjs";
import { Item5e } from "./dnd5e-items.mjs";
import { prepareChecks, rollD20 } from "./dnd5e-rolls.mjs";

export const SPEEDS = ["walk", "burrow", "climb", "fly", "swim"];
const IMMOBILE = ["grappled", "restrained", "paralyzed", "petrified", "unconscious"];
const OTHERS =
  "dead prone incapacitated stunned blinded frightened invisible poisoned sleeping suffocation falling flying hovering burrowing";
/** The conditions that each one brings with it. @type {Record<string, string[]>} */
const BRINGS = {
  unconscious: ["incapacitated", "prone"],
  paralyzed: ["incapacitated"],
  petrified: ["incapacitated"],
  stunned: ["incapacitated"],
};

export function conditions() {
  return [...IMMOBILE, ...OTHERS.split(" ")].map((id) => ({
    ...statusEffect(id),
    id,
    _id: `dnd5e${id}`.padEnd(16, "0").slice(0, 16),
    statuses: BRINGS[id] ?? [],
  }));
}

export class Actor5e extends Actor {
  /** The system's data model fills in a new sheet. */
  _preCreate() {
    const attributes = { hp: { value: 10, max: 10, temp: 0 }, movement: { walk: 30, units: "ft", hover: false } };
    const abilities = Object.fromEntries("str dex con int wis cha".split(" ").map((key) => [key, { value: 10 }]));
    this.updateSource({ system: mergeObject({ attributes, abilities }, this._source.system) });
  }

  prepareDerivedData() {
    const { movement, hp } = this.system.attributes ?? {};
    const race = this.items.find((/** @type {Data} */ item) => item.type === "race")?.system.movement ?? {};
    for (const name of movement ? SPEEDS : [])
      movement[name] = Number(movement.speeds?.[name] ?? movement[name] ?? race[name]) || 0;
    prepareSenses(this);
    super.prepareDerivedData();
    for (const ability of Object.values(this.system.abilities ?? {}))
      ability.mod = Math.floor((ability.value - 10) / 2);
    prepareChecks(this);
    for (const trait of Object.values(this.system.traits ?? {}))
      if (Array.isArray(trait?.value)) trait.value = new Set(trait.value);
    for (const [key, slot] of Object.entries(this.system.spells ?? {}))
      slot.level ??= Number(key.slice("spell".length));
    if (hp) hp.max ??= this.parent?.baseActor?.system.attributes.hp.max ?? hp.value;
    if (!movement) return;
    movement.units ||= race.units || "ft";
    const held = IMMOBILE.some((id) => this.statuses?.has(id));
    for (const name of SPEEDS) if (held || (name !== "walk" && this.statuses?.has("prone"))) movement[name] = 0;
  }

  rollSkill(config = {}, dialog = {}, message = {}) {
    return rollD20(this, "Skill", config, dialog, message);
  }

  rollSavingThrow(config = {}, dialog = {}, message = {}) {
    return rollD20(this, "SavingThrow", config, dialog, message);
  }

  /** A bare number ignores resistances; typed damage heeds them. Temporary hit points go first.
   * @param {number | {value: number, type?: string}[]} damages */
  async applyDamage(damages, { multiplier = 1 } = {}) {
    const {
      attributes: { hp },
      traits,
    } = this.system;
    const parts = typeof damages === "number" ? [{ value: damages }] : damages;
    const amount = parts.reduce((total, { value, type }) => {
      const has = (/** @type {string} */ trait) => traits?.[trait]?.value.has(type);
      const factor = type === "healing" ? -1 : has("di") ? 0 : (has("dr") ? 0.5 : 1) * (has("dv") ? 2 : 1);
      return total + Math.trunc(value * multiplier * factor);
    }, 0);
    const absorbed = Math.max(0, Math.min(hp.temp ?? 0, amount));
    const value = Math.max(0, Math.min(hp.max, hp.value - amount + absorbed));
    const updates = { "system.attributes.hp.temp": (hp.temp ?? 0) - absorbed, "system.attributes.hp.value": value };
    if (!Hooks.call("dnd5e.preApplyDamage", this, amount, updates, {})) return this;
    await this.update(updates);
    Hooks.callAll("dnd5e.applyDamage", this, amount, {});
    return this;
  }
}

export const system = {
  id: "dnd5e",
  version: "5.3.3",
  grid: { distance: 5, units: "ft" },
  install() {
    CONFIG.Actor.documentClass = Actor5e;
    CONFIG.Item.documentClass = Item5e;
    CONFIG.Token.objectClass = Token5e;
    CONFIG.ActiveEffect.documentClass = Effect5e;
    CONFIG.time.roundTime = 6;
    game.settings.register("dnd5e", "movementAutomation", { scope: "world", type: String, default: "full" });
    Hooks.once("i18nInit", () => {
      CONFIG.statusEffects = conditions();
    });
  },
};
