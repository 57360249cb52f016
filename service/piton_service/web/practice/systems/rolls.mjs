/** What the imitated systems' checks share. It is not a system itself. */

/** @import { Data } from "../common/objects.mjs" */
import { Roll } from "../client/dice.mjs";
import { ChatMessage } from "../client/documents/message.mjs";
import { FormWindow, formRow } from "../client/form.mjs";

/** A system's window for setting up a roll. */
class RollDialog extends FormWindow {
  static DEFAULT_OPTIONS = { classes: ["roll-dialog"], window: { title: "Roll" }, position: { width: 300 } };
  /** @type {Data | null} */
  chosen = null;

  /** @param {string} mode @param {(chosen: Data | null) => void} done */
  constructor(mode, done) {
    super();
    this.mode = mode;
    this.done = done;
  }

  rows() {
    const choices = { "1d20": "Normal", "2d20kh": "Advantage", "2d20kl": "Disadvantage" };
    return [
      formRow({ name: "dice", label: "Dice", kind: String, value: this.mode, choices }),
      formRow({ name: "bonus", label: "Situational bonus", kind: String, value: "" }),
    ];
  }

  /** @param {Data} values */
  async save(values) {
    this.chosen = values;
  }

  _onClose() {
    this.done(this.chosen);
  }
}

/**
 * Roll dice plus some numbers or formulas, after a dialog if one is wanted. Closing that gives null.
 * @param {string} dice @param {unknown[]} parts @param {boolean} dialog @param {Data} options
 */
export async function rollWith(dice, parts, dialog, options = {}) {
  /** @type {Data | null} */
  const chosen = dialog ? await new Promise((done) => new RollDialog(dice, done).render({ force: true })) : { dice };
  if (!chosen) return null;
  const terms = [chosen.dice, ...parts, chosen.bonus].filter(Boolean).map((part) => String(part).trim());
  const formula = terms.join(" + ").replaceAll(/\+ ([-+])/g, "$1 ");
  return new Roll(formula, {}, options).evaluate();
}

/** @param {Data} actor @param {Roll} roll @param {string} flavor @param {Data} more */
export const postRoll = (actor, roll, flavor, more = {}) =>
  ChatMessage.create({
    speaker: ChatMessage.getSpeaker({ actor, token: actor.token }),
    content: String(roll.total),
    flavor,
    rolls: [roll],
    ...more,
  });
