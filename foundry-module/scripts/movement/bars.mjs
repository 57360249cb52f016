/** Holds a player to the bars that the rules have stored for a token. */

import { heldFor } from "../ledger/store.mjs";
import { whyNoReferee } from "../referee/election.mjs";

/**
 * @param {TokenDocument} token
 * @param {Foundry} movement
 * @returns {string} Why a player may not make this move, if they may not.
 */
export function barred(token, { origin, passed, pending }) {
  const { bars } = heldFor(token);
  if (!bars.length) return "";
  const places = [...passed.waypoints, ...pending.waypoints].filter((one) => !one.intermediate);
  const sideways = places.some(({ x, y }) => x !== origin.x || y !== origin.y);
  const vertical = places.some(({ elevation }) => elevation !== origin.elevation);
  const holding = bars.filter((bar) => bar.firm || !whyNoReferee());
  return holding.find((bar) => (bar.sideways && sideways) || (bar.vertical && vertical))?.reason ?? "";
}
