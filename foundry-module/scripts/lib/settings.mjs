/** The module's settings. A change to any of them is announced on `changes`, by its key. */

import { RULE_SETS } from "./constants.mjs";

export const changes = new EventTarget();

/** @param {string} key */
export const setting = (key) => game.settings.get("piton", key);

/**
 * @param {string} key
 * @param {unknown} value
 * @returns {Promise<unknown>}
 */
export const setSetting = (key, value) => game.settings.set("piton", key, value);

/**
 * @param {string} key
 * @param {Record<string, unknown>} data
 */
function register(key, data) {
  const onChange = () => changes.dispatchEvent(new Event(key));
  game.settings.register("piton", key, { scope: "world", config: false, onChange, ...data });
}

/**
 * @param {string} key
 * @param {boolean | string[]} initial A switch's default, or the choices with the default first.
 * @param {"world" | "client"} [scope]
 */
function registerShown(key, initial, scope = "world") {
  const labelled = (/** @type {string} */ id) => [id, `PITON.Settings.${key}.${id}`];
  const kind = Array.isArray(initial)
    ? { type: String, default: initial[0], choices: Object.fromEntries(initial.map(labelled)) }
    : { type: Boolean, default: initial };
  const [name, hint] = [`PITON.Settings.${key}.Name`, `PITON.Settings.${key}.Hint`];
  register(key, { name, hint, scope, config: true, ...kind });
}

export function registerSettings() {
  registerShown("rules", RULE_SETS);
  registerShown("falls", ["system", "auto", "ask", "off"]);
  registerShown("approval", true);
  registerShown("clock", true);
  registerShown("handsBusy", true);
  registerShown("tableDice", false);
  registerShown("gameRolls", true);
  registerShown("gameSaves", false);
  registerShown("rollDialog", false, "client");
  // The link holds the key. World and user settings reach every player, so it stays in this browser.
  register("link", { scope: "client", type: String, default: "" });
  register("welcomed", { type: Boolean, default: false });
  register("madeWay", { type: Object, default: null });
  register("pulse", { type: String, default: "" });
  const records = ["referee", "harm", "reading", "house", "replacedHouse", "mapping", "approved", "systemFalling"];
  for (const key of [...records, "scratch"]) register(key, { type: Object, default: null });
}

/** Nobody is there to answer or to roll on the self-test's scene. */
const unattended = (/** @type {SceneDocument} */ scene) => Boolean(scene?.getFlag("piton", "selfTest"));

/** @type {(scene: SceneDocument) => boolean} */
export const usesTableDice = (scene) => setting("tableDice") && !unattended(scene);

/** @type {(scene: SceneDocument) => boolean} */
export const usesGameRolls = (scene) => setting("gameRolls") && !unattended(scene);

/**
 * The settings that the rules go by.
 * @param {SceneDocument} [scene]
 * @returns {import("../../types/wire").Settings}
 */
export function ruleSettings(scene) {
  const suited = setting("reading")?.own_falls ? "off" : "auto";
  const chosen = setting("falls") === "system" ? suited : setting("falls");
  const falls = chosen === "ask" && unattended(scene) ? "auto" : chosen;
  return {
    rules: setting("rules"),
    falls,
    approval: setting("approval"),
    game_saves: setting("gameSaves"),
    clock: setting("clock") && !unattended(scene),
    forgiving: true,
  };
}
