/** An open question's fields and buttons, for those who may answer it. */

import { stateOf } from "../ledger/store.mjs";
import { ask } from "../lib/ask-referee.mjs";
import { button, el } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { act, intend } from "../referee/requests.mjs";
import { drawButton, drawFields, valuesIn } from "./form-renderer.mjs";

/** @type {Map<string, import("../../types/ledger").Values>} By question. Foundry replaces a card that has changed. */
const typed = new Map();

/**
 * The buttons of a question that this user may press.
 * @param {SceneDocument} scene
 * @param {string} key
 */
function buttonsFor(scene, key) {
  const question = stateOf(scene).questions[key];
  const owner = question && !question.secret && scene.tokens.get(question.token)?.isOwner;
  return question?.buttons.filter((one) => game.user.isGM || (owner && !one.gm)) ?? [];
}

/** @type {(scene: SceneDocument, key: string) => boolean} */
export const mayAnswer = (scene, key) => buttonsFor(scene, key).length > 0;

/** @param {import("../../types/wire").Question} question A GM reads the names that it keeps from the players. */
export const wordedFor = (question) =>
  game.user.isGM && question.gm_text ? { ...question, text: question.gm_text } : question;

/** @param {string} why */
export const drawNoAnswers = (why) => el("div", { class: "piton-answers" }, el("small", {}, why));

/**
 * @param {SceneDocument} scene
 * @param {string} key
 * @returns {HTMLElement | null} Null once it is closed, or if this user may not see it.
 */
export function drawAnswers(scene, key) {
  const question = stateOf(scene).questions[key];
  if (!question || (question.secret && !game.user.isGM)) return null;
  const allowed = buttonsFor(scene, key);
  if (!allowed.length) return drawNoAnswers(t(question.buttons.every((one) => one.gm) ? "Card.WaitGM" : "Card.Wait"));
  const tokens = [...new Set([question.token, ...(question.action?.tokens ?? [])])];
  /** @type {(option: string, pressed: Element) => unknown} */
  const answer = (option, pressed) => {
    const form = valuesIn(pressed.closest(".piton-answers") ?? pressed);
    return act(intend(scene, { kind: "answer", tokens, question: key, option, form }));
  };
  /** @param {{currentTarget: Element}} event */
  const oninput = ({ currentTarget }) => typed.set(key, valuesIn(currentTarget));
  return el(
    "div",
    { class: "piton-answers", oninput },
    drawFields(question.fields, typed.get(key)),
    el(
      "div",
      { class: "piton-buttons" },
      allowed.map((one) => drawButton(one, (pressed) => answer(one.option, pressed))),
      game.user.isGM &&
        // Dismissing a reaction would lose the damage that waits on it.
        question.kind !== "reaction" &&
        button(t("Card.Dismiss"), () => ask("dismiss", { scene: scene.id, question: key }), { class: "piton-quiet" }),
    ),
  );
}
