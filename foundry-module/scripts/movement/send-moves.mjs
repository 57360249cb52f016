/** Tells the referee of the moves that might matter, and sends nothing for any other. */

import { isWatched } from "../ledger/store.mjs";
import { BY_HAND, MAX_TOKENS, REPOSITIONING } from "../lib/constants.mjs";
import { tell } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { regionsNear, sameCover } from "../read/geometry.mjs";
import { trail } from "../read/path-spots.mjs";
import { postMissed } from "../referee/missed-card.mjs";
import { act, intend } from "../referee/requests.mjs";

/** @typedef {import("../../types/ledger").Path} Path */
/** @typedef {import("../../types/wire").Spot} Spot */
/** @typedef {import("../read/regions.mjs").Listed} Listed */
/** @typedef {{token: TokenDocument, path: Path, grave: boolean}} Report */

/** How long the first of a party waits at an obstacle for the rest of the same drag. */
const PARTY_MS = 3000;
/** How long a held key is kept from walking a token on, while its last step is judged. */
const JUDGING_MS = 1000;

/** @type {Report[]} */
let unreported = [];
let timer = 0;
/**
 * Tokens whose last move may have set something off, and has not been judged yet.
 * @type {Set<TokenDocument>}
 */
export const awaitingWord = new Set();

/**
 * Whether a path leads further into one of Piton's obstacles, or off the surfaces at the token's feet.
 * @param {Listed[]} regions
 * @param {Spot[]} spots
 */
function leadsOn(regions, spots) {
  const start = /** @type {Spot} */ (spots[0]);
  /** @type {(keys: string[], spot: Spot) => number} */
  const points = (keys, { cover }) => new Set(keys.flatMap((key) => cover[key] ?? [])).size;
  const floors = regions.filter(({ facts }) => facts.floor === start.elevation).map(({ key }) => key);
  const obstacles = regions.filter(({ facts }) => facts.floor === null && !facts.safe);
  return spots.some(
    (spot) =>
      points(floors, spot) < points(floors, start) ||
      obstacles.some(({ key }) => points([key], spot) > points([key], start)),
  );
}

/**
 * A move is worth sending if anything under the token changed, or it went down. It is grave if, with no service
 * to judge it, the GM should be left a card.
 * @param {TokenDocument} token
 * @param {Path} path
 * @returns {Report | null}
 */
function reportOf(token, path) {
  const { corners, method, reached } = path;
  const regions = regionsNear(token, corners);
  const { spots } = regions.length ? trail(token, corners) : { spots: [] };
  const changed = spots.some(({ cover }) => !sameCover(cover, spots[0]?.cover ?? {}));
  const lowered = corners.some(({ elevation }, index) => elevation < (corners[index - 1]?.elevation ?? -Infinity));
  if (!reached && !changed && !lowered && !isWatched(token.parent, token.id)) return null;
  const entered = Boolean(reached) || (changed && leadsOn(regions, spots));
  const deliberate = token.actor && !REPOSITIONING.includes(method);
  if (deliberate && entered) awaitingWord.add(token);
  return { token, path, grave: deliberate && (entered || (lowered && BY_HAND.includes(method))) };
}

/** @param {Report[]} reports On one scene. */
async function send(reports) {
  const tokens = [...new Set(reports.map(({ token }) => token))];
  const action = { kind: "moved", tokens: tokens.map(({ id }) => id) };
  const intent = intend(tokens[0].parent, action, { paths: reports.map(({ path }) => path) });
  const release = () => tokens.map((token) => awaitingWord.delete(token));
  const deadline = setTimeout(release, JUDGING_MS);
  try {
    await act(intent);
  } catch (error) {
    if (!reports.some(({ grave }) => grave)) return;
    const why = /** @type {Error} */ (error).message;
    tell(t("Missed.Told", { why }));
    await postMissed(intent, why);
  } finally {
    clearTimeout(deadline);
    release();
  }
}

function flush() {
  for (const reports of Map.groupBy(unreported, ({ token }) => token.parent).values()) {
    while (reports.length) send(reports.splice(0, MAX_TOKENS)).catch(tell);
  }
  unreported = [];
}

/**
 * Take note of a move that is over. Those made together are sent together.
 * @param {TokenDocument} token
 * @param {Path | null} path
 * @param {boolean} othersMoving
 */
export function report(token, path, othersMoving) {
  const one = path && reportOf(token, path);
  if (one) unreported.push(one);
  if (!unreported.length) return;
  clearTimeout(timer);
  timer = setTimeout(flush, othersMoving && unreported.some(({ grave }) => grave) ? PARTY_MS : 0);
}
