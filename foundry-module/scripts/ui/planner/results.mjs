/** The forecast: a tab for the whole route, and one for each stretch. */

import { el } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";
import { arrowKeys, drawDamage } from "./damage.mjs";
import { drawLegend, drawRisks } from "./risks.mjs";

/**
 * @param {import("../../../types/wire").PlanForecast} forecast
 * @param {number} tab
 * @param {(tab: number) => void} show
 * @param {string} [refused] Why something that was typed is not in the forecast.
 */
export function drawResults({ route, stretches }, tab, show, refused) {
  const views = [route, ...stretches];
  const shown = Math.min(tab, views.length - 1);
  const tabs = views.map(({ title }, index) => {
    const state = { "aria-selected": String(index === shown), tabindex: index === shown ? 0 : -1 };
    return el(
      "button",
      { type: "button", role: "tab", "data-key": index, onclick: () => show(index), ...state },
      title,
    );
  });
  const onkeydown = arrowKeys(shown, views.length, (to, list) => {
    const wrapped = (to + views.length) % views.length;
    show(wrapped);
    list.querySelectorAll("button")[wrapped].focus();
  });
  const { title, summary, problem, tables, fall, note } = views[shown];
  const [first, ...others] = tables.map(drawRisks);
  return [
    el("div", { role: "tablist", "aria-label": t("Planner.Forecast"), onkeydown }, tabs),
    el(
      "div",
      { role: "tabpanel", "aria-label": title },
      el("p", { class: refused || problem ? "piton-problem" : "piton-muted" }, refused || problem || summary),
      first && [drawLegend(), first],
      fall && drawDamage(fall),
      note && el("p", { class: "piton-muted" }, note),
      others,
    ),
  ];
}
