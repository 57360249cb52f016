/** Samples the lines along which a token might jump. The rules find the gaps on them. */

import { sentSpot, sparse } from "./compact.mjs";
import { strides } from "./crossings.mjs";
import { regionsNear, sameCover } from "./geometry.mjs";
import { apart, snap, spotsAlong } from "./path-spots.mjs";
import { placeOf, toPlace } from "./places.mjs";
import { isClimbable } from "./regions.mjs";
import { upToWall } from "./sight.mjs";

/** @import { Corner } from "../../types/ledger" */
/** @import { Climber, Spot } from "../../types/wire" */
/** @import { Point } from "./geometry.mjs" */

/** In grid spaces: how far to look for the other side, for room to run, and for the edge from the back of a party. */
const [AHEAD, BEHIND, LONGEST_LINE] = [12, 4, 6];

/**
 * The spots of a straight line of some strides, beginning with its start.
 * @param {TokenDocument} token
 * @param {Corner} start
 * @param {Point} stride
 * @param {number} count
 */
function ray(token, start, { x, y }, count) {
  const end = snap(token, { x: Math.round(start.x + x * count), y: Math.round(start.y + y * count) });
  return spotsAlong(token, [start, { ...start, ...end }]).spots;
}

/**
 * The spots behind the start of a path, nearest first.
 * @param {TokenDocument} token
 * @param {readonly Corner[]} corners
 */
export function roomBehind(token, corners) {
  const [start, next] = [corners[0], corners.find((corner) => apart(corner, corners[0] ?? corner))];
  if (!start || !next) return [];
  const scale = token.parent.grid.size / apart(start, next);
  const back = { x: (start.x - next.x) * scale, y: (start.y - next.y) * scale };
  return upToWall(token, ray(token, { ...start, action: "walk" }, back, BEHIND))
    .slice(1)
    .map(sentSpot);
}

/** @type {(spots: Spot[]) => number[]} The indices at which what lies under the token changes. */
const changesIn = (spots) => spots.flatMap(({ cover }, n) => (sameCover(cover, spots[n - 1]?.cover ?? cover) ? [] : n));

/**
 * The rest of a move that was stopped before a gap, and each line that soon crosses one edge and later another.
 * @param {TokenDocument} token
 * @param {Climber | undefined} climber
 * @param {number} party How many tokens act together.
 */
export function runways(token, climber, party) {
  const { trip, aim } = climber ?? {};
  if (trip && (trip.stage !== "waiting" || trip.course.direction !== "down")) return [];
  const { grid } = token.parent;
  const start = { ...toPlace(trip?.course.back ?? placeOf(token)), action: "walk" };
  const near = Math.min(party, LONGEST_LINE) + 1 + Math.floor(Math.max(token._source.width, token._source.height) / 2);
  const edges = regionsNear(token, [start], near * grid.size);
  if (!edges.some(({ facts }) => isClimbable(facts) || facts.floor !== null)) return [];
  const lines = strides(grid).flatMap((stride) => {
    if (!changesIn(ray(token, start, stride, near)).length) return [];
    const spots = upToWall(token, ray(token, start, stride, near + AHEAD));
    const changes = changesIn(spots);
    if (changes.length < 2) return [];
    const ahead = spots.slice(0, Math.max(...changes) + 2);
    return [{ ahead, corners: [start, { ...start, x: start.x + stride.x, y: start.y + stride.y }], aimed: false }];
  });
  const corners = aim?.corners.map((corner) => ({ ...toPlace(corner), action: corner.action }));
  if (corners) lines.push({ ahead: upToWall(token, spotsAlong(token, corners).spots), corners, aimed: true });
  return lines.map(({ ahead, corners: line, aimed }) => ({
    ahead: ahead.map(sentSpot),
    ...sparse({ behind: roomBehind(token, line), aimed }),
  }));
}
