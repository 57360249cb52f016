/** Version 14's detached windows. Each has a document of its own; here it is a frame. */

import { el } from "./dom.mjs";
import { strict } from "./strict.mjs";

/** @type {Map<string, {window: Window}>} */
const windows = new Map();

/** Search the main window, and then each detached one. @param {string} selector */
const querySelectorAll = (selector) =>
  [{ window }, ...windows.values()].flatMap((open) => [...open.window.document.querySelectorAll(selector)]);

export const detached = strict("foundry.applications.detached", {
  windows,
  querySelectorAll,
  querySelector: (/** @type {string} */ selector) => querySelectorAll(selector)[0] ?? null,
});

/** Move an element into a window of its own. @param {HTMLElement} element */
export function detach(element) {
  const frame = el("iframe", { id: `detached-${element.id}` });
  element.replaceWith(frame);
  const window = /** @type {Window} */ (frame.contentWindow);
  window.document.body.append(element);
  windows.set(frame.id, { window });
}
