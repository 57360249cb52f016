/** dnd5e stops a creature before a space that a foe of about its size is in, at each step in height too. */

/** @import { Data } from "../common/objects.mjs" */
import { Token } from "../client/canvas.mjs";
import { stopBefore } from "../client/path.mjs";
import { canvas, game } from "../client/session.mjs";

const SIZES = ["tiny", "sm", "med", "lg", "huge", "grg"];
const SECRET = -2;

const isSolid = (/** @type {Data} */ { actor }) =>
  ["character", "npc"].includes(actor?.type) && !["dead", "incapacitated"].some((id) => actor.statuses.has(id));
const sizeOf = (/** @type {Data} */ { actor }) => SIZES.indexOf(actor.system.traits?.size ?? "med");

/** @param {Data} mover @param {Data} other */
function mayBlock(mover, other) {
  const ignored = other.hidden || other.object.controlled || [mover.disposition, SECRET].includes(other.disposition);
  return !ignored && isSolid(other) && sizeOf(other) > 0 && Math.abs(sizeOf(mover) - sizeOf(other)) < 2;
}

/** Whether a token, put at a waypoint, would share a space with another. @param {Data} mover @param {Data} at @param {Data} other */
function overlaps(mover, at, other) {
  const { size, distance } = mover.parent.grid;
  const [a, b] = [mover.getCenterPoint(at), other.getCenterPoint(other._source)];
  const within = (/** @type {string} */ axis, /** @type {string} */ side) =>
    Math.abs(a[axis] - b[axis]) < ((at[side] + other[side] - 1) * size) / 2;
  const layer = (/** @type {Data} */ { elevation }) => Math.floor(elevation / distance);
  return layer(a) === layer(b) && within("x", "width") && within("y", "height");
}

export class Token5e extends Token {
  /** @param {Data[]} waypoints @param {Data} options @returns {[Data[], boolean]} */
  constrainMovementPath(waypoints, options = {}) {
    const [[origin, ...path], constrained] = super.constrainMovementPath(waypoints, options);
    const mover = this.document;
    const off = options.ignoreTokens || game.settings.get("dnd5e", "movementAutomation") !== "full";
    const resizes = path.some(({ width, height }) => width !== origin.width || height !== origin.height);
    /** @type {Data[]} */
    const foes =
      off || resizes || canvas.grid.isGridless || !isSolid(mover)
        ? []
        : canvas.scene.tokens.filter((/** @type {Data} */ other) => mayBlock(mover, other));
    const shorter = foes.length
      ? stopBefore(mover, origin, path, (_, to) => foes.some((foe) => overlaps(mover, to, foe)))
      : null;
    return [[origin, ...(shorter ?? path)], constrained || shorter !== null];
  }
}
