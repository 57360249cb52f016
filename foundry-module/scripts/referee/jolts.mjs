/**
 * Finds what may make a climber hold on: a blow, or being knocked prone. Each is an event, and must be judged once.
 * Only the tab that changes an actor sees it beforehand, so that tab alone measures a blow.
 */

import { entriesOf, tokenState } from "../ledger/store.mjs";
import { isReferee } from "../lib/current-referee.mjs";
import { setting } from "../lib/settings.mjs";
import { numberAt } from "../read/data-paths.mjs";
import { touchesHitPoints } from "../write/damage.mjs";
import { tokenInPlay } from "./in-play.mjs";

/** @typedef {{id: string, lost: number, most: number}} Blow */

/** @type {WeakMap<Foundry, ReturnType<typeof hitPoints>>} Of each climber that this tab is about to change. */
const before = new WeakMap();

/**
 * Whether a change to a token's sheet may knock it off. What Piton itself does to one says all that comes of it.
 * @param {TokenDocument} token
 */
export function canBeJolted(token) {
  const { trip } = tokenState(token);
  if (!trip?.course.face || !["going", "paused"].includes(trip.stage)) return false;
  const about = (/** @type {{token: string}} */ one) => one.token === token.id;
  const writing = (/** @type {import("../../types/ledger").Entry} */ { busy, ops, statuses }) =>
    busy && (ops.some(about) || statuses.some((one) => about(one) && one.condition === "prone"));
  return !(isReferee() && entriesOf(token.parent).some(writing));
}

/**
 * Temporary hit points are left out: they soak a blow, and may also just run out.
 * @param {Foundry} actor
 */
function hitPoints(actor) {
  const total = { left: 0, most: 0 };
  for (const { name, path, max, rises } of setting("reading").pools) {
    if (name === "temp") continue;
    total.left += (numberAt(actor, [path]) ?? 0) * (rises ? -1 : 1);
    total.most += numberAt(actor, max) ?? 0;
  }
  return total;
}

/**
 * @param {Foundry} actor
 * @param {Foundry} update
 */
export function noteHitPoints(actor, update) {
  const token = setting("reading") && touchesHitPoints(update, setting("reading")) && tokenInPlay(actor);
  if (token && canBeJolted(token)) before.set(actor, hitPoints(actor));
  else if (token) before.delete(actor);
}

/**
 * The blow that this tab has just dealt a climber, if it was one. Hit points that go with their maximum are not lost.
 * @param {Foundry} actor
 * @returns {Blow | undefined}
 */
export function blowTo(actor) {
  const was = before.get(actor);
  if (!was) return undefined;
  before.delete(actor);
  const { left, most } = hitPoints(actor);
  return left < was.left && most === was.most
    ? { id: foundry.utils.randomID(), lost: was.left - left, most }
    : undefined;
}

/**
 * @param {string} token
 * @param {Blow} blow
 */
export const blowAction = (token, { lost, most }) => ({ kind: "jolted", tokens: [token], form: { lost, most } });
