/** Basic Fantasy: it has no damage call, and derives nothing that Piton reads. A feature with a formula can be rolled. */

import { Actor, Item } from "../client/documents/actor.mjs";
import { classicSystem } from "./classic.mjs";
import { postRoll, rollWith } from "./rolls.mjs";

class BasicFantasyItem extends Item {
  /** Its message is not waited for. */
  async roll() {
    const roll = this.system.formula?.value ? await rollWith(this.system.formula.value, [], false) : null;
    if (roll) setTimeout(() => postRoll(this.actor, roll, this.name));
    return roll ?? undefined;
  }
}

export const system = classicSystem("basicfantasyrpg", "r15", Actor, BasicFantasyItem);
