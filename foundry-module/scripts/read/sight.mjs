/**
 * What players can see of a token. It is read from the scene's documents, because Foundry's own vision answers only
 * for this tab's user, on the scene in view. Senses that it does not know count for nothing, so it errs towards secrecy.
 */

import { isWatched } from "../lib/audience.mjs";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{at: Point, pixels: number, negative: boolean}} Source A light, or a source of darkness. */

const OPEN_DOOR = 1;
/** Terrain walls block only the second time that a line crosses one. */
const LIMITED = 10;

/** @type {(token: TokenDocument) => Point} */
const centre = (token) => token.getCenterPoint(token._source);
/** @type {(token: TokenDocument, status: string) => boolean} */
const has = (token, status) => token.hasStatusEffect(CONFIG.specialStatusEffects[status]);
/** @type {(one: Point, other: Point) => number} */
const between = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);

/** @type {(from: Point, to: Point, ends: [number, number, number, number]) => boolean} */
function crosses(from, to, [x0, y0, x1, y1]) {
  const ofWall = (/** @type {Point} */ { x, y }) => (x1 - x0) * (y - y0) - (y1 - y0) * (x - x0);
  /** @type {(x: number, y: number) => number} */
  const ofLine = (x, y) => (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
  return ofWall(from) * ofWall(to) < 0 && ofLine(x0, y0) * ofLine(x1, y1) <= 0;
}

/** @type {(walls: Foundry[], from: Point, to: Point, sense: "sight" | "light" | "move") => boolean} */
function isClear(walls, from, to, sense) {
  let limited = 0;
  return !walls.some(
    (wall) =>
      wall[sense] &&
      crosses(from, to, wall.c) &&
      !(wall.door && wall.ds === OPEN_DOOR) &&
      (wall[sense] !== LIMITED || limited++),
  );
}

/**
 * Whether walls hide a token from another, both where it is and at some spots of its move.
 * @param {TokenDocument} eye
 * @param {TokenDocument} token
 * @param {Point[]} spots Each is where its top left corner was.
 */
export function isWalledOff(eye, token, spots) {
  const onBothLevels = (/** @type {Foundry} */ { _source: { levels } }) =>
    !levels?.length || [eye, token].every(({ _source }) => levels.includes(_source.level));
  const walls = eye.parent.walls.filter(onBothLevels);
  const places = [token._source, ...spots].map(({ x, y }) => token.getCenterPoint({ ...token._source, x, y }));
  return !places.some((place) => isClear(walls, centre(eye), place, "sight"));
}

/**
 * A token's path, as far as the first wall that would stop it.
 * @template {Point} T
 * @param {TokenDocument} token
 * @param {T[]} spots Each is where its top left corner would be.
 */
export function upToWall(token, spots) {
  const onItsLevel = (/** @type {Foundry} */ { _source: { levels } }) =>
    !levels?.length || levels.includes(token._source.level);
  const walls = token.parent.walls.filter(onItsLevel);
  // Each is nudged off the grid, so that a path which stops exactly on a wall still crosses it.
  const centres = spots.map(({ x, y }) => token.getCenterPoint({ ...token._source, x: x + 0.01, y: y + 0.02 }));
  const blocked = centres.findIndex((to, n) => n && !isClear(walls, centres[n - 1], to, "move"));
  return blocked < 0 ? spots : spots.slice(0, blocked);
}

/**
 * @param {SceneDocument} scene
 * @returns {Source[]}
 */
function sourcesOn({ lights, tokens, grid }) {
  /** @type {(at: Point, config: Foundry) => Source[]} */
  const source = (at, { dim, bright, negative }) =>
    dim || bright ? [{ at, pixels: (Math.max(dim, bright) * grid.size) / grid.distance, negative }] : [];
  const shown = (/** @type {Foundry} */ one) => !one.hidden;
  return [
    ...lights.filter(shown).flatMap((/** @type {Foundry} */ { x, y, config }) => source({ x, y }, config)),
    ...tokens.filter(shown).flatMap((/** @type {TokenDocument} */ token) => source(centre(token), token.light)),
  ];
}

/**
 * A test of whether any of some tokens has another in sight.
 * @param {SceneDocument} scene
 * @param {TokenDocument[]} eyes
 * @returns {(token: TokenDocument) => boolean}
 */
function sightOf(scene, eyes) {
  const { darknessLevel, globalLight } = scene.environment;
  const { min, max } = globalLight.darkness ?? { min: 0, max: 1 };
  const daylight = globalLight.enabled && darknessLevel >= min && darknessLevel <= max;
  const [sources, perUnit] = [sourcesOn(scene), scene.grid.size / scene.grid.distance];
  return (token) => {
    const at = centre(token);
    const shines = (/** @type {Source} */ one) =>
      between(one.at, at) <= one.pixels && isClear(scene.walls.contents, one.at, at, "light");
    if (sources.some((one) => one.negative && shines(one))) return false;
    const lit = daylight || sources.some((one) => !one.negative && shines(one));
    return eyes.some(
      (eye) =>
        eye._source.level === token._source.level &&
        (lit || between(centre(eye), at) <= (eye.sight.range === null ? Infinity : eye.sight.range * perUnit)) &&
        isClear(scene.walls.contents, centre(eye), at, "sight"),
    );
  };
}

/**
 * The GM's creatures are named to players only where the map names them.
 * @param {TokenDocument} token
 */
export function isNameless({ actor, displayName, disposition }) {
  const { HOVER, ALWAYS } = CONST.TOKEN_DISPLAY_MODES;
  const shown = [HOVER, ALWAYS].includes(displayName) && disposition !== CONST.TOKEN_DISPOSITIONS.SECRET;
  return !shown && !actor?.hasPlayerOwner;
}

/**
 * A test of whether a token is out of the players' sight: this player's or, when a GM acts, every player's.
 * Players know where their own party is, unless it is on a scene that the GM is still preparing.
 * @param {SceneDocument} scene
 * @param {UserDocument} user
 * @param {string[]} targets A player can see whatever they have targeted.
 * @returns {(token: TokenDocument) => boolean}
 */
export function unseenBy(scene, user, targets) {
  if (user.isGM && !isWatched(scene)) return (token) => !(scene.active && token.actor?.hasPlayerOwner);
  const isEye = (/** @type {TokenDocument} */ token) =>
    token.sight?.enabled &&
    !token.hidden &&
    (user.isGM ? token.actor?.hasPlayerOwner : token.testUserPermission(user, "OBSERVER")) &&
    !has(token, "BLIND");
  /** @type {ReturnType<typeof sightOf> | undefined} */
  let inSight;
  return (token) => {
    if (token.actor?.hasPlayerOwner) return false;
    if (has(token, "INVISIBLE")) return true;
    if (!scene.tokenVision || (!user.isGM && targets.includes(token.id))) return false;
    inSight ??= sightOf(scene, scene.tokens.filter(isEye));
    return !inSight(token);
  };
}
