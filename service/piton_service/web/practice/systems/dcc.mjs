/** Dungeon Crawl Classics: hit points go below 0, and the damage call's multiplier has no default. */

/** @import { Data } from "../common/objects.mjs" */
import { Actor } from "../client/documents/actor.mjs";
import { Hooks } from "../client/hooks.mjs";
import { classicSystem } from "./classic.mjs";
import { postRoll, rollWith } from "./rolls.mjs";

/** A cancelled dialog gives nothing. @param {Data} actor @param {string} id @param {unknown[]} parts @param {Data} options */
async function rollCheck(actor, id, parts, { showModifierDialog = false }) {
  const roll = await rollWith("1d20", parts, showModifierDialog);
  if (roll) await postRoll(actor, roll, id);
  return roll ?? undefined;
}

class DccActor extends Actor {
  prepareDerivedData() {
    super.prepareDerivedData();
    for (const ability of Object.values(this.system.abilities))
      ability.effectiveValue = ability.value + (ability.otherMod ?? 0);
  }

  /** @param {string} save */
  rollSavingThrow(save, options = {}) {
    return rollCheck(this, save, [this.system.saves[save].value], options);
  }

  /** @param {string} id */
  rollSkillCheck(id, options = {}) {
    const { skills, abilities, attributes } = this.system;
    const { value, otherMod, ability } = skills[id];
    const penalty = ["sneakSilently", "climbSheerSurfaces"].includes(id) && attributes.ac?.checkPenalty;
    return rollCheck(this, id, [value, otherMod, abilities[ability]?.mod, penalty], options);
  }

  /** A hook may change the terms of the roll, or cancel it. @param {string} id */
  async rollWeaponAttack(id, options = {}) {
    const weapon = this.items.get(id);
    if (Hooks.call("dcc.modifyAttackRollTerms", [], this, weapon, options))
      await rollCheck(this, weapon.name, [], options);
  }

  /** @param {number} amount @param {number} multiplier */
  async applyDamage(amount, multiplier) {
    const { value, max } = this.system.attributes.hp;
    return this.update({ "system.attributes.hp.value": Math.min(value - amount * multiplier, Math.max(max, value)) });
  }
}

export const system = classicSystem("dcc", "0.70.46", DccActor);
