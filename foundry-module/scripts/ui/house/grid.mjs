/** Draws the house rules window's tables of inputs. Elements carry data, and the window does the listening. */

/** @import { Field, HouseCell, HouseGrid, HouseLine } from "../../../types/wire" */
/** @import { View } from "./editor.mjs" */
import { el } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";

/** @param {Field} field @param {Field["value"]} value @param {Record<string, unknown>} props */
function drawInput({ type, choices }, value, props) {
  if (type === "check") return el("input", { ...props, type: "checkbox", checked: Boolean(value) });
  if (type !== "select") return el("input", { ...props, type: "text", value: String(value) });
  const options = choices.map((one) => el("option", { value: one.value, selected: one.value === value }, one.label));
  return el("select", props, options);
}

/**
 * @param {string} text
 * @param {Record<string, unknown>} order What the window is to do.
 * @param {Record<string, unknown>} props
 */
export function command(text, order, props = {}) {
  return el("button", { type: "button", "data-command": JSON.stringify(order), ...props }, text);
}

/** @param {string} text */
export const hint = (text) => el("p", { class: "piton-house-hint" }, text);

/** @param {string[]} texts */
export const refusal = (...texts) => el("p", { class: "piton-house-refusal", role: "alert" }, texts.join(" "));

/** @param {View} view @param {Field} field @param {string} key */
function control(view, field, key) {
  return drawInput(field, view.typed.get(key) ?? field.value, {
    name: field.name,
    class: `piton-house-${field.type}`,
    placeholder: field.hint || false,
    "aria-label": field.label,
    "aria-invalid": String(view.refusals.has(key)),
    "data-key": key,
  });
}

/** @param {View} view @param {HouseCell} cell */
function drawCell(view, { place, field, core, core_shown }) {
  const key = JSON.stringify(place);
  const label = t("House.Restore", { label: field.label, value: core_shown });
  const restore = command("↺", { command: "restore", key, value: core }, { title: label, "aria-label": label });
  const className = core === null ? "piton-house-cell" : "piton-house-cell piton-house-changed";
  return el("span", { class: className }, control(view, field, key), restore);
}

/** @param {HouseLine} line */
function removal({ added, cells }) {
  const label = t("House.Remove", { name: String(cells[0]?.field.value) });
  return added.length ? command("✕", { do: "remove", place: added }, { title: label, "aria-label": label }) : "";
}

/** @param {View} view @param {HouseLine} line */
function refusalsOn(view, line) {
  return refusal(...line.cells.flatMap((cell) => view.refusals.get(JSON.stringify(cell.place)) ?? []));
}

/** @param {View} view @param {HouseLine} line */
function listLine(view, line) {
  const cells = line.cells.map((cell, index) =>
    index ? el("span", { class: "piton-house-detail" }, cell.field.label, drawCell(view, cell)) : drawCell(view, cell),
  );
  return el(
    "div",
    { class: line.added.length ? "piton-house-line piton-house-added" : "piton-house-line" },
    el("span", { class: "piton-house-label" }, line.label),
    el("div", { class: "piton-house-cells" }, ...cells, removal(line)),
    hint(line.hint),
    refusalsOn(view, line),
  );
}

/** @param {View} view @param {HouseGrid} grid */
function drawTable(view, grid) {
  const across = (/** @type {Node} */ content) => el("tr", {}, el("td", { colspan: grid.columns.length + 1 }, content));
  const lines = grid.lines.flatMap((line) => [
    el(
      "tr",
      { class: line.added.length ? "piton-house-added" : "" },
      line.label ? el("th", { scope: "row" }, line.label) : "",
      ...line.cells.map((cell) => el("td", {}, drawCell(view, cell))),
      el("td", {}, removal(line)),
    ),
    across(refusalsOn(view, line)),
  ]);
  const heads = grid.columns.map((column) => el("th", { scope: "col" }, column));
  const table = el("table", {}, el("thead", {}, el("tr", {}, ...heads, el("td", {}))), el("tbody", {}, ...lines));
  if (!grid.adds.length) return table;
  const key = JSON.stringify(grid.adds);
  const blanks = grid.blank.map((field) =>
    el("td", {}, el("span", { class: "piton-house-cell" }, control(view, field, key + field.name))),
  );
  const add = el("td", {}, command(t("House.Add"), { command: "add", key }));
  table.append(el("tfoot", {}, el("tr", {}, ...blanks, add), across(refusal(view.refusals.get(key) ?? ""))));
  return table;
}

/** @param {View} view @param {HouseGrid} grid */
export function drawGrid(view, grid) {
  const body = grid.columns.length ? [drawTable(view, grid)] : grid.lines.map((line) => listLine(view, line));
  return el("section", { "aria-label": grid.title }, el("h3", {}, grid.title), hint(grid.hint), ...body);
}
