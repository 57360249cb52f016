/** Moves tokens for the referee. Nothing waits for a move to end. */

import { isReferee } from "../lib/current-referee.mjs";
import { within } from "../lib/wait.mjs";
import { placeOf, samePlace, toPlace, underWay } from "../read/places.mjs";

/** @import { Place } from "../../types/ledger" */
/** @import { Move } from "../../types/wire" */

/** Core has no falling action, and a game system's own may set off its own damage. */
const FALL = "piton-fall";
const MOVE_MS = 15000;
/** How long after our landing a system's `falling` status is taken to be about the same fall. */
const LANDED_MS = 5000;

/** @type {Map<string, {wanted: Place, reached: Place, time: number}>} */
const arrivals = new Map();

/**
 * Where a finished move to a place really ended.
 * @param {SceneDocument} scene
 * @param {string} id
 * @param {Place} wanted
 */
export function arrival(scene, id, wanted) {
  const last = arrivals.get(scene.tokens.get(id)?.uuid);
  return last && samePlace(last.wanted, wanted) ? last.reached : wanted;
}

/**
 * v13's `move` resolves at the first checkpoint, so the end is watched for instead.
 * @param {TokenDocument} token
 * @param {Move} move
 */
async function travel(token, { waypoints, walls }) {
  const actions = CONFIG.Token.movement.actions;
  const steps = waypoints.map(({ x, y, elevation, level, action }) => ({
    x: Math.round(x),
    y: Math.round(y),
    elevation,
    ...(level && { level }),
    action: [action === "fall" ? FALL : action, "walk"].find((name) => name in actions),
  }));
  const { promise: ended, resolve } = Promise.withResolvers();
  const check = (/** @type {TokenDocument} */ moved, /** @type {Foundry} */ leg) => {
    if (moved === token && !leg?.pending.waypoints.length) resolve(true);
  };
  const hooks = ["moveToken", "stopToken", "deleteToken"].map((hook) => [
    hook,
    Hooks.on(hook, hook === "moveToken" ? check : (/** @type {TokenDocument} */ one) => check(one, null)),
  ]);
  const options = { piton: true, showRuler: false, constrainOptions: { ignoreWalls: !walls, ignoreCost: true } };
  try {
    const finished = await within(
      MOVE_MS,
      token.move(steps, options).then((/** @type {boolean} */ going) => !going || ended),
    );
    // A background tab may never finish an animation, and Foundry waits for one at each checkpoint.
    if (!finished && isReferee()) await within(MOVE_MS, token.move({ ...steps.at(-1), action: "displace" }, options));
  } finally {
    for (const [hook, id] of hooks) Hooks.off(hook, id);
  }
}

/**
 * Move a token once its earlier moves are over.
 * @param {SceneDocument} scene
 * @param {Move} move
 * @returns {Promise<void>}
 */
export async function moveToken(scene, move) {
  const [token, end] = [scene.tokens.get(move.token), move.waypoints.at(-1)];
  if (!token || !end) return;
  const [key, to] = [token.uuid, toPlace(end)];
  const run = async () => {
    // A tab that wakes after another has taken over must not pull a token back.
    if (!scene.tokens.has(token.id) || !isReferee()) return;
    const there = move.waypoints.length === 1 && samePlace(toPlace(token._source), to);
    if (!there) await travel(token, move);
    arrivals.set(key, { wanted: to, reached: toPlace(token._source), time: Date.now() });
    await clearSystemFall(token);
  };
  const done = (underWay.get(key)?.done ?? Promise.resolve()).then(run).catch((error) => console.warn("Piton:", error));
  underWay.set(key, { to, done });
  await done;
  if (underWay.get(key)?.done === done) underWay.delete(key);
}

/**
 * Finish moves that the last referee began, if the token is still somewhere along them.
 * @param {SceneDocument} scene
 * @param {string} id
 * @param {Place} from
 * @param {readonly Move[]} moves
 */
export function resumeMove(scene, id, from, moves) {
  const token = scene.tokens.get(id);
  const waypoints = moves.filter((move) => move.token === id).flatMap((move) => move.waypoints);
  const end = waypoints.at(-1);
  const along = (/** @type {"x" | "y" | "elevation"} */ axis) => {
    const values = [from, ...waypoints].map((place) => place[axis]);
    return token._source[axis] >= Math.min(...values) - 1 && token._source[axis] <= Math.max(...values) + 1;
  };
  if (token && end && along("x") && along("y") && along("elevation")) moveToken(scene, jumpTo(id, end));
}

/**
 * dnd5e 6 marks anybody above a floor as `falling`, and its icon would charge the fall again.
 * @param {TokenDocument} token
 * @param {boolean} [hanging] Whether it is on a climb.
 */
export async function clearSystemFall(token, hanging = false) {
  if (!token.actor?.statuses.has("falling") || !("fall" in CONFIG.Token.movement.actions)) return;
  const last = arrivals.get(token.uuid);
  const landed = last && Date.now() - last.time < LANDED_MS && samePlace(last.reached, placeOf(token));
  if (landed || hanging) await token.actor.toggleStatusEffect("falling", { active: false }).catch(() => {});
}

export function registerFallAction() {
  CONFIG.Token.movement.actions[FALL] = {
    label: "PITON.Falling",
    icon: "fa-solid fa-person-falling",
    img: "modules/piton/icons/fall.svg",
    order: 99,
    measure: false,
    canSelect: () => false,
    deriveTerrainDifficulty: () => 1,
    getCostFunction: () => () => 0,
  };
}

/**
 * A move that puts a token at a place, with no animation and through any wall.
 * @param {string} token
 * @param {Place} place
 * @returns {Move}
 */
export const jumpTo = (token, place) => ({ token, waypoints: [{ ...place, action: "displace" }], walls: false });
