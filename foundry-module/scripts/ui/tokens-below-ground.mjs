/** Foundry draws a token that is lower than the map underneath it, so whoever fell into a pit would vanish. */

import { regionsOf } from "../read/regions.mjs";

/** The tokens whose pictures are being held up. */
const lifted = new WeakSet();

/**
 * Draw a token on top of the map while it is down a Drop or a Climb. Its elevation does not change.
 * @param {Foundry} token
 */
export function drawAboveMap(token) {
  const { document, mesh } = token;
  const ground = document.parent.levels?.get(document.level)?.elevation.base ?? 0;
  if (!mesh || (document.elevation >= ground && !lifted.has(token))) return;
  const below =
    document.elevation < ground &&
    regionsOf(document.parent).some(
      ({ facts, outline }) => (facts.drop || facts.climb) && outline.testPoint(document.getCenterPoint()),
    );
  if (below) lifted.add(token);
  if (below || lifted.delete(token)) mesh.elevation = below ? ground : document.elevation;
}
