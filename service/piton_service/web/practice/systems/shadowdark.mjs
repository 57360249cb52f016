/** Shadowdark: its damage call returns before the write has landed. */

/** @import { Data } from "../common/objects.mjs" */
import { fromUuidSync } from "../client/database.mjs";
import { Actor } from "../client/documents/actor.mjs";
import { Hooks } from "../client/hooks.mjs";
import { afterDamage, classicSystem } from "./classic.mjs";
import { postRoll, rollWith } from "./rolls.mjs";

/**
 * A cancelled dialog gives false. The message keeps the whole config, and a luck token rolls again from that.
 * @param {Data} actor @param {string} stat @param {Data} config
 */
async function rollStatCheck(actor, stat, config = {}) {
  const ability = actor.system.abilities[stat.toLowerCase()];
  const roll = ability && (await rollWith("1d20", [ability.mod], !config.skipPrompt, { ...config.mainRoll }));
  if (roll) await postRoll(actor, roll, `${stat} check`, { flags: { shadowdark: { rollConfig: config } } });
  return roll ?? false;
}

/**
 * A player's attack or spell. Its hook comes after the dialog, and can cancel the roll.
 * @param {Data} actor @param {string} hook @param {Data} config
 */
async function rollItem(actor, hook, config) {
  const item = fromUuidSync(config.itemUuid);
  if (!item || !Hooks.call(hook, Object.assign(config, { actorId: actor.id }))) return false;
  const roll = await rollWith("1d20", [], false);
  if (roll) await postRoll(actor, roll, item.name);
  return Boolean(roll);
}

/** @type {Record<string, (actor: Data, uuid: string, config?: Data) => Promise<boolean>>} */
const PLAYER_CALLS = {
  rollAttack: (actor, itemUuid, config) => rollItem(actor, "SD-Player-Attack", { ...config, itemUuid }),
  castSpell: (actor, spellUuid, config) =>
    rollItem(actor, "SD-Player-Spell", { itemUuid: spellUuid, ...config, cast: { ...config?.cast, spellUuid } }),
};

class ShadowdarkActor extends Actor {
  prepareDerivedData() {
    super.prepareDerivedData();
    const value = rollStatCheck.bind(null, this);
    Object.defineProperty(this.system, "rollStatCheck", { value, configurable: true });
    for (const [name, call] of this.type === "Player" ? Object.entries(PLAYER_CALLS) : [])
      Object.defineProperty(this.system, name, { value: call.bind(null, this), configurable: true });
    for (const ability of this.type === "Player" ? Object.values(this.system.abilities) : []) {
      ability.mod = Math.max(-4, Math.min(4, Math.floor(ability.value / 2) - 5));
    }
  }

  /** @param {number} amount */
  async applyDamage(amount, multiplier = 1) {
    this.update({ "system.attributes.hp.value": afterDamage(this.system.attributes.hp, amount * multiplier) });
  }
}

export const system = classicSystem("shadowdark", "4.0.4", ShadowdarkActor);
