/** Draws a side view as SVG. The engine says what is in it, and how far up or along. */

import { svg } from "../../lib/dom.mjs";
import { APART, clamp, person, R, stageFor, takesALane, through, wobble } from "./stages.mjs";

/** @import { Figure, Plunge, SideView } from "../../../types/wire" */
/** @import { Point, Stage } from "./stages.mjs" */

/** @typedef {[left: number, top: number, right: number, bottom: number]} Box */
/** @typedef {{figure: Figure, at: Point}} Placed */
/** @typedef {(token: string) => string} Portraits The address of a token's picture, if it has one. */

const LETTER = 6.5;
/** A letter of the smaller labels that go in a lane. */
const SMALL_LETTER = 5.4;
let clips = 0;

/** @type {(kind: string, d: string, more?: object) => SVGElement} */
const path = (kind, d, more) => svg("path", { class: `piton-side-${kind}`, d, ...more });
/** @type {(one: Point, other: Point) => number} */
const distance = ([x0, y0], [x1, y1]) => Math.hypot(x1 - x0, y1 - y0);

/**
 * @param {SVGElement} outline
 * @param {SVGElement} content
 */
function clipped(outline, content) {
  const id = `piton-clip-${++clips}`;
  return svg("g", {}, svg("clipPath", { id }, outline), svg("g", { "clip-path": `url(#${id})` }, content));
}

/** @type {(kind: string, outline: string, width: number, height: number) => SVGElement[]} */
function drawRock(kind, outline, width, height) {
  let strata = "";
  for (let row = 0, y = height - 6; y > 0; row++, y -= 12)
    for (let n = row * 31, x = wobble(row) * 20; x < width; n++, x += 44)
      strata += `M${x.toFixed()},${(y + 2 * wobble(n)).toFixed()}l${(20 + 12 * wobble(n + 0.5)).toFixed()},-1.5`;
  return [path(kind, outline), clipped(svg("path", { d: outline }), path("strata", strata))];
}

/**
 * Give each figure a place of its own. Those at one end stand in line, and a crowd on the route spreads out.
 * @param {SideView} view
 * @param {Stage} stage
 * @param {number} width
 * @returns {Placed[]}
 */
function place({ figures }, stage, width) {
  /** @type {Placed[]} */
  const placed = [];
  const isFree = (/** @type {Point} */ at) => placed.every((other) => distance(other.at, at) >= APART - 1);
  const spread = figures.filter((one) => (stage.lanes ? takesALane(one) : one.stance === "on"));
  for (const [lane, figure] of spread.entries()) {
    const [x, y] = stage.spot(figure.stance, figure.at);
    const step = figure.westward ? APART : -APART;
    const behind = figures.map((_, n) => /** @type {Point} */ ([clamp(x + n * step, R, width - R), y]));
    placed.push({ figure, at: (stage.lies && behind.find(isFree)) || [x + (stage.lanes?.[lane] ?? 0), y] });
  }
  const standing = figures.filter((one) => !spread.includes(one));
  for (const [stance, line] of Map.groupBy(standing, (one) => one.stance)) {
    const way = stance === "top" || stance === "right" ? 1 : -1;
    const last = way > 0 ? width - R - 2 : (stance === "foot" ? stage.floor[0] : 0) + R + 2;
    let [x, y] = stage.spot(stance, 0);
    while (!isFree([x, y]) && (last - x) * way > APART) x += way * APART;
    const step = way * clamp(((last - x) * way) / (line.length - 1 || 1), 4, APART);
    // Of those who have come out at the far end, the first has gone furthest.
    if (stage.lies && stance === (line[0]?.westward ? "left" : "right")) line.reverse();
    placed.push(...line.map((figure, n) => ({ figure, at: /** @type {Point} */ ([x + n * step, y]) })));
  }
  return placed;
}

/**
 * A token's picture in a circle. With none, or one that does not load, it is a plain bust.
 * @param {string} source
 * @param {Point} at
 * @param {number} r
 * @param {object} props
 */
function drawPortrait(source, [x, y], r, props) {
  const bust = path("bust", "M0,-8a4.5,4.5 0 1 0 .01,0ZM-10,13a10,10.5 0 0 1 20,0Z", {
    transform: `scale(${r / R})`,
  });
  const onerror = () => image.replaceWith(bust);
  const square = { x: -r, y: -r, width: 2 * r, height: 2 * r, preserveAspectRatio: "xMidYMin slice" };
  const image = source ? svg("image", { href: source, ...square, onerror }) : bust;
  return svg(
    "g",
    { ...props, transform: `translate(${x.toFixed(1)} ${y.toFixed(1)})` },
    svg("circle", { class: "piton-side-disc", r }),
    clipped(svg("circle", { r }), image),
    svg("circle", { class: "piton-side-ring", r }),
  );
}

/** Writes labels where they cover no portrait and no other label. */
class Labels {
  /** @type {SVGElement[]} */
  drawn = [];

  /**
   * @param {Placed[]} placed
   * @param {number} width
   * @param {number} height
   */
  constructor(placed, width, height) {
    this.size = { width, height };
    /** @type {Box[]} */
    this.taken = placed.map(({ at: [x, y] }) => [x - R + 1, y - R + 1, x + R - 1, y + R - 1]);
  }

  /**
   * @param {string} text
   * @param {string} kind
   * @param {[x: number, y: number, side: number][]} places Best first. The label lies to the left of one (-1), on it
   *   or to its right. If there is room at none, it is left to the text alternative.
   * @param {{small?: boolean, of?: Placed}} [options] `of` is the figure that it tells of.
   * @returns {boolean} Whether there was room.
   */
  add(text, kind, places, { small = false, of } = {}) {
    const half = small ? (text.length * SMALL_LETTER) / 2 + 3.5 : (text.length * LETTER) / 2 + 5;
    const boxes = places.map(([x, y, side]) => {
      const [middle, line] = [x + side * half, clamp(y, 9, this.size.height - 9)];
      const left = clamp(middle - half, 2, this.size.width - 2 - 2 * half);
      return /** @type {Box} */ ([left, line - 7.5, left + 2 * half, line + 7.5]);
    });
    const free = boxes.find(([l, t, r, b]) =>
      this.taken.every((one) => r <= one[0] || l >= one[2] || b <= one[1] || t >= one[3]),
    );
    if (!free) return false;
    const [x, y] = free;
    this.taken.push(free);
    const plate = svg("rect", { x, y, width: 2 * half, height: 15, rx: 7.5 });
    const words = svg("text", { x: x + half, y: y + 11.5 }, text);
    const classes = `piton-side-label piton-side-${kind}${small ? " piton-side-small" : ""}`;
    this.drawn.push(svg("g", { class: classes, "data-of": of?.figure.token ?? false }, plate, words));
    return true;
  }
}

/**
 * The places for a label that touch a portrait, best first. With others to either side, it stays above or below.
 * @param {Placed} who
 * @param {Stage} stage
 * @returns {[x: number, y: number, side: number][]}
 */
function touching({ at: [x, y] }, { lanes, lies }) {
  /** @type {[number, number, number][]} */
  const [above, below, left, right] = [
    [x, y - R - 7, 0],
    [x, y + R + 7, 0],
    [x - R - 2, y, -1],
    [x + R + 2, y, 1],
  ];
  return /** @type {[number, number, number][]} */ (lanes || lies ? [above, below] : [left, right, above]);
}

/**
 * An arrow for a fall, with its length.
 * @param {Plunge} fall
 * @param {Placed | undefined} who With nobody, it is the longest that there is.
 * @param {{stage: Stage, placed: Placed[], labels: Labels}} picture
 */
function drawFall({ label, start, end, held }, who, { stage, placed, labels }) {
  const onRoute = who?.figure.stance === "on";
  const x = who && !stage.slides ? who.at[0] : stage.spot("on", stage.lies ? 50 : start)[0];
  /** @type {Point} */
  const from = who && onRoute ? who.at : [x, stage.level(start) - (stage.slides ? R : -3)];
  /** @type {Point} */
  const to = stage.slides
    ? [stage.spot("on", end)[0] + (from[0] - stage.spot("on", start)[0]), stage.level(end) - R]
    : [x, end < 0 ? labels.size.height : stage.level(end) - 2];
  const length = distance(from, to);
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const along = (/** @type {number} */ n) => /** @type {Point} */ ([from[0] + dx * n, from[1] + dy * n]);
  const first = onRoute ? R + 3 : 3;
  let last = length;
  while (last > first && placed.some(({ at }) => at !== from && distance(at, along(last)) < R + 3)) last -= 1;
  const kind = held ? "held" : "fall";
  const [middle, tip, [bx, by]] = [along((first + last) / 2), along(last), along(last - 6)];
  const hasArrow = last - first > 5;
  const small = Boolean(who && stage.lanes);
  /** @type {[number, number, number][]} */
  const byArrow = [];
  // In a lane the label lies on its arrow, as near to the portrait as leaves the tip in sight.
  if ((small && !stage.slides) || (who && stage.lies))
    for (let n = first + 4; n < last - 13; n += 4) byArrow.push([...along(onRoute ? n : last + first - 10 - n), 0]);
  else if (!who || (!small && !onRoute && last - first > 14))
    byArrow.push([middle[0] - 5, middle[1], -1], [middle[0] + 5, middle[1], 1]);
  if (!who) byArrow.push([from[0] - R - 2 - APART, from[1], -1], [from[0] + R + 2, from[1], 1]);
  // Those in line on a way across share one label, and so do three or more who are abreast.
  const alike = placed.filter(({ figure, at }) => figure.fall?.label === label && at[1] === who?.at[1]);
  const twin = (stage.lies || alike.length > 2) && alike[0];
  if (length && (!twin || twin === who) && !labels.add(label, kind, byArrow, { small, of: who }) && who) {
    // Away from its arrow a label has one of its own, which tells a fall from a height.
    const marked = small ? (hasArrow ? label : `↓${label}`) : `↓ ${label}`;
    labels.add(marked, kind, touching(who, stage), { small, of: who });
  }
  if (!hasArrow) return null;
  return svg(
    "g",
    { class: `piton-side-${kind}` },
    !onRoute && svg("circle", { class: "piton-side-start", cx: from[0], cy: from[1], r: 2.5 }),
    path("arrow", through([along(first), [bx, by]])),
    path("tip", through([[bx - dy * 4, by + dx * 4], tip, [bx + dy * 4, by - dx * 4]])),
  );
}

/**
 * The fixed rope, the pitons, and the rope that holds each climber.
 * @param {SideView} view
 * @param {Stage} stage
 * @param {Placed[]} placed
 */
function drawRigging({ rope, pitons, planned }, stage, placed) {
  /** @type {(at: number) => Point} */
  const eye = (at) => {
    const [x, y] = stage.hold(at);
    return [x + 5 * stage.outward[0], y + 5 * stage.outward[1]];
  };
  const [topX, topY] = stage.hold(100);
  /** @type {Point} */
  const lip = stage.lies ? eye(0) : [topX - 4, topY - 2];
  const ropes = placed.flatMap(({ figure, at }) => {
    const belayer = placed.find((one) => one.figure.token === figure.belayer);
    const fromAbove = !stage.lies && (belayer ? belayer.at[1] < at[1] - R : figure.state === "hanging");
    const passed = figure.stance === "on" && !stage.lies ? pitons : [];
    const above = figure.state === "hanging" ? passed.filter((one) => one >= figure.at).slice(0, 1) : [];
    if (!belayer) return figure.state === "hanging" ? [[...(above.length ? above.map(eye) : [lip]), at]] : [];
    const runners = fromAbove ? [lip] : [...passed.filter((one) => one < figure.at), ...above].map(eye);
    return [[belayer.at, ...runners, at]];
  });
  if (rope)
    ropes.push(
      stage.lies
        ? [eye(0), eye(100)]
        : [[topX + 9, topY - 2], lip, eye(Math.max(96, 100 - rope)), eye(Math.max(3, 100 - rope))],
    );
  const piton = (/** @type {string} */ kind) => (/** @type {number} */ at) => {
    const [x, y] = eye(at);
    return path(kind, `M${x + 2.5},${y}a2.5,2.5 0 1 0 0,.01${stage.lies ? "" : "h7"}`);
  };
  return [
    ...ropes.map((points) => path("rope", through(points))),
    rope > 0 && !stage.lies && path("piton", `M${topX + 9},${topY + 3}v-9`),
    ...pitons.map(piton("piton")),
    ...planned.map(piton("planned")),
  ];
}

/**
 * The elevations, and the length of a passage or a jump.
 * @param {SideView} view
 * @param {Stage} stage
 * @param {Labels} labels
 */
function drawMeasures({ marks, label, shape }, stage, labels) {
  const { width } = labels.size;
  const lines = marks.flatMap(({ label: text, at, odd }) => {
    const y = stage.level(at);
    /** @type {(x: number, side: number) => [number, number, number][]} */
    const near = (x, side) => [y + 10, y - 10, y + 26].map((line) => [x, line, side]);
    labels.add(text, odd ? "odd" : "mark", odd ? [[0, y - 10, 1], ...near(0, 1)] : near(width, -1));
    if (!odd && (stage.lies || (at > 0 && !["pillar", "creature", "safe"].includes(shape)))) return [];
    return path(odd ? "level piton-side-odd" : "level", `M${odd ? 0 : stage.hold(at)[0]},${y}H${width}`);
  });
  if (!label || !stage.span) return lines;
  const [[left, y], [right]] = stage.span;
  const middle = (left + right) / 2;
  labels.add(label, stage.lies ? "length" : "jump", [[middle, stage.lies ? y : y - 19, 0]]);
  if (stage.lies) return [...lines, path("measure", `M${left},${y - 4}v8m0,-4H${right}m0,-4v8`)];
  const arrow = shape === "shaft" ? "" : `M${right - 8},${y - 5}l7,1l-2,-7`;
  return [
    ...lines,
    path("leap", `M${left + 1},${y - 4}Q${middle},${y - 34} ${right - 1},${y - 4}`),
    path("leapt", arrow),
  ];
}

/** @type {(placed: Placed[]) => SVGElement[]} Which way each goes, where nobody is in front of them. */
const drawHeadings = (placed) =>
  placed.flatMap(({ figure: { stance, state, westward }, at: [x, y] }) => {
    const way = westward ? -1 : 1;
    const going = !state && (stance === "on" || stance === (westward ? "right" : "left"));
    const clear = placed.every(({ at }) => distance(at, [x + way * (R + 8), y]) > R + 3);
    return going && clear ? [path("heading", `M${x + way * (R + 5)},${y - 4}l${way * 4},4l${-way * 4},4`)] : [];
  });

/**
 * @param {SideView} view
 * @param {Portraits} portraitOf
 * @param {number} width
 * @param {number} height
 */
export function drawSideView(view, portraitOf, width, height) {
  const stage = stageFor(view, width, height);
  const placed = place(view, stage, width);
  const labels = new Labels(placed, width, height);
  for (const who of placed.filter((one) => one.figure.label))
    labels.add(who.figure.label, "alarm", touching(who, stage), { small: Boolean(stage.lanes), of: who });
  const measures = drawMeasures(view, stage, labels);
  const falls = [
    ...placed.map((who) => who.figure.fall && drawFall(who.figure.fall, who, { stage, placed, labels })),
    view.fall && drawFall(view.fall, undefined, { stage, placed, labels }),
  ];
  const portraits = placed.toReversed().map(({ figure: { token, state, hidden }, at }) =>
    drawPortrait(portraitOf(token), at, R, {
      class: `piton-side-figure${hidden ? " piton-side-unseen" : ""}`,
      "data-figure": token,
      "data-state": state || false,
    }),
  );
  const [x, y, radius] = stage.head ?? [0, 0, 0];
  const tall = (view.person * (stage.level(0) - stage.level(100))) / 100;
  const standing = Math.min(stage.floor[0] + 26, stage.floor[1] - 44);
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
    stage.behind.flatMap(([kind, d]) => (kind === "breadth" ? drawRock(kind, d, width, height) : path(kind, d))),
    drawRock("rock", stage.rock, width, height),
    stage.before.map(([kind, d]) => path(kind, d)),
    tall > 0 && tall < stage.level(0) && path("person", person(standing, stage.level(0), tall)),
    measures,
    stage.head && drawPortrait(portraitOf(view.body), [x, y], radius, { class: "piton-side-head" }),
    drawRigging(view, stage, placed),
    falls,
    stage.lies ? drawHeadings(placed) : [],
    portraits,
    labels.drawn,
  );
}
