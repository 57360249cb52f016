/** The chart of each member's risk and time, for several ways of going. */

/** @import { Chance, PlanCell, PlanRow, PlanTable } from "../../../types/wire" */
import { el, heading } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";

const SHARES = ["clean", "setback", "grief", "down"];

export function drawLegend() {
  const keys = SHARES.map((share) => el("li", { "data-share": share }, t(`Planner.Share.${share}`)));
  return el("ul", { class: "piton-legend", "aria-label": t("Planner.Legend") }, keys);
}

/** @param {readonly Chance[]} odds */
export function drawFigures(odds) {
  return odds.map(({ key, shown, label, tone }) => {
    const grave = tone === "bad" && ["down", "death"].includes(key);
    return label && el("span", { class: `piton-figure${grave ? " piton-bad" : ""}` }, el("b", {}, shown), ` ${label}`);
  });
}

/** @param {PlanCell} cell */
function drawCell({ shares, same, odds, chance, time }) {
  const parts = shares.map((share, at) => el("i", { "data-share": SHARES[at], style: `flex-grow: ${share}` }));
  const bar = el("div", { class: `piton-bar${same ? " piton-same" : ""}` }, parts);
  if (same) return [bar, el("small", {}, t("Planner.NoChange"))];
  return [bar, ...drawFigures(odds), el("small", {}, [chance, time].filter(Boolean).join(" · "))];
}

/** @param {string[]} columns */
function drawHead(columns, planned = -1) {
  const cells = columns.map((label, at) => el("th", { scope: "col", class: at === planned && "piton-planned" }, label));
  return el("thead", {}, el("tr", {}, cells));
}

/**
 * Numbers as a plain table, folded away.
 * @param {string} title
 * @param {string[]} columns
 * @param {string[][]} lines
 */
export function drawNumbers(title, columns, lines) {
  const body = lines.map(([first, ...rest]) =>
    el("tr", {}, el("th", { scope: "row" }, first), ...rest.map((value) => el("td", {}, value))),
  );
  const region = { class: "piton-numbers", tabindex: 0, role: "region", "aria-label": t("Planner.AsTable", { title }) };
  const table = el("table", {}, drawHead(columns), el("tbody", {}, body));
  return el("details", {}, el("summary", {}, t("Planner.AllNumbers")), el("div", region, table));
}

/** @param {PlanTable} table */
export function drawRisks({ title, columns, rows, party, planned }) {
  /** @param {PlanRow} row */
  function drawRow({ name, note, cells }) {
    const drawn = cells.map((cell, at) =>
      el("td", { class: at === planned && "piton-planned", "data-column": columns[at] }, drawCell(cell)),
    );
    return el("tr", {}, el("th", { scope: "row" }, name, note && el("small", {}, note)), drawn);
  }
  const chart = el(
    "table",
    { class: "risks", "aria-label": title },
    drawHead([t("Planner.Who"), ...columns], planned + 1),
    el("tbody", {}, rows.map(drawRow)),
    party && el("tfoot", {}, drawRow(party)),
  );
  const everyone = party ? [...rows, party] : rows;
  const labelled = everyone.flatMap(({ cells }) => cells.flatMap(({ odds }) => odds.filter(({ label }) => label)));
  const labels = new Map(labelled.map(({ key, label }) => [key, label]));
  const lines = everyone.flatMap(({ name, cells }) =>
    cells.map(({ odds, time }, at) => {
      const chances = [...labels.keys()].map((key) => odds.find((chance) => chance.key === key)?.shown ?? "–");
      return [name, columns[at], ...chances, time || "–"];
    }),
  );
  const headings = [t("Planner.Who"), t("Planner.Going"), ...labels.values(), t("Planner.Time")];
  return el("section", {}, heading(title, 3), chart, drawNumbers(title, headings, lines));
}
