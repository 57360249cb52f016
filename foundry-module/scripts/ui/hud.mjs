/** The token HUD's buttons, and their key bindings. */

import { whyNoReferee } from "../lib/current-referee.mjs";
import { button, icon, tell } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { noteHudEdit } from "../movement/tracking.mjs";
import { focusDialog, openDialog } from "./dialog.mjs";
import { openConnectionWindow } from "./setup/connection-window.mjs";
import { drawStates } from "./states.mjs";

/**
 * A token, and the others that are selected with it.
 * @param {TokenDocument} token
 * @returns {string[]}
 */
function partyOf(token) {
  const selected = canvas.tokens.controlled.map((/** @type {Foundry} */ one) => one.id);
  return selected.includes(token.id) ? [...new Set([token.id, ...selected])] : [token.id];
}

/**
 * @param {TokenDocument} token
 * @param {string} kind
 * @param {boolean} [byKey]
 */
function open(token, kind, byKey) {
  if (game.user.isGM && whyNoReferee()) return openConnectionWindow();
  return openDialog(token.parent, partyOf(token), { kind, byKey });
}

/**
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} work
 */
function control(name, label, work) {
  return button(icon(name), work, {
    class: "control-icon piton piton-control",
    "data-piton": name,
    "aria-label": label,
    "data-tooltip": label,
  });
}

/**
 * @param {Foundry} hud
 * @param {HTMLElement} element
 */
export function extendHud(hud, element) {
  const token = hud.document;
  for (const old of element.querySelectorAll(".piton")) old.remove();
  if (!token.actor) return;
  const column = element.querySelector(".col.left") ?? element;
  column.append(control("climb", t("Hud.Climb"), () => open(token, "open")));
  if (game.user.isGM) column.append(control("fall", t("Hud.Fall"), () => open(token, "fall")));
  element.append(drawStates(token, () => open(token, "open")));
  if (game.release.generation >= 14) return;
  const box = element.querySelector('[name="elevation"]');
  box?.addEventListener("change", noteHudEdit, { capture: true });
}

/**
 * A dialog that is open already keeps what has been entered in it.
 * @param {string} kind
 */
function openByKey(kind) {
  if (!canvas.ready) return false;
  const token = canvas.tokens.controlled[0]?.document;
  if (focusDialog(canvas.scene, token ? partyOf(token) : [], kind)) return true;
  if (token) open(token, kind, true).catch(tell);
  else tell(t("Sheets.Overrides.SelectFirst"));
  return true;
}

export function registerKeys() {
  game.keybindings.register("piton", "climb", {
    name: "PITON.Hud.Climb",
    hint: "PITON.Hud.KeyHint",
    editable: [{ key: "KeyC", modifiers: ["Alt"] }],
    onDown: () => openByKey("open"),
  });
  game.keybindings.register("piton", "fall", {
    name: "PITON.Hud.Fall",
    hint: "PITON.Hud.FallKeyHint",
    editable: [{ key: "KeyX", modifiers: ["Alt"] }],
    restricted: true,
    onDown: () => openByKey("fall"),
  });
}
