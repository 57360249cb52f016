/** Tells the rules when a token that could fall loses hit points, or gains a status that they watch. */

import { stateOf, tokenState } from "../ledger/store.mjs";
import { isReferee, whyNoGM } from "../lib/current-referee.mjs";
import { helpersIn } from "../lib/helpers.mjs";
import { setting } from "../lib/settings.mjs";
import { regionsNear, spotOf } from "../read/geometry.mjs";
import { touchesHitPoints } from "../write/damage.mjs";
import { clearSystemFall } from "../write/moves.mjs";
import { judgeEvent } from "./world-events.mjs";

/**
 * Each actor's last-moved token.
 * @type {Map<string, TokenDocument>}
 */
const lastMoved = new Map();

/**
 * @param {Foundry} actor
 * @returns {TokenDocument[]}
 */
function tokensOf(actor) {
  if (actor.isToken) return [actor.token];
  const linked = (/** @type {TokenDocument} */ token) => token.actorLink && token.actorId === actor.id;
  return game.scenes.contents.flatMap((/** @type {SceneDocument} */ scene) => scene.tokens.filter(linked));
}

/**
 * Most tokens are plainly on the ground, and what happens to their sheets need not be sent.
 * @param {TokenDocument} token
 */
function mayBeOffGround(token) {
  const spot = spotOf(token);
  const under = regionsNear(token, [spot]).flatMap(({ key, facts }) => (spot.cover[key] ? [facts] : []));
  if (under.some(({ drop }) => drop)) return true;
  return under.length
    ? !under.some((one) => (one.floor ?? one.high_ground?.top) === spot.elevation)
    : spot.elevation !== 0;
}

/**
 * @param {Foundry} actor
 * @param {string} status Empty for a change in hit points.
 */
function sheetChanged(actor, status) {
  const tokens = tokensOf(actor);
  const here = tokens.length > 1 ? tokens.filter((token) => token.parent.active) : tokens;
  const inPlay = tokens.find((token) => token === lastMoved.get(actor.uuid)) ?? (here.length === 1 ? here[0] : null);
  for (const token of tokens) {
    const exposed = token === inPlay && mayBeOffGround(token);
    const climbed = Object.values(stateOf(token.parent).climbers).some(({ trip, carrier }) =>
      [trip?.course.route, carrier].includes(token.id),
    );
    const helping = helpersIn(stateOf(token.parent)).includes(token.id);
    if (exposed || climbed || helping || tokenState(token).trip)
      judgeEvent(token.parent, "changed", [token.id], status);
  }
}

/**
 * @param {Foundry} actor
 * @param {Iterable<string>} statuses
 */
function statusesGained(actor, statuses) {
  if (actor?.documentName !== "Actor") return;
  for (const status of statuses) {
    if (setting("reading")?.watched.includes(status)) sheetChanged(actor, status);
    else if (status === "falling")
      for (const token of tokensOf(actor)) clearSystemFall(token, Boolean(tokenState(token).trip?.course.face));
  }
}

/** With no GM online, the player who changes a sheet leaves the GM a card about it. */
export function watchSheets() {
  /** @type {(hook: string, handler: (...args: Foundry[]) => unknown) => void} */
  const on = (hook, handler) =>
    Hooks.on(hook, (/** @type {Foundry[]} */ ...args) => {
      if (whyNoGM() ? args.at(-1) === game.user.id : isReferee()) handler(...args);
    });
  on(
    "updateActor",
    (actor, update) => setting("reading") && touchesHitPoints(update, setting("reading")) && sheetChanged(actor, ""),
  );
  on("createActiveEffect", (effect) => statusesGained(effect.parent, effect.statuses));
  on(
    "updateActiveEffect",
    (effect, update) => update.disabled === false && statusesGained(effect.parent, effect.statuses),
  );
  on("createItem", (item) => item.type === "condition" && statusesGained(item.parent, [item.system.slug]));
  Hooks.on("moveToken", (/** @type {TokenDocument} */ token) => {
    if (token.actorLink && game.user.isGM) lastMoved.set(token.actor?.uuid, token);
  });
}
