/** The chart of a fall's damage against each member's hit points. */

/** @import { PlanFall, PlanHarm } from "../../../types/wire" */
import { el, heading, svg } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";
import { redraw } from "../redraw.mjs";
import { drawFigures, drawNumbers } from "./risks.mjs";

const TOP = 18;
const BASE = 66;
const TICKS = 7;

/**
 * A key listener that moves along a row of things.
 * @param {number} at
 * @param {number} count
 * @param {(to: number, row: Element) => void} move `to` may be one step past either end.
 */
export const arrowKeys = (at, count, move) => (/** @type {KeyboardEvent} */ event) => {
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: count - 1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  move(to, /** @type {Element} */ (event.currentTarget));
};

/**
 * @param {number | null} hp
 * @param {number} at From 0 to 1 along the axis, or beyond it.
 */
function drawHitPoints(hp, at) {
  const [x, left] = [`${Math.min(1, Math.max(0, at)) * 100}%`, at > 0.7];
  const label = `${at < 0 ? "← " : ""}${t("Planner.HitPoints", { hp })}${at > 1 ? " →" : ""}`;
  return [
    at >= 0 && at <= 1 && svg("line", { class: "piton-hp", x1: x, x2: x, y1: 2, y2: BASE }),
    svg("text", { class: "piton-hp", x, dx: left ? -5 : 5, y: 12, "text-anchor": left ? "end" : "start" }, label),
  ];
}

/**
 * One member's histogram. The pointer and the arrow keys move along it, and read each bar out.
 * @param {PlanFall} fall
 * @param {PlanHarm} harm
 * @returns {Element[]}
 */
function drawHistogram(fall, harm, current = 0) {
  const { name, hp, hp_at, odds, bars } = harm;
  /** @type {(to: number, chart: Element) => unknown} */
  const point = (to, chart) =>
    to in bars && redraw(/** @type {Element} */ (chart.closest("figure")), drawHistogram(fall, harm, to));
  const tallest = Math.max(...bars.map(({ share }) => share));
  const [slot, every] = [100 / bars.length, Math.ceil(bars.length / TICKS)];
  const columns = bars.map(({ share, down }, at) => {
    const part = (/** @type {string} */ kind, /** @type {number} */ size) => {
      const height = Math.max(1, (size / tallest) * (BASE - TOP));
      const box = { x: `${(at + 0.08) * slot}%`, width: `${0.84 * slot}%`, y: BASE - height, height };
      return size > 0 && svg("rect", { "data-share": kind, ...box });
    };
    const cursor = { "data-current": at === current, x: `${at * slot}%`, width: `${slot}%`, height: BASE };
    const tick = at % every === 0 && svg("text", { x: `${(at + 0.5) * slot}%`, y: BASE + 14 }, `${fall.starts[at]}`);
    const onpointerenter = (/** @type {{target: Element}} */ { target }) => point(at, target);
    return svg("g", { onpointerenter }, svg("rect", cursor), part("grief", share), part("down", down), tick);
  });
  const reading = t("Planner.Reading", { range: fall.ranges[current], ...bars[current] });
  const slider = {
    tabindex: 0,
    role: "slider",
    "aria-label": t("Planner.DamageTo", { name }),
    "aria-valuemax": bars.length - 1,
    "aria-valuenow": current,
    "aria-valuetext": reading,
    "text-anchor": "middle",
    onkeydown: arrowKeys(current, bars.length, point),
  };
  const axis = svg("line", { x1: 0, x2: "100%", y1: BASE, y2: BASE });
  return [
    el("figcaption", {}, el("strong", {}, name), drawFigures(odds)),
    svg("svg", slider, columns, axis, hp_at !== null && drawHitPoints(hp, hp_at / bars.length)),
    el("small", {}, reading),
  ];
}

/** @param {PlanFall} fall */
export function drawDamage(fall) {
  const { summary, ranges, harms } = fall;
  const lines = ranges.map((range, at) => [range, ...harms.flatMap(({ bars }) => [bars[at].shown, bars[at].or_more])]);
  const columns = [t("Planner.Damage"), ...harms.flatMap(({ name }) => [name, t("Planner.OrMore")])];
  return el(
    "section",
    { class: "piton-damage" },
    heading(t("Planner.IfTheyFall"), 3),
    el("p", { class: "piton-muted" }, summary),
    el("div", { class: "piton-harms" }, ...harms.map((harm) => el("figure", {}, drawHistogram(fall, harm)))),
    drawNumbers(t("Planner.FallDamage"), columns, lines),
  );
}
