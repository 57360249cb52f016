/**
 * An action whose dice are being rolled at the table or by the game system. Until it is done the GM has a card with
 * which to roll the rest, and which keeps the action and its dice should this tab close.
 */

import { ensureReferee, logFailure } from "../ledger/lock.mjs";
import { isRecord, listen, post, TAB } from "../lib/channel.mjs";
import { isReferee } from "../lib/current-referee.mjs";
import { el } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { pressOf } from "../lib/presses.mjs";
import { changes } from "../lib/settings.mjs";
import { alreadyRolled, sound } from "../read/game-rolls.mjs";
import { owns, playerFor } from "../read/tokens.mjs";
import { literal, whisper } from "../write/cards.mjs";
import { postMissed } from "./missed-card.mjs";

/** @import { Intent, Resumed, Sender, Thrown } from "../../types/ledger" */
/** @import { CheckNeed, DieNeed } from "../../types/wire" */
/** @typedef {{kind: "roll" | "check", user: string, tab?: string, wanted: Foundry, answer: (value: any) => void}} Asked */

/** @param {string} id An intent whose roller was given a button with which to roll after all. */
export async function removeReminders(id) {
  for (const message of game.messages.filter((/** @type {Foundry} */ one) => one.flags.piton?.owed === id))
    await message.delete();
}

export class PendingRoll {
  /**
   * By intent.
   * @type {Map<string, PendingRoll>}
   */
  static open = new Map();

  /** @type {Thrown} */
  thrown;
  /** @type {Foundry} */
  card;
  dismissed = false;
  /** @type {Set<string>} Those who have had to roll for it though it is not their action, as when a rope is cut. */
  drawnIn = new Set();
  /** @type {Asked | null} What is now awaited. */
  asked = null;
  /** Whether players are asked to roll. It ends when the GM rolls the rest. */
  asking;
  /** @type {Promise<void>} */
  closed;
  #close = () => {};
  #hook;

  /**
   * @param {SceneDocument} scene
   * @param {Intent} intent
   * @param {Sender} sender
   * @param {Resumed} resumed
   */
  constructor(scene, intent, sender, { thrown, card = null, hurried = false }) {
    this.scene = scene;
    this.intent = intent;
    this.sender = sender;
    this.thrown = { values: [], game_rolls: [], again: [], ...structuredClone(thrown) };
    this.card = card;
    this.asking = !hurried;
    this.closed = new Promise((done) => {
      this.#close = done;
    });
    PendingRoll.open.set(intent.id, this);
    this.#hook = Hooks.on("deleteChatMessage", (/** @type {Foundry} */ { id }) => {
      if (id === this.card?.id) this.#keepCard().catch(logFailure);
    });
  }

  /** Put the dice so far on the card, making it anew if the chat was cleared. */
  async #keepCard() {
    await ensureReferee();
    const flags = structuredClone(this.thrown);
    if (!game.messages.has(this.card?.id)) this.card = await postMissed(this.intent, "", this.sender.user, flags);
    else if (
      Object.entries(flags).some(([key, now]) => JSON.stringify(now) !== JSON.stringify(this.card.flags.piton[key]))
    )
      await this.card.update({ flags: { piton: flags } });
  }

  /**
   * Ask whoever plays a token, or else this tab, and wait.
   * @param {Asked["kind"]} kind
   * @param {string} token
   * @param {object} what
   */
  async #ask(kind, token, what) {
    const { scene, sender } = this;
    if (!this.intent.action.tokens.includes(token)) this.drawnIn.add(token);
    const own = this.asking && !sender.user.isGM && sender.user.active && owns(scene, sender.user, token);
    const user = own ? sender.user : ((this.asking ? playerFor(scene.tokens.get(token)) : null) ?? game.user);
    const tab = user.isSelf ? TAB : (own && sender.tab) || undefined;
    const wanted = { id: this.intent.id, ...what };
    const value = await new Promise((answer) => {
      this.asked = { kind, user: user.id, tab, wanted, answer };
      // A player may have two tabs, and only the first to answer is to make the game system's roll.
      if (kind === "check" && !tab) post("whoRolls", {}, { user: user.id });
      else post(kind, wanted, { user: user.id, tab });
    });
    this.asked = null;
    return value;
  }

  /** @param {DieNeed} need */
  async roll({ token, count, faces, label }) {
    await this.#keepCard();
    if (!this.asking) return;
    const wanted = { turn: foundry.utils.randomID(), count, faces, label, name: this.scene.tokens.get(token)?.name };
    this.thrown.values.push(...((await this.#ask("roll", token, wanted)) ?? []));
    await this.#keepCard();
  }

  /**
   * Have the game system make a check. Its turn has the same name for every referee, so it is made only once.
   * @param {CheckNeed} need
   */
  async check(need) {
    const { scene, intent, thrown } = this;
    const turn = [scene.id, intent.id, need.token, `${need.name}${thrown.game_rolls.length}`].join("-");
    thrown.checking = true;
    let result;
    while (!result) {
      await this.#keepCard();
      const token = scene.tokens.get(need.token);
      if (!token) throw new Error(t("Refused.gone"));
      if (this.dismissed) return;
      const wanted = { turn, scene: scene.id, need, hurried: !this.asking };
      result = alreadyRolled(turn, token, need.name) ?? (await this.#ask("check", need.token, wanted));
    }
    thrown.game_rolls.push({ ...result, token: need.token, name: need.name, dc: need.dc });
    await removeReminders(intent.id);
    await this.#keepCard();
  }

  /**
   * Have the rest rolled with nobody being asked, or drop the action.
   * @param {boolean} dismiss
   */
  cutShort(dismiss) {
    this.asking = false;
    this.dismissed ||= dismiss;
    post("unwanted", { id: this.intent.id });
    this.asked?.answer(null);
  }

  async removeCard() {
    this.close();
    await removeReminders(this.intent.id);
    if (game.messages.has(this.card?.id)) await this.card.delete();
  }

  close() {
    Hooks.off("deleteChatMessage", this.#hook);
    PendingRoll.open.delete(this.intent.id);
    this.#close();
  }
}

/** @type {(tokens: string[]) => PendingRoll[]} The actions of others for which any of some tokens has had to roll. */
export const drawingIn = (tokens) =>
  [...PendingRoll.open.values()].filter(({ drawnIn }) => tokens.some((token) => drawnIn.has(token)));

/** @type {(wanted: Foundry, values: unknown) => boolean} */
const fits = ({ count, faces }, values) =>
  Array.isArray(values) && values.length === count && values.every((n) => Number.isInteger(n) && n >= 1 && n <= faces);

/**
 * What a message answers, if it comes from the user who was asked.
 * @param {Asked["kind"]} kind
 * @param {Foundry} data
 * @param {UserDocument} user
 */
function answered(kind, { id, turn }, user) {
  const asked = PendingRoll.open.get(id)?.asked;
  return asked?.kind === kind && asked.user === user.id && asked.wanted.turn === turn ? asked : null;
}

/**
 * Give somebody who has cancelled the game system's window a button that opens it again.
 * @param {Asked} asked
 */
async function remind({ user, wanted: { id, scene, need } }) {
  if (game.messages.some((/** @type {Foundry} */ one) => one.flags.piton?.owed === id)) return;
  const text = t("Dice.Owed", { name: game.scenes.get(scene)?.tokens.get(need.token)?.name, label: need.label });
  await whisper(t("Missed.DiceTitle"), el("p", {}, literal(text)), { owed: id }, [user]);
}

/**
 * Closing the game system's window stops a lone climber's run of checks where it has got to. Any other roll is owed.
 * @param {Asked} asked
 */
function cancelled(asked) {
  const rolling = /** @type {PendingRoll} */ (PendingRoll.open.get(asked.wanted.id));
  const { id, scene, action } = rolling.intent;
  const { values, game_rolls, again } = rolling.thrown;
  const nothingRolled = ![...values, ...game_rolls, ...again].length;
  if (id === pressOf(id) || action.tokens.length > 1 || !nothingRolled) return void remind(asked).catch(logFailure);
  rolling.cutShort(true);
  rolling.closed.then(() => post("prompt", { scene, tokens: action.tokens }, { user: asked.user, tab: asked.tab }));
}

listen("rolled", (data, { user }) => {
  const asked = answered("roll", data, user);
  if (asked && fits(asked.wanted, data.values)) asked.answer(data.values);
});

listen("checked", (data, { user }) => {
  const asked = answered("check", data, user);
  if (!asked) return;
  if (!isRecord(data.result)) return cancelled(asked);
  const { id } = data.result;
  asked.answer(sound({ ...data.result, id: String(id).startsWith(`${data.turn}-`) ? String(id).slice(0, 200) : "" }));
});

listen("seated", ({ answering }, { user, tab }) => {
  for (const { asked } of PendingRoll.open.values()) {
    if (!asked || asked.user !== user.id || (answering && (asked.tab || asked.kind === "roll"))) continue;
    asked.tab = tab;
    post(asked.kind, asked.wanted, { tab });
  }
});

// The next referee goes on from the card.
changes.addEventListener("referee", () => {
  for (const { asked } of isReferee() ? [] : PendingRoll.open.values()) asked?.answer(null);
});
