/** Keeps a form up to date in any element: loads it, loads it again as its values change, and sends its presses. */

/** @import { Values } from "../../types/ledger" */
/** @import { Offer } from "../../types/wire" */
/** @import { Pressed } from "./form-renderer.mjs" */
import { button, el, tell } from "../lib/dom.mjs";
import { drawForm } from "./form-renderer.mjs";
import { redraw } from "./redraw.mjs";

const TYPING_MS = 250;

/**
 * @typedef {object} FormSource
 * @property {(values: Values, finished: string) => Promise<Offer>} load `finished` names the field whose entry has just
 *   been finished (by a tick, a choice, Enter or leaving the box), if that is the reason for the call.
 * @property {(button: Pressed, values: Values, files: File[]) => Promise<Offer | void>} press Unless it gives the next
 *   form, that is loaded.
 * @property {boolean} [saves] The source keeps what is entered. So it gets one call at a time, and an entry that is
 *   finished and not refused is then dropped from `values`.
 * @property {Values} [values] What has been entered so far. The source may delete from it.
 * @property {(offer: Offer, own: (label: string, kind: string) => HTMLElement) => Parameters<typeof drawForm>[1]} [extras]
 *   The caller's own nodes. `own` draws a button that is pressed as the form's are.
 * @property {(offer: Offer) => void} [onShow] Called when a new answer has been drawn.
 */

export class FormController {
  /** @type {Offer | null} What is shown. Null until the first load succeeds. */
  offer = null;
  #root;
  #source;
  #values;
  #queue = Promise.resolve();
  #latest = 0;
  #timer = 0;
  /** The calls of `refresh` that no finished load has covered yet. */
  #refreshes = 0;
  #busy = false;
  #stopped = false;
  /** @type {HTMLInputElement | null} Held, so that it lasts until its files have been chosen. */
  #picker = null;

  /**
   * @param {HTMLElement} root It, or something round it, needs the class `piton`.
   * @param {FormSource} source
   */
  constructor(root, source) {
    this.#root = root;
    this.#source = source;
    this.#values = source.values ?? {};
    root.classList.add("piton-form");
    // By the second half of a double click, another button may have moved under the pointer.
    const once = (/** @type {MouseEvent} */ event) =>
      event.detail > 1 && /** @type {Element} */ (event.target).closest("button") && event.stopPropagation();
    root.addEventListener("click", once, { capture: true });
  }

  /** @param {Values} [finished] The entry that has just been finished. */
  reload(finished = {}) {
    return this.#load(finished).catch(tell);
  }

  /**
   * Load it again though its user did nothing, and so with no notice if that fails. One such load goes at a time, or a
   * world that changes faster than the engine answers would pile them up in front of the next action.
   */
  async refresh() {
    if (this.#refreshes++) return;
    while (this.#refreshes) {
      const covered = this.#refreshes;
      await this.#load({}).catch(() => {});
      this.#refreshes -= covered;
    }
  }

  /** @param {Values} finished */
  #load(finished) {
    return this.#call(async () => {
      const [name = ""] = Object.keys(finished);
      const sent = { ...this.#values, ...finished };
      const offer = await this.#source.load(sent, name);
      if (this.#source.saves && this.#values[name] === sent[name] && !(name in offer.problems))
        delete this.#values[name];
      return offer;
    });
  }

  /** Draw nothing more. What has been entered still reaches a source that saves it. */
  stop() {
    this.#stopped = true;
  }

  /** @param {() => Promise<Offer | undefined>} ask */
  #call(ask) {
    clearTimeout(this.#timer);
    const run = async () => {
      const [turn, sent] = [++this.#latest, { ...this.#values }];
      const offer = (this.#source.saves || !this.#stopped) && (await ask());
      if (offer && turn === this.#latest && !this.#stopped) this.#show(offer, sent);
    };
    const done = this.#source.saves ? this.#queue.then(run) : run();
    this.#queue = done.catch(() => {});
    return done;
  }

  /**
   * @param {Offer} offer
   * @param {Values} sent
   */
  #show(offer, sent) {
    this.offer = offer;
    // One choice can take away another that was made earlier.
    for (const { name, type, value } of offer.fields)
      if (type === "select" && name in sent && this.#values[name] === sent[name] && !(name in offer.problems))
        this.#values[name] = value;
    this.#draw();
    this.#source.onShow?.(offer);
  }

  #draw() {
    const { offer } = this;
    if (!offer) return;
    const view = { offer, values: this.#values, busy: this.#busy, enter: this.#enter, press: this.press };
    const own = (/** @type {string} */ label, /** @type {string} */ kind) =>
      button(label, () => this.press({ kind, option: "" }));
    redraw(this.#root, drawForm(view, this.#source.extras?.(offer, own) ?? {}));
  }

  /** @type {import("./form-renderer.mjs").View["enter"]} */
  #enter = (name, value, finished) => {
    this.#values[name] = value;
    // Not at once, since a redraw that removes the focused box makes it report a change.
    queueMicrotask(() => this.#draw());
    clearTimeout(this.#timer);
    if (finished) this.reload({ [name]: value });
    else this.#timer = setTimeout(() => this.reload(), TYPING_MS);
  };

  /** @type {(pressed: Pressed, files?: File[]) => Promise<void>} */
  press = async (pressed, files = []) => {
    const { press, load, saves } = this.#source;
    if (["file", "files"].includes(pressed.kind) && !files.length) return this.#pickFiles(pressed);
    this.#busy = !saves;
    this.#draw();
    try {
      if (saves) await this.#call(async () => (await press(pressed, this.#values, files)) ?? load(this.#values, ""));
      else await press(pressed, this.#values, files).then(() => this.reload());
    } finally {
      this.#busy = false;
      this.#draw();
    }
  };

  /** @param {Pressed} pressed */
  #pickFiles(pressed) {
    const onchange = () => this.press(pressed, [...(this.#picker?.files ?? [])]).catch(tell);
    this.#picker = el("input", { type: "file", accept: pressed.option, multiple: pressed.kind === "files", onchange });
    this.#picker.click();
  }
}
