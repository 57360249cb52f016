/** Draws what a card says of each character: one line, which unfolds to the rest, and any progress bar. */

import { el } from "../lib/dom.mjs";
import { drawLine } from "../lib/lines.mjs";

/** @import { Wrap } from "../lib/lines.mjs" */
/** @import { Card, Lead, Line, Meter } from "../../types/wire" */

/**
 * A character's lines, less what their lead has said. A working keeps its sentence, unless it comes straight after the
 * lead. So does a line beside one that may be replaced, which would take the lead with it.
 * @param {Pick<Lead, "text">} lead
 * @param {readonly Line[]} lines
 */
function restOf(lead, lines) {
  const replaceable = lines.length > 1 && lines.some(({ key }) => key);
  return lines.flatMap((line, index) => {
    const said = !replaceable && lead.text.includes(line.text) && (index === 0 || !line.working);
    return said && !line.working && !line.key ? [] : [{ ...line, who: "", text: said ? "" : line.text }];
  });
}

/**
 * @param {Pick<Lead, "text" | "token"> & Partial<Line & Lead>} lead
 * @param {readonly Line[]} lines
 * @param {Wrap} wrap
 */
function drawPerson(lead, lines, wrap) {
  const rest = restOf(lead, lines).map((line) => drawLine(line, wrap));
  const props = { class: "piton-person", "data-token": lead.token || false };
  if (!rest.some(({ textContent }) => textContent)) return el("div", props, drawLine(lead, wrap), rest);
  const summary = drawLine(lead, wrap, "summary");
  // It is put back as the card is shown, and so is not stored with every line.
  summary.removeAttribute("data-keyboard-focus");
  return el("details", props, summary, rest);
}

/** @type {(meter: Meter, wrap: Wrap) => HTMLElement} */
const drawMeter = ({ token, label, value, max }, wrap) =>
  el(
    "div",
    { class: "piton-meter", "data-token": token },
    el("progress", { value, max }),
    el("small", {}, wrap(label)),
  );

/**
 * @param {Card} card One that release 0.1 stored has no leads, so each of its lines leads itself.
 * @param {Wrap} wrap
 */
export function drawPeople({ leads, lines, meters }, wrap) {
  /** @type {HTMLElement[]} */
  const people = leads.length
    ? leads.map((lead) =>
        drawPerson(
          lead,
          lines.filter(({ token }) => token === lead.token),
          wrap,
        ),
      )
    : lines.map((line) => drawPerson({ ...line, working: "", key: "" }, [line], wrap));
  for (const meter of meters) {
    const own = people.findLastIndex(({ dataset }) => dataset.token === meter.token);
    people.splice(own < 0 ? people.length : own + 1, 0, drawMeter(meter, wrap));
  }
  return people;
}
