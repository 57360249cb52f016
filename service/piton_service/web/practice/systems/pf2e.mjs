/** Pathfinder 2e: conditions are items, Active Effects are refused, and only a typed roll meets resistances. */

/** @import { Data } from "../common/objects.mjs" */
import { statusEffect } from "../client/config.mjs";
import { ActiveEffect, Actor } from "../client/documents/actor.mjs";
import { Hooks } from "../client/hooks.mjs";
import { CONFIG, game } from "../client/session.mjs";
import { prepareStatistics, reroll } from "./pf2e-rolls.mjs";
import { ItemPf2e } from "./pf2e-spells.mjs";

const CONDITIONS = "blinded dying grabbed immobilized paralyzed petrified prone restrained stunned unconscious".split(
  " ",
);

/** Only as much of the system's roll as a constant of one type, such as "7[bludgeoning]". */
class DamageRoll {
  /** @param {string} formula */
  constructor(formula) {
    const [, amount, type] = /^(\d+)\[([a-z]+)\]$/.exec(formula) ?? [];
    this.type = type;
    this.amount = Number(amount);
    this.total = Number.NaN;
  }

  async evaluate() {
    return Object.assign(this, { total: this.amount });
  }
}

class EffectPf2e extends ActiveEffect {
  _preCreate() {
    return this._source.statuses.includes("dead");
  }
}

class ActorPf2e extends Actor {
  prepareDerivedData() {
    super.prepareDerivedData();
    this.system.attributes ??= {};
    const { value, otherSpeeds = [] } = this.system.attributes.speed ?? {};
    const land = this.items.find((/** @type {Data} */ item) => item.type === "ancestry")?.system.speed ?? value;
    const others = otherSpeeds.map((/** @type {Data} */ speed) => [speed.type, { value: speed.value }]);
    this.system.movement = { speeds: { land: { value: land }, climb: null, fly: null, ...Object.fromEntries(others) } };
    delete this.system.attributes.speed;
    const { senses = [], vision = true } = this.system.perception ?? {};
    const born = this.items.find((/** @type {Data} */ item) => item.type === "ancestry")?.system.vision ?? "normal";
    const inherited = born === "normal" ? [] : [{ type: born, acuity: "precise" }];
    this.system.perception = { ...this.system.perception, senses: [...senses, ...inherited], vision };
    prepareStatistics(this);
  }

  /** @param {{damage: number | DamageRoll, token: Data, rollOptions?: Set<string>}} options */
  async applyDamage({ damage, token, rollOptions = new Set() }) {
    if (token.documentName !== "Token") throw new Error("applyDamage needs the token's document");
    const { hp, resistances = [] } = this.system.attributes;
    const resisted = (/** @type {DamageRoll} */ roll) =>
      resistances.find((/** @type {Data} */ { type, definition }) =>
        type === "custom" ? definition.every((/** @type {string} */ one) => rollOptions.has(one)) : type === roll.type,
      )?.value ?? 0;
    const amount = typeof damage === "number" ? damage : Math.max(0, damage.total - resisted(damage));
    const temp = Math.max(0, (hp.temp ?? 0) - amount);
    const value = Math.max(0, hp.value + (hp.temp ?? 0) - temp - amount);
    await this.update({ "system.attributes.hp": { temp, value } });
    return this;
  }

  /** @param {string} slug @param {{active?: boolean}} options */
  async toggleStatusEffect(slug, { active } = {}) {
    if (!CONDITIONS.includes(slug)) return super.toggleStatusEffect(slug, { active });
    const present = this.items.find(
      (/** @type {Data} */ item) => item.type === "condition" && item.system.slug === slug,
    );
    if (present && !active) await present.delete();
    if (!present && active !== false) {
      await this.createEmbeddedDocuments("Item", [
        { name: statusEffect(slug).name, type: "condition", system: { slug } },
      ]);
    }
    return present && Boolean(active);
  }
}

export const system = {
  id: "pf2e",
  version: "8.0.0",
  grid: { distance: 5, units: "ft" },
  install() {
    CONFIG.Actor.documentClass = ActorPf2e;
    CONFIG.Item.documentClass = ItemPf2e;
    CONFIG.ActiveEffect.documentClass = EffectPf2e;
    CONFIG.Dice.rolls.push(DamageRoll);
    CONFIG.PF2E = {
      damageTypes: { bludgeoning: "Bludgeoning", piercing: "Piercing", slashing: "Slashing", fire: "Fire" },
    };
    CONFIG.time.roundTime = 6;
    /** @type {(message: Data, options: Data) => Promise<void>} */
    const rerollFromMessage = (message, options) => reroll(game.actors.get(message.speaker.actor), message, options);
    game.pf2e = { Check: { rerollFromMessage } };
    Hooks.once("init", () => {
      CONFIG.statusEffects = [...CONDITIONS, "dead"].map(statusEffect);
    });
  },
};
