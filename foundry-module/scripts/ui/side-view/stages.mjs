/** Fits each shape of route to a box of pixels: where its rock is, and where somebody on it goes. */

/** @import { Figure, SideView } from "../../../types/wire" */

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[kind: string, path: string]} Part A piece of scenery: its class without the prefix, and its outline. */

/**
 * @typedef {object} Stage
 * @property {string} rock The outline of all that is solid.
 * @property {Part[]} behind
 * @property {Part[]} before
 * @property {(at: number) => number} level The y of a height.
 * @property {(at: number) => Point} hold The point of the surface that is so far up it, or along it.
 * @property {(stance: Figure["stance"], at: number) => Point} spot Where the middle of a portrait goes.
 * @property {Point} outward A step of one pixel away from the surface.
 * @property {[from: number, to: number]} floor The ends of the ground that a fall comes down on.
 * @property {[from: Point, to: Point]} [span] The two points that the view's label measures.
 * @property {number[]} [lanes] For a party that climbs abreast, how far to the right of `spot` each of them goes.
 * @property {boolean} [slides] A fall follows the surface.
 * @property {boolean} [lies] Its figures go from side to side.
 * @property {[x: number, y: number, radius: number]} [head] For the portrait of a creature that is climbed.
 */

/** The radius of a portrait. */
export const R = 13;
/** Between the middles of two portraits in a line. They overlap a little. */
export const APART = 2 * R - 4;
/** The most that one of a party abreast takes up, which is enough for a label. */
const LANE = 38;
const SKY = 2 * R + 7;
const GROUND = 19;
/** Rock runs this far out of the box, so that its outline does not show at the edges. */
const OUT = 6;
/** A slope is drawn lower, down to this, so that it keeps its angle in a narrow box. */
const LOWEST = 56;

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
/** @type {(from: Point, to: Point, share: number) => Point} */
const between = ([x0, y0], [x1, y1], share) => [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share];
/** @type {(points: Point[]) => string} */
export const through = (points) => `M${points.map((point) => point.map((n) => n.toFixed(1))).join("L")}`;
/** @type {(points: Point[]) => string} */
const closed = (points) => `${through(points)}Z`;
/** @type {(left: number, top: number, right: number, bottom: number) => string} */
const box = (left, top, right, bottom) => `M${left},${top}H${right}V${bottom}H${left}Z`;
/** @type {(n: number) => number} From -1 to 1, and the same each time, so that a redrawn cliff keeps its crags. */
export const wobble = (n) => Math.sin(n * 12.9898 + 1) * Math.cos(n * 4.1414);

/**
 * A line with the unevenness of rock.
 * @param {Point} from
 * @param {Point} to
 * @returns {Point[]}
 */
function craggy(from, to) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy) || 1;
  const count = Math.ceil(length / 11);
  return Array.from({ length: count + 1 }, (_, n) => {
    const [[x, y], off] = [between(from, to, n / count), n % count ? (2.4 * wobble(n + count)) / length : 0];
    return [x + dy * off, y - dx * off];
  });
}

/** @param {Point[]} corners Of a closed outline, which is to curve round each. */
function rounded(corners) {
  const curves = corners.map((corner, n) => {
    const [before = corner, after = corner] = [corners.at(n - 1), corners[(n + 1) % corners.length]];
    return `${n ? "L" : "M"}${between(corner, before, 0.35)}Q${corner} ${between(corner, after, 0.35)}`;
  });
  return `${curves.join("")}Z`;
}

/**
 * The outline of steps.
 * @param {Point} foot
 * @param {Point} top
 * @returns {Point[]}
 */
function stepped(foot, top) {
  const count = clamp(Math.round((foot[1] - top[1]) / 9), 3, 14);
  return Array.from({ length: count }, (_, n) => n).flatMap((n) => {
    const [[x, y], [, next]] = [between(foot, top, n / count), between(foot, top, (n + 1) / count)];
    return /** @type {Point[]} */ ([
      [x, y],
      [x, next],
    ]);
  });
}

/**
 * Water, or something soft, on the ground between two places.
 * @param {SideView} view
 * @param {number} left
 * @param {number} right
 * @param {number} y
 * @returns {Part[]}
 */
function landingOf({ landing }, left, right, y) {
  if (landing === "hard") return [];
  const count = Math.max(1, Math.round((right - left) / 12));
  const [step, water] = [(right - left) / count, landing === "water"];
  const ripples = `q${step / 2},${water ? 4 : -8} ${step},0`.repeat(count);
  return [[landing, `M${left},${y - (water ? 1 : 2)}${ripples}V${y + (water ? GROUND + OUT : 2)}H${left}Z`]];
}

/**
 * Somebody seen from the front, without a head.
 * @param {number} middle
 * @param {number} top That of the shoulders.
 * @param {number} bottom
 * @param {number} half Half of the width.
 */
function torso(middle, top, bottom, half) {
  /** @type {Point[]} In shares of `half` from the middle, and of the way down. */
  const side = [
    [0.2, 0],
    [0.72, 0.04],
    [0.92, 0.13],
    [1, 0.52],
    [0.88, 0.58],
    [0.74, 0.52],
    [0.62, 0.25],
    [0.55, 0.5],
    [0.62, 0.93],
    [0.78, 1],
    [0.2, 1],
    [0.06, 0.62],
  ];
  const to = (/** @type {number} */ sign) =>
    side.map(([x, y]) => /** @type {Point} */ ([middle + sign * x * half, top + y * (bottom - top)]));
  return rounded([...to(1), ...to(-1).reverse()]);
}

/**
 * Somebody of a height in pixels, to give the scale.
 * @type {(x: number, ground: number, height: number) => string}
 */
export function person(x, ground, height) {
  const [head, top] = [height * 0.085, ground - height];
  const circle = `M${x},${top}a${head},${head} 0 1 0 0.01,0Z`;
  return circle + torso(x, top + 2.1 * head, ground, height * 0.17);
}

/**
 * Where a face has its foot and its top, and the y of any height.
 * @param {SideView} view
 * @param {number} width
 * @param {number} height
 * @param {number} abreast How many need a lane of their own.
 */
function fitFace({ shape, angle, marks, figures }, width, height, abreast) {
  const heights = [0, 100, ...marks.map(({ at }) => at)];
  const [least, most] = [Math.min(...heights), Math.max(...heights)];
  const lean = ((shape === "stairs" ? 36 : clamp(angle, 6, 155)) * Math.PI) / 180;
  const room = width - (lean > Math.PI / 2 ? 76 : 96) - (["shaft", "trap"].includes(shape) ? 36 : 0);
  const tallest = ((height - (figures.length ? SKY : 22) - GROUND) * 100) / (most - least);
  const rise = Math.min(
    tallest,
    shape === "creature" ? width * 0.8 : tallest,
    Math.max(LOWEST, Math.abs(room * Math.tan(lean))),
  );
  const fullRun = clamp(rise / Math.tan(lean), -room, room);
  const isGap = shape === "gap" || shape === "chasm";
  const [first, last] = [isGap ? 40 : ["shaft", "trap"].includes(shape) ? 16 : 6, width - (fullRun < -1 ? 30 : 52)];
  // A face that leans is drawn more upright to make room for lanes, but keeps some of its lean.
  const breadth = Math.min(abreast * LANE, last - first - Math.min(Math.abs(fullRun), 36));
  const run = abreast ? clamp(fullRun, first + breadth - last, last - first - breadth) : fullRun;
  const middle = width * (isGap ? 0.68 : shape === "creature" ? 0.47 : 0.64);
  const needed = isGap ? (width + breadth) / 2 : first + breadth + Math.abs(run);
  const right =
    shape === "creature"
      ? Math.min(middle, (width - breadth) / 2)
      : Math.min(last, Math.max(middle + Math.abs(run) / 2, abreast ? needed : 0));
  const level = (/** @type {number} */ at) => height - GROUND - ((at - least) * rise) / 100;
  /** @type {[Point, Point]} */
  const [foot, top] = [
    [run > 0 ? right - run : right, level(0)],
    [run > 0 ? right : right + run, level(100)],
  ];
  return { foot, top, level, breadth };
}

/**
 * A face, a shaft, a gap, a creature, or anything else that is climbed up or down. The high side is on the right.
 * @param {SideView} view
 * @param {number} width
 * @param {number} height
 * @param {number} abreast How many need a lane of their own. The face is then drawn with breadth, behind them.
 * @returns {Stage}
 */
function upright(view, width, height, abreast) {
  const { foot, top, level, breadth } = fitFace(view, width, height, abreast);
  const { shape } = view;
  const [[x0, y0], [x1, y1], edge, under] = [foot, top, width + OUT, height + OUT];
  const isGap = shape === "gap" || shape === "chasm";
  const walled = isGap || shape === "shaft" || shape === "trap";
  const bore = Math.max(breadth, isGap ? 2 * x0 - width : clamp(width * 0.4, 80, 120));
  const left = walled ? Math.max(16, Math.min(x0, x1) - bore) : -OUT;
  const falls = [view.fall, ...view.figures.map(({ fall }) => fall)];
  const [bottomless, holed] = [shape === "chasm", falls.some((fall) => fall && fall.end < 0)];
  const hole = Math.max(left + 4, Math.min(x0, x1) - Math.max(breadth, 2 * R + 8));
  /** @type {Point[]} */
  const near = walled ? [[-OUT, y1], ...craggy([left, y1], [left, bottomless ? under : y0])] : [[-OUT, y0]];
  /** @type {Point[]} */
  const pit = holed && !bottomless ? [...craggy([hole, y0], [hole + 2, under]), [x0, under]] : [];
  const tall = y0 - y1;
  const half = Math.max(breadth * 0.42, clamp(tall * 0.36, 26, Math.min(46, (width - x0 - 8) / 2)));
  const standsAlone = ["creature", "safe", "flat"].includes(shape);
  const face = shape === "stairs" ? stepped(foot, top) : craggy(bottomless ? [x0, under] : foot, top);
  /** @type {Point[]} */
  const far = standsAlone
    ? [[edge, y0]]
    : shape === "pillar"
      ? [...face, ...craggy([x1 + 2 * R + 4, y1], [x0 + 2 * R + 8, y0]), [edge, y0]]
      : [...face, top, [edge, y1]];
  const rungs = Array.from({ length: Math.floor(tall / 8) + 1 }, (_, n) => `M${x0 - 11},${y0 - 5 - 8 * n}h9`);
  const radius = clamp(tall * 0.17, 15, 24);
  /** @type {Partial<Record<SideView["shape"], Part[]>>} */
  const fittings = {
    ladder: [["ladder", `M${x0 - 11},${y0}V${y1 - 9}M${x0 - 2},${y0}V${y1 - 9}${rungs.join("")}`]],
    trap: [["lid", `M${left},${y1 + 1.5}H${x1}`]],
    hollow: [["room", box(Math.max(x0, x1) + 9, Math.min(y1 + 18, y0), edge, y0)]],
    creature: [["body", torso(x0 + half - 4, y1 + radius * 1.3, y0, half)]],
    safe: [["lift", box(x0 - 2 * R - 8, y1, x0 + 4, y0)]],
  };
  const slant = Math.atan2(tall, x1 - x0);
  const hold = (/** @type {number} */ at) => between(foot, top, clamp(at, 0, 100) / 100);
  /** @type {Part[]} */
  const behind = walled ? [["depths", box(left - 4, y1, Math.max(x0, x1) + 4, under)]] : [];
  if (abreast && !standsAlone)
    behind.push(["breadth", closed([...craggy([x0 - breadth, y0], [x1 - breadth, y1]), [x1 + 4, y1], [x0 + 4, y0]])]);
  // A creature has breadth of its own, so its climbers spread over it.
  const step = shape === "creature" ? (2 * half) / Math.max(2, abreast - 1) : -(breadth - 2 * R - 8) / (abreast - 1);
  const start = shape === "creature" ? R : 0;
  return {
    rock: closed([...near, ...pit, ...far, [edge, under], [-OUT, under]]),
    behind,
    lanes: abreast ? Array.from({ length: abreast }, (_, n) => start + n * step) : undefined,
    before: [...(bottomless ? [] : landingOf(view, left, x0, y0)), ...(fittings[shape] ?? [])],
    level,
    hold,
    spot(stance, at) {
      if (stance === "left") return [left - R - 2, y1 - R - 1];
      if (stance === "top" || stance === "right") return [x1 + R + 2, y1 - R - 1];
      // At the foot a portrait stands on the ground. Higher up, it is more and more centred on its height.
      const share = stance === "on" ? at : 0;
      const [[x, y], lift] = [hold(share), (R + 1) * (1 - share / 100)];
      return [x - (R + 3 - lift * Math.cos(slant)) / Math.sin(slant), y - lift];
    },
    outward: [-Math.sin(slant), -Math.cos(slant)],
    floor: [Math.max(0, left), x0],
    span: walled ? [[left, y1], top] : undefined,
    slides: x1 > x0 + 4,
    head: shape === "creature" ? [x0 + half - 4, y1 + radius * 0.6, radius] : undefined,
  };
}

/**
 * Where portraits go on something that is crossed from side to side.
 * @param {Point} from
 * @param {Point} to
 * @param {number} ground The y of the ground below.
 * @returns {Pick<Stage, "hold" | "spot" | "floor" | "outward" | "lies">}
 */
function sideways(from, to, ground) {
  const [[left, y], [right]] = [from, to];
  const hold = (/** @type {number} */ at) => between([left + R, y - R - 1], [right - R, y - R - 1], at / 100);
  /** @type {Stage["spot"]} */
  function spot(stance, at) {
    if (stance === "on") return hold(at);
    if (stance === "foot") return [(left + right) / 2, ground - R - 1];
    return [stance === "left" ? left - R - 3 : right + R + 3, y - R - 1];
  }
  return { hold, spot, floor: [left, right], outward: [0, -2], lies: true };
}

/** @type {(view: SideView, stance: string, width: number) => number} The room for those who stand at one end. */
const roomAt = ({ figures }, stance, width) =>
  clamp(16 + 21 * figures.filter((one) => one.stance === stance).length, 48, width * 0.34);

/**
 * A wall or a ceiling that is crossed between two ledges.
 * @param {SideView} view
 * @param {number} width
 * @param {number} height
 * @returns {Stage}
 */
function traverse(view, width, height) {
  const [left, right] = [roomAt(view, "left", width), width - roomAt(view, "right", width)];
  const [ground, edge, under] = [height - GROUND, width + OUT, height + OUT];
  const y = view.marks.length > 1 ? Math.max(SKY + 22, ground - 130) : ground;
  const sides = [...craggy([left, y], [left, ground]), ...craggy([right, ground], [right, y])];
  const ceiling = craggy([right + 4, y - 2 * R - 5], [left - 4, y - 2 * R - 5]);
  const roof = view.shape === "ceiling" ? closed([[left - 16, -OUT], [right + 16, -OUT], ...ceiling]) : "";
  return {
    rock: closed([[-OUT, y], ...sides, [edge, y], [edge, under], [-OUT, under]]) + roof,
    behind: roof
      ? []
      : [
          [
            "wall",
            closed([
              ...craggy([left - 20, under], [left - 8, -OUT]),
              ...craggy([right + 8, -OUT], [right + 20, under]),
            ]),
          ],
        ],
    before: landingOf(view, left, right, ground),
    level: (at) => ground + ((y - ground) * at) / 100,
    span: [
      [left, ground + 10],
      [right, ground + 10],
    ],
    ...sideways([left, y], [right, y], ground),
  };
}

/**
 * A passage between two chambers.
 * @param {SideView} view
 * @param {number} width
 * @param {number} height
 * @returns {Stage}
 */
function passage(view, width, height) {
  const [left, right] = [roomAt(view, "left", width), width - roomAt(view, "right", width)];
  const [ground, edge, under] = [height - GROUND - 2, width + OUT, height + OUT];
  const roof = ground - 19 - view.bore * 0.3;
  const ceiling = craggy([right - 3, roof], [left + 3, roof]);
  const boulder = (/** @type {number} */ x, /** @type {number} */ size) =>
    `M${x},${ground}l${size * 0.2},${-size * 0.7} ${size * 0.55},${-size * 0.25} ${size * 0.5},${size * 0.45} 0,${size / 2}Z`;
  const heap = [9, 14, 8, 11].map((size, n) => boulder(left + (right - left) * 0.62 + n * 9, size)).join("");
  /** @type {Part[]} */
  const behind = [["depths", box(-OUT, -OUT, edge, under)]];
  if (view.landing === "water") behind.push(["water", box(left + 3, roof - 4, right - 3, under)]);
  const west = [...craggy([left + 3, roof], [left - 14, 9]), ...craggy([left - 14, 9], [-OUT, 4])];
  const east = [...craggy([edge, 4], [right + 14, 9]), ...craggy([right + 14, 9], [right - 3, roof])];
  return {
    rock: box(-OUT, ground, edge, under) + closed([[edge, -OUT], ...east, ...ceiling, ...west, [-OUT, -OUT]]),
    behind,
    before: view.rubble ? [["rubble", heap]] : [],
    level: () => ground,
    span: [
      [left, ground + 11],
      [right, ground + 11],
    ],
    ...sideways([left, ground], [right, ground], ground),
  };
}

/** @type {(figure: Figure) => boolean} */
export const takesALane = ({ stance }) => stance === "on" || stance === "foot";

/**
 * Whether in single file two climbers would cover each other, or a fall that is over would run into another.
 * @param {Figure[]} figures
 * @param {Stage} stage
 */
function isCrowded(figures, stage) {
  const spots = figures.filter(({ stance }) => stance === "on").map(({ at }) => stage.spot("on", at));
  const falls = figures.filter(({ fall }) => fall);
  return (
    spots.some(([x, y], n) => spots.slice(0, n).some((other) => Math.hypot(other[0] - x, other[1] - y) < APART)) ||
    (falls.length > 1 && falls.some(({ stance }) => stance === "foot"))
  );
}

/** @type {(view: SideView, width: number, height: number) => Stage} */
export function stageFor(view, width, height) {
  if (view.shape === "passage") return passage(view, width, height);
  if (["traverse", "ceiling"].includes(view.shape)) return traverse(view, width, height);
  const [inFile, party] = [upright(view, width, height, 0), view.figures.filter(takesALane)];
  return isCrowded(party, inFile) ? upright(view, width, height, party.length) : inFile;
}
