/** Walls, and where they cut a straight line. They have no height, and only the scene in view is tested. */

/** @import { Data } from "../common/objects.mjs" */
/** @import { Point } from "./grid.mjs" */
import { canvas } from "./session.mjs";

const OPEN = 1;

/** How far along a line it meets a wall, from 0 to 1. @param {Point} from @param {Point} to @param {number[]} ends */
function meeting(from, to, [x0, y0, x1, y1]) {
  const [dx, dy, wx, wy] = [to.x - from.x, to.y - from.y, x1 - x0, y1 - y0];
  const across = dx * wy - dy * wx;
  const along = ((x0 - from.x) * wy - (y0 - from.y) * wx) / across;
  const onWall = ((x0 - from.x) * dy - (y0 - from.y) * dx) / across;
  return along > 0 && along <= 1 && onWall >= 0 && onWall <= 1 ? [along] : [];
}

/**
 * @param {Point} from @param {Point} to
 * @param {{type: string, mode?: string}} options `type` is what is blocked: "move", "sight", "light" or "sound".
 * @returns {any} For the mode "any", whether there is a wall; for "closest", its point or null; for "all", each point.
 */
export function testCollision(from, to, { type, mode = "all" }) {
  if (!["move", "sight", "light", "sound"].includes(type))
    throw new Error(`"${type}" is not a type of wall restriction`);
  /** @type {number[]} */
  const hits = canvas.scene.walls.contents.flatMap((/** @type {Data} */ wall) =>
    wall[type] && !(wall.door && wall.ds === OPEN) ? meeting(from, to, wall.c) : [],
  );
  const points = hits
    .sort((a, b) => a - b)
    .map((t) => ({ x: from.x + (to.x - from.x) * t, y: from.y + (to.y - from.y) * t }));
  return mode === "any" ? points.length > 0 : mode === "closest" ? (points[0] ?? null) : points;
}
