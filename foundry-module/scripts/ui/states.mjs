/** The list of a token's states under its HUD, with the GM's buttons to end them. */

import { stateOf, tokenState } from "../ledger/store.mjs";
import { ask } from "../lib/ask-referee.mjs";
import { button, el } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { act, intend, offer } from "../referee/requests.mjs";
import { mayAnswer } from "./questions.mjs";
import { redraw } from "./redraw.mjs";

/** @import { Condition, Line, Trip } from "../../types/wire" */

/** Brings the open HUD's list up to date. */
let refresh = () => {};

/** @param {Trip} trip */
const whereabouts = ({ stage, course }) => t(`Hud.${["waiting", "queued"].includes(stage) ? stage : course.kind}`);

/**
 * @param {TokenDocument} token
 * @param {Condition} condition
 * @param {number} index
 * @param {string} [timed] Its label with the time that it has left.
 */
function drawCondition(token, { id, label, note, timer }, index, timed) {
  const send = (/** @type {string} */ kind) =>
    act(intend(token.parent, { kind, tokens: [token.id], option: `${index}:${id}` }));
  return el(
    "li",
    { "data-key": id },
    el("span", {}, timed ?? (note ? t("Hud.Noted", { label, note }) : label)),
    game.user.isGM && timer && button(t("Hud.Skip"), () => send("skip")),
    game.user.isGM && button(t("Hud.End"), () => send("end")),
  );
}

/**
 * @param {TokenDocument} token
 * @param {() => unknown} openDialog
 * @param {Line[]} [lines] One for each condition.
 */
function drawItems(token, openDialog, lines) {
  const scene = token.parent;
  const { trip, conditions, questions } = tokenState(token);
  const items = conditions.map((condition, index) => drawCondition(token, condition, index, lines?.[index]?.text));
  if (trip) items.unshift(el("li", {}, whereabouts(trip)));
  const inDialog = questions.filter((key) => !stateOf(scene).questions[key]?.aside);
  if (inDialog.some((key) => mayAnswer(scene, key))) items.push(el("li", {}, button(t("Hud.Question"), openDialog)));
  const clear = () => ask("dismiss", { scene: scene.id, token: token.id });
  if (game.user.isGM && items.length) items.push(el("li", {}, button(t("Hud.Clear"), clear)));
  return items;
}

/**
 * @param {TokenDocument} token
 * @param {() => unknown} openDialog
 */
export function drawStates(token, openDialog) {
  const list = el("ul", { class: "piton piton-states" });
  let latest = 0;
  async function draw() {
    const [turn, { conditions }] = [++latest, tokenState(token)];
    redraw(list, drawItems(token, openDialog));
    if (!conditions.some(({ timer }) => timer)) return;
    // Only the rules know how long a countdown has left. Without the engine, the plain labels stay.
    const reply = await offer(intend(token.parent, { kind: "states", tokens: [token.id] })).catch(() => null);
    if (turn === latest && reply?.offer.lines.length === conditions.length)
      redraw(list, drawItems(token, openDialog, reply.offer.lines));
  }
  refresh = () => list.checkVisibility() && draw();
  draw();
  return list;
}

export const refreshStates = () => refresh();
