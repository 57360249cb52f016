/** Tells the rules when the map, or a token's size, changes under somebody, and how things were before. */

import { entriesOf, stateOf } from "../ledger/store.mjs";
import { MAX_TOKENS } from "../lib/constants.mjs";
import { isReferee } from "../lib/current-referee.mjs";
import { helpersIn } from "../lib/helpers.mjs";
import { sentSpot } from "../read/compact.mjs";
import { coverAt, footprint, regionsNear, spotOf } from "../read/geometry.mjs";
import { mapStamp } from "../read/map-stamp.mjs";
import { regionsOf } from "../read/regions.mjs";
import { cliffsRound, cliffTopAt, groundRound, sentRegions } from "../read/surroundings.mjs";
import { judgeEvent } from "./world-events.mjs";

/** @import { MapRegion } from "../read/regions.mjs" */

/** Edits that come this close together are one, as when a region is replaced. */
const TOGETHER_MS = 30;

/**
 * Each scene's regions before its latest edits.
 * @type {WeakMap<SceneDocument, MapRegion[]>}
 */
const before = new WeakMap();
/**
 * The ids of the regions whose edits are still to be judged.
 * @type {Map<SceneDocument, Set<string>>}
 */
const edits = new Map();

/**
 * @param {TokenDocument[]} tokens On one scene.
 * @param {MapRegion[]} regions As they were.
 * @param {object} [source] What the tokens' data was, where it has changed.
 */
function earlierFacts(tokens, regions, source = {}) {
  /** @type {MapRegion[]} */
  const listed = [];
  const facts = tokens.map((token) => {
    const was = { ...token._source, ...source };
    const [points, now] = [footprint(token, was), spotOf(token)];
    const at = { ...now, x: was.x, y: was.y, cover: coverAt(regions, points, was) };
    const route = stateOf(token.parent).climbers[token.id]?.trip?.course.route;
    const under = regions.filter(({ key }) => at.cover[key] || key === route);
    listed.push(...under, ...under.flatMap((one) => groundRound(regions, one)), ...cliffsRound(regions, at));
    return [token.id, { name: "", at: sentSpot(at), ...token.getSize(was), points: points.length || 1 }];
  });
  return { tokens: Object.fromEntries(facts), regions: sentRegions(regions, listed) };
}

/** @param {SceneDocument} scene */
function judgeEdits(scene) {
  const [ids, was, now] = [edits.get(scene), before.get(scene) ?? [], regionsOf(scene)];
  edits.delete(scene);
  before.set(scene, now);
  if (!isReferee() || !game.scenes.has(scene.id)) return;
  const edited = [...was, ...now].filter(({ key, facts }) => ids?.has(key.split(/[:@]/)[0] ?? "") && !facts.safe);
  const { climbers, questions } = stateOf(scene);
  const waiting = Object.values(questions).flatMap(({ kind, falls }) => (kind === "fall" ? falls : []));
  const affected = (/** @type {TokenDocument} */ token) => {
    const [near, { elevation }] = [regionsNear(token, [token._source], 0, edited), token._source];
    const under = Object.keys(coverAt(near, footprint(token), token._source));
    const onTop = elevation ? cliffTopAt(was, token._source)?.key : "";
    const below = waiting.flatMap((fall) => (fall.token === token.id ? Object.keys(fall.to.cover ?? {}) : []));
    const { trip, lost_hold } = climbers[token.id] ?? {};
    const keys = [...under, ...below, onTop, (trip ?? lost_hold?.trip)?.course.route];
    return token.actor && edited.some(({ key }) => keys.includes(key));
  };
  const tokens = edited.length ? scene.tokens.filter(affected) : [];
  while (tokens.length) {
    const some = tokens.splice(0, MAX_TOKENS);
    const named = some.map((/** @type {TokenDocument} */ token) => token.id);
    judgeEvent(scene, "edited", named, "", { earlier: earlierFacts(some, was) });
  }
}

/** @param {Foundry} region */
function noteEdit({ id, parent: scene }) {
  if (!edits.has(scene)) setTimeout(() => judgeEdits(scene), TOGETHER_MS);
  edits.set(scene, (edits.get(scene) ?? new Set()).add(id));
}

/**
 * @param {TokenDocument} token
 * @param {{x: number, y: number, width: number, height: number}} [was] Before it was resized. Otherwise it is new.
 */
function judgeToken(token, was) {
  const [{ cover }, regions] = [spotOf(token), regionsOf(token.parent)];
  const solid = regions.some(({ key, facts }) => cover[key] && (facts.high_ground || facts.stairs));
  const near = was && regionsNear(token, [token._source], token.getSize({ ...token._source, ...was }).width).length;
  if (!isReferee() || !token.actor || !(solid || near)) return;
  judgeEvent(token.parent, "edited", [token.id], "token", was && { earlier: earlierFacts([token], regions, was) });
}

/**
 * The ledger has changed the world with no word from the rules. They look again at some tokens, and at any that is
 * asked to pick up something which may no longer be there.
 * @param {SceneDocument} scene
 * @param {string[]} [doubtful]
 */
export function judgeAmended(scene, doubtful = []) {
  const finders = Object.values(stateOf(scene).questions).filter(({ kind }) => kind === "pick-up");
  const all = new Set([...doubtful, ...finders.map(({ token }) => token)]);
  const tokens = [...all].filter((one) => scene.tokens.get(one)?.actor);
  while (tokens.length) judgeEvent(scene, "edited", tokens.splice(0, MAX_TOKENS), "undo");
}

/**
 * Undo does not take back an edit of the map, so the places that it has put tokens back in may have no footing now,
 * and the routes that it has put them back on may be gone. Nor does it bring back a deleted belayer or helper.
 * @param {SceneDocument} scene
 * @param {string} id Of the entry that was undone.
 */
export function judgeUndone(scene, id) {
  const entry = entriesOf(scene).find((one) => one.id === id && one.undone);
  const deleted = new Set(helpersIn(stateOf(scene)).filter((token) => !scene.tokens.has(token)));
  if (deleted.size) judgeEvent(scene, "gone", [...deleted].slice(0, MAX_TOKENS));
  if (!entry) return;
  const { climbers } = stateOf(scene);
  const remapped = (entry.action.kind === "edited" && !entry.action.option) || entry.map !== mapStamp(scene);
  const onTrips = Object.entries(climbers).flatMap(([token, { trip }]) => (trip ? [token] : []));
  judgeAmended(scene, remapped ? [...Object.keys(entry.places), ...onTrips] : []);
}

/** Every GM's tab keeps track, since any of them may become the referee. */
export function watchMapEdits() {
  const remember = (/** @type {SceneDocument} */ scene) => before.set(scene, regionsOf(scene));
  game.scenes.forEach(remember);
  Hooks.on("createScene", remember);
  for (const verb of ["create", "update", "delete"]) {
    Hooks.on(`${verb}Region`, noteEdit);
    Hooks.on(`${verb}RegionBehavior`, (/** @type {Foundry} */ behavior) => noteEdit(behavior.parent));
  }
  Hooks.on("createToken", (/** @type {TokenDocument} */ token) => judgeToken(token));
  Hooks.on("moveToken", (/** @type {TokenDocument} */ token, /** @type {Foundry} */ { origin, destination }) => {
    const { x, y, width, height } = origin;
    if (width !== destination.width || height !== destination.height) judgeToken(token, { x, y, width, height });
  });
}
