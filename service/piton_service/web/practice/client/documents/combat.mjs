/** Combats: turn order, and the world time that a round takes. */

/** @import { Data } from "../../common/objects.mjs" */
import { Hooks } from "../hooks.mjs";
import { CONFIG, game } from "../session.mjs";
import { Document } from "./document.mjs";

export class Combatant extends Document {
  static documentName = "Combatant";

  get combat() {
    return this.parent;
  }
  get token() {
    return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null;
  }
  get actor() {
    return this.token?.actor ?? null;
  }
  get name() {
    return this.token?.name ?? "";
  }
}

export class Combat extends Document {
  static documentName = "Combat";
  static computed = ["scene"];

  /** @type {Data | null} */
  #known = null;

  get scene() {
    return game.scenes.get(this._source.scene) ?? null;
  }
  get started() {
    return this.round > 0;
  }
  get combatant() {
    return this.turn === null ? undefined : this.turns[this.turn];
  }

  /** @returns {Combatant[]} */
  get turns() {
    const rank = (/** @type {Combatant} */ combatant) => combatant.initiative ?? -1e9;
    return this.combatants.contents.sort((/** @type {any} */ a, /** @type {any} */ b) => rank(b) - rank(a));
  }

  get current() {
    const { round, turn, combatant } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }

  prepareDerivedData() {
    this.#known ??= this.current;
  }

  startCombat() {
    return this.#advance("combatStart", { round: 1, turn: 0 }, 0);
  }

  nextTurn() {
    const turn = (this.turn ?? -1) + 1;
    return turn < this.turns.length ? this.#advance("combatTurn", { round: this.round, turn }, 0) : this.nextRound();
  }

  nextRound() {
    return this.#advance("combatRound", { round: this.round + 1, turn: 0 }, CONFIG.time.roundTime);
  }

  previousTurn() {
    return this.turn
      ? this.#advance("combatTurn", { round: this.round, turn: this.turn - 1 }, 0, -1)
      : this.previousRound();
  }

  /** To the last turn of the round before. */
  previousRound() {
    const round = Math.max(0, this.round - 1);
    const turn = round ? this.turns.length - 1 : null;
    return this.#advance("combatRound", { round, turn }, round ? -CONFIG.time.roundTime : 0, -1);
  }

  /** Foundry asks first. */
  endCombat() {
    return this.delete();
  }

  /** @param {string} id @param {number} initiative */
  async setInitiative(id, initiative) {
    await this.combatants.get(id).update({ initiative });
  }

  /** @param {string} hook @param {Data} changes @param {number} delta */
  async #advance(hook, changes, delta, direction = 1) {
    const options = { direction, worldTime: { delta } };
    Hooks.callAll(hook, this, changes, options);
    await this.update(changes, options);
    return this;
  }

  /** @param {string} action */
  _onWrite(action) {
    const [prior, current] = [this.#known, this.current];
    this.#known = current;
    if (action !== "update") return;
    if (prior?.round !== current.round || prior?.turn !== current.turn) {
      Hooks.callAll("combatTurnChange", this, prior, current);
    }
  }
}
