/** Tells the rules when a token that could fall loses hit points, gains a watched status, or is transformed. */

import { logFailure } from "../ledger/lock.mjs";
import { hasState, tokenState } from "../ledger/store.mjs";
import { ask } from "../lib/ask-referee.mjs";
import { TAB } from "../lib/channel.mjs";
import { isReferee, lease, whyNoGM } from "../lib/current-referee.mjs";
import { setting } from "../lib/settings.mjs";
import { sleep } from "../lib/wait.mjs";
import { regionsNear, spotOf } from "../read/geometry.mjs";
import { owns } from "../read/tokens.mjs";
import { touchesHitPoints } from "../write/damage.mjs";
import { clearSystemFall } from "../write/moves.mjs";
import { tokenInPlay, tokensOf } from "./in-play.mjs";
import { intend } from "./requests.mjs";
import { judgeEvent, keepKnockOut } from "./world-events.mjs";

/** How long a change waits for a referee whose tab is reloading, before it is left to the GM on a card. */
const RELOAD_MS = 30000;
const RETRY_MS = 1000;

/**
 * Most tokens are plainly on the ground, and what happens to their sheets need not be sent.
 * @param {TokenDocument} token
 */
export function mayBeOffGround(token) {
  const spot = spotOf(token);
  const under = regionsNear(token, [spot]).flatMap(({ key, facts }) => (spot.cover[key] ? [facts] : []));
  if (under.some(({ drop }) => drop)) return true;
  return under.length
    ? !under.some((one) => (one.floor ?? one.high_ground?.top) === spot.elevation)
    : spot.elevation !== 0;
}

/**
 * Have a referee judge a change that this tab made, in case the one that should have heard of it has gone.
 * @param {TokenDocument} token
 * @param {string} status
 */
async function report(token, status) {
  const change = { scene: token.parent.id, token: token.id, status, heardBy: lease()?.tab };
  let why = "";
  for (const end = Date.now() + RELOAD_MS; Date.now() < end; await sleep(RETRY_MS)) {
    try {
      return await ask("sheetChanged", change);
    } catch (error) {
      why = /** @type {Error} */ (error).message;
    }
  }
  await keepKnockOut(token.parent, intend(token.parent, { kind: "changed", tokens: [token.id], option: status }), why);
}

/**
 * @param {{scene: string, token: string, status: string, heardBy: string}} change
 * @param {import("../../types/ledger").Sender} sender
 */
export async function sheetChangeReported({ scene: id, token, status, heardBy }, { user }) {
  const scene = game.scenes.get(id);
  const watched = status === "" || setting("reading")?.watched.includes(status);
  const actor = scene && owns(scene, user, token) && scene.tokens.get(token).actor;
  if (heardBy !== TAB && watched && actor) sheetChanged(actor, status);
}

/**
 * @param {Foundry} actor
 * @param {string} status Empty for a change in hit points.
 */
function sheetChanged(actor, status) {
  const token = tokenInPlay(actor);
  if (!token || !(hasState(token.parent, token.id) || mayBeOffGround(token))) return;
  if (isReferee()) judgeEvent(token.parent, "changed", [token.id], status);
  else report(token, status).catch(logFailure);
}

/**
 * @param {Foundry} actor
 * @param {Iterable<string>} statuses
 */
function statusesGained(actor, statuses) {
  if (actor?.documentName !== "Actor") return;
  for (const status of statuses) {
    if (setting("reading")?.watched.includes(status)) sheetChanged(actor, status);
    else if (status === "falling" && (isReferee() || whyNoGM()))
      for (const token of tokensOf(actor)) clearSystemFall(token, Boolean(tokenState(token).trip?.course.face));
  }
}

/** The referee listens, and so does whoever makes the change. */
export function watchSheets() {
  /** @type {(hook: string, handler: (...args: Foundry[]) => unknown) => void} */
  const on = (hook, handler) =>
    Hooks.on(hook, (/** @type {Foundry[]} */ ...args) => {
      if (isReferee() || args.at(-1) === game.user.id) handler(...args);
    });
  on(
    "updateActor",
    (actor, update) => setting("reading") && touchesHitPoints(update, setting("reading")) && sheetChanged(actor, ""),
  );
  Hooks.on("updateToken", (/** @type {TokenDocument} */ token, /** @type {Foundry} */ update) => {
    if (isReferee() && "actorId" in update && token.actor && mayBeOffGround(token))
      judgeEvent(token.parent, "edited", [token.id], "shape");
  });
  on("createActiveEffect", (effect) => statusesGained(effect.parent, effect.statuses));
  on(
    "updateActiveEffect",
    (effect, update) => update.disabled === false && statusesGained(effect.parent, effect.statuses),
  );
  on("createItem", (item) => item.type === "condition" && statusesGained(item.parent, [item.system.slug]));
}
