/** What a person does to tokens, each with the `method` and action that Foundry reports for it. */

/** @import { Data } from "../common/objects.mjs" */
import { history } from "./movement.mjs";
import { game, ui, v14 } from "./session.mjs";

/** Nothing stops these moves. `ignoreTokens` is for dnd5e. */
const FORCED = { constrainOptions: { ignoreWalls: true, ignoreCost: true, ignoreTokens: true } };

/** A player cannot move tokens by hand while the game is paused. */
function heldByPause() {
  const held = game.paused && !game.user.isGM;
  if (held) ui.notifications.warn("You cannot do that while the game is paused.");
  return held;
}

/** Drag the first token through the waypoints; the others keep their places beside it.
 * @param {Data[]} tokens @param {Data[]} waypoints */
export function drag(tokens, waypoints) {
  if (heldByPause()) return;
  const lead = { ...tokens[0]._source };
  return Promise.all(
    tokens.map((token) => {
      const path = waypoints.map((waypoint) => {
        const own = { ...waypoint, snapped: true, explicit: true };
        for (const key of ["x", "y", "elevation"])
          if (key in own) Object.assign(own, { [key]: waypoint[key] + token._source[key] - lead[key] });
        return own;
      });
      return token.move(path, { method: "dragging" });
    }),
  );
}

/** One press of a move key or an elevation key. @param {Data} token */
export function step(token, { dx = 0, dy = 0, dz = 0 }) {
  if (heldByPause()) return;
  const { x, y, elevation } = token._source;
  const { size, distance } = token.parent.grid;
  const next = token.getSnappedPosition({ x: x + dx * size, y: y + dy * size });
  return token.move(
    { ...(dz ? {} : next), elevation: elevation + dz * distance, snapped: true },
    { method: "keyboard" },
  );
}

/** The elevation box of the HUD. @param {Data} token @param {number} elevation */
export function setElevation(token, elevation) {
  return token.move({ elevation }, { method: v14 ? "hud" : "api" });
}

/** @param {Data} token @param {Data} position @param {Data} options */
export function teleport(token, position, options = {}) {
  return token.move({ ...position, action: "displace" }, { ...FORCED, ...options });
}

/** The token's configuration sheet. @param {Data} token @param {Data} position */
export function configure(token, position) {
  return teleport(token, position, { method: "config" });
}

/** Cut and paste. @param {Data} token @param {Data} position */
export function paste(token, position) {
  return teleport(token, position, { method: "paste", isPaste: true });
}

/** Copy and paste: a new token with the same flags and, if it is unlinked, the same sheet. @param {Data} token @param {Data} changes */
export function copy(token, changes, scene = token.parent) {
  return scene.createEmbeddedDocuments("Token", [{ ...token.toObject(), ...changes }]);
}

/** The copy keeps the scene's flags, and the ids of everything in it. @param {Data} scene @param {string} name */
export function duplicate(scene, name) {
  return game.scenes.documentClass.create({ ...scene.toObject(), name, active: false });
}

/** Ctrl+Z. Its action is the token's usual one, so only `method` tells it apart. */
export async function undo() {
  const last = history.pop();
  return last ? last.token.move(last.origin, { ...FORCED, method: "undo", isUndo: true }) : false;
}

/** Put the tokens in a new combat, in this order, and begin it. @param {Data[]} tokens */
export async function startCombat(tokens) {
  const scene = tokens[0].parent.id;
  const combatants = tokens.map(({ id, actorId }, index) => ({
    tokenId: id,
    actorId,
    sceneId: scene,
    initiative: tokens.length - index,
  }));
  const combat = await game.combats.documentClass.create({ scene, active: true, combatants });
  await combat.startCombat();
}
