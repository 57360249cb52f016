/** Undo: takes back an entry, and the later ones that built on it. It needs no service. */

import { t } from "../lib/i18n.mjs";
import { placeOf, samePixel, samePlace } from "../read/places.mjs";
import { owns } from "../read/tokens.mjs";
import { describeProblem } from "../write/cards.mjs";
import { jumpTo } from "../write/moves.mjs";
import { stillAsLeft, withChanges } from "./changes.mjs";
import { writeAndApply } from "./commit.mjs";
import { finishEffect, reverseOf, subjectOf } from "./effects.mjs";
import { iconsOf } from "./icons.mjs";
import { withDefaults } from "./packing.mjs";
import { entriesOf, stateOf } from "./store.mjs";

/** @import { Effect, Entry } from "../../types/ledger" */
/** @import { Changes, State } from "../../types/wire" */

/**
 * Give up on an effect that is in doubt. If the sheet shows that it landed, it counts as done.
 * @param {Effect} effect
 */
export function skip(effect) {
  if (effect.found) finishEffect(effect, effect.found);
  else effect.stage = "skipped";
}

/**
 * Add to an entry whatever takes back one of its effects.
 * @param {Entry} entry
 * @param {Effect} effect
 */
export function reverse(entry, effect) {
  if (effect.stage === "unsure") skip(effect);
  if (effect.stage === "due") effect.stage = "skipped";
  if (effect.stage === "skipped" && effect.found === null)
    entry.notes.push({ token: effect.token, text: describeProblem(effect, "Untraced") });
  const reversal = reverseOf(effect);
  if (reversal) entry.ops.push(reversal);
  effect.reversed = true;
}

/**
 * Working copies of the entries that changed one of some trips, conditions or questions, or one that such an entry
 * left open or an item that it gave, newest first. Countdowns that ran out as one of them moved the clock go with it.
 * @param {SceneDocument} scene
 * @param {number} since The first revision to look at.
 * @param {string[]} keys Their keys in the state.
 * @param {string} [first] The id of an entry to take in any case.
 */
export function dependents(scene, since, keys, first) {
  const chain = [];
  const [open, carried, gained] = [new Set(keys), new Set(), new Set()];
  let clockMoved = false;
  for (const entry of entriesOf(scene).filter(({ revision, undone }) => revision >= since && !undone)) {
    const ranOut = clockMoved && entry.action.kind === "tick";
    clockMoved = false;
    const { climbers, questions, harm, items } = entry.after;
    const written = Object.entries({ ...climbers, ...questions, ...harm, ...items });
    const moved = (/** @type {Effect["op"]} */ kind) =>
      entry.ops.filter(({ op }) => op === kind).map(({ token, name }) => `${token} ${name}`);
    const bears =
      Object.keys(entry.places).some((token) => carried.has(token)) || moved("take").some((one) => gained.has(one));
    if (entry.id !== first && !ranOut && !bears && !written.some(([key]) => open.has(key))) continue;
    for (const [token, climber] of Object.entries(entry.after.climbers))
      climber?.carrier ? carried.add(token) : carried.delete(token);
    clockMoved = Boolean(entry.clock);
    for (const one of moved("gain")) gained.add(one);
    chain.unshift(structuredClone(entry));
    for (const [key, value] of written) value ? open.add(key) : open.delete(key);
  }
  return chain;
}

/**
 * The changes that take back one entry's. A token that has since moved on is not put back on its route: from where
 * it now is, it could neither go on nor leave.
 * @param {State} state
 * @param {Entry} entry
 * @param {string[]} movedOn
 */
function restoration(state, { action, before, after }, movedOn) {
  const back = stillAsLeft(state, before, after);
  // Whoever held up a queue is not brought back, so those in it would at once roll again. They wait for a press.
  const lost = [...movedOn, ...(["gone", "edited"].includes(action.kind) ? action.tokens : [])];
  const cleared = lost.map((id) => before.climbers[id]?.trip).filter((trip) => trip && trip.stage !== "queued");
  for (const [token, climber] of Object.entries(back.climbers)) {
    const trip = climber?.trip;
    if (climber && trip?.stage === "queued" && cleared.some((ahead) => ahead?.course.route === trip.course.route))
      back.climbers[token] = { ...climber, trip: { ...trip, stage: "waiting" } };
  }
  for (const token of movedOn.filter((id) => back.climbers[id]?.trip)) {
    const still = state.climbers[token]?.conditions.map(({ id }) => id);
    const conditions = back.climbers[token]?.conditions.filter(({ id }) => still?.includes(id)) ?? [];
    back.climbers[token] = conditions.length ? withDefaults("Climber", { conditions }) : null;
    for (const [key, question] of Object.entries(back.questions))
      if (question?.token === token) back.questions[key] = null;
  }
  return back;
}

/**
 * Nothing is stored again about a token that has been deleted. The question about the scene's unit is about none.
 * @param {SceneDocument} scene
 * @param {Changes} back
 */
function withoutDeleted(scene, back) {
  for (const token of Object.keys(back.climbers)) if (!scene.tokens.has(token)) back.climbers[token] = null;
  for (const [key, question] of Object.entries(back.questions))
    if (question && question.kind !== "unit" && !scene.tokens.has(question.token)) back.questions[key] = null;
  return back;
}

/**
 * Say which tokens do not go back to where they were, on the first card that tells of each.
 * @param {SceneDocument} scene
 * @param {Entry[]} chain Newest first.
 * @param {Entry["places"]} back The moves that Undo makes.
 */
function noteLeft(scene, chain, back) {
  /** @type {Entry["places"]} */
  const oldest = Object.assign({}, ...chain.map(({ places }) => places));
  for (const [token, { from }] of Object.entries(oldest)) {
    if (!scene.tokens.has(token) || samePlace(back[token]?.to ?? placeOf(scene.tokens.get(token)), from)) continue;
    const entry = chain.findLast(({ cards }) => cards.some(({ lines }) => lines.some((line) => line.token === token)));
    entry?.notes.push({ token, text: t(token in back ? "Card.PartlyBack" : "Card.LeftThere") });
  }
}

/**
 * Rewrite entries so that applying them again reverses them. The oldest gets the moves and lasting harm of them all.
 * @param {SceneDocument} scene
 * @param {Entry[]} chain
 * @param {string} text What their cards are to say.
 * @returns {Changes[]} The changes to the state, in order.
 */
export function takeBack(scene, chain, text) {
  const first = /** @type {Entry} */ (chain.at(-1));
  const others = entriesOf(scene).filter(({ id, undone }) => !undone && !chain.some((entry) => entry.id === id));
  /** @type {Entry["places"]} */
  const places = {};
  let state = stateOf(scene);
  const changes = chain.map((entry) => {
    const movedOn = Object.entries(entry.places).flatMap(([id, { from, to }]) => {
      const now = scene.tokens.has(id) && placeOf(scene.tokens.get(id));
      if (!now || !samePlace(places[id]?.to ?? now, to)) return [id];
      places[id] = { from: now, to: from };
      return [];
    });
    const back = withoutDeleted(scene, restoration(state, entry, movedOn));
    state = withChanges(state, back);
    const later = others.flatMap(({ revision, statuses }) => (revision > entry.revision ? statuses : []));
    for (const status of entry.statuses) {
      const { token, condition, active } = status;
      const setSince = later.some((one) => one.token === token && one.condition === condition);
      const wanted = iconsOf(state, subjectOf(scene, status)).some((icon) => icon.condition === condition);
      status.revert ||= !setSince && (wanted !== active || Boolean(status.from_sheet));
    }
    for (const effect of entry.ops.filter(({ reversed, input }) => !reversed && !input).reverse())
      reverse(entry, effect);
    Object.assign(entry, { undone: true, moves: [], moving: "", notes: [...entry.notes, { token: "", text }] });
    entry.stoodUntil = stateOf(scene).revision;
    return back;
  });
  first.harm = Object.assign({}, ...changes.map(({ harm }) => harm));
  const seconds = chain.reduce((sum, { clock }) => sum + (clock?.seconds ?? 0), 0);
  if (seconds) first.clock = { seconds: -seconds, from: game.time.worldTime };
  noteLeft(scene, chain, places);
  first.places = places;
  first.moves = Object.entries(places)
    .filter(([, { from, to }]) => !samePixel(from, to))
    .map(([token, { to }]) => jumpTo(token, to));
  return changes;
}

/** @type {(scene: SceneDocument, entry: Entry, user: UserDocument) => boolean} */
export const mayUndo = (scene, entry, user) =>
  user.isGM || (entry.ownerUndo && entry.tokens.every((token) => owns(scene, user, token)));

/**
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {UserDocument} user
 */
export async function undo(scene, entry, user) {
  const chain = dependents(scene, entry.revision, [], entry.id);
  if (!chain.every((one) => mayUndo(scene, one, user))) throw new Error(t("Refused.gm"));
  await writeAndApply(scene, chain, takeBack(scene, chain, t("Card.Undone", { user: user.name })), chain.at(-1));
}
