/**
 * Which of an actor's tokens is in play. A linked actor leaves tokens on old scenes, and has others ready on new ones.
 * What Piton holds about those shows no icon, and what happens to the actor does not happen to them.
 */

import { hasState } from "../ledger/store.mjs";
import { isWatched } from "../lib/audience.mjs";

/**
 * The token of each linked actor that moved last, by the actor's id.
 * @type {Map<string, TokenDocument>}
 */
const lastMoved = new Map();

/**
 * @param {Foundry} actor
 * @returns {TokenDocument[]}
 */
export function tokensOf(actor) {
  if (actor.isToken) return [actor.token];
  const linked = (/** @type {TokenDocument} */ token) => token.actorLink && token.actorId === actor.id;
  return game.scenes.contents.flatMap((/** @type {SceneDocument} */ scene) => scene.tokens.filter(linked));
}

/** @type {((token: TokenDocument) => boolean)[]} The signs that a token is in play, the surest first. */
const SIGNS = [
  (token) => isWatched(token.parent),
  (token) => lastMoved.get(token.actorId) === token,
  (token) => token.parent.active,
  (token) => hasState(token.parent, token.id),
];

/**
 * @param {Foundry} actor
 * @returns {TokenDocument | undefined} None, if nothing tells several apart.
 */
export function tokenInPlay(actor) {
  const left = SIGNS.reduce((tokens, sign) => (tokens.some(sign) ? tokens.filter(sign) : tokens), tokensOf(actor));
  return left.length === 1 ? left[0] : undefined;
}

/** @param {TokenDocument} token */
export const isInPlay = (token) => Boolean(token.actor) && tokenInPlay(token.actor) === token;

/**
 * Whether a token's actor is in play on another scene.
 * @param {TokenDocument | undefined} token
 */
export const isIdle = (token) => Boolean(token?.actor) && (tokenInPlay(token.actor) ?? token).parent !== token.parent;

export function watchTokensInPlay() {
  Hooks.on("moveToken", (/** @type {TokenDocument} */ token) => {
    if (token.actorLink) lastMoved.set(token.actorId, token);
  });
  Hooks.on("updateScene", (/** @type {SceneDocument} */ scene, /** @type {Foundry} */ update) => {
    for (const token of update.active ? scene.tokens : [])
      if (lastMoved.get(token.actorId)?.parent !== scene) lastMoved.delete(token.actorId);
  });
}
