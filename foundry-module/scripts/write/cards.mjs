/** Writes chat cards. They are plain messages that stay readable with the module off, and hold no buttons. */

import { el } from "../lib/dom.mjs";
import { plural, t } from "../lib/i18n.mjs";
import { drawLine } from "../lib/lines.mjs";
import { diceOn, foundryRoll, hasDiceSoNice } from "../lib/rolls.mjs";
import { isNameless } from "../read/sight.mjs";
import { mustMove, pageFor, pagesOf } from "./card-pages.mjs";
import { drawPeople } from "./card-people.mjs";

/** @import { Effect, Entry } from "../../types/ledger" */
/** @import { Card } from "../../types/wire" */

/**
 * Foundry turns [[1d6]], @UUID[x] and web addresses in a message into rolls and links, one text node at a time.
 * @param {string} text
 */
export function literal(text) {
  const parts = text.split(/(?<=[[@&])|(?=:\/\/)|(?<=www)/i);
  return parts.length > 1 ? parts.map((part) => el("span", {}, part)) : [text];
}

/**
 * @param {string} title
 * @param {HTMLElement[]} parts
 */
const frame = (title, parts) => el("div", { class: "piton piton-card" }, el("header", {}, literal(title)), parts);

/** @returns {string[]} */
export const gmIds = () =>
  game.users.filter((/** @type {UserDocument} */ user) => user.isGM).map((/** @type {UserDocument} */ user) => user.id);

/**
 * @param {Element} card
 * @param {string[]} readers With none, it is for everybody.
 * @param {Record<string, unknown>} flags
 * @param {unknown[]} [rolls]
 */
function create(card, readers, flags, rolls = []) {
  return ChatMessage.create({
    content: card.outerHTML,
    speaker: { alias: t("Name") },
    whisper: readers,
    rolls,
    flags: { piton: flags },
  });
}

/**
 * A card for GMs only, or for some other readers.
 * @param {string} title
 * @param {HTMLElement} body
 * @param {Record<string, unknown>} flags
 * @param {string[]} [readers]
 */
export const whisper = (title, body, flags, readers = gmIds()) => create(frame(title, [body]), readers, flags);

/**
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {TokenDocument} token
 */
export async function offerUndo(scene, entry, token) {
  if (game.messages.some((/** @type {Foundry} */ one) => one.getFlag("piton", "undo") === entry.id)) return;
  const text = el("div", { class: "piton-person" }, literal(t("Card.SteppedBack", { name: token.name })));
  const section = el("section", { "data-entry": entry.id }, text);
  await whisper(t("Card.Undo"), section, { scene: scene.id, undo: entry.id });
}

/**
 * Whether what is said of a token belongs on this one of an entry's two cards.
 * @param {Entry} entry
 * @param {string} token
 * @param {boolean} secret
 */
export function belongs({ cards }, token, secret) {
  const open = cards.find((card) => !card.secret);
  const told = Boolean(open) && (cards.length === 1 || Boolean(open?.lines.some((line) => line.token === token)));
  return !token || told !== secret;
}

/**
 * @param {Effect} effect
 * @returns {string} The key of what went wrong with an effect, if anything did.
 */
function problemWith({ stage, found, result }) {
  if (stage !== "unsure") return stage === "done" && result === null ? "Failed" : "";
  if (found) return "Landed";
  return found === false ? "NotLanded" : "Unsure";
}

/** @type {(effect: Effect, problem: string) => string} */
export const describeProblem = ({ op, amount = 1, name }, problem) =>
  plural(`Card.Effect.${op}.${problem}`, amount, { name });

/**
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {Card} card
 */
function drawSection(scene, entry, card) {
  const { secret } = card;
  /** @type {(token: TokenDocument) => string} */
  const nameOf = (token) => (token && (secret || !isNameless(token)) ? token.name : "");
  const line = (/** @type {string} */ token, /** @type {string} */ text) => {
    const drawn = drawLine({ who: nameOf(scene.tokens.get(token)), text, tone: "note" }, literal);
    if (token) drawn.dataset.token = token;
    return drawn;
  };
  const asked = Object.entries(entry.after.questions).flatMap(([key, question]) =>
    question?.secret === secret && !entry.before.questions[key]
      ? [el("div", { class: "piton-question", "data-question": key }, drawLine(question, literal))]
      : [],
  );
  const problems = entry.ops.flatMap((effect) => {
    const problem = problemWith(effect);
    return problem ? [{ token: effect.token, text: describeProblem(effect, problem) }] : [];
  });
  return el(
    "section",
    { "data-entry": entry.id, class: entry.undone ? "piton-undone" : false },
    drawPeople(card, literal),
    asked,
    [...problems, ...entry.notes]
      .filter(({ token }) => belongs(entry, token, secret))
      .map(({ token, text }) => line(token, text)),
  );
}

/** @typedef {{card: Element, rolls: Foundry[], changed: boolean, moves?: boolean}} Draft */
/** @typedef {Map<Foundry, Draft>} Drafts Messages being rewritten. */

/**
 * A message's card, to change. Each message is then written once, however many changes it has.
 * @param {Drafts} drafts
 * @param {Foundry} message
 */
function draftOf(drafts, message) {
  const stored = () => new DOMParser().parseFromString(message.content, "text/html").querySelector(".piton-card");
  const draft = drafts.get(message) ?? { card: stored() ?? frame(t("Name"), []), rolls: [], changed: false };
  drafts.set(message, draft);
  return draft;
}

/**
 * @param {Foundry} message
 * @param {Draft} draft
 */
async function saveDraft(message, { card, rolls, moves }) {
  const all = [...message.rolls, ...rolls];
  if (moves) return create(card, message.whisper, message.flags.piton, all).then(() => message.delete());
  const added = rolls.length > 0 && { rolls: all.map((roll) => JSON.stringify(roll)) };
  return message.update({ content: card.outerHTML, ...added });
}

/** @type {(parent: Element, key: string) => Element | undefined} */
const questionIn = (parent, key) =>
  [...parent.querySelectorAll("[data-question]")].findLast((one) => one.getAttribute("data-question") === key);

/**
 * Put an entry's answer beside each question that it answered or dismissed, or take it away after Undo.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {Drafts} drafts
 */
function showAnswers(scene, { id, action, before, answer, undone }, drafts) {
  const text = action.kind === "dismiss" ? t("Card.Dismissed") : answer;
  for (const [key, question] of Object.entries(before.questions)) {
    if (!text || !question || (answer && key !== action.question)) continue;
    const message = pagesOf(scene, question.thread, question.secret).findLast(({ content }) =>
      content.includes(`data-question="${key}"`),
    );
    const draft = message && draftOf(drafts, message);
    const part = draft && questionIn(draft.card, key);
    const shown = part?.querySelector(`.piton-answer[data-by="${id}"]`);
    if (!part || Boolean(shown) === !undone) continue;
    part.querySelector(".piton-answer")?.remove();
    if (!undone) part.append(el("b", { class: "piton-answer", "data-by": id }, literal(text)));
    draft.changed = true;
  }
}

/**
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {Card} card
 * @param {Drafts} drafts
 * @returns {Promise<unknown> | undefined} The new message, if it needs one.
 */
function writeCard(scene, entry, card, drafts) {
  const pages = pagesOf(scene, entry.thread, card.secret);
  const [message, section] = [pageFor(pages, entry, card), drawSection(scene, entry, card)];
  // Dice So Nice has shown its dice already, and would show a message's again.
  const rolls = () => (hasDiceSoNice() ? [] : diceOn(card).map(foundryRoll));
  if (!message) {
    const page = pages.length > 0 && { page: (pages.at(-1).getFlag("piton", "page") ?? 1) + 1 };
    const flags = { scene: scene.id, thread: entry.thread, secret: card.secret, ...page };
    const gms = entry.reader ? [entry.reader] : gmIds();
    return create(frame(card.title, [section]), card.secret ? gms : [], flags, rolls());
  }
  const draft = draftOf(drafts, message);
  const old = [...draft.card.querySelectorAll("section")].find((one) => one.dataset.entry === entry.id);
  for (const answer of old?.querySelectorAll(".piton-answer") ?? [])
    questionIn(section, answer.parentElement?.dataset.question ?? "")?.append(answer.cloneNode(true));
  if (old?.textContent === section.textContent) return undefined;
  if (old) old.replaceWith(section);
  else draft.card.append(section);
  Object.assign(draft, { changed: true, rolls: old ? [] : rolls(), moves: !old && mustMove(message, entry, card) });
  return undefined;
}

/**
 * Put an entry on its thread's cards, or bring it up to date there. Doing so twice is harmless.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 */
export async function writeCards(scene, entry) {
  const unsure = entry.ops.some((effect) => effect.stage === "unsure") && !entry.cards.length;
  const blank = { title: t("Name"), gm_title: "", secret: true, lines: [], leads: [], rolls: [], meters: [] };
  /** @type {Drafts} */
  const drafts = new Map();
  showAnswers(scene, entry, drafts);
  const created = (unsure ? [blank] : entry.cards).map((card) => writeCard(scene, entry, card, drafts));
  await Promise.all([...created, ...[...drafts].map(([message, draft]) => draft.changed && saveDraft(message, draft))]);
}
