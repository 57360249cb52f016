/** The stand-in's own windows: a form with a row for each field. */

/** @import { Data } from "../common/objects.mjs" */
import { ApplicationV2 } from "./application.mjs";
import { el } from "./dom.mjs";
import { game, ui } from "./session.mjs";

/** @typedef {{name: string, label: string, hint?: string, kind: unknown, value: unknown, choices?: any, range?: Data}} Row */

/** @param {string} label @param {Node} control @param {string} [hint] */
export function formGroup(label, control, hint) {
  const { localize } = game.i18n;
  return el(
    "div",
    { className: "form-group" },
    el("label", {}, el("span", {}, localize(label)), el("div", { className: "form-fields" }, control)),
    hint && el("p", { className: "hint" }, localize(hint)),
  );
}

/** A slider with its number beside it. @param {HTMLInputElement} input */
function withNumber(input) {
  const number = el("span", { className: "range-value", ariaHidden: "true" }, input.value);
  input.addEventListener("input", () => number.replaceChildren(input.value));
  return el("span", { className: "range" }, input, number);
}

/** @param {Row} row `kind` is String, Number or Boolean. */
export function formRow({ name, label, hint, kind, value, choices, range }) {
  const options = Object.entries(choices ?? {}).map(([key, text]) =>
    el("option", { value: key, selected: key === String(value ?? "") }, game.i18n.localize(String(text))),
  );
  const input =
    kind === Boolean
      ? { type: "checkbox", checked: value }
      : {
          type: kind === Number ? "number" : "text",
          step: "any",
          ...(range && { type: "range", ...range }),
          value: value ?? "",
        };
  if (choices) return formGroup(label, el("select", { name }, ...options), hint);
  const control = el("input", { name, ...input });
  return formGroup(label, range ? withNumber(control) : control, hint);
}

export class FormWindow extends ApplicationV2 {
  /** @type {Data} */
  static DEFAULT_OPTIONS = { tag: "form", window: { contentClasses: ["standard-form"] }, position: { width: 460 } };

  /** @returns {Node[]} */
  rows() {
    return [];
  }
  /** @param {Data} _values What the form holds, by input name. */
  async save(_values) {}

  async _renderHTML() {
    return [...this.rows(), el("footer", { className: "form-footer" }, el("button", { type: "submit" }, "Save"))];
  }

  /** @param {Node[]} nodes @param {HTMLElement} content */
  _replaceHTML(nodes, content) {
    content.replaceChildren(...nodes);
  }

  _onFirstRender() {
    this.element.addEventListener("submit", async () => {
      const inputs = /** @type {HTMLInputElement[]} */ ([
        ...this.element.querySelectorAll("input[name], select[name]"),
      ]);
      const read = (/** @type {HTMLInputElement} */ { type, checked, value }) =>
        type === "checkbox"
          ? checked
          : ["number", "range"].includes(type)
            ? value === ""
              ? null
              : Number(value)
            : value;
      try {
        await this.save(Object.fromEntries(inputs.map((input) => [input.name, read(input)])));
        await this.close();
      } catch (error) {
        ui.notifications.error(/** @type {Error} */ (error).message);
      }
    });
    return undefined;
  }
}
