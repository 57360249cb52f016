/** A carrier and its passenger share a space. This keeps the right one on top, so that a drag takes hold of it. */

import { logFailure } from "../ledger/lock.mjs";
import { stateOf } from "../ledger/store.mjs";
import { isReferee } from "../lib/current-referee.mjs";

/**
 * A smaller passenger goes on top, where both can be clicked. Any other would hide its carrier, and goes beneath.
 * @param {TokenDocument} token One that has just moved.
 */
export function stackPassenger(token) {
  const carrier = isReferee() && token.parent.tokens.get(stateOf(token.parent).climbers[token.id]?.carrier);
  if (!carrier) return;
  const side = token.width < carrier.width ? 1 : -1;
  if (Math.sign(token.sort - carrier.sort) !== side) token.update({ sort: carrier.sort + side }).catch(logFailure);
}
