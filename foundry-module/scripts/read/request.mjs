/** Reads Foundry's documents into a request. It sends raw facts, and leaves what they mean to the rules. */

import { helpersIn } from "../lib/helpers.mjs";
import { ruleSettings, setting } from "../lib/settings.mjs";
import { sentSpot, sparse } from "./compact.mjs";
import { wholeCourses, withSpots } from "./courses.mjs";
import { canCatch } from "./features.mjs";
import { sameCover } from "./geometry.mjs";
import { spaceAhead, spotsAlong } from "./path-spots.mjs";
import { behaviorRegion, bounded, regionsOf } from "./regions.mjs";
import { roomBehind, runways } from "./runways.mjs";
import { readSheet } from "./sheet.mjs";
import { isWalledOff, unseenBy } from "./sight.mjs";
import { sightlines } from "./sightlines.mjs";
import { cliffsRound, groundRound, hillsBeside, roomAlong, roomAt, sentRegions } from "./surroundings.mjs";
import { isAnybodyUnder, sittingOn, tokenFacts, tokensFor } from "./tokens.mjs";

/** @import { Intent } from "../../types/ledger" */
/** @import { Reading, Sheet, Spot, State } from "../../types/wire" */

/** How many bystanders are sent. The rules look at no more than the nearest twenty of any one sort. */
const BYSTANDERS = 80;
/** The actions for which the rules need no list of what is near enough to climb or to help. */
const NO_SEARCH = ["moved", "changed", "jolted", "fall", "edited", "sheet-edited", "rested", "redraw"];

/**
 * The combat on a scene: the one that the first token is in, where there are several.
 * @param {SceneDocument} scene
 * @param {string | undefined} first
 */
function combatOn(scene, first) {
  const running = game.combats.filter((/** @type {Foundry} */ one) => one.started && (one.scene ?? scene) === scene);
  const includesFirst = (/** @type {Foundry} */ one) =>
    one.combatants.some((/** @type {Foundry} */ c) => c.tokenId === first);
  return running.find(includesFirst) ?? running[0];
}

/**
 * @param {Foundry} combat
 * @param {string[]} sent The ids of the request's tokens.
 */
function combatFacts({ id, round, turn, turns, combatant }, sent) {
  const order = turns.map((/** @type {Foundry} */ one) => one.tokenId);
  const to_come = sent.filter((token) => order.indexOf(token) > (turn ?? -1));
  return { id, round, token: combatant?.tokenId ?? "", ...sparse({ to_come }) };
}

/**
 * @param {SceneDocument} scene
 * @param {Intent} intent
 */
function movesOf(scene, { paths = [] }) {
  return paths.flatMap(({ token: id, method, corners, reached: stopped }) => {
    const token = scene.tokens.get(id);
    if (!token) return [];
    const { spots, reached } = spotsAlong(token, corners, stopped);
    const ahead = spaceAhead(token, spots);
    const behind = corners.some(({ action }) => action === "jump") ? roomBehind(token, corners) : undefined;
    return [{ token: id, method, spots: spots.map(sentSpot), reached, space_ahead: ahead && sentSpot(ahead), behind }];
  });
}

/** @type {<T extends Partial<Spot>>(spots: T[]) => T[]} Those of a path at which what lies under the token changes. */
const atEdges = (spots) => spots.filter(({ cover }, n) => n && !sameCover(cover ?? {}, spots[n - 1]?.cover ?? {}));

/**
 * The further facts of a token that could catch a faller.
 * @param {TokenDocument} catcher
 * @param {TokenDocument[]} fallers Those that might fall.
 * @param {ReturnType<typeof movesOf>} moves
 * @param {State} state
 */
function catcherFacts(catcher, fallers, moves, state) {
  // A covered trap does not stop a token, so it may have walked on from where it falls.
  const overRegions = (/** @type {TokenDocument} */ { id }) =>
    moves.flatMap(({ token, spots }) => spots.filter(({ cover = {} }) => token === id && Object.keys(cover).length));
  const hidden = fallers.filter((one) => one !== catcher && isWalledOff(catcher, one, overRegions(one)));
  const places = fallers.flatMap((token) => {
    const course = state.climbers[token.id]?.trip?.course;
    const passed = moves.flatMap((move) => (move.token === token.id ? atEdges(move.spots) : []));
    const spots = token === catcher ? [] : [token._source, ...passed, ...(course ? [course.back, course.end] : [])];
    return spots.map(({ x, y }) => token.getCenterPoint({ ...token._source, x, y }));
  });
  const walled_off = hidden.map(({ id }) => id);
  return { reacts: true, ...sparse({ walled_off, sightlines: sightlines(catcher, places) }) };
}

/**
 * The regions that something in the request refers to, and those that give the height of the ground there.
 * @param {SceneDocument} scene
 * @param {Intent} intent
 * @param {Partial<Spot>[]} spots
 * @param {State} state
 */
function regionsFor(scene, { action, draft }, spots, state) {
  const edges = Object.values(state.questions).flatMap(({ falls }) => falls.flatMap(({ edge }) => edge ?? []));
  const climbers = Object.values(state.climbers).flatMap((one) => [one, ...(one.lost_hold ? [one.lost_hold] : [])]);
  const courses = [...climbers, ...edges].flatMap(({ trip }) => (trip ? [trip.course] : []));
  const all = [...spots, ...courses.flatMap(({ back, path, end, onward }) => [back, ...path, end, ...onward])];
  const keys = new Set([...courses.map(({ route }) => route), ...all.flatMap(({ cover = {} }) => Object.keys(cover))]);
  const [region, behavior] = draft ? (action.option ?? "").split(":") : [];
  const drafted = region && behaviorRegion(scene.regions.get(region).behaviors.get(behavior), draft);
  const map = regionsOf(scene);
  const touched = [
    ...map.filter(({ key }) => keys.has(key)),
    ...(drafted ? [...hillsBeside(map, drafted), drafted] : []),
  ];
  const beside = action.tokens.flatMap((id) => {
    const [token, course] = [scene.tokens.get(id), state.climbers[id]?.trip?.course];
    if (!token) return [];
    const ends = course ? [course.end, ...(course.face ? [course.back] : [])] : [];
    const cliffs = token._source.elevation ? cliffsRound(map, token._source) : [];
    return [...cliffs, ...ends.flatMap((end) => roomAt(token, end))];
  });
  return sentRegions(map, [...beside, ...touched.flatMap((one) => groundRound(map, one)), ...touched]);
}

/**
 * @param {{sheets: Record<string, Sheet>}} request
 * @param {SceneDocument} scene
 * @param {readonly string[]} ids
 * @param {Reading | undefined} reading
 * @returns {boolean} Whether any was added.
 */
export function addSheets(request, scene, ids, reading) {
  const wanted = ids.filter((id) => !request.sheets[id] && scene.tokens.get(id)?.actor);
  const count = Object.keys(request.sheets).length + wanted.length;
  if (!reading) return false;
  for (const id of wanted) request.sheets[id] = readSheet(scene.tokens.get(id).actor, reading, count);
  return wanted.length > 0;
}

/**
 * Put in a request the whole courses of some tokens, where it has only their corners.
 * @param {ReturnType<typeof requestFor>} request
 * @param {SceneDocument} scene
 * @param {readonly string[]} ids
 * @returns {boolean} Whether any was added.
 */
export function addCourses({ action: { id, kind }, situation: { state, regions } }, scene, ids) {
  const climbers = wholeCourses(scene, state.climbers, ids);
  if (!Object.keys(climbers).length) return false;
  Object.assign(state.climbers, climbers);
  const intent = { id, scene: scene.id, action: { kind, tokens: [] } };
  Object.assign(regions, { ...regionsFor(scene, intent, [], { ...state, climbers }), ...regions });
  return true;
}

/**
 * A scene's scale, levels and border.
 * @param {SceneDocument} scene
 */
export function sceneFacts(scene) {
  const { units, size, distance, isHexagonal, sizeX, sizeY } = scene.grid;
  /** @type {"hex-columns" | "hex-rows"} */
  const hexes = sizeX > sizeY ? "hex-columns" : "hex-rows";
  const levels = scene.levels?.map((/** @type {Foundry} */ { id, elevation }) => ({
    id,
    bottom: bounded(elevation.bottom),
    top: bounded(elevation.top),
    ...sparse({
      floored: regionsOf(scene).some(({ facts }) => facts.floor !== null && facts.floor === elevation.bottom),
    }),
  }));
  const { sceneX: x, sceneY: y, sceneWidth: width, sceneHeight: height } = scene.dimensions;
  const border = { x, y, width, height };
  return { units, grid_size: size, grid_distance: distance, levels, grid: isHexagonal ? hexes : undefined, border };
}

/**
 * The request for an intent, as yet without sheets.
 * @param {SceneDocument} scene
 * @param {State} kept
 * @param {Intent} intent
 * @param {UserDocument} user
 * @param {Partial<import("../../types/wire").DiceSource>} [dice]
 */
export function requestFor(scene, kept, intent, user, dice = { ask: false, values: [] }) {
  const { kind, tokens: acting, option, question, form, digest, goes_on } = intent.action;
  const state = withSpots(scene, kept, acting);
  const [moves, combat] = [movesOf(scene, intent), combatOn(scene, acting[0])];
  const fighting = new Set(combat?.combatants.map((/** @type {Foundry} */ one) => one.tokenId));
  const targets = (intent.targets ?? []).filter((id) => scene.tokens.has(id));
  const seeking = !NO_SEARCH.includes(kind);
  // Only somebody who is on a climb, in a passage or overhead can do anything to a bystander.
  const alone = !seeking && !Object.keys(state.climbers).length && !isAnybodyUnder(scene, acting, moves);
  const named = [...acting, ...targets, ...sittingOn(scene, intent), String(form?.route)];
  const reading = setting("reading");
  // Those who could catch a faller are sent in any case, but without their sheets, which few moves need.
  const near = tokensFor(scene, named, state, alone && !reading?.features?.shared.length ? 0 : BYSTANDERS);
  const catchers = near.filter(({ actor }) => canCatch(actor, reading));
  const present = alone ? [...new Set([...tokensFor(scene, named, state, 0), ...catchers])] : near;
  const seekers = new Set([...(seeking ? acting : []), ...helpersIn(state)]);
  const tokens = Object.fromEntries(
    present.map((token) => [token.id, tokenFacts(token, fighting, acting.includes(token.id), seekers.has(token.id))]),
  );
  const jumpers = present.filter(({ id }) => seeking && acting.includes(id));
  const lines = jumpers.map((token) => ({ token, found: runways(token, state.climbers[token.id], acting.length) }));
  for (const { token, found } of lines) Object.assign(tokens[token.id], sparse({ runways: found }));
  const fallers = present.filter(({ id }) => named.includes(id) || id in state.climbers);
  for (const one of catchers) Object.assign(tokens[one.id], catcherFacts(one, fallers, moves, state));
  // The self-test reads its cards as players would get them, though none is there.
  const testing = scene.getFlag("piton", "selfTest");
  for (const { id } of testing ? [] : present.filter(unseenBy(scene, user, targets))) tokens[id].unseen = true;
  for (const id of intent.idle ?? []) if (tokens[id]) tokens[id].idle = true;
  const spots = [
    ...Object.values(tokens).flatMap((token) => [token.at, ...Object.values(token.crossings ?? {}).flat()]),
    ...Object.values(tokens).flatMap((token) => token.beside ?? []),
    ...moves.flatMap((move) => [...move.spots, ...(move.behind ?? [])]),
    ...lines.flatMap(({ token, found }) =>
      found.flatMap(({ ahead, behind = [] }) => [...ahead, ...behind, ...roomAlong(token, ahead)]),
    ),
  ];
  const actors = new Set(Object.values(tokens).map((token) => token.actor));
  const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
  return {
    action: { kind, tokens: acting, option, question, form, digest, goes_on, moves, id: intent.id, gm: user.isGM },
    situation: {
      tokens,
      targets,
      scene: sceneFacts(scene),
      regions: regionsFor(scene, intent, spots, state),
      state: { ...state, harm: Object.fromEntries(Object.entries(state.harm).filter(([actor]) => actors.has(actor))) },
      earlier: intent.earlier,
      settings: ruleSettings(scene),
      time: game.time.worldTime,
      paused: game.paused,
      ...sparse({ private_rolls: intent.private && !testing }),
      round_seconds: CONFIG.time.roundTime,
      combat: combat ? combatFacts(combat, Object.keys(tokens)) : null,
    },
    sheets: /** @type {Record<string, Sheet>} */ ({ ...intent.sheets }),
    dice: { seed: (high >>> 11) * 2 ** 32 + low, again: intent.again ?? [], ...dice },
  };
}
