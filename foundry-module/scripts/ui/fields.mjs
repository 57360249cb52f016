/** Draws the lines, fields and buttons that the service describes. */

import { button, el, entered } from "../lib/dom.mjs";
import { BRIEF } from "../lib/lines.mjs";

/** @typedef {import("../../types/ledger").Values} Values */
/** @typedef {import("../../types/wire").Field} Field */
/** @typedef {(name: string, value: boolean | string, typing: boolean) => void} OnChange */

/**
 * Numbers are text boxes too, since a number box would drop "4,5" or "3 m".
 * @param {Field} field
 * @param {Field["value"]} value
 * @param {Record<string, unknown>} props
 */
export function drawInput({ type, choices }, value, props) {
  if (type === "check") return el("input", { ...props, type: "checkbox", checked: Boolean(value) });
  if (type !== "select") return el("input", { ...props, type: "text", value: String(value) });
  const options = choices.map((one) => el("option", { value: one.value, selected: one.value === value }, one.label));
  return el("select", props, options);
}

/**
 * The inputs have no `name`, so that a Foundry form which they sit in does not submit them.
 * @param {Field} field
 * @param {Values} values What has been entered so far.
 * @param {OnChange} onChange
 */
export function drawField(field, values, onChange) {
  const { name, label, type, hint } = field;
  const value = type === "select" ? field.value : (values[name] ?? field.value);
  const input = drawInput(field, value, { "data-field": name, inputmode: type === "number" && "decimal" });
  const typing = type === "text" || type === "number";
  input.addEventListener(typing ? "input" : "change", () => onChange(name, entered(input), typing));
  const words = el(
    "span",
    {},
    label,
    hint && [" ", el("small", { class: hint.length <= BRIEF && "piton-brief" }, hint)],
  );
  return el("label", { class: `piton-field piton-${type}` }, type === "check" ? [input, words] : [words, input]);
}

/**
 * The loose fields, then each group with its own.
 * @param {readonly import("../../types/wire").Group[]} groups
 * @param {readonly Field[]} fields
 * @param {Values} values
 * @param {OnChange} onChange
 * @returns {HTMLElement[]}
 */
export function drawGroups(groups, fields, values, onChange) {
  const grouped = Map.groupBy(fields, ({ group }) => (groups.some(({ id }) => id === group) ? group : ""));
  const inputs = (/** @type {string} */ id) =>
    el(
      "div",
      { class: "piton-fields" },
      grouped.get(id)?.map((one) => drawField(one, values, onChange)),
    );
  return [
    ...(grouped.has("") ? [inputs("")] : []),
    ...groups.map(({ id, title, summary, open }) =>
      el(
        "details",
        { open, "data-group": id },
        el("summary", {}, el("strong", {}, title), " ", el("small", {}, summary)),
        inputs(id),
      ),
    ),
  ];
}

/**
 * Replace what is in a part of a form, keeping its folds, its focus and its caret.
 * @param {HTMLElement} part
 * @param {HTMLElement[]} children
 */
export function refill(part, children) {
  const focused = /** @type {HTMLInputElement | null} */ (part.querySelector("[data-field]:focus"));
  const folds = new Map([...part.querySelectorAll("details")].map((one) => [one.dataset.group, one.open]));
  part.replaceChildren(...children);
  for (const one of part.querySelectorAll("details")) one.open = folds.get(one.dataset.group) ?? one.open;
  if (!focused) return;
  const inputs = /** @type {NodeListOf<HTMLInputElement>} */ (part.querySelectorAll("[data-field]"));
  const again = [...inputs].find((one) => one.dataset.field === focused.dataset.field);
  again?.focus();
  if (again?.type === "text") again.setSelectionRange(focused.selectionStart, focused.selectionEnd);
}

/**
 * @param {import("../../types/wire").Button} offered
 * @param {() => unknown} press
 */
export function drawButton({ label, kind, option, hint, odds, main, default: usual }, press) {
  const props = {
    class: `${main ? "piton-main" : ""} ${usual ? "piton-usual" : ""}`.trim(),
    "data-kind": kind,
    "data-option": option,
  };
  if (!main) return button(label, press, { ...props, title: hint || false });
  const chances = odds
    .filter((chance) => chance.label)
    .map(({ key, shown, label: what, tone }) =>
      el("span", { class: `piton-chance piton-${tone}`, "data-chance": key }, el("b", {}, shown), ` ${what}`),
    );
  return button([el("strong", {}, label), el("small", {}, hint), ...chances], press, props);
}
