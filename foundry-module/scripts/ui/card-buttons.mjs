/** Adds to each card, as it is shown, the buttons that the ledger allows this user now. */

import { mayGiveBack, mayReduce } from "../ledger/amend.mjs";
import { entriesOf, stateOf } from "../ledger/store.mjs";
import { dependents, mayUndo } from "../ledger/undo.mjs";
import { ask } from "../lib/ask-referee.mjs";
import { button, el, pressOnEnter } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { drawLine } from "../lib/lines.mjs";
import { pressOf } from "../lib/presses.mjs";
import { isNameless } from "../read/sight.mjs";
import { act, intend } from "../referee/requests.mjs";
import { belongs } from "../write/cards.mjs";
import { restoreFocus, takeOverCard } from "./card-focus.mjs";
import { openDialog } from "./dialog.mjs";
import { all, firstToldIn, foldLines, foldPast, isReplaced, totalFoldedDamage } from "./folding.mjs";
import { drawAnswers, drawNoAnswers, wordedFor } from "./questions.mjs";
import { redraw } from "./redraw.mjs";
import { drawInspiration, drawRollButton, LIVE } from "./roll-buttons.mjs";
import { showSideViews } from "./side-view/on-cards.mjs";

/** @import { Effect, Entry, Values } from "../../types/ledger" */

/**
 * The "go" action that an entry rolled dice for, whether at once or on the GM's approval.
 * @param {Entry} entry
 */
function rolledFor({ action, before, cards }) {
  const played = before.questions[action.question ?? ""]?.action ?? action;
  return played.kind === "go" && cards.some((card) => card.rolls.length) ? played : null;
}

/**
 * Undo an action, and open its dialog again with its dice kept.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {NonNullable<ReturnType<typeof rolledFor>>} action
 */
async function redo(scene, { id, revision }, { tokens, option, form }) {
  const press = dependents(scene, revision, [], id).filter((one) => pressOf(one.id) === pressOf(id));
  const again = press.reverse().flatMap(({ cards }) => cards.flatMap((card) => card.rolls));
  await ask("undo", { scene: scene.id, entry: id });
  const values = /** @type {Values} */ ({ ...form });
  await openDialog(scene, [...tokens], { option, values, again });
}

/** @param {(by: number) => unknown} reduce */
function drawReduce(reduce) {
  const press = button(t("Card.Reduce"), (pressed) =>
    reduce(/** @type {HTMLInputElement} */ (pressed.nextElementSibling).valueAsNumber),
  );
  const by = el("input", {
    type: "number",
    min: 1,
    step: 1,
    placeholder: t("Card.By"),
    "aria-label": t("Card.ReduceBy"),
    onkeydown: pressOnEnter(".piton-reduce"),
  });
  return el("span", { class: "piton-reduce" }, press, by);
}

/**
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {number} index
 * @param {boolean} named Whether the entry has several people, so that each row must say whose it is.
 */
function effectTools(scene, entry, index, named) {
  const effect = /** @type {Effect} */ (entry.ops[index]);
  const send = (/** @type {string} */ name, more = {}) =>
    ask(name, { scene: scene.id, entry: entry.id, op: index, ...more });
  const tools = [];
  if (effect.stage === "unsure" && game.user.isGM) {
    tools.push(
      button(t("Card.Apply"), () => send("decide", { apply: true })),
      button(t("Card.Skip"), () => send("decide", { apply: false })),
    );
  }
  if (effect.stage === "done" && effect.result && !effect.reversed) {
    if (game.user.isGM && mayGiveBack(scene, entry, effect))
      tools.push(button(t("Card.GiveBack", { name: effect.name }), () => send("giveBack"), LIVE));
    // A fall has one set of tools, though it may do several types of damage.
    const first =
      effect === entry.ops.find((one) => one.fall && one.token === effect.token && !one.reversed && !one.input);
    if (first && mayUndo(scene, entry, game.user)) tools.push(button(t("Card.Spare"), () => send("spare")));
    if (first && mayReduce(scene, effect, game.user)) tools.push(drawReduce((by) => send("reduce", { by })));
  }
  const who = (named || effect.stage === "unsure") && el("small", {}, scene.tokens.get(effect.token)?.name);
  return tools.length ? [el("div", { class: "piton-buttons", "data-key": index }, who, tools)] : [];
}

/**
 * A button to close each trap that an entry sprang with no player to see it, while it is still so.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 */
function drawResets(scene, entry) {
  const { routes } = stateOf(scene);
  const open = Object.keys(entry.after.routes).filter((route) => routes[route]?.sprung_unseen);
  const reset = (/** @type {string} */ option) => act(intend(scene, { kind: "repair-region", tokens: [], option }));
  return open.map((route) =>
    el(
      "div",
      { class: "piton-buttons" },
      button(t("Card.ResetTrap"), () => reset(route), LIVE),
    ),
  );
}

/**
 * Give the GM back the names that a card keeps from the players.
 * @param {SceneDocument} scene
 * @param {HTMLElement} card
 * @param {(part?: HTMLElement) => Entry | undefined} entryOf
 */
function showNames(scene, card, entryOf) {
  const title = entryOf(all(card, "section")[0])?.cards[0]?.gm_title;
  if (title) card.querySelector("header")?.replaceChildren(title);
  for (const person of card.querySelectorAll(".piton-person[data-token]")) {
    const token = scene.tokens.get(person.getAttribute("data-token"));
    if (token && isNameless(token)) person.querySelector("strong")?.replaceChildren(token.name);
  }
  for (const bar of all(card, ".piton-meter")) {
    const meters = entryOf(bar)?.cards.flatMap((one) => one.meters);
    const label = meters?.find(({ token }) => token === bar.dataset.token)?.gm_label;
    if (label) bar.querySelector("small")?.replaceChildren(label);
  }
}

/**
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {Foundry} flags
 * @param {boolean} latest Whether it is the last section of its card that has not been undone.
 * @param {Entry} start The first of the checks that its section sums up, which are undone together.
 * @param {boolean} named Whether its buttons must say whose they are: it tells of several, or its line is out of sight.
 */
function drawTools(scene, entry, flags, latest, start, named) {
  const rows = entry.ops.flatMap((effect, index) =>
    !flags.undo && belongs(entry, effect.token, flags.secret) ? effectTools(scene, entry, index, named) : [],
  );
  const first = flags.undo || entry.cards[0]?.secret === flags.secret;
  const worthUndoing = latest || start.id === entry.thread || entry.ops.length > 0;
  if (first && worthUndoing && !entry.undone && mayUndo(scene, entry, game.user)) {
    const rolled = game.user.isGM && rolledFor(start);
    const tools = [
      button(t("Card.Undo"), () => ask("undo", { scene: scene.id, entry: start.id })),
      ...(rolled && !flags.undo ? [button(t("Card.Redo"), () => redo(scene, start, rolled))] : []),
    ];
    const shared = rows.length === 1 && !named && !rolled ? rows[0] : undefined;
    if (shared) shared.prepend(...tools);
    else rows.push(el("div", { class: "piton-buttons" }, tools));
  }
  if (!flags.undo && !flags.secret) rows.unshift(...drawInspiration(scene, entry));
  return el("div", { class: "piton-tools" }, rows, flags.secret && !entry.undone && drawResets(scene, entry));
}

/**
 * Redraw the controls that come after a part's stored text.
 * @param {HTMLElement} part
 * @param {HTMLElement | null} controls
 */
function redrawControls(part, controls) {
  const old = part.querySelector(":scope > :is(.piton-answers, .piton-tools)");
  const stored = [...part.childNodes].filter((node) => node !== old);
  redraw(part, stored, controls?.textContent ? controls : null);
}

/**
 * @param {SceneDocument} scene
 * @param {HTMLElement} part
 * @param {Entry | undefined} entry The one that asked it.
 * @param {string} thread
 */
function decorateQuestion(scene, part, entry, thread) {
  const key = part.dataset.question ?? "";
  const current = stateOf(scene).questions[key];
  const open = current?.thread === thread && !part.closest(".piton-undone");
  const question = open ? current : entry?.after.questions[key];
  if (question?.gm_text) part.querySelector(".piton-line")?.replaceWith(drawLine(wordedFor(question)));
  part.classList.toggle("piton-done", !open);
  const closed = part.querySelector(".piton-answer") ? null : drawNoAnswers(t("Card.Done"));
  redrawControls(part, open ? drawAnswers(scene, key) : closed);
}

/**
 * Whether an entry is still the last word on a token, so that what it says they must do holds.
 * @param {Entry[]} entries
 * @param {Entry | undefined} entry
 * @param {string} token
 */
function isLatest(entries, entry, token) {
  const overtakes = (/** @type {Entry} */ { cards, before, after }) =>
    cards.some(({ leads }) => leads.some((lead) => lead.token === token)) ||
    (token in after.climbers && !after.climbers[token]?.trip) ||
    Object.values(before.questions).some((question) => question?.token === token);
  if (!entry || entry.undone) return false;
  return !entries.some((one) => one.revision > entry.revision && !one.undone && overtakes(one));
}

/**
 * Show each character's last progress bar alone.
 * @param {HTMLElement} card
 */
function showMeters(card) {
  const meters = all(card, ".piton-meter");
  const live = meters.filter((meter) => !meter.closest(".piton-undone"));
  for (const meter of meters) {
    meter.hidden = meter !== live.findLast((one) => one.dataset.token === meter.dataset.token);
    meter.title = meter.textContent ?? "";
    meter.querySelector("progress")?.setAttribute("aria-label", meter.title);
  }
}

/**
 * What each card was last drawn from. One that any later outcome may change has nothing here.
 * @type {WeakMap<HTMLElement, string>}
 */
const drawnFrom = new WeakMap();

/**
 * Gives all that a card with nothing open depends on: its own entries, any Undo, which may open something again, and
 * any side view that has been drawn again.
 * @param {Entry[]} entries
 * @returns {(card: HTMLElement) => string}
 */
function sourcesIn(entries) {
  const undone = entries.flatMap(({ id, undone }) => (undone ? [id] : [])).join();
  const redrawn = entries
    .flatMap(({ sideViews }) => sideViews.flatMap(({ redrawnAt, secret }) => (redrawnAt ? [redrawnAt, secret] : [])))
    .join();
  const stages = new Map(entries.map(({ id, ops }) => [id, ops.map(({ stage, reversed }) => [stage, reversed])]));
  return (card) =>
    JSON.stringify([undone, redrawn, all(card, "section").map(({ dataset }) => stages.get(dataset.entry ?? ""))]);
}

/**
 * @param {HTMLElement} card
 * @param {Foundry} message
 */
function decorate(card, message) {
  const flags = message.flags.piton;
  const scene = game.scenes.get(flags.scene);
  if (!scene) return;
  const [entries, sections] = [entriesOf(scene), all(card, "section")];
  const entryOf = (/** @type {HTMLElement | null | undefined} */ part) =>
    entries.find(({ id }) => id === part?.closest("section")?.dataset.entry);
  const hasLastWord = (/** @type {HTMLElement} */ part) =>
    isLatest(entries, entryOf(part), part.closest("[data-token]")?.getAttribute("data-token") ?? "");
  if (game.user.isGM) showNames(scene, card, entryOf);
  foldLines(card, entries);
  showSideViews(card, message, scene, entries);
  const last = sections.findLast((section) => !section.matches(".piton-undone"));
  // An offer of Undo is never rewritten, so it is struck out here once it has been taken.
  if (flags.undo && entryOf(last)?.undone) last?.classList.add("piton-undone");
  for (const part of all(card, ".piton-question")) decorateQuestion(scene, part, entryOf(part), flags.thread);
  for (const toDo of all(card, ".piton-person em")) toDo.hidden = !hasLastWord(toDo);
  foldPast(card);
  totalFoldedDamage(card, entryOf);
  for (const section of sections) {
    const entry = entryOf(section);
    const start = entries.find(({ id, undone }) => id === firstToldIn(section) && !undone) ?? entry;
    const hasTools = entry && start && (entry.ops.length > 0 || !isReplaced(section));
    const people = all(section, ".piton-person[data-token]");
    const named = people.length > 1 || people.some((one) => one.matches(".piton-past"));
    redrawControls(section, hasTools ? drawTools(scene, entry, flags, section === last, start, named) : null);
  }
  showMeters(card);
  restoreFocus(card);
  const isOpen =
    card.querySelector(".piton-question:not(.piton-done), [data-live], .piton-side") ||
    all(card, "em, [data-told]").some((part) => !part.hidden && hasLastWord(part));
  if (isOpen) drawnFrom.delete(card);
  else drawnFrom.set(card, sourcesIn(entries)(card));
}

/**
 * @param {Foundry} message
 * @param {HTMLElement} html
 */
export function extendCard(message, html) {
  const [flags, card] = [message.flags.piton, /** @type {HTMLElement | null} */ (html.querySelector(".piton-card"))];
  if (!flags || !card || !message.isContentVisible) return;
  if (flags.missed && game.user.isGM) {
    const send = (/** @type {boolean} */ dismiss) => ask("resolve", { message: message.id, dismiss });
    const resolve = button(t(flags.about ? "Missed.Resolve" : "Missed.RollRest"), () => send(false));
    const dismiss = button(t("Card.Dismiss"), () => send(true));
    card.append(el("div", { class: "piton-buttons" }, resolve, dismiss));
  } else if (!flags.missed && message.author?.isGM) {
    card.dataset.message = message.id;
    card.append(...drawRollButton(message));
    for (const summary of all(card, "summary")) summary.dataset.keyboardFocus = "true";
    decorate(card, message);
    takeOverCard(card);
  }
}

/**
 * Redraw those of a scene's cards that a change to its ledger may have changed.
 * @param {SceneDocument} scene
 */
export function refreshCards(scene) {
  const sourceOf = sourcesIn(entriesOf(scene));
  // In v14 the chat may be in a detached window, which has a document of its own.
  for (const card of (foundry.applications.detached ?? document).querySelectorAll(".piton-card[data-message]")) {
    const message = game.messages.get(card.dataset.message);
    const ours = message?.author?.isGM && message.flags.piton?.scene === scene.id;
    if (ours && drawnFrom.get(card) !== sourceOf(card)) decorate(card, message);
  }
}
