/** Tokens on the map: drawing them, and selecting and dragging them. */

/** @import { Data } from "../common/objects.mjs" */
import { el, part } from "../client/dom.mjs";
import { drag } from "../client/gestures.mjs";
import { Hooks } from "../client/hooks.mjs";
import { canvas, game } from "../client/session.mjs";
import { showsName } from "../client/vision.mjs";
import { hud } from "./hud.mjs";
import { redrawOn } from "./redraw.mjs";
import { hitPointsOf } from "./token-controls.mjs";

const DRAG_THRESHOLD = 5;

/** @type {WeakMap<Data, {element: HTMLElement, text: string}>} */
const drawn = new WeakMap();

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

/** All that a token's picture shows. @param {Data} token */
function lookOf(token) {
  const { actor, isOwner, object, parent } = token;
  const { x, y, duration = 0 } = token.mover.drawing ?? token.mover.shown;
  const { elevation } = token._source;
  const hp = isOwner && hitPointsOf(actor);
  return {
    states: {
      controlled: object.controlled,
      targeted: object.isTargeted,
      unseen: token.hidden,
      buried: object.mesh.elevation < (canvas.level?.elevation.base ?? 0),
      owned: isOwner,
      acting: game.combat?.combatant?.token === token,
    },
    style: { ...place(parent, { x, y, ...token.getSize() }), transitionDuration: `${duration}ms` },
    src: token.texture.src,
    height: elevation ? `${elevation > 0 ? "+" : ""}${elevation} ${parent.grid.units}` : "",
    effects: actor?.effects.map((/** @type {Data} */ { name, img }) => ({ name, img })) ?? [],
    move: token.movementAction === "walk" ? "" : token.movementAction,
    name: (isOwner || showsName(token)) && token.name,
    hp: hp && { value: hp.value, max: hp.max },
  };
}

/** @param {HTMLElement} element @param {ReturnType<typeof lookOf>} look */
function paint(element, { states, style, src, height, effects, move, name, hp }) {
  element.className = ["token", ...Object.entries(states).flatMap(([state, on]) => (on ? [state] : []))].join(" ");
  Object.assign(element.style, style);
  element.replaceChildren(
    el("img", { className: "portrait", src, alt: "", draggable: false }),
    height && el("span", { className: "height" }, height),
    el("span", { className: "effects" }, ...effects.map(effectIcon)),
    el(
      "span",
      { className: "name" },
      name,
      move && el("i", {}, ` ${move}`),
      hp && el("b", { className: hp.value < hp.max ? "hurt" : "" }, `${hp.value}/${hp.max}`),
    ),
  );
}

/** A token's element, painted again only if it would look different. @param {Data} token */
function drawToken(token) {
  const element =
    drawn.get(token)?.element ??
    el("div", {
      dataset: { tokenId: token.id },
      // Keys go to the seat that has the focus, and T is pressed while only pointing.
      onpointerenter: () => window.focus(),
      onpointerdown: (/** @type {PointerEvent} */ event) => press(token, event),
    });
  const look = lookOf(token);
  const text = JSON.stringify(look);
  if (drawn.get(token)?.text !== text) paint(element, look);
  drawn.set(token, { element, text });
  return element;
}

export function drawTokens() {
  const visible = canvas.scene?.tokens.filter((/** @type {Data} */ token) => token.object.isVisible) ?? [];
  const wanted = visible.sort((/** @type {Data} */ a, /** @type {Data} */ b) => a.sort - b.sort).map(drawToken);
  const [map, kept] = [part("map"), new Set(wanted)];
  for (const element of map.querySelectorAll(".token")) if (!kept.has(element)) element.remove();
  const shown = map.querySelectorAll(".token");
  const first = wanted.findIndex((/** @type {Element} */ element, /** @type {number} */ n) => shown[n] !== element);
  if (first >= 0) map.append(...wanted.slice(first));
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
  const element = /** @type {HTMLElement} */ (drawn.get(token)?.element);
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

/** @type {(changes: object, field: string) => boolean} */
const only = (changes, field) => Object.keys(changes).every((key) => key === "_id" || key === field);

// A scene's flags show nowhere, and an actor's numbers only on its own tokens.
Hooks.on("updateActor", (actor) => {
  for (const token of canvas.scene?.tokens ?? []) if (drawn.has(token) && token.actor === actor) drawToken(token);
});

redrawOn(
  drawTokens,
  ["Token", "Actor", "ActiveEffect", "Combat", "Scene", "Wall", "AmbientLight"],
  ["refreshToken", "controlToken", "targetToken"],
  (hook, changes) =>
    (hook === "updateScene" && only(changes, "flags")) || (hook === "updateActor" && only(changes, "system")),
);
