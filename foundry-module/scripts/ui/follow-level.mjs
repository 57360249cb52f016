/** v14 leaves it to whoever moves a token to another level to take its player's view there too. */

import { tell } from "../lib/dom.mjs";
import { moveId } from "../read/places.mjs";

/** @type {WeakMap<TokenDocument, string>} The last of Piton's moves of each token. Only a first leg is sure of its tag. */
const pitonMoves = new WeakMap();

/**
 * The view follows a token that is selected, or a player's own when no other is.
 * @param {TokenDocument} token
 * @param {Foundry} movement
 * @param {Foundry} operation
 */
export function followLevel(token, movement, operation) {
  if (operation.piton || operation.pitonWalk) pitonMoves.set(token, moveId(movement));
  const [from, level] = [movement.origin.level, movement.destination.level];
  if (from === level || pitonMoves.get(token) !== moveId(movement)) return;
  if (canvas.scene !== token.parent || canvas.level?.id === level) return;
  const selected = canvas.tokens.controlled.map((/** @type {Foundry} */ { id }) => id);
  const followed = selected.length ? selected.includes(token.id) : token.isOwner && !game.user.isGM;
  if (followed) token.parent.view({ level, controlledTokens: [token.id] }).catch(tell);
}
