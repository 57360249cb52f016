/** The frame of a side view. Its styles give it a size, and the picture is drawn to fit that. */

import { el } from "../../lib/dom.mjs";
import { drawSideView } from "./drawing.mjs";

/** @import { SideView } from "../../../types/wire" */

/** What a side view adds to the width of a dialog. */
const BESIDE = 222;
/** These are long and low, so they go above a form and not beside it. */
const LOW = ["passage", "gap", "chasm"];
/** A token's picture may be a video, which SVG cannot show. */
const VIDEO = /\.(webm|mp4|m4v|ogv)(\?|$)/i;

/** @type {WeakMap<Element, {view: SideView, scene: SceneDocument, drawn: string}>} */
const shown = new WeakMap();

/** @param {Element} panel */
function fit(panel) {
  const own = shown.get(panel);
  if (!own) return;
  const { view, scene } = own;
  // Until it is on the page, it is drawn as for the sidebar.
  const [width, height] = [panel.clientWidth || 264, panel.clientHeight || 144];
  const portraitOf = (/** @type {string} */ id) => {
    const source = scene.tokens.get(id)?.texture?.src ?? "";
    return VIDEO.test(source) ? "" : source;
  };
  const wanted = JSON.stringify([view, width, height, view.figures.map(({ token }) => portraitOf(token))]);
  if (own.drawn !== wanted) panel.replaceChildren(drawSideView(view, portraitOf, width, height));
  own.drawn = wanted;
}

const sizes = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    if (target.clientWidth) fit(target);
    else if (!target.isConnected) sizes.unobserve(target);
  }
});

/** An empty frame. A redraw leaves it alone if it is given the same one each time. */
export const sidePanel = (kind = "") =>
  el("div", { class: `piton piton-side ${kind}`.trim(), role: "img", hidden: true });

/**
 * Put a picture in a frame or, with none, hide the frame.
 * @param {HTMLElement} panel
 * @param {SceneDocument} scene
 * @param {SideView | null | undefined} view
 */
export function showSideView(panel, scene, view) {
  panel.hidden = !view;
  if (!view) return panel;
  // A title is both the name that is read out, and a tooltip for those who see the picture.
  panel.title = [view.text, ...view.figures.map(({ text }) => text)].join("\n");
  Object.assign(panel.dataset, { shape: view.shape, lie: LOW.includes(view.shape) ? "low" : "tall" });
  shown.set(panel, { view, scene, drawn: shown.get(panel)?.drawn ?? "" });
  fit(panel);
  sizes.observe(panel);
  return panel;
}

/** @type {(view: SideView | null) => number} */
export const widthBeside = (view) => (view && !LOW.includes(view.shape) ? BESIDE : 0);
