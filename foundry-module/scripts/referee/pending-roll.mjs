/**
 * An action whose dice are being rolled at the table. Until it is done the GM has a card with which to roll the rest,
 * and which keeps the action and its dice should this tab close.
 */

import { postMissed } from "./missed-card.mjs";
import { askForDice, rollTheRest } from "./table-dice.mjs";

/** @import { Intent, Sender } from "../../types/ledger" */

export class PendingRoll {
  /**
   * By intent.
   * @type {Map<string, PendingRoll>}
   */
  static open = new Map();

  /** @type {number[]} */
  values = [];
  /** @type {Foundry} */
  card = null;
  dismissed = false;
  #asking = true;
  #hook;

  /**
   * @param {SceneDocument} scene
   * @param {Intent} intent
   * @param {Sender} sender
   */
  constructor(scene, intent, sender) {
    this.scene = scene;
    this.intent = intent;
    this.sender = sender;
    PendingRoll.open.set(intent.id, this);
    this.#hook = Hooks.on("deleteChatMessage", (/** @type {Foundry} */ { id }) => {
      if (id === this.card?.id) this.#keepCard();
    });
  }

  /** Put the dice so far on the card, making it anew if the chat was cleared. */
  async #keepCard() {
    if (!game.messages.has(this.card?.id)) this.card = await postMissed(this.intent, "", this.sender.user);
    if (this.values.length) await this.card?.setFlag("piton", "values", this.values);
  }

  /**
   * @param {import("../../types/wire").DieNeed} need
   * @returns {Promise<boolean>} Whether the table is to be asked for any more.
   */
  async roll(need) {
    await this.#keepCard();
    const values = this.#asking ? await askForDice(this.intent.id, this.scene, need, this.sender) : null;
    this.values.push(...(values ?? []));
    await this.#keepCard();
    return this.#asking;
  }

  /**
   * Have the service roll the rest, or drop the action.
   * @param {boolean} dismiss
   */
  cutShort(dismiss) {
    this.#asking = false;
    this.dismissed ||= dismiss;
    rollTheRest(this.intent.id);
  }

  async removeCard() {
    this.close();
    if (game.messages.has(this.card?.id)) await this.card.delete();
  }

  close() {
    Hooks.off("deleteChatMessage", this.#hook);
    PendingRoll.open.delete(this.intent.id);
  }
}
