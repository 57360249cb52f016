/** Makes one of Piton's moves in this tab, and sees it to its end. */

import { post } from "../lib/channel.mjs";
import { within } from "../lib/wait.mjs";
import { moveId, samePlace, toPlace } from "../read/places.mjs";

/** @import { Move } from "../../types/wire" */

/** Core has no falling action, and a game system's own may set off its own damage. */
const FALL = "piton-fall";
export const MOVE_MS = 15000;

/** @param {Foundry} waypoint */
const toStep = ({ x, y, elevation, level, action }) => ({
  x: Math.round(x),
  y: Math.round(y),
  elevation,
  ...(level && { level }),
  action: [action === "fall" ? FALL : action, "walk"].find((name) => name in CONFIG.Token.movement.actions),
});

/**
 * Start a move, and say how it ended. v13's `move` resolves at the first checkpoint, so the end is watched for.
 * @param {TokenDocument} token
 * @param {object[]} steps
 * @param {{constrainOptions: {ignoreWalls: boolean}}} options
 * @returns {Promise<"over" | "paused" | "stalled" | "overruled" | "blocked">} Overruled: refused, or replaced by another
 *   move. Blocked: a wall cut it short, or left nothing of it.
 */
async function attempt(token, steps, options) {
  const { promise: ended, resolve } = Promise.withResolvers();
  let [id, paused, constrained] = ["", false, false];
  /** @type {Record<string, (leg: Foundry) => void>} */
  const listeners = {
    preMoveToken(leg) {
      id ||= moveId(leg);
      constrained ||= leg.constrained;
    },
    moveToken: (leg) => leg.pending.waypoints.length || resolve(true),
    stopToken() {
      paused = game.paused && token.movement.pending.waypoints.length > 0;
      resolve(true);
    },
    deleteToken: () => resolve(true),
  };
  const hooks = Object.entries(listeners).map(([hook, listener]) => [
    hook,
    Hooks.on(hook, (/** @type {Foundry[]} */ ...[one, leg]) => void (one === token && listener(leg))),
  ]);
  try {
    const moving = token.move(steps, options).then((/** @type {boolean} */ going) => !going || ended);
    if (!(await within(MOVE_MS, moving))) return "stalled";
    if (!token.parent.tokens.has(token.id) || (id && moveId(token.movement) !== id)) return "overruled";
    if (!id) return options.constrainOptions.ignoreWalls ? "overruled" : "blocked";
    if (paused) return "paused";
    return constrained ? "blocked" : "over";
  } finally {
    for (const [hook, listener] of hooks) Hooks.off(hook, listener);
  }
}

/**
 * Walls, and other regions, may end a move that heeds walls. Any other ends where it was meant to.
 * @param {TokenDocument} token
 * @param {Move} move
 * @param {object} tag Options by which hooks know the move.
 * @param {() => boolean} wanted False once the move must not be taken any further.
 */
export async function travel(token, { waypoints, walls }, tag, wanted) {
  // dnd5e would stop it at any foe, even in mid-fall.
  const constrainOptions = { ignoreWalls: !walls, ignoreCost: true, ignoreTokens: true };
  const options = { ...tag, showRuler: false, constrainOptions };
  const steps = waypoints.map(toStep);
  let end = await attempt(token, steps, options);
  // Pausing the game stops any move at its next checkpoint.
  while (end === "paused" && walls && wanted()) {
    const rest = token.movement.pending.waypoints.filter((/** @type {Foundry} */ one) => !one.intermediate);
    end = await attempt(token, rest.map(toStep), options);
  }
  const last = { ...steps.at(-1), action: "displace" };
  if (walls && end === "blocked" && !samePlace(toPlace(token._source), toPlace(last)))
    post("blocked", { uuid: token.uuid });
  // A background tab may never finish an animation, and Foundry waits for one at each checkpoint.
  const unfinished = end === "stalled" || (!walls && end !== "overruled");
  if (unfinished && wanted() && !samePlace(toPlace(token._source), toPlace(last)))
    await attempt(token, [last], options);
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
