/** The token HUD: an elevation box, a few of core's buttons, and whatever modules add. */

/** @import { Data } from "../common/objects.mjs" */
import { button, el, part } from "../client/dom.mjs";
import { setElevation } from "../client/gestures.mjs";
import { Hooks } from "../client/hooks.mjs";
import { CONFIG, canvas, game } from "../client/session.mjs";
import { strict } from "../client/strict.mjs";

const SMALLEST = 44;
const STATUSES = ["prone", "unconscious", "flying"];

export const hud = strict("TokenHUD", {
  object: null,
  get document() {
    return hud.object?.document;
  },
  get rendered() {
    return hud.object !== null;
  },
  get element() {
    return part("hud").firstElementChild;
  },
  /** @param {Data} object */
  bind(object) {
    hud.object = object;
    hud.render();
  },
  close() {
    hud.object = null;
    part("hud").replaceChildren();
  },
  render() {
    if (!hud.object) return;
    const element = build(hud.document);
    part("hud").replaceChildren(element);
    Hooks.callAll("renderTokenHUD", hud, element, {}, {});
  },
});

/** @param {string} ariaLabel @param {string} sign @param {boolean} active @param {() => unknown} act */
function control(ariaLabel, sign, active, act) {
  return button(sign, act, { className: `control-icon core${active ? " active" : ""}`, ariaLabel, title: ariaLabel });
}

/** @param {Data} token */
function build(token) {
  const { x, y, elevation } = token._source;
  const map = part("map").getBoundingClientRect();
  const scale = map.width / token.parent.width;
  const side = Math.max(SMALLEST, token.getSize().width * scale);
  const centre = token.getCenterPoint({ x, y });
  const within = (/** @type {number} */ at, /** @type {number} */ room) =>
    `${Math.max(SMALLEST, Math.min(at - side / 2, room - side - SMALLEST))}px`;
  const style = {
    left: within(map.left + centre.x * scale, innerWidth),
    top: within(map.top + centre.y * scale, innerHeight),
    width: `${side}px`,
    height: `${side}px`,
  };
  const input = el("input", {
    type: "text",
    name: "elevation",
    value: elevation,
    ariaLabel: "Elevation",
    title: "Elevation",
  });
  input.onfocus = () => input.select();
  // In WebKit, the click that gives the focus would go on to place the caret, and so undo the selection.
  input.onmousedown = (/** @type {MouseEvent} */ event) => {
    if (document.activeElement === input) return;
    event.preventDefault();
    input.focus();
  };
  input.onchange = () => {
    const typed = Number(input.value.replace(/^=/, ""));
    if (Number.isFinite(typed)) setElevation(token, /^[+-]/.test(input.value) ? elevation + typed : typed);
  };
  const statuses = Object.values(CONFIG.statusEffects).filter(({ id }) => token.actor && STATUSES.includes(id));
  return el(
    "form",
    {
      id: "token-hud",
      className: "placeable-hud",
      style,
      onsubmit: (/** @type {Event} */ event) => event.preventDefault(),
    },
    el("div", { className: "col left" }, el("div", { className: "attribute elevation" }, input)),
    el("div", { className: "col middle" }),
    el(
      "div",
      { className: "col right" },
      game.user.isGM && control("Hidden", "hide", token.hidden, () => token.update({ hidden: !token.hidden })),
      ...statuses.map(({ id, name }) =>
        control(name, id === "unconscious" ? "KO" : id, token.hasStatusEffect(id), () =>
          token.actor.toggleStatusEffect(id),
        ),
      ),
    ),
  );
}

Hooks.once("init", () => {
  canvas.tokens.hud = hud;
});
Hooks.on("controlToken", (object, controlled) => {
  if (!controlled && object === hud.object) hud.close();
});
Hooks.on("updateToken", (token) => {
  if (token === hud.document) setTimeout(hud.render);
});
for (const hook of ["createActiveEffect", "deleteActiveEffect"]) {
  Hooks.on(hook, (effect) => {
    if (effect.parent === hud.document?.actor) setTimeout(hud.render);
  });
}
