/** Foundry draws a token that is lower than the map underneath it, so whoever fell into a pit would vanish. */

import { regionsOf } from "../read/regions.mjs";

/** The tokens whose pictures are being held up. */
const lifted = new WeakSet();

/**
 * Draw a token on top of the map while it is in one of Piton's regions, or level with the foot of a Climb.
 * Its elevation does not change.
 * @param {Foundry} token
 */
export function drawAboveMap(token) {
  const { document, mesh } = token;
  const ground = document.parent.levels?.get(document.level)?.elevation.base ?? 0;
  if (!mesh || (document.elevation >= ground && !lifted.has(token))) return;
  const inside = (/** @type {import("../read/regions.mjs").MapRegion} */ { facts, outline }) =>
    facts.floor === null && !facts.safe && outline.testPoint(document.getCenterPoint());
  const below =
    document.elevation < ground &&
    regionsOf(document.parent).some((one) => inside(one) || one.facts.climb?.bottom === document.elevation);
  if (below) lifted.add(token);
  if (below || lifted.delete(token)) mesh.elevation = below ? ground : document.elevation;
}
