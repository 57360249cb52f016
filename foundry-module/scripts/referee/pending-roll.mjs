/**
 * An action whose dice are being rolled at the table. Until it is done the GM has a card with which to roll the rest,
 * and which keeps the action and its dice should this tab close.
 */

import { listen, post, TAB } from "../lib/channel.mjs";
import { owns, playerFor } from "../read/tokens.mjs";
import { postMissed } from "./missed-card.mjs";

/** @import { Intent, Sender } from "../../types/ledger" */
/** @import { Wanted } from "./table-dice.mjs" */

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
  /** @type {{user: string, wanted: Wanted, answer: (values: number[] | null) => void} | null} The dice now awaited. */
  asked = null;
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
  async roll({ token: id, count, faces, label }) {
    await this.#keepCard();
    if (!this.#asking) return false;
    const [{ scene, sender }, token] = [this, this.scene.tokens.get(id)];
    const own = !sender.user.isGM && sender.tab && owns(scene, sender.user, id);
    const user = own ? sender.user : (playerFor(token) ?? game.user);
    const wanted = { id: this.intent.id, turn: foundry.utils.randomID(), count, faces, label, name: token?.name };
    const values = await new Promise((answer) => {
      this.asked = { user: user.id, wanted, answer };
      post("roll", wanted, { user: user.id, tab: own ? sender.tab : user.isSelf ? TAB : undefined });
    });
    this.asked = null;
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
    post("unwanted", { id: this.intent.id });
    this.asked?.answer(null);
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

/** @type {(wanted: Wanted, values: unknown) => boolean} */
const fits = ({ count, faces }, values) =>
  Array.isArray(values) && values.length === count && values.every((n) => Number.isInteger(n) && n >= 1 && n <= faces);

listen("rolled", ({ id, turn, values }, { user }) => {
  const asked = PendingRoll.open.get(id)?.asked;
  if (asked && asked.user === user.id && asked.wanted.turn === turn && fits(asked.wanted, values)) asked.answer(values);
});

listen("seated", (_, { user, tab }) => {
  for (const { asked } of PendingRoll.open.values())
    if (asked && asked.user === user.id) post("roll", asked.wanted, { tab });
});
