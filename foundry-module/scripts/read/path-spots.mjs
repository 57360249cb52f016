/** Turns the corners of a move into the spots that a token passes, each with what lies under it. */

import { coverAt, footprint, regionsNear, sameCover, withinLimits } from "./geometry.mjs";

/** @import { Corner } from "../../types/ledger" */
/** @import { Spot } from "../../types/wire" */
/** @import { Point } from "./geometry.mjs" */
/** @import { MapRegion } from "./regions.mjs" */

/** Foundry rounds positions to whole pixels. */
export const ROUNDING = 1.5;
/** Samples in a space, off the grid. Thirds never land on a grid line, where being in a region would be a toss-up. */
const STEPS_A_SPACE = 3;
const MOST_STEPS = 1500;
/** Samples between two steps, to find thin regions. An odd number misses a corner that a diagonal only touches. */
const FINE_SAMPLES = 19;

/** @type {(one: Point, other: Point) => number} */
export const apart = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/**
 * The nearest place on the grid.
 * @param {TokenDocument} token
 * @param {Point} place
 * @returns {Point}
 */
export function snap(token, { x, y }) {
  if (token.parent.grid.isGridless) return { x, y };
  const { width, height, shape } = token._source;
  const snapped = token.getSnappedPosition({ x, y, width, height, shape });
  return { x: Math.round(snapped.x), y: Math.round(snapped.y) };
}

/**
 * @template {Point & {elevation: number}} T
 * @param {T} from
 * @param {T} to
 * @param {number} share
 */
export function between(from, to, share) {
  const along = (/** @type {"x" | "y" | "elevation"} */ axis) => from[axis] + (to[axis] - from[axis]) * share;
  return { x: Math.round(along("x")), y: Math.round(along("y")), elevation: along("elevation") };
}

/**
 * How far along a leg a corner lies, from 0 to 1, or NaN if it is off the leg.
 * @param {Foundry} grid
 * @param {Corner} from
 * @param {Corner} to
 * @param {Corner} corner
 * @param {number} [slack] In pixels.
 */
function shareOf(grid, from, to, corner, slack = ROUNDING) {
  const offset = (/** @type {Corner} */ { x, y, elevation }) => ({
    x: x - from.x,
    y: y - from.y,
    z: ((elevation - from.elevation) * grid.size) / grid.distance,
  });
  const [leg, { x, y, z }] = [offset(to), offset(corner)];
  const share = Math.max(0, Math.min(1, (x * leg.x + y * leg.y + z * leg.z) / Math.hypot(leg.x, leg.y, leg.z) ** 2));
  return Math.hypot(x - leg.x * share, y - leg.y * share, z - leg.z * share) <= slack ? share : Number.NaN;
}

/** @param {Corner} corner */
const teleports = ({ action }) => Boolean(CONFIG.Token.movement.actions[action]?.teleport);

/**
 * The corners at which the move really turns. Foundry adds others wherever a straight leg touches a region.
 * @param {Foundry} grid
 * @param {Corner[]} corners
 */
function turns(grid, corners) {
  const kept = corners.slice(0, 1);
  corners.forEach((corner, index) => {
    const [from, to] = [/** @type {Corner} */ (kept.at(-1)), corners[index + 1]];
    const alike = to && corner.action === to.action && corner.level === from.level && !teleports(corner);
    if (index && !(alike && shareOf(grid, from, to, corner) >= 0)) kept.push(corner);
  });
  return kept;
}

/** Samples the legs of one token's move. */
class Sampler {
  /**
   * @param {TokenDocument} token
   * @param {MapRegion[]} regions
   * @param {number} most Steps in a leg.
   */
  constructor(token, regions, most) {
    this.token = token;
    this.regions = regions;
    this.most = most;
    this.points = footprint(token);
    this.grid = token.parent.grid;
  }

  /** @param {Point} place */
  onGrid(place) {
    return this.grid.isGridless || apart(place, snap(this.token, place)) <= ROUNDING;
  }

  /**
   * @param {Corner} corner
   * @returns {Spot}
   */
  corner(corner) {
    const cover = coverAt(this.regions, this.points, corner);
    return { ...corner, teleport: teleports(corner), turn: true, snapped: this.onGrid(corner), cover };
  }

  /**
   * The spots after `from` up to `to`: a space at a time on the grid, as the ruler goes, and finer off it.
   * @param {Spot} from
   * @param {Spot} to
   * @returns {Spot[]}
   */
  leg(from, to) {
    if (to.teleport) return [to];
    const { size, isGridless, isHexagonal } = this.grid;
    const gridded = !isGridless && from.snapped && to.snapped;
    const spaces = (isHexagonal ? apart(from, to) : Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y))) / size;
    const steps = Math.min(this.most, gridded ? Math.ceil(spaces - 0.05) : Math.round(spaces * STEPS_A_SPACE));
    const spots = [from];
    for (let step = 1; step <= Math.max(1, steps); step++) {
      const last = /** @type {Spot} */ (spots.at(-1));
      const next =
        step < steps ? this.step(last, { ...to, ...between(from, to, step / steps), level: from.level }) : to;
      if (next === to || Math.min(apart(last, next), apart(next, to)) > ROUNDING)
        spots.push(...this.thinRegions(last, next), next);
    }
    return spots.slice(1);
  }

  /**
   * A place on the line, moved onto the grid if the same things lie under it there.
   * @param {Spot} last
   * @param {Spot} place
   * @returns {Spot}
   */
  step(last, place) {
    const [cover, space] = [coverAt(this.regions, this.points, place), snap(this.token, place)];
    const fits =
      !this.grid.isGridless && (!apart(place, space) || sameCover(cover, coverAt(this.regions, this.points, space)));
    const snapped = fits || (this.grid.isGridless && sameCover(cover, last.cover));
    return { ...place, ...(fits && space), turn: false, snapped, cover };
  }

  /**
   * A spot in each of Piton's regions that lies wholly between two steps.
   * @param {Spot} from
   * @param {Spot} to
   * @returns {Spot[]}
   */
  thinRegions(from, to) {
    const missed = this.regions.filter(({ key, facts }) => facts.floor === null && !from.cover[key] && !to.cover[key]);
    let unseen = regionsNear(this.token, [from, to], 0, missed);
    const spots = [];
    for (let look = 1; look < FINE_SAMPLES && unseen.length; look++) {
      const place = between(from, to, look / FINE_SAMPLES);
      const found = coverAt(unseen, this.points, place);
      if (sameCover(found, {})) continue;
      unseen = unseen.filter(({ key }) => !found[key]);
      const cover = coverAt(this.regions, this.points, place);
      spots.push({ ...to, ...place, level: from.level, turn: false, snapped: false, cover });
    }
    return spots;
  }
}

/**
 * Put among a leg's spots the place where the token was stopped. On a region's very edge, it has not yet left what
 * it was standing on.
 * @param {Foundry} grid
 * @param {Spot} from
 * @param {Spot[]} leg
 * @param {Corner} stop
 * @returns {number} Its index in the leg.
 */
function insertStop(grid, from, leg, stop) {
  const to = /** @type {Spot} */ (leg.at(-1));
  const share = (/** @type {Corner} */ place) => shareOf(grid, from, to, place, Infinity);
  const ahead = leg.findIndex(
    (spot) => spot === to || share(spot) >= share(stop) || apart(spot, stop) < grid.size / FINE_SAMPLES,
  );
  const { cover } = leg[ahead - 1] ?? from;
  leg.splice(ahead, 0, { ...stop, teleport: false, turn: false, snapped: false, cover });
  return ahead;
}

/**
 * The space that a path was going into, if it ends between two.
 * @param {TokenDocument} token
 * @param {readonly Spot[]} spots
 * @returns {Spot | undefined}
 */
export function spaceAhead(token, spots) {
  const [from, to] = [spots.at(-2), spots.at(-1)];
  if (!from || !to || to.snapped || !apart(from, to)) return undefined;
  const space = snap(token, between(from, to, 1 + token.parent.grid.size / FINE_SAMPLES / apart(from, to)));
  return { ...to, ...space, snapped: true, cover: coverAt(regionsNear(token, [space]), footprint(token), space) };
}

/**
 * @param {TokenDocument} token
 * @param {readonly Corner[]} path
 * @param {number} [stopped] The corner at which the token was stopped.
 * @returns {{spots: Spot[], reached: number | null}} With the index of the spot at which it was stopped.
 */
export function spotsAlong(token, path, stopped = Infinity) {
  const { grid } = token.parent;
  const all = path.map(({ x, y, elevation, level, action }) => withinLimits({ x, y, elevation, level, action }));
  const [corners, stop] = [turns(grid, all), all[stopped]];
  const sampler = new Sampler(token, regionsNear(token, corners, grid.size), Math.ceil(MOST_STEPS / corners.length));
  /** @type {Spot[]} */
  const spots = [];
  /** @type {number | null} */
  let reached = null;
  for (const corner of corners) {
    const [from, to] = [spots.at(-1), sampler.corner(corner)];
    const leg = from ? sampler.leg(from, to) : [{ ...to, teleport: false }];
    if (stop && reached === null && all.indexOf(corner) >= stopped)
      reached = spots.length + (from && stop !== corner ? insertStop(grid, from, leg, stop) : leg.length - 1);
    spots.push(...leg);
  }
  return { spots, reached };
}
