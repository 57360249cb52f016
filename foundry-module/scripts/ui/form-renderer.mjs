/** Draws any form that the engine describes. It uses nothing of Foundry's, so that the planner's page can too. */

/** @import { Values } from "../../types/ledger" */
/** @import { Button, Field, Group, Offer } from "../../types/wire" */
/** @import { Child } from "../lib/dom.mjs" */
import { button, el, entered, heading, pressOnEnter } from "../lib/dom.mjs";
import { BRIEF, drawLine } from "../lib/lines.mjs";

/** @typedef {Pick<Button, "kind" | "option"> & Partial<Button>} Pressed */

/** @type {Offer} A form with nothing on it. */
export const BLANK = {
  title: "",
  lines: [],
  groups: [],
  fields: [],
  buttons: [],
  questions: [],
  on_close: "",
  problems: {},
  changed: {},
  hidden: [],
  digest: "",
  side_view: null,
};

/**
 * @typedef {object} View A form, and whoever listens to it.
 * @property {Offer} offer
 * @property {Values} values What has been entered. It is shown in place of the fields' own values.
 * @property {(name: string, value: boolean | string, finished: boolean) => void} enter
 * @property {(button: Pressed) => unknown} press
 * @property {boolean} [busy] No button can be pressed.
 * @property {string} [radios] The name that makes one set of its radio buttons.
 */

/** @type {(view: View, id: string) => Field[]} A field whose group is not on the form is drawn outside them all. */
const fieldsIn = ({ offer: { fields, groups } }, id) =>
  fields.filter(({ group }) => group === id || (!id && !groups.some((one) => one.id === group)));

/** @type {(view: View, id: string) => Group[]} */
const groupsIn = ({ offer }, id) => offer.groups.filter(({ parent, layout }) => parent === id && layout !== "tab");

/**
 * Numbers are text boxes too, since a number box would drop "4,5" or "3 m". Only a radio button has a `name`, so
 * that a Foundry form which an input sits in does not submit it.
 * @param {View} view
 * @param {Field} field
 * @param {Record<string, unknown>} more
 * @returns {HTMLElement[]}
 */
function drawInput({ offer, values, enter, radios }, { name, type, choices, value: offered, locked }, more = {}) {
  const value = locked ? offered : (values[name] ?? offered);
  const report = (/** @type {{target: HTMLInputElement, type: string}} */ { target, type: event }) =>
    enter(name, entered(target), event === "change" && !target.closest("tfoot"));
  const props = { "data-field": name, "aria-invalid": name in offer.problems && "true", onchange: report, ...more };
  if (type === "check") return [el("input", { ...props, type: "checkbox", checked: Boolean(value), disabled: locked })];
  if (type === "radio") return [el("input", { ...props, type, name: radios, checked: Boolean(value) })];
  const options = choices.map((one) => el("option", { value: one.value, selected: one.value === value }, one.label));
  if (type === "select") return [el("select", props, options)];
  const list = options.length > 0 && `piton-list-${encodeURIComponent(name)}`;
  const box = el("input", { ...props, type: "text", value: String(value), list, autocomplete: "off", oninput: report });
  return list ? [box, el("datalist", { id: list }, options)] : [box];
}

/**
 * An input with its label.
 * @param {View} view
 * @param {Field} field
 * @param {boolean} [compact] The hint goes inside the empty box.
 */
function drawField(view, field, compact) {
  const { name, label, type, hint } = field;
  const input = drawInput(view, field, compact ? { placeholder: hint } : { inputmode: type === "number" && "decimal" });
  const note = hint && !compact && [" ", el("small", { class: hint.length <= BRIEF && "piton-brief" }, hint)];
  const words = el("span", {}, label, note);
  const look = type === "radio" ? "check" : type;
  const parts = look === "check" ? [...input, words] : [words, ...input];
  return el("label", { class: `piton-field piton-${look}`, "data-key": name }, parts);
}

/**
 * An input whose label is only read out, with the button that takes back its change.
 * @param {View} view
 * @param {Field} field
 */
function drawCell(view, field) {
  const { name, label, type, hint } = field;
  const changed = view.offer.changed[name];
  return el(
    "span",
    { class: `piton-cell piton-${type}${changed ? " piton-changed" : ""}`, "data-key": name },
    drawInput(view, field, { "aria-label": label, placeholder: hint }),
    changed && drawButtons(view, [{ label: "↺", kind: "restore", option: name, hint: changed }], true),
  );
}

/**
 * @param {Pressed} offered
 * @param {Parameters<typeof button>[1]} press
 * @param {Record<string, unknown>} [more] Attributes.
 */
export function drawButton(offered, press, more) {
  const { label, kind, option, hint, odds = [], main, refused, brief } = offered;
  const props = {
    class:
      `${main ? "piton-main" : ""} ${offered.default ? "piton-usual" : ""} ${refused ? "piton-refused" : ""}`.trim(),
    "data-key": `${kind} ${option}`,
    "data-kind": kind,
    "data-option": option,
    ...more,
  };
  const chances = odds
    .filter((chance) => chance.label)
    .map(({ key, shown, label: what, tone }) =>
      el("span", { class: `piton-chance piton-${tone}`, "data-chance": key }, el("b", {}, shown), ` ${what}`),
    );
  const why = refused && !brief && el("small", { class: "piton-why" }, refused);
  if (!main) return button([label, ...chances, why], press, { ...props, title: (brief && refused) || hint || false });
  return button([el("strong", {}, label), el("small", {}, hint), ...chances], press, props);
}

/** @type {(view: View, buttons: Pressed[], short?: boolean) => HTMLElement[]} */
const drawButtons = ({ press, busy }, buttons, short) =>
  buttons.map((one) =>
    drawButton(one, () => press(one), { disabled: busy || !one.kind, "aria-label": (short && one.hint) || false }),
  );

/** @type {(view: View, group: Group) => HTMLElement[]} */
const buttonsOf = (view, { buttons }) => drawButtons(view, buttons, true);

/** @type {(text?: string) => Child} */
export const drawProblem = (text) => text && el("p", { class: "piton-problem", role: "alert" }, text);

/** @type {(view: View, id: string) => Child[]} Why a group, or any of its fields, was refused. */
const problemsOf = (view, id) =>
  [id, ...fieldsIn(view, id).map(({ name }) => name)].map((key) => drawProblem(view.offer.problems[key]));

/** @type {(group: Group) => Child} */
const summaryOf = ({ summary }) => summary && el("small", { class: "piton-summary" }, summary);

/**
 * What is in a group, or with no group, in the form itself.
 * @param {View} view
 * @param {Group} [group]
 * @returns {Child[]}
 */
function drawContents(view, group) {
  const id = group?.id ?? "";
  const fields = fieldsIn(view, id).map((field) => drawField(view, field, group?.layout === "row"));
  return [
    fields.length > 0 && el("div", { class: "piton-fields" }, fields),
    ...problemsOf(view, id),
    ...groupsIn(view, id).map((inner) => drawGroup(view, inner)),
    group?.buttons.length ? el("div", { class: "piton-buttons" }, buttonsOf(view, group)) : null,
  ];
}

/** A question may be on a card and in a dialog at once, and each drawing needs a set of radio buttons of its own. */
let drawings = 0;

/**
 * Fields that nobody listens to. `valuesIn` reads them when they are wanted.
 * @param {Field[]} fields
 * @param {Values} values
 */
export function drawFields(fields, values = {}) {
  const radios = `piton-radios-${drawings++}`;
  return drawContents({ offer: { ...BLANK, fields }, values, radios, enter() {}, press() {} });
}

/** @type {(part: Element) => Values} */
export const valuesIn = (part) =>
  Object.fromEntries(
    [.../** @type {NodeListOf<HTMLInputElement>} */ (part.querySelectorAll("[data-field]"))].map((input) => [
      input.dataset.field,
      entered(input),
    ]),
  );

/**
 * @param {View} view
 * @param {Group} table
 */
function drawTable(view, { id, cells: headings }) {
  /** @param {Group} row */
  function drawRow(row) {
    const cells = [...row.cells, ...fieldsIn(view, row.id).map((field) => drawCell(view, field)), buttonsOf(view, row)];
    const problems = problemsOf(view, row.id).filter(Boolean);
    return [
      el(
        "tr",
        { class: `piton-${row.tone}`, "data-key": row.id },
        row.title && el("th", { scope: "row" }, row.title),
        cells.map((cell) => el("td", {}, cell)),
      ),
      problems.length > 0 && el("tr", {}, el("td", { colspan: headings.length + 1 }, problems)),
    ];
  }
  const rows = Map.groupBy(groupsIn(view, id), ({ layout }) => layout);
  const heads = headings.map((text) => (text ? el("th", { scope: "col" }, text) : el("td")));
  return el(
    "table",
    {},
    el("thead", {}, el("tr", {}, heads)),
    el("tbody", {}, rows.get("row")?.flatMap(drawRow)),
    el("tfoot", { onkeydown: pressOnEnter("tr") }, rows.get("new-row")?.flatMap(drawRow)),
  );
}

/**
 * @param {View} view
 * @param {Group} group
 * @returns {HTMLElement}
 */
function drawGroup(view, group) {
  const { id, layout, title, open, tone } = group;
  const props = { class: `piton-as-${layout} piton-${tone}`, "data-key": id, "data-group": id };
  const name = title && el("strong", {}, title);
  const body = () => el("div", { class: "piton-contents" }, drawContents(view, group));
  if (layout === "fold")
    return el("details", { ...props, open }, el("summary", {}, name, " ", summaryOf(group)), body());
  if (layout === "entry") {
    const toggle = () => view.press({ kind: layout, option: id });
    const opener = button([name, " ", summaryOf(group)], toggle, { "data-key": id, "aria-expanded": String(open) });
    return el("div", props, opener, open && body());
  }
  if (layout === "line") {
    const cells = fieldsIn(view, id).map((field, index) =>
      index ? el("span", { class: "piton-detail" }, field.label, drawCell(view, field)) : drawCell(view, field),
    );
    const inputs = el("div", { class: "piton-cells" }, cells, buttonsOf(view, group));
    return el("div", props, name, inputs, summaryOf(group), problemsOf(view, id));
  }
  if (layout === "row") return el("div", props, name, drawContents(view, group));
  const contents = layout === "table" ? drawTable(view, group) : drawContents(view, group);
  return el("section", { ...props, "aria-label": title }, title && heading(title), summaryOf(group), contents);
}

/**
 * @param {View} view
 * @param {Group} tab
 */
function drawTab(view, { id, layout, title, summary, open, cells }) {
  const counts = cells.map((count) => el("span", { class: "piton-count", title: summary }, count));
  const props = { "data-key": id, "aria-current": String(open) };
  return button([title, ...counts], () => view.press({ kind: layout, option: id }), props);
}

/**
 * @param {View} view
 * @param {{above?: Child[], footer?: Child[]}} extras The caller's own nodes: under the lines, and after the buttons.
 */
export function drawForm(view, { above = [], footer = [] }) {
  const { lines, groups, buttons } = view.offer;
  const tabs = groups.filter(({ layout }) => layout === "tab");
  const drawn = (/** @type {boolean} */ main, title = "") =>
    drawButtons(
      view,
      buttons.filter((one) => Boolean(one.main) === main && (one.fold ?? "") === title),
    );
  const folds = [...new Set(buttons.flatMap(({ fold }) => fold || []))].map((title) =>
    el(
      "details",
      { class: "piton-more", "data-key": title, "data-group": title },
      el("summary", {}, title),
      el("div", { class: "piton-buttons" }, drawn(false, title)),
    ),
  );
  return [
    tabs.length > 0 && el("nav", {}, ...tabs.map((tab) => drawTab(view, tab))),
    el("div", { class: "piton-lines" }, ...lines.map((line) => drawLine(line)), above),
    el("div", { class: "piton-scrolling", "data-key": tabs.find(({ open }) => open)?.id }, drawContents(view)),
    el(
      "footer",
      {},
      el("div", { class: "piton-paces" }, drawn(true)),
      el("div", { class: "piton-buttons" }, drawn(false)),
      folds,
      footer,
    ),
  ];
}
