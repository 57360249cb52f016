/** Who is there to be shown things: the scenes that players are looking at, and whether this GM rolls in private. */

import { listen, post } from "./channel.mjs";
import { changes } from "./settings.mjs";

/**
 * By user. Somebody who has not said is on the active scene.
 * @type {Map<string, string>}
 */
const viewing = new Map();

listen("viewing", ({ scene }, { user }) => {
  viewing.set(user.id, scene);
  changes.dispatchEvent(new Event("viewing"));
});
// Activating a scene takes everybody there.
Hooks.on("updateScene", (/** @type {Foundry[]} */ ...[, update]) => void (update.active && viewing.clear()));

/** Have a player's tab tell the GMs which scene it shows, when that changes and when a GM's tab loads. */
export function shareViews() {
  if (game.user.isGM) return post("whoViews", {});
  const announce = () => canvas.scene && post("viewing", { scene: canvas.scene.id });
  Hooks.on("canvasReady", announce);
  listen("whoViews", announce);
  announce();
}

/** @param {SceneDocument} scene */
export const isWatched = (scene) =>
  game.users.some(
    (/** @type {UserDocument} */ { id, active, isGM }) =>
      active && !isGM && (viewing.has(id) ? viewing.get(id) === scene.id : scene.active),
  );

/** @returns {Pick<import("../../types/ledger").Intent, "private" | "reader">} What this tab's roll mode asks for. */
export function rollMode() {
  const mode = game.settings.get("core", game.release.generation >= 14 ? "messageMode" : "rollMode");
  if (mode.startsWith("self")) return { private: true, reader: game.user.id };
  return /^(gm|blind)/.test(mode) ? { private: true } : {};
}
