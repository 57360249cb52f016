/** Chat messages, and who sees how much of each. */

/** @import { Data } from "../../common/objects.mjs" */
import { Roll } from "../dice.mjs";
import { canvas, game, v14 } from "../session.mjs";
import { Document } from "./document.mjs";

/** Each mode's name in version 13, by its name in version 14. */
export const MODES = { public: "publicroll", gm: "gmroll", blind: "blindroll", self: "selfroll" };

const modeOf = (/** @type {string} */ rollMode) => Object.entries(MODES).find(([, old]) => old === rollMode)?.[0];

/** Give a message's data the readers of a mode. @param {Data} data @param {string | undefined} mode */
function withMode(data, mode) {
  const readers =
    mode === "self" ? [game.user] : mode === "gm" || mode === "blind" ? ChatMessage.getWhisperRecipients("GM") : [];
  return Object.assign(data, { whisper: readers.map((user) => user.id), blind: mode === "blind" });
}

export class ChatMessage extends Document {
  static documentName = "ChatMessage";
  static computed = ["author"];
  /** Version 14 only. @type {((data: Data, mode?: string) => Data) | undefined} */
  static applyMode;
  /** Version 13 only. @type {((data: Data, mode: string) => Data) | undefined} */
  static applyRollMode;

  /** @param {Data} from */
  static getSpeaker({ token, actor, alias } = {}) {
    const speaker = token ?? (actor ? null : canvas.tokens.controlled[0]?.document);
    return {
      scene: speaker?.parent.id ?? null,
      token: speaker?.id ?? null,
      actor: (actor ?? speaker?.actor)?.id ?? null,
      alias: alias ?? (speaker ?? actor ?? game.user).name,
    };
  }

  /** @param {string} name @returns {Data[]} */
  static getWhisperRecipients(name) {
    return game.users.filter((/** @type {Data} */ user) =>
      name.toUpperCase() === "GM" ? user.isGM : user.name === name,
    );
  }

  static {
    if (v14) ChatMessage.applyMode = (data, mode = game.settings.get("core", "messageMode")) => withMode(data, mode);
    else
      ChatMessage.applyRollMode = (data, mode) =>
        withMode(data, modeOf(mode === "roll" ? game.settings.get("core", "rollMode") : mode));
  }

  get author() {
    return game.users.get(this._source.author) ?? null;
  }
  get isAuthor() {
    return this.author === game.user;
  }
  get isRoll() {
    return this.rolls.length > 0;
  }
  get alias() {
    return this.speaker.alias ?? this.author?.name ?? "";
  }

  /** A whispered roll still shows, as a placeholder, to those who may not read it. */
  get visible() {
    return !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(game.user.id);
  }

  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(game.user.id) || (this.isAuthor && !this.blind);
  }

  prepareBaseData() {
    /** @type {Roll[]} */
    this.rolls = this._source.rolls.map((/** @type {any} */ roll) =>
      Roll.fromData(typeof roll === "string" ? JSON.parse(roll) : roll),
    );
  }

  /** @param {Data} _data @param {Data} options */
  _preCreate(_data, options) {
    if (this._source.rolls.length && this.rolls?.some((roll) => roll.total === undefined)) {
      throw new Error("Roll objects added to ChatMessage documents must be evaluated");
    }
    this._source.author ??= game.user.id;
    const mode = v14 ? options.messageMode : this.isRoll && modeOf(options.rollMode);
    if (mode) this.updateSource(withMode({}, mode));
  }
}
