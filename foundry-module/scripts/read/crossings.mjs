/** Finds the way over each Climb or Drop that a token is in or beside, for the Climb button. */

import { footprint, regionsNear, spotOf } from "./geometry.mjs";
import { apart, snap, spotsAlong } from "./path-spots.mjs";

/** @import { Spot } from "../../types/wire" */

/** In grid spaces: how far to look for a region's near edge, and for its far one. */
const [NEAR, FAR] = [2, 40];

/**
 * One step in each direction that the grid has, the straightest first.
 * @param {Foundry} grid
 */
function strides({ size, isGridless, isHexagonal, sizeX, sizeY }) {
  const hexes = [0, 180, 60, 120, 240, 300].map((angle) => angle + (sizeX > sizeY ? 90 : 0));
  return (isHexagonal ? hexes : [0, 90, 180, 270, 45, 135, 225, 315]).map((angle) => {
    const [x, y] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
    return isHexagonal || isGridless
      ? { x: x * size, y: y * size }
      : { x: Math.round(x) * size, y: Math.round(y) * size };
  });
}

/**
 * For each such region, the shortest straight path across its edge and out beyond.
 * @param {TokenDocument} token
 * @returns {Record<string, Spot[]>}
 */
export function crossings(token) {
  const { grid } = token.parent;
  const here = spotOf(token);
  const near = regionsNear(token, [here], grid.size).filter(({ facts }) => facts.climb || facts.drop);
  const [half, wide] = [footprint(token).length / 2, Math.max(token._source.width, token._source.height)];
  const start = { ...here, action: "climb" };
  /** @type {(stride: {x: number, y: number}, spaces: number) => Spot[]} */
  const ray = ({ x, y }, spaces) => {
    const end = snap(token, { x: Math.round(here.x + x * spaces), y: Math.round(here.y + y * spaces) });
    return spotsAlong(token, [start, { ...start, ...end }]).spots.slice(1);
  };
  const overDrop = (/** @type {Spot} */ spot) =>
    near.some(({ key, facts }) => facts.drop && (spot.cover[key]?.length ?? 0) > half);

  /** @type {Record<string, Spot[]>} */
  const found = {};
  for (const { key, facts, left, top, right, bottom } of near) {
    // A large token may have a foot over a pit, and yet be looking for the way down.
    const within = (/** @type {Spot} */ { cover }) => (cover[key]?.length ?? 0) > (facts.drop ? half : 0);
    const inside = within(here);
    const extent = Math.max(right - left, bottom - top) / grid.size + wide;
    const far = Math.min(FAR, Math.ceil(extent) + NEAR);
    const ways = strides(grid).flatMap((stride) => {
      const edge = ray(stride, inside ? far : NEAR + Math.floor(wide / 2)).find((spot) => within(spot) !== inside);
      return edge ? [{ stride, length: apart(here, edge) + (inside && overDrop(edge) ? FAR * grid.size : 0) }] : [];
    });
    const [best] = ways.sort((one, other) => Math.round(one.length) - Math.round(other.length));
    if (!best) continue;
    const spots = ray(best.stride, far);
    const entry = inside ? -1 : spots.findIndex(within);
    const exit = spots.findIndex((spot, index) => index > entry && spot.snapped && !spot.cover[key]);
    found[key] = exit < 0 ? spots : spots.slice(0, exit + 1);
  }
  return found;
}
