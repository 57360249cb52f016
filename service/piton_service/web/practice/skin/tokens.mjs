/** Tokens on the map: drawing them, and selecting and dragging them. */

/** @import { Data } from "../common/objects.mjs" */
import { el, part } from "../client/dom.mjs";
import { drag } from "../client/gestures.mjs";
import { canvas, game } from "../client/session.mjs";
import { showsName } from "../client/vision.mjs";
import { hud } from "./hud.mjs";
import { redrawOn } from "./redraw.mjs";

const DRAG_THRESHOLD = 5;

/** @type {WeakMap<Data, HTMLElement>} */
const elements = new WeakMap();

/** A point or box of the scene, as styles. @param {Data} scene @param {Data} box */
export function place(scene, { x, y, width, height }) {
  const [across, down] = [100 / scene.width, 100 / scene.height];
  return {
    left: `${x * across}%`,
    top: `${y * down}%`,
    ...(width && { width: `${width * across}%`, height: `${height * down}%` }),
  };
}

/** Only modules' icons exist here; any other effect shows its initials. @param {Data} effect */
function effectIcon({ name, img }) {
  return img?.startsWith("modules/")
    ? el("img", { src: img, alt: name, title: name })
    : el("abbr", { title: name }, name.slice(0, 2));
}

/** @param {Data} token */
function face(token) {
  const {
    actor,
    name,
    texture,
    _source: { elevation },
  } = token;
  const hp = token.isOwner && actor?.system.attributes?.hp;
  return [
    el("img", { className: "portrait", src: texture.src, alt: "", draggable: false }),
    elevation
      ? el("span", { className: "height" }, `${elevation > 0 ? "+" : ""}${elevation} ${token.parent.grid.units}`)
      : "",
    el("span", { className: "effects" }, ...(actor?.effects.map(effectIcon) ?? [])),
    el(
      "span",
      { className: "name" },
      (token.isOwner || showsName(token)) && name,
      hp && el("b", { className: hp.value < hp.max ? "hurt" : "" }, `${hp.value}/${hp.max}`),
    ),
  ];
}

export function drawTokens() {
  const visible = canvas.scene?.tokens.filter((/** @type {Data} */ token) => token.object.isVisible) ?? [];
  const wanted = new Set(
    visible.map((/** @type {Data} */ token) => {
      const element =
        elements.get(token) ??
        el("div", {
          dataset: { tokenId: token.id },
          // Keys go to the seat that has the focus, and T is pressed while only pointing.
          onpointerenter: () => window.focus(),
          onpointerdown: (/** @type {PointerEvent} */ event) => press(token, event),
        });
      elements.set(token, element);
      const { x, y, duration = 0 } = token.mover.drawing ?? token.mover.shown;
      const { controlled, isTargeted, mesh } = token.object;
      const states = {
        controlled,
        targeted: isTargeted,
        unseen: token.hidden,
        buried: mesh.elevation < (canvas.level?.elevation.base ?? 0),
        owned: token.isOwner,
        acting: game.combat?.combatant?.token === token,
      };
      element.className = ["token", ...Object.entries(states).flatMap(([name, on]) => (on ? [name] : []))].join(" ");
      Object.assign(element.style, place(token.parent, { x, y, ...token.getSize() }), {
        transitionDuration: `${duration}ms`,
      });
      element.replaceChildren(...face(token));
      if (!element.isConnected) part("map").append(element);
      return element;
    }),
  );
  for (const element of part("map").querySelectorAll(".token")) if (!wanted.has(element)) element.remove();
}

/** @param {Data} token @param {PointerEvent} down */
function press(token, down) {
  const { object } = token;
  if (!token.isOwner) return;
  if (down.shiftKey && object.controlled) return object.release();
  object.control({ releaseOthers: !down.shiftKey && !object.controlled });
  if (down.button === 2) return hud.object === object ? hud.close() : hud.bind(object);
  hud.close();
  follow(token, down);
}

/** Show where the token would land, and move it there on release. @param {Data} token @param {PointerEvent} down */
function follow(token, down) {
  const scale = token.parent.width / part("map").clientWidth;
  const ghost = el("div", { className: "ghost" });
  const landing = (/** @type {PointerEvent} */ at) => {
    const { x, y } = token.getSnappedPosition({
      x: token._source.x + (at.x - down.x) * scale,
      y: token._source.y + (at.y - down.y) * scale,
    });
    const { width, height } = token.getSize();
    return {
      x: Math.max(0, Math.min(x, token.parent.width - width)),
      y: Math.max(0, Math.min(y, token.parent.height - height)),
    };
  };
  const element = /** @type {HTMLElement} */ (elements.get(token));
  element.setPointerCapture(down.pointerId);
  element.onpointermove = (move) => {
    if (Math.hypot(move.x - down.x, move.y - down.y) > DRAG_THRESHOLD) part("map").append(ghost);
    Object.assign(ghost.style, place(token.parent, { ...landing(move), ...token.getSize() }));
  };
  element.onpointerup = (up) => {
    const others = canvas.tokens.controlled
      .map((/** @type {Data} */ { document }) => document)
      .filter((/** @type {Data} */ other) => other !== token);
    if (ghost.isConnected) drag([token, ...others], [landing(up)]);
    else if (!down.shiftKey) token.object?.control();
    ghost.remove();
    element.onpointermove = element.onpointerup = null;
  };
}

redrawOn(
  drawTokens,
  ["Token", "Actor", "ActiveEffect", "Combat", "Scene", "Wall", "AmbientLight"],
  ["refreshToken", "controlToken", "targetToken"],
);
