/** Sends the referee each move that might be a fall or meet an obstacle, and no other. The rules decide what it was. */

import { hasState, stateOf } from "../ledger/store.mjs";
import { BY_HAND, MAX_TOKENS, REPOSITIONING } from "../lib/constants.mjs";
import { tell } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { sameSide } from "../read/boxes.mjs";
import { regionsNear, sameCover } from "../read/geometry.mjs";
import { spotsAlong } from "../read/path-spots.mjs";
import { regionsOf } from "../read/regions.mjs";
import { cliffTopAt } from "../read/surroundings.mjs";
import { postMissed } from "../referee/missed-card.mjs";
import { act, intend } from "../referee/requests.mjs";
import { isUnknown, mayCrossUnawares } from "./traps.mjs";

/** @import { Path } from "../../types/ledger" */
/** @import { Spot } from "../../types/wire" */
/** @import { MapRegion } from "../read/regions.mjs" */
/** @typedef {{token: TokenDocument, path: Path, needsCard: boolean, noticed: boolean}} Sendable */

/** How long the first of a party waits at an obstacle for the rest of the same drag. */
const PARTY_MS = 3000;
/** How long a held key is kept from walking a token on, while its last step is judged. */
const JUDGING_MS = 1000;

/** @type {Sendable[]} */
let unsent = [];
let timer = 0;
/**
 * Tokens whose last move may have set something off, and has not been judged yet.
 * @type {Set<TokenDocument>}
 */
export const awaitingVerdict = new Set();

/**
 * Whether a path leads further into one of Piton's obstacles, or off the surfaces at the token's feet.
 * @param {MapRegion[]} regions
 * @param {Spot[]} spots
 */
function leadsIntoDanger(regions, spots) {
  const start = /** @type {Spot} */ (spots[0]);
  /** @type {(keys: string[], spot: Spot) => number} */
  const points = (keys, { cover }) => new Set(keys.flatMap((key) => cover[key] ?? [])).size;
  const floors = regions
    .filter(({ facts }) => facts.stairs || (facts.floor ?? facts.high_ground?.top) === start.elevation)
    .map(({ key }) => key);
  const obstacles = regions.filter(({ facts }) => facts.floor === null && !facts.safe);
  return spots.some(
    (spot) =>
      points(floors, spot) < points(floors, start) ||
      obstacles.some(({ key }) => points([key], spot) > points([key], start)),
  );
}

/**
 * Whether a token at the height of a cliff's top has gone round it, or past its end.
 * @param {TokenDocument} token
 * @param {Path["corners"]} corners
 */
function roundsACliff(token, corners) {
  const [from, to] = [corners[0], corners.at(-1)];
  const cliff = from?.elevation && cliffTopAt(regionsOf(token.parent), from);
  if (!cliff || !to) return false;
  const { width, height } = token.getSize(token._source);
  const centre = (/** @type {{x: number, y: number}} */ { x, y }) => ({ x: x + width / 2, y: y + height / 2 });
  return !sameSide(cliff, centre(from), centre(to));
}

/**
 * Whether a player's token has ended a move close to something that lies on the ground.
 * @param {TokenDocument} token
 * @param {Path["corners"]} corners
 */
function nearsAnItem(token, corners) {
  const [to, lying] = [corners.at(-1), Object.values(stateOf(token.parent).items).filter(({ tied }) => !tied)];
  if (!to || !lying.length || !token.actor?.hasPlayerOwner) return false;
  const { width, height } = token.getSize(token._source);
  const near = Math.max(width, height) + token.parent.grid.size;
  return lying.some(({ at }) => Math.max(Math.abs(at.x - to.x), Math.abs(at.y - to.y)) < near);
}

/**
 * A move is worth sending if anything under the token changed, it went down, or it came to some lost gear.
 * `needsCard` says whether the GM
 * is to be left a card if it cannot be judged, and `noticed` whether the mover may be told so.
 * @param {TokenDocument} token
 * @param {Path} path
 * @returns {Sendable | null}
 */
function worthSending(token, path) {
  const { corners, method, reached } = path;
  const regions = regionsNear(token, corners);
  const { spots } = regions.length ? spotsAlong(token, corners) : { spots: [] };
  const onStairs = regions.some(({ key, facts }) => facts.stairs && spots[0]?.cover[key]);
  const changed =
    onStairs || spots.some(({ cover }) => !sameCover(cover, spots[0]?.cover ?? {})) || roundsACliff(token, corners);
  const lowered = corners.some(({ elevation }, index) => elevation < (corners[index - 1]?.elevation ?? -Infinity));
  if (!reached && !changed && !lowered && !hasState(token.parent, token.id) && !nearsAnItem(token, corners))
    return null;
  const deliberate = Boolean(token.actor) && !REPOSITIONING.includes(method);
  const enters = (/** @type {MapRegion[]} */ some) =>
    deliberate && (Boolean(reached) || (changed && leadsIntoDanger(some, spots)));
  const action = corners.at(-1)?.action ?? "";
  if (enters(regions.filter(({ key, facts }) => !mayCrossUnawares(token, key, facts.drop, action))))
    awaitingVerdict.add(token);
  const dropped = deliberate && lowered && BY_HAND.includes(method);
  const known = regions.filter(({ key, facts }) => !isUnknown(token.parent, key, facts.drop));
  return { token, path, needsCard: dropped || enters(regions), noticed: dropped || enters(known) };
}

/** @param {Sendable[]} moves On one scene. */
async function send(moves) {
  const tokens = [...new Set(moves.map(({ token }) => token))];
  const action = { kind: "moved", tokens: tokens.map(({ id }) => id) };
  const intent = intend(tokens[0].parent, action, { paths: moves.map(({ path }) => path) });
  const release = () => tokens.map((token) => awaitingVerdict.delete(token));
  const deadline = setTimeout(release, JUDGING_MS);
  try {
    (await act(intent)).notices?.forEach(tell);
  } catch (error) {
    if (!moves.some(({ needsCard }) => needsCard)) return;
    const why = /** @type {Error} */ (error).message;
    if (moves.some(({ noticed }) => noticed)) tell(t("Missed.Told", { why }));
    await postMissed(intent, why);
  } finally {
    clearTimeout(deadline);
    release();
  }
}

function flush() {
  for (const moves of Map.groupBy(unsent, ({ token }) => token.parent).values()) {
    while (moves.length) send(moves.splice(0, MAX_TOKENS)).catch(tell);
  }
  unsent = [];
}

/**
 * Queue a move that has ended. Those made together are sent together.
 * @param {TokenDocument} token
 * @param {Path | null} path
 * @param {boolean} othersMoving
 */
export function queueMove(token, path, othersMoving) {
  const one = path && worthSending(token, path);
  if (one) unsent.push(one);
  if (!unsent.length) return;
  clearTimeout(timer);
  timer = setTimeout(flush, othersMoving && unsent.some(({ needsCard }) => needsCard) ? PARTY_MS : 0);
}
