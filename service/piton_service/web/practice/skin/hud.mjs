/** The token HUD: an elevation box, a few of core's buttons, and whatever modules add. */

/** @import { Data } from "../common/objects.mjs" */
import { el, part } from "../client/dom.mjs";
import { setElevation } from "../client/gestures.mjs";
import { Hooks } from "../client/hooks.mjs";
import { canvas, game } from "../client/session.mjs";
import { strict } from "../client/strict.mjs";
import { numberBox, toggle, tokenControls } from "./token-controls.mjs";

const SMALLEST = 44;
/** The room that the controls need to the right of the token, and above and below it. */
const [ROOM_BESIDE, ROOM_ABOVE] = [96, 84];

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

/** @param {Data} token */
function build(token) {
  const { x, y, elevation } = token._source;
  const map = part("map").getBoundingClientRect();
  const scale = map.width / token.parent.width;
  const side = Math.max(SMALLEST, token.getSize().width * scale);
  const centre = token.getCenterPoint({ x, y });
  /** @type {(at: number, room: number, before: number, after: number) => string} */
  const within = (at, room, before, after) => `${Math.max(before, Math.min(at - side / 2, room - side - after))}px`;
  const style = {
    left: within(map.left + centre.x * scale, innerWidth, SMALLEST, ROOM_BESIDE),
    top: within(map.top + centre.y * scale, innerHeight, ROOM_ABOVE, ROOM_ABOVE),
    width: `${side}px`,
    height: `${side}px`,
  };
  const props = { name: "elevation", ariaLabel: "Elevation", title: "Elevation" };
  const input = numberBox(props, elevation, (height) => setElevation(token, height));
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
      ...tokenControls(token),
      game.user.isGM && toggle("Hidden", token.hidden, () => token.update({ hidden: !token.hidden })),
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
Hooks.on("updateActor", (actor) => {
  if (actor === hud.document?.actor) setTimeout(hud.render);
});
for (const hook of ["createActiveEffect", "deleteActiveEffect", "createItem", "deleteItem"]) {
  Hooks.on(hook, ({ parent }) => {
    if (parent && parent === hud.document?.actor) setTimeout(hud.render);
  });
}
