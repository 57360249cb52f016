/** Measures where lines from a token cross hills and floors. The rules work out what those hide. */

import { contains } from "./geometry.mjs";
import { regionsOf } from "./regions.mjs";

/** @import { Screen, Sightline } from "../../types/wire" */
/** @import { Point } from "./geometry.mjs" */
/** @import { MapRegion } from "./regions.mjs" */

const SAMPLES_A_SPACE = 4;
const MOST_SAMPLES = 100;

/**
 * Whether a region could hide anything from a token. A hill hides nothing from somebody in a cave beneath it.
 * @param {MapRegion} region
 * @param {TokenDocument} eye
 */
function mayHide({ facts: { floor, high_ground, hollow, bottom, levels } }, { _source: { elevation, level } }) {
  if (!high_ground || hollow) return floor !== null || Boolean(high_ground);
  return elevation >= (bottom ?? Math.min(0, high_ground.top)) && (!levels.length || levels.includes(level));
}

/**
 * The stretches of a line that lie over one region. A Drop is a hole in it, and a Passage a way through a hill.
 * @param {MapRegion} region
 * @param {Point[]} samples Evenly spread along the line.
 * @param {MapRegion[]} all
 */
function screensOf(region, samples, all) {
  const { floor, high_ground, hollow } = region.facts;
  const [solid, elevation] = [Boolean(high_ground) && !hollow, floor ?? high_ground?.top ?? 0];
  const holes = all.filter(({ facts }) => facts.drop || (solid && facts.passage));
  const over = samples.map(({ x, y }) => contains(region, x, y) && !holes.some((hole) => contains(hole, x, y)));
  const share = (/** @type {number} */ index) => Math.round((1000 * index) / samples.length) / 1000;
  /** @type {Screen[]} */
  const screens = [];
  for (let start = over.indexOf(true); start >= 0; ) {
    const end = [...over, false].indexOf(false, start);
    screens.push({ near: share(start), far: share(end), elevation, solid });
    start = over.indexOf(true, end);
  }
  return screens;
}

/**
 * A line from a token to each of some points, or none if they are all clear.
 * @param {TokenDocument} eye
 * @param {Point[]} points
 * @returns {Sightline[]}
 */
export function sightlines(eye, points) {
  const [all, from] = [regionsOf(eye.parent), eye.getCenterPoint(eye._source)];
  const hiding = all.filter((region) => mayHide(region, eye));
  const distinct = new Map(hiding.length ? points.map((point) => [`${point.x} ${point.y}`, point]) : []);
  const lines = [...distinct.values()].map(({ x, y }) => {
    const spaces = Math.hypot(x - from.x, y - from.y) / eye.parent.grid.size;
    const length = Math.min(MOST_SAMPLES, Math.ceil(spaces * SAMPLES_A_SPACE) || 1);
    const samples = Array.from({ length }, (_, n) => (n + 0.5) / length).map((share) => ({
      x: from.x + (x - from.x) * share,
      y: from.y + (y - from.y) * share,
    }));
    return { x, y, screens: hiding.flatMap((region) => screensOf(region, samples, all)) };
  });
  return lines.some(({ screens }) => screens.length) ? lines : [];
}
