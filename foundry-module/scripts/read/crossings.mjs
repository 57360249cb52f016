/** Samples straight paths from a token that is at something to climb. The rules choose the one to climb. */

import { coverAt, footprint, regionsNear, sameCover, spotOf } from "./geometry.mjs";
import { snap, spotsAlong } from "./path-spots.mjs";
import { isClimbable } from "./regions.mjs";

/** @import { Spot } from "../../types/wire" */

/** In grid spaces: how far to look for a region, and how far to follow one. */
const [NEAR, FAR] = [2, 40];

/**
 * One step in each direction that the grid has, the straightest first.
 * @param {Foundry} grid
 */
export function strides({ size, isGridless, isHexagonal, sizeX, sizeY }) {
  const hexes = [0, 180, 60, 120, 240, 300].map((angle) => angle + (sizeX > sizeY ? 90 : 0));
  return (isHexagonal ? hexes : [0, 90, 180, 270, 45, 135, 225, 315]).map((angle) => {
    const [x, y] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
    return isHexagonal || isGridless
      ? { x: x * size, y: y * size }
      : { x: Math.round(x) * size, y: Math.round(y) * size };
  });
}

/**
 * The spaces one step from a token, and then two, that have other surfaces over or under them than its own has.
 * @param {TokenDocument} token
 * @returns {Spot[]}
 */
export function spacesBeside(token) {
  const { grid } = token.parent;
  const spaces = Math.ceil(Math.max(token._source.width, token._source.height));
  const [here, points] = [spotOf(token), footprint(token)];
  const near = regionsNear(token, [here], (spaces + 1) * grid.size);
  const floors = near.filter(({ facts }) => facts.floor !== null);
  if (!floors.length) return [];
  const own = coverAt(floors, points, here);
  return [spaces, spaces + 1]
    .flatMap((far) => strides(grid).map(({ x, y }) => ({ x: here.x + x * far, y: here.y + y * far })))
    .map(({ x, y }) => snap(token, { x: Math.round(x), y: Math.round(y) }))
    .filter((place) => !sameCover(coverAt(floors, points, place), own))
    .map((place) => ({ ...here, ...place, action: "climb", cover: coverAt(near, points, place) }));
}

/**
 * A path for each direction in which what lies under the token changes. It runs from the first change until the token
 * is on the grid and clear of the regions that it met.
 * @param {TokenDocument} token
 * @returns {Spot[][]}
 */
export function crossings(token) {
  const { grid } = token.parent;
  const here = spotOf(token);
  const near = regionsNear(token, [here], grid.size).filter(({ facts }) => isClimbable(facts));
  if (!near.length) return [];
  const wide = Math.max(token._source.width, token._source.height);
  const start = { ...here, action: "climb" };
  return strides(grid).flatMap(({ x, y }) => {
    const ray = (/** @type {number} */ spaces) => {
      const end = snap(token, { x: Math.round(here.x + x * spaces), y: Math.round(here.y + y * spaces) });
      return spotsAlong(token, [start, { ...start, ...end }]).spots;
    };
    const close = ray(NEAR + Math.floor(wide / 2));
    const met = near.filter(({ key }) => close.some(({ cover }) => cover[key]));
    if (!met.length) return [];
    const extent = Math.max(...met.flatMap(({ left, top, right, bottom }) => [right - left, bottom - top])) / grid.size;
    const spots = ray(Math.min(FAR, Math.ceil(extent + wide) + NEAR));
    const entered = Math.max(...met.map(({ key }) => spots.findIndex(({ cover }) => cover[key])));
    const clear = spots.findIndex(
      ({ snapped, cover }, n) => n > entered && snapped && !met.some(({ key }) => cover[key]),
    );
    const changed = spots.findIndex(({ cover }) => !sameCover(cover, here.cover));
    return changed < 0 ? [] : [spots.slice(changed, clear < 0 ? undefined : clear + 1)];
  });
}
