/** The list of a token's states under its HUD, with the GM's buttons to end them. */

import { tokenState } from "../ledger/store.mjs";
import { ask } from "../lib/ask-referee.mjs";
import { button, el } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { act, intend, offer } from "../referee/requests.mjs";
import { mayAnswer } from "./questions.mjs";
import { redraw } from "./redraw.mjs";

/** @import { Condition, Trip } from "../../types/wire" */

/** Brings the open HUD's list up to date. */
let refresh = () => {};

/** @param {Trip} trip */
const whereabouts = ({ stage, course }) => t(`Hud.${["waiting", "queued"].includes(stage) ? stage : course.kind}`);

/**
 * @param {TokenDocument} token
 * @param {Condition} condition
 * @param {number} index
 */
function drawCondition(token, { id, label, note, timer }, index) {
  const send = (/** @type {string} */ kind) =>
    act(intend(token.parent, { kind, tokens: [token.id], option: `${index}:${id}` }));
  return el(
    "li",
    {},
    el("span", {}, note ? t("Hud.Noted", { label, note }) : label),
    game.user.isGM && timer && button(t("Hud.Skip"), () => send("skip")),
    game.user.isGM && button(t("Hud.End"), () => send("end")),
  );
}

/**
 * Only the rules know how long a countdown has left. Without the service, the plain labels stay.
 * @param {TokenDocument} token
 * @param {HTMLElement[]} items One for each condition.
 */
async function showTimeLeft(token, items) {
  const reply = await offer(intend(token.parent, { kind: "states", tokens: [token.id] })).catch(() => null);
  if (reply?.offer.lines.length !== items.length) return;
  for (const [index, { text }] of reply.offer.lines.entries()) items[index]?.firstElementChild?.replaceChildren(text);
}

/**
 * @param {TokenDocument} token
 * @param {() => unknown} openDialog
 */
function drawItems(token, openDialog) {
  const scene = token.parent;
  const { trip, conditions, questions } = tokenState(token);
  const items = conditions.map((condition, index) => drawCondition(token, condition, index));
  if (conditions.some(({ timer }) => timer)) showTimeLeft(token, [...items]);
  if (trip) items.unshift(el("li", {}, whereabouts(trip)));
  if (questions.some((key) => mayAnswer(scene, key))) items.push(el("li", {}, button(t("Hud.Question"), openDialog)));
  const clear = () => ask("dismiss", { scene: scene.id, token: token.id });
  if (game.user.isGM && items.length) items.push(el("li", {}, button(t("Hud.Clear"), clear)));
  return items;
}

/**
 * @param {TokenDocument} token
 * @param {() => unknown} openDialog
 */
export function drawStates(token, openDialog) {
  const list = el("ul", { class: "piton piton-states" }, drawItems(token, openDialog));
  refresh = () => {
    if (list.checkVisibility()) redraw(list, drawItems(token, openDialog));
  };
  return list;
}

export const refreshStates = () => refresh();
