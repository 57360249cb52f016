/** Tells which of the moves that are waiting to be judged have been taken back since. */

import { placeOf, samePlace } from "../read/places.mjs";

/** @import { Corner, Intent, Path } from "../../types/ledger" */

/** @type {(path: Path) => Corner} */
const startOf = ({ corners }) => /** @type {Corner} */ (corners[0]);
/** @type {(path: Path) => Corner} */
const endOf = ({ corners, reached }) => /** @type {Corner} */ (corners.at(reached ?? -1));

/**
 * A move is taken back if its token is back where it began or, after a descent, as high as it was.
 * @param {TokenDocument | undefined} token
 * @param {Path[]} paths That token's, oldest first.
 */
function takenBack(token, paths) {
  if (!token) return paths;
  const [now, last] = [placeOf(token), paths.at(-1)];
  if (!last || samePlace(now, endOf(last))) return [];
  const since = paths.findLastIndex((path) => samePlace(now, startOf(path)));
  const raisedAgain = (/** @type {Path} */ path) =>
    endOf(path).elevation < startOf(path).elevation && now.elevation >= startOf(path).elevation;
  return paths.filter((path, index) => (since >= 0 && index >= since) || raisedAgain(path));
}

/**
 * Intents without the moves that were taken back. One that has nothing left to judge is left out.
 * @param {Intent[]} intents On one scene, oldest first.
 * @returns {Intent[]}
 */
export function stillStanding(intents) {
  const tokens = game.scenes.get(intents[0]?.scene)?.tokens;
  const byToken = Map.groupBy(
    intents.flatMap(({ paths = [] }) => paths),
    ({ token }) => token,
  );
  const lapsed = [...byToken].flatMap(([id, paths]) => takenBack(tokens?.get(id), paths));
  return intents.flatMap((intent) => {
    if (!intent.paths?.length) return intent.action.tokens.some((id) => tokens?.has(id)) ? [intent] : [];
    const paths = intent.paths.filter((path) => !lapsed.includes(path));
    return paths.length ? [{ ...intent, paths }] : [];
  });
}
