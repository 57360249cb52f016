/** Keeps a card to its latest lines, and a long run of checks to one line and one roll. Nothing is deleted. */

import { el } from "../lib/dom.mjs";
import { plural } from "../lib/i18n.mjs";
import { pressOf } from "../lib/presses.mjs";
import { markOn } from "../read/game-rolls.mjs";

/** @import { Entry } from "../../types/ledger" */

/** How far apart in the chat the rolls of one press are looked for. */
const NEAR = 200;
/** A card keeps some earlier lines in sight while it has fewer characters than this. */
const FEW = 4;
/** From this many characters on, the figures under their progress bars are folded. */
const CROWD = 3;

/** @type {(parent: ParentNode, selector: string) => HTMLElement[]} */
export const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

/** @param {HTMLElement} part */
const undone = (part) => Boolean(part.closest(".piton-undone"));

/**
 * Whether the ledger has a line in place of this one, which may be on a later card.
 * @param {HTMLElement} line
 * @param {Entry[]} entries
 */
function toldAgain(line, entries) {
  const own = entries.find(({ id }) => id === line.closest("section")?.dataset.entry);
  const later = entries.filter(({ revision, undone }) => own && revision > own.revision && !undone === !own.undone);
  return later.some(({ cards }) => cards[0]?.lines.some(({ key }) => key === line.dataset.told));
}

/**
 * Hide each line that a later one has replaced, and each section or card that is left with nothing to say.
 * @param {HTMLElement} card
 * @param {Entry[]} entries
 */
export function foldLines(card, entries) {
  const lines = all(card, "[data-told]");
  for (const [index, line] of lines.entries()) {
    const later = lines.slice(index + 1).filter(({ dataset }) => dataset.told === line.dataset.told);
    line.hidden = later.some((one) => undone(one) === undone(line)) || toldAgain(line, entries);
  }
  const isSilent = (/** @type {HTMLElement} */ part, /** @type {string} */ within) =>
    isReplaced(part) && all(part, within).every(({ hidden }) => hidden);
  for (const person of all(card, ".piton-person")) person.hidden = isSilent(person, ":scope > * + p");
  const sections = all(card, "section");
  for (const section of sections) section.hidden = isSilent(section, ".piton-person");
  const empty = lines.length > 0 && sections.every(({ hidden }) => hidden);
  card.closest(".chat-message")?.classList.toggle("piton-folded", empty);
}

/**
 * The lines that their characters have later ones than, and every answered question but the last.
 * @param {HTMLElement[]} parts
 */
function outdated(parts) {
  return parts.filter((part, index) =>
    parts.slice(index + 1).some((later) => {
      const apart = part.dataset.question || later.parentElement !== part.parentElement;
      return apart && later.dataset.token === part.dataset.token && (undone(part) || !undone(later));
    }),
  );
}

/**
 * Fold away what has been overtaken on a card, so that a party has one line each however long it goes on.
 * @param {HTMLElement} card
 */
export function foldPast(card) {
  const parts = all(card, ".piton-person[data-token], section:not(.piton-undone) > .piton-done");
  const shown = parts.filter((part) => !part.closest("[hidden]"));
  const characters = new Set(shown.flatMap(({ dataset }) => dataset.token ?? [])).size;
  const older = outdated(shown);
  const spared = characters < FEW ? older.slice(characters - FEW) : [];
  const past = shown.filter((part) => isReplaced(part) || (older.includes(part) && !spared.includes(part)));
  for (const part of parts) part.classList.toggle("piton-past", past.includes(part));
  for (const meter of all(card, ".piton-meter"))
    meter.classList.toggle("piton-past", Boolean(meter.previousElementSibling?.matches(".piton-past")));
  for (const note of all(card, ".piton-undone > .piton-line:not([data-token])")) {
    const people = all(/** @type {HTMLElement} */ (note.parentElement), ".piton-person");
    note.classList.toggle("piton-past", people.length > 0 && people.every((one) => past.includes(one)));
  }
  card.classList.toggle("piton-crowd", characters >= CROWD);
  const fold = card.querySelector(".piton-earlier") ?? el("details", { class: "piton-earlier" }, el("summary"));
  fold.firstElementChild?.replaceChildren(plural("Card.Earlier", past.length));
  if (!past.length) fold.remove();
  else if (!fold.parentNode) card.querySelector("section")?.before(fold);
}

/**
 * Damage is never out of sight: a character who took some in a folded line has the card's total on their last.
 * @param {HTMLElement} card
 * @param {(part: HTMLElement) => Entry | undefined} entryOf
 */
export function totalFoldedDamage(card, entryOf) {
  for (const old of all(card, ".piton-total")) old.remove();
  const people = all(card, "section:not(.piton-undone) > .piton-person[data-token]");
  for (const [token, own] of Map.groupBy(people, ({ dataset }) => dataset.token)) {
    const damageIn = (/** @type {HTMLElement[]} */ parts) =>
      [...new Set(parts.map(entryOf))]
        .flatMap((entry) => entry?.ops ?? [])
        .filter((one) => one.op === "hurt" && one.token === token && !one.reversed && one.stage !== "skipped")
        .reduce((sum, { amount = 0, secret }) => sum + (secret && !game.user.isGM ? 0 : amount), 0);
    const [total, inSight] = [damageIn(own), own.filter((part) => !part.matches(".piton-past, [hidden]"))];
    const line = total > damageIn(inSight) && inSight.at(-1)?.querySelector(".piton-line");
    const told = el("b", { class: "piton-total piton-bad" }, ` ${plural("Card.InAll", total)} `);
    if (line) line.insertBefore(told, line.querySelector(":scope > em"));
  }
}

/** @type {(part: HTMLElement) => boolean} Whether it has a line that a later one has replaced. */
export const isReplaced = (part) => Boolean(part.querySelector("[data-told][hidden]"));

/** @type {(section: HTMLElement) => string | undefined} The id of the first entry that a section sums up. */
export const firstToldIn = (section) => all(section, "[data-told]")[0]?.dataset.told?.split(" ")[0];

/** @type {(message: Foundry) => string} What one token's rolls for one press have in common. */
function runOf(message) {
  const [, intent, token] = markOn(message)?.split("-") ?? [];
  return intent ? `${pressOf(intent)}-${token}` : "";
}

/**
 * Of the game system's messages for one token's run of checks, show only the last, with a way to open the rest.
 * @param {Foundry} message
 * @param {HTMLElement} html
 */
export function foldRolls(message, html) {
  const run = runOf(message);
  if (!run) return;
  const { contents } = game.messages;
  const place = contents.lastIndexOf(message);
  const rolls = contents
    .slice(Math.max(0, place - NEAR), place + NEAR)
    .filter((/** @type {Foundry} */ one) => runOf(one) === run);
  html.dataset.pitonRun = run;
  html.classList.toggle("piton-folded", rolls.length > 1 && rolls.at(-1) !== message);
  if (rolls.length < 2 || rolls.at(-1) !== message) return;
  // In v14 the chat may be in a detached window, which has a document of its own.
  const shown = () => all(foundry.applications.detached ?? document, `[data-piton-run="${run}"]`);
  const fold = el("details", { class: "piton-earlier" }, el("summary", {}, plural("Dice.Earlier", rolls.length - 1)));
  const update = () => {
    for (const one of shown().filter(({ dataset }) => dataset.messageId !== message.id)) {
      one.classList.toggle("piton-folded", !fold.hasAttribute("open"));
      one.querySelector(".piton-earlier")?.remove();
    }
  };
  fold.addEventListener("toggle", update);
  html.append(fold);
  update();
}
