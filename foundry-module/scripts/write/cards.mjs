/** Writes chat cards. They are plain messages that stay readable with the module off, and hold no buttons. */

import { el } from "../lib/dom.mjs";
import { plural, t } from "../lib/i18n.mjs";
import { drawLine } from "../lib/lines.mjs";
import { isNameless } from "../read/sight.mjs";

/** @import { Effect, Entry } from "../../types/ledger" */
/** @import { Card, Line, Roll } from "../../types/wire" */

/** From this many people on, a card's working is folded away. */
const CROWD = 4;
/** Adding to a card rewrites all of it, so a long thread goes on to further cards. The first holds an ordinary climb. */
const MOST_SECTIONS = { first: 10, further: 5 };
const MOST_CHARACTERS = 12_000;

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
 * @param {HTMLElement} card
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
 * The dice as Foundry's own rolls, so that Dice So Nice shows them.
 * @param {Roll} roll
 */
function foundryRoll({ label, terms }) {
  const dice = terms.map(({ faces, values }) => {
    const results = values.map((result) => ({ result, active: true }));
    return { class: "Die", number: values.length, faces, modifiers: [], results, evaluated: true, options: {} };
  });
  const plus = { class: "OperatorTerm", operator: "+", evaluated: true, options: {} };
  return Roll.fromData({
    class: "Roll",
    formula: dice.map(({ number, faces }) => `${number}d${faces}`).join(" + "),
    terms: dice.flatMap((die) => [plus, die]).slice(1),
    total: terms.flatMap(({ values }) => values).reduce((sum, value) => sum + value, 0),
    evaluated: true,
    options: { piton: label },
  });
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
 * A block for each run of lines about one person, who is named once.
 * @param {readonly Line[]} lines
 */
function drawPeople(lines) {
  /** @type {HTMLElement[]} */
  const blocks = [];
  for (const [index, line] of lines.entries()) {
    const same = line.who === lines[index - 1]?.who && line.token === lines[index - 1]?.token;
    if (!same) blocks.push(el("div", { class: "piton-person", "data-token": line.token || false }));
    blocks.at(-1)?.append(drawLine(same ? { ...line, who: "" } : line, literal));
  }
  return blocks;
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
function drawSection(scene, entry, { secret, lines, meters }) {
  /** @type {(token: TokenDocument) => string} */
  const nameOf = (token) => (token && (secret || !isNameless(token)) ? token.name : "");
  const line = (/** @type {string} */ token, /** @type {string} */ text) =>
    drawLine({ who: nameOf(scene.tokens.get(token)), text, tone: "note" }, literal);
  const asked = Object.entries(entry.after.questions).flatMap(([key, question]) =>
    question?.secret === secret && !entry.before.questions[key]
      ? [el("div", { class: "piton-question", "data-question": key }, drawLine(question, literal))]
      : [],
  );
  const problems = entry.ops.flatMap((effect) => {
    const problem = problemWith(effect);
    return problem ? [{ token: effect.token, text: describeProblem(effect, problem) }] : [];
  });
  const crowd = new Set(lines.filter((one) => one.working).map((one) => one.who)).size >= CROWD;
  return el(
    "section",
    { "data-entry": entry.id, class: entry.undone ? "piton-undone" : false },
    drawPeople(lines),
    crowd && el("details", { class: "piton-working" }, el("summary", {}, t("Card.Working"))),
    meters.map(({ token, label, value, max }) =>
      el(
        "div",
        { class: "piton-meter", "data-token": token },
        el("progress", { value, max }),
        el("small", {}, literal(label)),
      ),
    ),
    asked,
    [...problems, ...entry.notes]
      .filter(({ token }) => belongs(entry, token, secret))
      .map(({ token, text }) => line(token, text)),
  );
}

/** @param {Foundry} message */
function isFull({ content, rolls, flags }) {
  const most = flags.piton.page ? MOST_SECTIONS.further : MOST_SECTIONS.first;
  const told = content.match(/data-told="[^"]*"/g) ?? [];
  const replaced = told.length - new Set(told).size;
  return (
    content.split("<section").length - replaced > most ||
    content.length + JSON.stringify(rolls).length > MOST_CHARACTERS
  );
}

/**
 * The game system's rolls push a thread's card up the chat, so damage or a question that follows one starts a new card.
 * @param {Entry} entry
 * @param {Card} card
 */
function wouldBeMissed({ ops, before, after }, { rolls }) {
  const asks = Object.entries(after.questions).some(([key, question]) => question && !before.questions[key]);
  return rolls.some(({ check }) => check) && (asks || ops.some(({ op }) => op === "hurt"));
}

/**
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {Card} card
 */
async function writeCard(scene, entry, card) {
  const flags = { scene: scene.id, thread: entry.thread, secret: card.secret };
  const pages = game.messages.filter(
    (/** @type {Foundry} */ one) =>
      one.getFlag("piton", "thread") === entry.thread &&
      one.getFlag("piton", "scene") === scene.id &&
      one.getFlag("piton", "secret") === card.secret &&
      one.author?.isGM,
  );
  const last = pages.at(-1);
  const message =
    pages.findLast((/** @type {Foundry} */ one) => one.content.includes(`data-entry="${entry.id}"`)) ??
    (last && !isFull(last) && !wouldBeMissed(entry, card) ? last : undefined);
  const page = last && { page: (last.getFlag("piton", "page") ?? 1) + 1 };
  const section = drawSection(scene, entry, card);
  // Players are shown a placeholder for a whisper that has rolls, which would give a hidden token away.
  const rolls = () => (card.secret ? [] : card.rolls.filter(({ terms }) => terms.length).map(foundryRoll));
  const gms = entry.reader ? [entry.reader] : gmIds();
  if (!message) return create(frame(card.title, [section]), card.secret ? gms : [], { ...flags, ...page }, rolls());
  const stored =
    new DOMParser().parseFromString(message.content, "text/html").querySelector(".piton-card") ?? frame(card.title, []);
  const old = [...stored.querySelectorAll("section")].find((one) => one.dataset.entry === entry.id);
  if (old?.textContent === section.textContent) return message;
  if (old) old.replaceWith(section);
  else stored.append(section);
  const added = old ? [] : rolls();
  return message.update({
    content: stored.outerHTML,
    ...(added.length ? { rolls: [...message.rolls, ...added].map((roll) => JSON.stringify(roll)) } : {}),
  });
}

/**
 * Put an entry on its thread's cards, or bring it up to date there. Doing so twice is harmless.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 */
export async function writeCards(scene, entry) {
  const unsure = entry.ops.some((effect) => effect.stage === "unsure") && !entry.cards.length;
  const cards = unsure ? [{ title: t("Name"), secret: true, lines: [], rolls: [], meters: [] }] : entry.cards;
  await Promise.all(cards.map((card) => writeCard(scene, entry, card)));
}
