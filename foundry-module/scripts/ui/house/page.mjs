/** Draws the house rules window: its tabs, the open page and the line of status beneath. */

/** @import { HousePage, HousePreset, HouseTab } from "../../../types/wire" */
/** @import { View } from "./editor.mjs" */
import { el } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";
import { command, drawGrid, hint, refusal } from "./grid.mjs";

/** @param {HousePage} page @param {HouseTab} tab */
function drawTab(page, { id, label, changes }) {
  const tab = command(label, { command: "tab", tab: id }, { "aria-current": String(id === page.tab) });
  const title = t("House.Changes", { count: changes });
  if (changes) tab.append(el("span", { class: "piton-house-count", title }, String(changes)));
  return tab;
}

/** @param {HousePage["preview"]} rows */
function drawPreview(rows) {
  const lines = rows.map(([heading = "", ...texts]) =>
    el("tr", {}, el("th", { scope: "row" }, heading), ...texts.map((text) => el("td", {}, text))),
  );
  return el("table", { class: "piton-house-preview" }, el("tbody", {}, ...lines));
}

/** @param {string} title @param {string} summary @param {Node} action */
function choice(title, summary, action) {
  return el("div", { class: "piton-house-choice" }, el("strong", {}, title), hint(summary), action);
}

/** @param {HousePreset} preset */
function drawPreset({ name, title, summary, applied }) {
  const props = { disabled: applied, "aria-label": t("House.UsePreset", { title }) };
  return choice(
    title,
    summary,
    command(t(applied ? "House.InUse" : "House.Use"), { do: "preset", value: name }, props),
  );
}

/** @param {HousePreset[]} presets */
function drawFiles(presets) {
  const commands = Object.entries({ export: "Export", import: "Import", reset: "Reset" }).map(([name, key]) =>
    choice(t(`House.${key}.Name`), t(`House.${key}.Hint`), command(t(`House.${key}.Label`), { command: name })),
  );
  return [
    presets.length ? el("section", {}, el("h3", {}, t("House.Presets")), ...presets.map(drawPreset)) : "",
    el("section", {}, el("h3", {}, t("House.All")), ...commands),
    el("input", { type: "file", accept: ".toml,.txt", hidden: true }),
  ];
}

/** @param {View} view */
function drawPage(view) {
  const { page } = view;
  if (!page) return view.refusals.size ? drawFiles([]) : [];
  if (page.problem) return [refusal(t("House.SetAside", { problem: page.problem })), ...drawFiles([])];
  if (!page.grids.length) return drawFiles(page.presets);
  return [page.preview.length ? drawPreview(page.preview) : "", ...page.grids.map((grid) => drawGrid(view, grid))];
}

/** @param {View} view */
function drawStatus({ page, refusals, done }) {
  const tab = page?.tabs.find(({ id }) => id === page.tab);
  const failure = refusals.get("");
  const reset = t("House.ResetPage", { page: tab?.label ?? "" });
  return el(
    "footer",
    {},
    failure ? refusal(failure) : el("p", { role: "status" }, done || t("House.Saved")),
    command(t("House.Retry"), { command: "tab" }, { hidden: Boolean(page) || !failure }),
    command(t("House.Undo"), { command: "undo" }, { hidden: !done }),
    command(reset, { do: "reset-tab" }, { hidden: !tab?.changes, "aria-label": reset }),
  );
}

/** @param {View} view */
export function drawWindow(view) {
  const { page } = view;
  return el(
    "div",
    { class: "piton-house" },
    el("nav", {}, ...(page?.tabs.map((tab) => drawTab(page, tab)) ?? [])),
    el("div", { class: "piton-house-page", "data-page": page?.tab }, ...drawPage(view)),
    drawStatus(view),
  );
}
