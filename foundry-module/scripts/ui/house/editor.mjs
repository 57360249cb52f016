/** The house rules editor. The service describes each page and judges each edit; this stores what it returns. */

/** @import { HouseEdit, HousePage, HouseRules } from "../../../types/wire" */
import { MAX_BYTES } from "../../lib/constants.mjs";
import { entered } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";
import { setSetting, setting } from "../../lib/settings.mjs";
import { consult } from "../../referee/requests.mjs";
import { drawWindow } from "./page.mjs";
import { patch } from "./patch.mjs";

/** The service's limit on a message, less room for what is sent with a file. */
const MAX_SENT_BYTES = MAX_BYTES - 2 ** 10;

/**
 * @typedef {object} View
 * @property {HousePage | null} page
 * @property {Map<string, boolean | string>} typed What is in the inputs and not yet accepted, by key.
 * @property {Map<string, string>} refusals By the key of an input or of a table's new line; "" for any other.
 * @property {string} done What was last done, if Undo can take it back.
 */

export class Editor {
  /** @type {View} */
  #view = { page: null, typed: new Map(), refusals: new Map(), done: "" };
  /** What Undo goes back to. @type {HouseRules | null} */
  #before = null;
  /** Each edit must start from what the last one stored. */
  #queue = Promise.resolve();
  root = drawWindow(this.#view);

  constructor() {
    const { root } = this;
    root.oninput = root.onchange = (event) => this.#onEntry(/** @type {HTMLInputElement} */ (event.target), event.type);
    // By the second half of a double click, another line's button may have moved under the pointer.
    root.onclick = ({ target, detail }) => {
      if (detail < 2) this.#onPress(/** @type {Element} */ (target).closest("button"));
    };
    root.onkeydown = ({ key, target }) => {
      if (key !== "Enter" || !(target instanceof HTMLInputElement)) return;
      this.#onPress(target.closest("tfoot")?.querySelector("button") ?? null);
    };
    this.#attempt("", () => this.#edit({}));
  }

  /** @param {HTMLInputElement} input @param {string} event */
  #onEntry(input, event) {
    const { key } = input.dataset;
    if (input.type === "file" && event === "change") this.#import(input);
    if (!key) return;
    const value = entered(input);
    this.#view.typed.set(key, value);
    if (event === "change" && !input.closest("tfoot")) this.#set(key, value);
  }

  /** @param {HTMLButtonElement | null} button */
  #onPress(button) {
    if (!button?.dataset.command) return;
    const { command, key = "", ...edit } = JSON.parse(button.dataset.command);
    if (command === "restore") this.#set(key, edit.value);
    else if (command === "add") this.#add(key, [...(button.closest("tr")?.querySelectorAll("input, select") ?? [])]);
    else if (command === "import") this.root.querySelector("input[type=file]")?.dispatchEvent(new MouseEvent("click"));
    else if (command === "export") this.#attempt("", () => this.#export());
    else if (command === "reset") this.#replace(t("House.Done.Reset"), () => this.#store(null));
    else if (command === "undo") this.#replace("", () => this.#store(this.#before));
    else if (command === "tab") this.#attempt("", () => this.#edit(edit));
    else this.#replace(t("House.Done.Changed", { what: button.ariaLabel ?? "" }), () => this.#edit(edit));
  }

  /** @param {string} key @param {HouseEdit["value"]} value */
  #set(key, value) {
    const { typed } = this.#view;
    const shown = typed.get(key);
    this.#attempt(key, async () => {
      await this.#edit({ do: "set", place: JSON.parse(key), value });
      if (typed.get(key) === shown) typed.delete(key);
    });
  }

  /** @param {string} key @param {Element[]} controls */
  #add(key, controls) {
    const inputs = /** @type {HTMLInputElement[]} */ (controls);
    const keys = inputs.map((input) => input.dataset.key ?? "");
    const entry = Object.fromEntries(inputs.map((input) => [input.name, entered(input)]));
    this.#attempt(key, async () => {
      await this.#edit({ do: "add", place: JSON.parse(key), entry });
      for (const used of keys) this.#view.typed.delete(used);
    });
  }

  /** @param {HTMLInputElement} input */
  #import(input) {
    const file = input.files?.[0];
    input.value = "";
    if (!file) return;
    this.#replace(t("House.Done.Import", { name: file.name }), async () => {
      const text = new TextDecoder().decode(await file.slice(0, 2 * MAX_SENT_BYTES).arrayBuffer());
      const { size } = new Blob([JSON.stringify([text, setting("house")])]);
      if (size > MAX_SENT_BYTES) throw new Error(t("House.TooBig", { name: file.name }));
      await this.#edit({ do: "import", value: file.name, text });
    });
  }

  async #export() {
    const file = await consult("house.export", { house: setting("house") });
    foundry.utils.saveDataToFile(file.text, "application/toml", file.name);
  }

  /** A change to many values at once. It asks for no confirmation, since Undo takes it back.
   * @param {string} done @param {() => Promise<void>} change */
  #replace(done, change) {
    this.#attempt("", async () => {
      const before = setting("house");
      try {
        await change();
      } finally {
        if (!same(before, setting("house"))) {
          this.#before = before;
          Object.assign(this.#view, { done, typed: new Map(), refusals: new Map() });
        }
      }
    });
  }

  /** Needs no service, so that house rules can always be taken off. @param {HouseRules | null} house */
  async #store(house) {
    await setSetting("house", house);
    await this.#edit({});
  }

  /** @param {Partial<HouseEdit>} edit */
  async #edit(edit) {
    const house = setting("house");
    const page = await consult("house.edit", { tab: this.#view.page?.tab ?? "", ...edit, house });
    if (page.refusal) throw new Error(page.refusal);
    if (!same(page.house, house)) {
      await setSetting("house", page.house);
      this.#view.done = "";
    }
    this.#view.page = page;
  }

  /** Take a turn, and show why it failed if it does. @param {string} key @param {() => Promise<void>} job */
  #attempt(key, job) {
    this.#queue = this.#queue.then(async () => {
      const tab = this.#view.page?.tab;
      for (const old of ["", key]) this.#view.refusals.delete(old);
      await job().catch((error) => this.#view.refusals.set(key, error.message));
      patch(this.root, drawWindow(this.#view));
      if (tab !== this.#view.page?.tab) this.root.querySelector(".piton-house-page")?.scrollTo(0, 0);
    });
  }
}

/** @param {unknown} one @param {unknown} other */
function same(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}
