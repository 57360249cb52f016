/** Refuses a player's move if the rules have stored a bar to it, as for a token that is stuck or hanging. */

import { tokenState } from "../ledger/store.mjs";
import { whyNoReferee } from "../lib/current-referee.mjs";

/**
 * @param {TokenDocument} token
 * @param {Foundry} movement
 * @returns {string} Why a player may not make this move, if they may not.
 */
export function barred(token, { origin, passed, pending }) {
  const { bars } = tokenState(token);
  if (!bars.length) return "";
  const places = [...passed.waypoints, ...pending.waypoints].filter((one) => !one.intermediate);
  const sideways = places.some(({ x, y }) => x !== origin.x || y !== origin.y);
  const vertical = places.some(({ elevation }) => elevation !== origin.elevation);
  const holding = bars.filter((bar) => bar.firm || !whyNoReferee());
  return holding.find((bar) => (bar.sideways && sideways) || (bar.vertical && vertical))?.reason ?? "";
}
