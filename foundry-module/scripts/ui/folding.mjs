/** Keeps a long run of checks to one line on its card, and one roll in the chat. Nothing is deleted. */

import { el } from "../lib/dom.mjs";
import { plural } from "../lib/i18n.mjs";
import { pressOf } from "../lib/presses.mjs";
import { markOn } from "../read/game-rolls.mjs";

/** @import { Entry } from "../../types/ledger" */

/** How far apart in the chat the rolls of one press are looked for. */
const NEAR = 200;

/** @type {(parent: ParentNode, selector: string) => HTMLElement[]} */
const all = (parent, selector) => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);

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
  const undone = (/** @type {HTMLElement} */ line) => Boolean(line.closest(".piton-undone"));
  for (const [index, line] of lines.entries()) {
    const later = lines.slice(index + 1).filter(({ dataset }) => dataset.told === line.dataset.told);
    line.hidden = later.some((one) => undone(one) === undone(line)) || toldAgain(line, entries);
  }
  const sections = all(card, "section");
  for (const section of sections)
    section.hidden = isReplaced(section) && all(section, ".piton-person > *").every(({ hidden }) => hidden);
  const empty = lines.length > 0 && sections.every(({ hidden }) => hidden);
  card.closest(".chat-message")?.classList.toggle("piton-folded", empty);
}

/** @type {(section: HTMLElement) => boolean} */
export const isReplaced = (section) => Boolean(section.querySelector("[data-told][hidden]"));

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
