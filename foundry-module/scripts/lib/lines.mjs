/** Draws one line of the engine's text, for a form or a chat card. */

import { el } from "./dom.mjs";

/** @import { Lead, Line } from "../../types/wire" */

/** A working or a hint no longer than this sits beside its text, rather than under it. */
export const BRIEF = 20;
/** A modifier and its name, or a score and its value, which must not be parted at the end of a line. */
const PAIR = /((?<!\S)[+-]\d+ [^\s,;]+|\b[A-Z]{2,3} \d+)/;

/** @typedef {(text: string) => (Node | string)[]} Wrap */

/**
 * @param {string} working
 * @param {Wrap} wrap
 */
function drawWorking(working, wrap) {
  const parts = working
    .split(PAIR)
    .flatMap((part, index) => (index % 2 ? el("span", { class: "piton-pair" }, wrap(part)) : wrap(part)));
  return el("small", { class: working.length <= BRIEF && "piton-brief" }, parts);
}

/**
 * @param {Pick<Line, "text"> & Partial<Line & Lead>} line
 * @param {Wrap} [wrap] Each piece of text goes through this.
 * @param {"p" | "summary"} [tag]
 */
export function drawLine(line, wrap = (words) => [words], tag = "p") {
  const { who, text, tone = "plain", working, stress = [], key, to_do: toDo } = line;
  let rest = text;
  const parts = stress.flatMap((words) => {
    const at = rest.indexOf(words);
    if (at < 0) return [];
    const lead = rest.slice(0, at);
    rest = rest.slice(at + words.length);
    return [...wrap(lead), el("b", {}, wrap(words))];
  });
  return el(
    tag,
    { class: `piton-line piton-${tone}`, "data-told": key || false },
    who && [el("strong", {}, wrap(who)), " "],
    parts,
    wrap(rest),
    toDo && [" ", el("em", {}, wrap(toDo))],
    working && [" ", drawWorking(working, wrap)],
  );
}
