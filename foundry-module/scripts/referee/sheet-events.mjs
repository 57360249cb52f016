/** Tells the rules when a token that could fall loses hit points, gains a watched status, or is transformed,
 * and when an actor rests. */

import { logFailure } from "../ledger/lock.mjs";
import { entriesOf, hasState, tokenState } from "../ledger/store.mjs";
import { ask } from "../lib/ask-referee.mjs";
import { isId, TAB } from "../lib/channel.mjs";
import { isReferee, lease, whyNoGM } from "../lib/current-referee.mjs";
import { setting } from "../lib/settings.mjs";
import { sleep } from "../lib/wait.mjs";
import { regionsNear, spotOf } from "../read/geometry.mjs";
import { placeOf, samePlace, toPlace } from "../read/places.mjs";
import { owns } from "../read/tokens.mjs";
import { touchesHitPoints } from "../write/damage.mjs";
import { clearSystemFall } from "../write/moves.mjs";
import { tokenInPlay, tokensOf } from "./in-play.mjs";
import { blowAction, blowTo, canBeJolted, noteHitPoints } from "./jolts.mjs";
import { act, intend } from "./requests.mjs";
import { judgeEvent, keepKnockOut } from "./world-events.mjs";

/** @import { Blow } from "./jolts.mjs" */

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
 * Whether this tab is applying the outcome in which a token fell to where it is. It can fall no further, so a party
 * in a pit does not cost a call to the engine for each sheet.
 * @param {TokenDocument} token
 */
export function isLanding(token) {
  const applying = isReferee() ? entriesOf(token.parent).find(({ busy }) => busy) : undefined;
  const end = applying?.moves.findLast((move) => move.token === token.id)?.waypoints.at(-1);
  return end?.action === "fall" && samePlace(toPlace(end), placeOf(token));
}

/**
 * Have a referee judge a change that this tab made, in case the one that should have heard of it has gone.
 * @param {TokenDocument} token
 * @param {string} status
 * @param {Blow} [blow]
 */
async function report(token, status, blow) {
  const change = { scene: token.parent.id, token: token.id, status, blow, heardBy: lease()?.tab };
  let why = "";
  for (const end = Date.now() + RELOAD_MS; Date.now() < end; await sleep(RETRY_MS)) {
    try {
      return await ask("sheetChanged", change);
    } catch (error) {
      why = /** @type {Error} */ (error).message;
    }
  }
  const action = blow ? blowAction(token.id, blow) : { kind: "changed", tokens: [token.id], option: status };
  await keepKnockOut(token.parent, intend(token.parent, action, blow && { id: blow.id }), why);
}

/**
 * It keeps its id, so that it is judged once however often it is reported.
 * @param {TokenDocument} token
 * @param {Blow} blow
 */
function judgeBlow({ parent, id }, blow) {
  judgeEvent(parent, "jolted", [id], "", { id: blow.id, action: blowAction(id, blow) });
}

/**
 * @param {{scene: string, token: string, status: string, blow?: Blow, heardBy: string}} change
 * @param {import("../../types/ledger").Sender} sender
 */
export async function sheetChangeReported({ scene: id, token, status, blow, heardBy }, { user }) {
  const scene = game.scenes.get(id);
  const watched = status === "" || setting("reading")?.watched.includes(status);
  const actor = scene && owns(scene, user, token) && scene.tokens.get(token).actor;
  if (heardBy !== TAB && watched && actor) sheetChanged(actor, status);
  if (actor && blow && isId(blow.id) && [blow.lost, blow.most].every(Number.isFinite))
    judgeBlow(scene.tokens.get(token), blow);
}

/**
 * @param {Foundry} actor
 * @param {string} status Empty for a change in hit points.
 * @param {Blow} [blow] What this tab has measured of that change.
 */
function sheetChanged(actor, status, blow) {
  const token = tokenInPlay(actor);
  if (!token || !(hasState(token.parent, token.id) || (mayBeOffGround(token) && !isLanding(token)))) return;
  if (!isReferee()) return void report(token, status, blow).catch(logFailure);
  judgeEvent(token.parent, "changed", [token.id], status);
  if (blow) judgeBlow(token, blow);
  else if (status === "prone" && canBeJolted(token)) judgeEvent(token.parent, "jolted", [token.id], status);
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

/**
 * Only the tab in which an actor rests hears of it.
 * @param {Foundry} actor
 */
function rested(actor) {
  const token = tokenInPlay(actor) ?? tokensOf(actor)[0];
  if (token && tokenState(token).conditions.some(({ feature }) => feature))
    act(intend(token.parent, { kind: "rested", tokens: [token.id] })).catch(logFailure);
}

/** The referee listens, and so does whoever makes the change. */
export function watchSheets() {
  /** @type {(hook: string, handler: (...args: Foundry[]) => unknown) => void} */
  const on = (hook, handler) =>
    Hooks.on(hook, (/** @type {Foundry[]} */ ...args) => {
      if (isReferee() || args.at(-1) === game.user.id) handler(...args);
    });
  Hooks.on("preUpdateActor", noteHitPoints);
  on("updateActor", (actor, update, _options, userId) => {
    if (setting("reading") && touchesHitPoints(update, setting("reading")))
      sheetChanged(actor, "", userId === game.user.id ? blowTo(actor) : undefined);
  });
  Hooks.on("updateToken", (/** @type {TokenDocument} */ token, /** @type {Foundry} */ update) => {
    if (isReferee() && "actorId" in update && token.actor && mayBeOffGround(token))
      judgeEvent(token.parent, "edited", [token.id], "shape");
  });
  on("createActiveEffect", (effect) => statusesGained(effect.parent, effect.statuses));
  on(
    "updateActiveEffect",
    (effect, update) => update.disabled === false && statusesGained(effect.parent, effect.statuses),
  );
  on("createItem", (item) => {
    if (item.type === "condition") statusesGained(item.parent, [item.system.slug]);
    else if (item.parent && setting("reading")?.condition_items?.includes(item.type)) sheetChanged(item.parent, "");
  });
  Hooks.on("pf2e.restForTheNight", rested);
}
