/** Foundry's Ctrl+Z brings back only a token's position, so the GM is offered Undo for the rest. */

import { isReferee } from "../lib/current-referee.mjs";
import { samePlace, toPlace } from "../read/places.mjs";
import { offerUndo } from "../write/cards.mjs";
import { walkers } from "../write/hand-over.mjs";
import { jumpTo, moveToken } from "../write/moves.mjs";
import { enqueue, logFailure } from "./lock.mjs";
import { entriesOf } from "./store.mjs";

/**
 * @param {TokenDocument} token
 * @param {Foundry} movement
 * @param {Foundry} _operation
 * @param {UserDocument} user
 */
export function noticeCtrlZ(token, { method, chain, origin }, _operation, user) {
  if (method !== "undo" || chain.length || !isReferee()) return;
  const last = entriesOf(token.parent).findLast((entry) => token.id in entry.places);
  const place = last?.places[token.id];
  if (!last || !place || last.undone || !samePlace(toPlace(origin), place.to)) return;
  if (last.ops.some((effect) => !effect.reversed)) offerUndo(token.parent, last, token).catch(logFailure);
  // In a tab that made Piton's last move it takes back just that one, which would leave the token in mid-air.
  if (!(user.isSelf || user === walkers.get(token)) || !last.moves.some((move) => move.token === token.id)) return;
  moveToken(token.parent, jumpTo(token.id, toPlace(place.from)));
  // Where the token only came along, it is the move of whoever carried it that the GM means to take back.
  const carriers = last.action.kind === "moved" && !last.action.tokens.includes(token.id) ? last.action.tokens : [];
  for (const [id, { from }] of Object.entries(last.places).filter(([id]) => carriers.includes(id)))
    enqueue(() => moveToken(token.parent, jumpTo(id, toPlace(from)))).catch(logFailure);
}
