/** Old-School Essentials: live scores and movement are objects that show nothing when spread or turned into JSON. */

/** @import { Data } from "../common/objects.mjs" */
import { Actor, Item } from "../client/documents/actor.mjs";
import { afterDamage, classicSystem } from "./classic.mjs";
import { postRoll, rollWith } from "./rolls.mjs";

/**
 * Its message holds text and no roll, and is not waited for. A cancelled dialog gives false.
 * @param {Data} actor @param {string} formula @param {string} title @param {boolean} dialog
 */
async function rollAndTell(actor, formula, title, dialog, chatMessage = true) {
  const roll = await rollWith(formula, [], dialog);
  if (roll && chatMessage) setTimeout(() => postRoll(actor, roll, title, { rolls: [] }));
  return roll ?? false;
}

class OseItem extends Item {
  async rollFormula() {
    if (!this.system.roll) throw new Error("This Item does not have a formula to roll!");
    return rollAndTell(this.actor, this.system.roll, this.name, false);
  }
}

/** @param {Data} values */
function behindGetters(values) {
  const getters = Object.keys(values).map((key) => [key, { get: () => values[key] }]);
  return Object.create(Object.defineProperties({}, Object.fromEntries(getters)));
}

class OseActor extends Actor {
  prepareDerivedData() {
    super.prepareDerivedData();
    const { scores, movement: { base = 120 } = {} } = this.system;
    if (scores) this.system.scores = behindGetters(scores);
    this.system.movement = behindGetters({ base, encounter: base / 3 });
  }

  /** @param {string} save */
  rollSave(save, { fastForward = false, chatMessage = true } = {}) {
    return rollAndTell(this, "1d20", `Save: ${save} ${this.system.saves[save].value}`, !fastForward, chatMessage);
  }

  applyDamage(amount = 0, multiplier = 1) {
    return this.update({ "system.hp.value": afterDamage(this.system.hp, amount * multiplier) });
  }
}

export const system = classicSystem("ose", "2.2.2", OseActor, OseItem);
