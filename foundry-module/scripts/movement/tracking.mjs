/** Follows the moves that this tab makes. Only this tab can refuse or stop one, and it must do so at once. */

import { whyNoReferee } from "../lib/current-referee.mjs";
import { tell } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { moveId, toPlace } from "../read/places.mjs";
import { walking } from "../write/hand-over.mjs";
import { barred } from "./bars.mjs";
import { awaitingVerdict, queueMove } from "./send-moves.mjs";
import { shoved } from "./shove.mjs";

/** @import { Corner } from "../../types/ledger" */
/** @typedef {{id: string, method: string, corners: Corner[], legs: Set<string>, time: number}} Tracked */

const HUD_MS = 1000;
/** Moves that begin this close together are one gesture. */
const TOGETHER_MS = 1000;
/** A notice is still on the screen for this long. */
const NOTICE_MS = 4000;

/** @type {Map<TokenDocument, Tracked>} */
const moving = new Map();
/** @type {Map<string, number>} When each recent refusal was shown. */
const explained = new Map();
let hudEdit = { time: 0, tokens: new Set() };

/** v13 reports the HUD's elevation box as a move by code, so the next move of each selected token is tagged. */
export function noteHudEdit() {
  const tokens = canvas.tokens.controlled.map((/** @type {Foundry} */ one) => one.document);
  hudEdit = { time: Date.now(), tokens: new Set(tokens) };
}

/**
 * @param {TokenDocument} token
 * @param {Foundry} movement
 */
function methodOf(token, { method, origin, destination }) {
  const edited = hudEdit.tokens.delete(token) && Date.now() - hudEdit.time < HUD_MS;
  return edited && method === "api" && origin.x === destination.x && origin.y === destination.y
    ? "hud"
    : shoved(method);
}

/**
 * @param {Foundry} waypoint
 * @returns {Corner}
 */
const toCorner = (waypoint) => ({ ...toPlace(waypoint), action: waypoint.action ?? "walk" });

/**
 * Foundry also lists every grid step between two waypoints, though it tests regions on the straight line.
 * @param {{waypoints: Foundry[]}} section
 */
const cornersOf = ({ waypoints }) => waypoints.filter((one) => !one.intermediate).map(toCorner);

/**
 * Say why a move is refused. A key that is held or tapped makes many moves, and one notice serves for them all.
 * @param {string} text
 * @param {string} method
 */
function explain(text, method) {
  for (const [old, time] of explained) if (Date.now() - time >= NOTICE_MS) explained.delete(old);
  if (method === "keyboard" && explained.has(text)) return;
  explained.set(text, Date.now());
  tell(text);
}

/**
 * @param {TokenDocument} token
 * @param {Foundry} movement
 * @param {Foundry} operation
 */
function beforeMove(token, movement, operation) {
  if (movement.chain.length) return true;
  if ((operation.piton && game.user.isGM) || (operation.pitonWalk && walking.has(token))) {
    moving.delete(token);
    return true;
  }
  const reason = game.user.isGM ? "" : barred(token, movement);
  if (reason) explain(t("Barred", { name: token.name, reason }), movement.method);
  if (reason || (movement.method === "keyboard" && awaitingVerdict.has(token))) return false;
  const corners = [toCorner(movement.origin)];
  moving.set(token, { id: movement.id, method: methodOf(token, movement), corners, legs: new Set(), time: Date.now() });
  return true;
}

/**
 * Add a leg to the move that it belongs to, if this tab started that.
 * @param {TokenDocument} token
 * @param {Foundry} movement
 */
function track(token, movement) {
  const tracked = moving.get(token);
  if (!tracked || tracked.id !== moveId(movement)) return undefined;
  if (!tracked.legs.has(movement.id)) tracked.corners.push(...cornersOf(movement.passed));
  tracked.legs.add(movement.id);
  return tracked;
}

/**
 * @param {TokenDocument} token
 * @param {Tracked} tracked
 * @param {Corner[]} [rest] The part of the path that it was stopped short of.
 */
function finish(token, { method, corners, time }, rest) {
  moving.delete(token);
  const path = { token: token.id, method, corners: [...corners, ...(rest ?? [])], reached: rest && corners.length - 1 };
  const othersMoving = [...moving.values()].some((other) => Math.abs(other.time - time) < TOGETHER_MS);
  queueMove(token, path.corners.length > 1 ? path : null, othersMoving);
}

/**
 * Whether one of core's behaviours stops this leg too. It may not have been told of the leg yet.
 * @param {TokenDocument} token
 * @param {Foundry} movement
 */
function entersStopper(token, { origin }) {
  const types = ["teleportToken", "changeLevel", ...(game.user.isGM ? [] : ["pauseGame"])];
  return [...(token.regions ?? [])].some(
    (region) =>
      region.behaviors.some((/** @type {Foundry} */ { active, type }) => active && types.includes(type)) &&
      !token.testInsideRegion(region, origin),
  );
}

/**
 * Stop a move that this tab is making, as it crosses a region's edge. With no referee, play goes on.
 * @param {TokenDocument} token
 * @param {Foundry} movement
 */
export function stopAtEdge(token, movement) {
  const tracked = track(token, movement);
  if (!tracked || !token.actor || !movement.pending.waypoints.length || whyNoReferee()) return;
  const rest = entersStopper(token, movement) ? undefined : cornersOf(movement.pending);
  moving.delete(token);
  if (token.stopMovement()) finish(token, tracked, rest);
  else moving.set(token, tracked);
}

export function watchMoves() {
  Hooks.on("preMoveToken", beforeMove);
  Hooks.on("moveToken", (/** @type {TokenDocument} */ token, /** @type {Foundry} */ movement) => {
    const tracked = track(token, movement);
    if (tracked && !movement.pending.waypoints.length) finish(token, tracked);
  });
  Hooks.on("stopToken", (/** @type {TokenDocument} */ token) => {
    // Another region may stop a leg before anything else has told of it.
    const tracked = track(token, token.movement);
    if (tracked) finish(token, tracked);
  });
  Hooks.on("deleteToken", (/** @type {TokenDocument} */ token) => {
    const tracked = moving.get(token);
    if (tracked) finish(token, { ...tracked, corners: [] });
  });
}
