/** A window that draws any form from the service, and loads it again as its values change. */

import { el, tell } from "../lib/dom.mjs";
import { drawLine } from "../lib/lines.mjs";
import { drawButton, drawGroups, refill } from "./fields.mjs";
import { openWindow } from "./window.mjs";

/** @typedef {import("../../types/ledger").Values} Values */
/** @typedef {import("../../types/wire").Offer} Offer */

const TYPING_MS = 250;

/**
 * @typedef {object} FormOptions
 * @property {string} id
 * @property {number} [width]
 * @property {Values} [values]
 * @property {(values: Values) => Promise<Offer>} load
 * @property {(button: import("../../types/wire").Button, values: Values) => Promise<boolean>} press True closes it.
 * @property {(offer: Offer) => HTMLElement[]} [extras]
 * @property {HTMLElement | false} [footer]
 * @property {(offer: Offer, dismissed: boolean) => void} [onClose]
 */

/**
 * @param {FormOptions} options
 * @returns {Promise<{reload: () => Promise<void>, close: () => Promise<unknown>} | null>} Null if it could not load.
 */
export async function openForm({ id, width, values = {}, load, press, extras, footer, onClose }) {
  const first = await load(values).catch(tell);
  if (!first) return null;
  let offer = first;
  let latest = 0;
  let timer = 0;
  let dismissed = true;
  const [lines, more, buttons] = [el("div"), el("div"), el("div")];
  const fields = el("div", { class: "piton-scrolling" });
  /** @type {Map<HTMLElement, string>} */
  const drawn = new Map();

  /**
   * Redraw a part only when it has changed, so that a click or a caret is not lost.
   * @param {HTMLElement} part
   * @param {unknown} source
   * @param {() => HTMLElement[]} draw
   */
  function update(part, source, draw) {
    if (drawn.get(part) === JSON.stringify(source)) return;
    drawn.set(part, JSON.stringify(source));
    refill(part, draw());
  }

  /** @type {import("./fields.mjs").OnChange} */
  function changed(name, value, typing) {
    values[name] = value;
    clearTimeout(timer);
    timer = setTimeout(reload, typing ? TYPING_MS : 0);
  }

  /** @param {import("../../types/wire").Button} button */
  async function pressed(button) {
    clearTimeout(timer);
    const others = [...buttons.querySelectorAll("button")];
    for (const one of others) one.disabled = true;
    try {
      await ((await press(button, values)) ? close() : reload());
    } finally {
      for (const one of others) one.disabled = false;
    }
  }

  function draw() {
    for (const { name, type, value } of offer.fields) if (type === "select" && name in values) values[name] = value;
    const row = (/** @type {boolean} */ main) =>
      el(
        "div",
        { class: main ? "piton-paces" : "piton-buttons" },
        offer.buttons.filter((one) => one.main === main).map((one) => drawButton(one, () => pressed(one))),
      );
    update(lines, offer.lines, () => offer.lines.map((line) => drawLine(line)));
    update(more, offer.questions, () => extras?.(offer) ?? []);
    update(fields, [offer.groups, offer.fields], () => drawGroups(offer.groups, offer.fields, values, changed));
    update(buttons, offer.buttons, () => [row(true), row(false)]);
  }

  async function reload() {
    const turn = ++latest;
    const loaded = await load(values).catch(tell);
    if (!loaded || turn !== latest) return;
    offer = loaded;
    frame.retitle(offer.title);
    draw();
  }

  function close() {
    dismissed = false;
    return frame.close();
  }

  draw();
  const content = el("div", { class: "piton-form" }, lines, more, fields, buttons, footer);
  const closed = () => {
    clearTimeout(timer);
    latest++;
    onClose?.(offer, dismissed);
  };
  const frame = await openWindow({ id, title: offer.title, width, content, onClose: closed });
  return { reload, close };
}
