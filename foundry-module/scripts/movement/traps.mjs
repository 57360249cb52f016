/** The Drops that this tab's user does not know of. Their tab must give no sign of one. */

import { stateOf } from "../ledger/store.mjs";

/** @import { Drop } from "../../types/wire" */

/**
 * @param {SceneDocument} scene
 * @param {string} route
 * @param {Drop | null | undefined} drop
 */
export function isUnknown(scene, route, drop) {
  if (!drop || drop.found || game.user.isGM) return false;
  const state = stateOf(scene).routes[route];
  return !state?.sprung || Boolean(state.sprung_unseen);
}

/**
 * Whether a token might cross an unknown Drop and be none the wiser. Then nothing halts it: if the cover gives way,
 * the referee puts it back there.
 * @param {TokenDocument} token
 * @param {string} route
 * @param {Drop | null | undefined} drop
 * @param {string} action Its movement action.
 */
export const mayCrossUnawares = (token, route, drop, action) =>
  isUnknown(token.parent, route, drop) && (Number(drop?.chance) < 100 || ["fly", "jump"].includes(action));
