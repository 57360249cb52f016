/** The keyboard: modules' bindings first, then core's. */

/** @import { Data } from "../common/objects.mjs" */
import { instances } from "../client/application.mjs";
import { keybindings } from "../client/game.mjs";
import { step, undo } from "../client/gestures.mjs";
import { canvas, game } from "../client/session.mjs";
import { hud } from "./hud.mjs";

/** @type {Record<string, Data>} */
const STEPS = {
  ArrowLeft: { dx: -1 },
  ArrowRight: { dx: 1 },
  ArrowUp: { dy: -1 },
  ArrowDown: { dy: 1 },
  KeyQ: { dz: -1 },
  KeyE: { dz: 1 },
};

/** While one of these has the focus, no binding runs. A button outside a form is not among them. */
const TAKES_KEYS = 'input, select, textarea, form button, [data-keyboard-focus="true"]';

/** @param {KeyboardEvent} event @returns {boolean} Whether a module took the press. */
function offer(event) {
  const held = Object.entries({ Alt: event.altKey, Control: event.ctrlKey || event.metaKey, Shift: event.shiftKey });
  const matches = (/** @type {Data} */ { key, modifiers = [] }) =>
    key === event.code && held.every(([name, down]) => modifiers.includes(name) === down);
  return keybindings.some(
    ({ editable = [], uneditable = [], restricted, onDown }) =>
      (!restricted || game.user.isGM) &&
      [...editable, ...uneditable].some(matches) &&
      onDown?.({ event, key: event.code }),
  );
}

function toggleTarget() {
  const hovered = document.querySelector(".token:hover")?.getAttribute("data-token-id");
  const object = canvas.tokens.get(hovered);
  object?.setTarget(!object.isTargeted);
}

function cycleTokens() {
  const owned = canvas.tokens.placeables.filter((/** @type {Data} */ token) => token.isOwner);
  owned[(owned.indexOf(canvas.tokens.controlled[0]) + 1) % owned.length]?.control();
}

document.addEventListener("keydown", (event) => {
  const { code } = event;
  if (code === "Escape") {
    hud.close();
    for (const open of instances.values()) open.close();
  }
  if (!game.ready || /** @type {Element} */ (event.target).matches(TAKES_KEYS)) return;
  if (offer(event)) event.preventDefault();
  else if (code === "KeyZ" && (event.ctrlKey || event.metaKey)) undo();
  else if (code === "KeyT") toggleTarget();
  else if (code === "Tab" || (code === "Space" && game.user.isGM)) {
    event.preventDefault();
    if (code === "Tab") cycleTokens();
    else game.togglePause(!game.paused, { broadcast: true });
  } else if (code in STEPS && canvas.tokens.controlled.length) {
    event.preventDefault();
    for (const { document } of canvas.tokens.controlled) step(document, STEPS[code]);
  }
});
