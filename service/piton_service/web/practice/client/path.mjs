/** The path that a token will really take: cut short by walls and surfaces, and split at the edges of regions that listen. */

/** @import { Data } from "../common/objects.mjs" */
import { REGION_EVENTS } from "./documents/region.mjs";
import { CONFIG, v14 } from "./session.mjs";

const MOST_SAMPLES = 4000;
const MOST_STEPS = 2000;

/** @param {Data} waypoint @returns {Data} */
export function actionOf({ action }) {
  const config = CONFIG.Token.movement.actions[action];
  if (!config) throw new Error(`"${action}" is not a valid movement action`);
  return config;
}

/** An unsnapped waypoint part of the way along a step. @param {Data} from @param {Data} to @param {number} t @returns {Data} */
function between(from, to, t) {
  const mix = (/** @type {string} */ key) => from[key] + (to[key] - from[key]) * t;
  const position = {
    x: Math.round(mix("x")),
    y: Math.round(mix("y")),
    elevation: Math.round(mix("elevation") * 1e4) / 1e4,
  };
  return { ...to, ...position, ...(v14 && { level: from.level }), snapped: false, explicit: false, checkpoint: true };
}

/** A path with an `intermediate` waypoint for each square on the way, in height too.
 * @param {Data} token @param {Data} origin @param {Data[]} waypoints @returns {Data[]} */
export function withSteps(token, origin, waypoints) {
  const { isSquare, size, distance } = token.parent.grid;
  return waypoints.flatMap((to, index) => {
    const from = waypoints[index - 1] ?? origin;
    const spans = [(to.x - from.x) / size, (to.y - from.y) / size, (to.elevation - from.elevation) / distance];
    const count = isSquare && !actionOf(to).teleport ? Math.round(Math.max(...spans.map(Math.abs))) : 0;
    const steps = Array.from({ length: Math.min(count, MOST_STEPS) - 1 }, (_, step) => {
      const on = between(from, to, (step + 1) / count);
      return { ...on, ...token.getSnappedPosition(on), snapped: true, checkpoint: false, intermediate: true };
    });
    return [...steps, to];
  });
}

/** How far along a step the token gets before a surface stops it; 1 if none does.
 * @param {Data} token @param {Data} from @param {Data} to */
function clearance(token, from, to) {
  const tall = from.depth * token.parent.grid.distance;
  const rise = to.elevation - from.elevation;
  const stops = token.parent.getSurfaces({ type: "move", level: from.level }).map((/** @type {Data} */ surface) => {
    const t = (surface.elevation - from.elevation - tall / 2) / rise;
    if (!(t >= 0 && t < 1) || !surface.region.polygonTree.testPoint(token.getCenterPoint(between(from, to, t))))
      return 1;
    return Math.max(0, (surface.elevation - from.elevation - (rise > 0 ? tall : 0)) / rise);
  });
  return Math.min(1, ...stops);
}

/** @param {Data} token @param {Data} origin @param {Data[]} waypoints @returns {Data[] | null} The shorter path, if blocked. */
function stopAtSurface(token, origin, waypoints) {
  for (const [index, to] of v14 ? waypoints.entries() : []) {
    const from = waypoints[index - 1] ?? origin;
    const t = actionOf(to).walls ? clearance(token, from, to) : 1;
    if (t < 1) return [...waypoints.slice(0, index), ...(t > 0 ? [between(from, to, t)] : [])];
  }
  return null;
}

/** The path up to the last space before a step that is refused, or null if none is.
 * @param {Data} token @param {Data} origin @param {Data[]} waypoints @param {(from: Data, to: Data) => boolean} refused */
export function stopBefore(token, origin, waypoints, refused) {
  const steps = withSteps(token, origin, waypoints);
  const blocked = steps.findIndex((to, index) => refused(steps[index - 1] ?? origin, to));
  if (blocked < 0) return null;
  const kept = steps.slice(0, blocked).filter((step, index) => !step.intermediate || index === blocked - 1);
  return kept.map((step) => ({ ...step, intermediate: false }));
}

/** Walls are tested by the placed token, so not at all in a tab that is viewing another scene.
 * @param {Data} token @param {Data} origin @param {Data[]} waypoints @param {Data} options
 * @returns {Data[] | null} The shorter path, if blocked. */
export function constrain(token, origin, waypoints, { ignoreWalls }) {
  if (ignoreWalls) return null;
  /** @type {(from: Data, to: Data) => boolean} */
  const walled = (from, to) =>
    actionOf(to).walls !== null &&
    token.object.checkCollision(token.getCenterPoint(to), { origin: token.getCenterPoint(from) });
  const shorter = token.object && token.parent.walls.size ? stopBefore(token, origin, waypoints, walled) : null;
  return stopAtSurface(token, origin, shorter ?? waypoints) ?? shorter;
}

/** The first place on a step at which the token has entered or left one of the regions.
 * @param {Data} token @param {Data[]} regions @param {Data} from @param {Data} to */
function firstCrossing(token, regions, from, to) {
  const { width, height } = token.getSize(to);
  const near = regions.filter(
    ({ bounds }) =>
      Math.min(from.x, to.x) <= bounds.right &&
      Math.max(from.x, to.x) + width >= bounds.left &&
      Math.min(from.y, to.y) <= bounds.bottom &&
      Math.max(from.y, to.y) + height >= bounds.top,
  );
  const inside = near.map((region) => token.testInsideRegion(region, from));
  const { size, distance } = token.parent.grid;
  const pixels = Math.hypot(to.x - from.x, to.y - from.y, ((to.elevation - from.elevation) * size) / distance);
  const samples = near.length ? Math.min(Math.ceil(pixels), MOST_SAMPLES) : 0;
  for (let sample = 1; sample < samples; sample++) {
    const at = between(from, to, sample / samples);
    if (near.some((region, index) => token.testInsideRegion(region, at) !== inside[index])) return at;
  }
  return null;
}

/** Divide a path into the leg up to its first checkpoint, and the rest.
 * @param {Data} token @param {Data} origin @param {Data[]} waypoints @returns {[Data[], Data[]]} */
export function firstLeg(token, origin, waypoints) {
  const events = Object.values(REGION_EVENTS);
  const listens = (/** @type {Data} */ behavior) => behavior.active && events.some((name) => behavior.hasEvent(name));
  const regions = token.parent.regions.filter((/** @type {Data} */ region) => region.behaviors.some(listens));
  for (const [index, to] of waypoints.entries()) {
    const from = waypoints[index - 1] ?? origin;
    const crossing = actionOf(to).teleport ? null : firstCrossing(token, regions, from, to);
    if (crossing) return [[...waypoints.slice(0, index), crossing], waypoints.slice(index)];
    const crossed = regions.some(
      (/** @type {Data} */ r) => token.testInsideRegion(r, from) !== token.testInsideRegion(r, to),
    );
    if (to.checkpoint || crossed) return [waypoints.slice(0, index + 1), waypoints.slice(index + 1)];
  }
  return [waypoints, []];
}
