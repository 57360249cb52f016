/** Light, darkness and sight on the scene in view, and so what this user can see. All of it ignores height. */

/** @import { Data } from "../common/objects.mjs" */
/** @import { Point } from "./grid.mjs" */
import { CONFIG, canvas, game } from "./session.mjs";
import { strict } from "./strict.mjs";
import { testCollision } from "./walls.mjs";

export const DISPLAY_MODES = { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 };

/** @param {Point} from @param {Point} to @param {number} range In the scene's units. @param {string} type */
function reaches(from, to, range, type) {
  const { size, distance } = canvas.scene.grid;
  const near = range > 0 && Math.hypot(from.x - to.x, from.y - to.y) <= (range * size) / distance;
  return near && !testCollision(from, to, { type, mode: "any" });
}

/** Whether a light, or else a source of darkness, covers a point. @param {Point} point @param {boolean} negative */
function insideSource(point, negative) {
  /** @type {(from: Point, config: Data) => boolean} */
  const covers = (from, config) =>
    Boolean(config.negative) === negative && reaches(from, point, Math.max(config.dim, config.bright), "light");
  const { lights, tokens } = canvas.scene;
  return (
    lights.some((/** @type {Data} */ { x, y, hidden, config }) => !hidden && covers({ x, y }, config)) ||
    tokens.some((/** @type {Data} */ token) => !token.hidden && covers(token.getCenterPoint(), token.light))
  );
}

/** @param {Point} point */
function testInsideLight(point) {
  const { darknessLevel, globalLight } = canvas.scene.environment;
  const { min, max } = globalLight.darkness ?? { min: 0, max: 1 };
  return (globalLight.enabled && darknessLevel >= min && darknessLevel <= max) || insideSource(point, false);
}

/** The tokens that this user sees through: those selected or, for a player with none, all that they may observe.
 * @returns {Data[]} */
function eyes() {
  const { isGM } = game.user;
  /** @type {Data[]} */
  const sighted = canvas.scene.tokens.filter((/** @type {Data} */ one) => one.sight?.enabled && (isGM || !one.hidden));
  const selected = sighted.filter((token) => token.object.controlled);
  return selected.length || isGM ? selected : sighted.filter((one) => one.testUserPermission(game.user, "OBSERVER"));
}

/** A token sees whatever is lit, and within its own range needs no light.
 * @param {Point} point @param {{object?: Data | null}} options `object` is the placed token that is looked for. */
function testVisibility(point, { object = null } = {}) {
  const [viewers, { BLIND, INVISIBLE }] = [eyes(), CONFIG.specialStatusEffects];
  if (!viewers.length) return game.user.isGM;
  if (object?.document.hasStatusEffect(INVISIBLE) || insideSource(point, true)) return false;
  const lit = testInsideLight(point);
  return viewers.some(
    (token) =>
      !token.hasStatusEffect(BLIND) &&
      reaches(
        token.getCenterPoint(),
        point,
        lit ? Infinity : token.sight.range === null ? Infinity : token.sight.range,
        "sight",
      ),
  );
}

/** @param {Data} object A placed token. @returns {boolean} */
export function isVisible(object) {
  const { document } = object;
  if (document.hidden && !game.user.isGM) return false;
  if (!canvas.scene.tokenVision || object.controlled || eyes().includes(document)) return true;
  return testVisibility(document.getCenterPoint(), { object });
}

/** Whether this user is shown a token's name on the map, if only by pointing at it. @param {Data} token */
export function showsName({ displayName, isOwner, isSecret }) {
  const { NONE, HOVER, ALWAYS } = DISPLAY_MODES;
  return !isSecret && displayName !== NONE && (isOwner || [HOVER, ALWAYS].includes(displayName));
}

canvas.effects = strict("canvas.effects", {
  getDarknessLevel: () => canvas.scene.environment.darknessLevel,
  testInsideLight,
  testInsideDarkness: (/** @type {Point} */ point) => insideSource(point, true),
});
canvas.visibility = strict("canvas.visibility", {
  get tokenVision() {
    return canvas.scene?.tokenVision ?? false;
  },
  testVisibility,
});
