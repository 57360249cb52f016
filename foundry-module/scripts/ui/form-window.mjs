/** A window with a form in it. */

import { el } from "../lib/dom.mjs";
import { FormController } from "./form-controller.mjs";
import { openWindow } from "./window.mjs";

/** @typedef {import("./form-controller.mjs").FormSource} FormSource */
/** @import { Frame, WindowOptions } from "./window.mjs" */

/**
 * @typedef {object} FormOptions
 * @property {AbortSignal} [signal] Aborted before it has loaded, it never opens.
 * @property {number | ((first: import("../../types/wire").Offer) => number)} [width]
 * @property {(...args: Parameters<FormSource["press"]>) => Promise<boolean>} press True closes the window.
 * @property {(offer: import("../../types/wire").Offer, dismissed: boolean) => void} [onClose]
 */

/**
 * @param {Omit<FormSource, "press"> & Pick<WindowOptions, "id" | "first" | "unasked"> & FormOptions} options
 * @returns {Promise<Omit<Frame, "retitle"> & {refresh: () => Promise<void>} | null>} Null if it could not load.
 */
export async function openForm({ id, width, first, unasked, signal, press, onClose, ...source }) {
  /** @type {Frame | undefined} */
  let frame;
  let dismissed = true;
  async function close() {
    dismissed = false;
    await frame?.close();
  }
  const content = el("div");
  const form = new FormController(content, {
    ...source,
    press: async (...args) => ((await press(...args)) ? close() : undefined),
    onShow: ({ title }) => frame?.retitle(title),
  });
  await form.reload();
  const loaded = form.offer;
  if (!loaded || signal?.aborted) return null;
  const closed = () => {
    form.stop();
    onClose?.(form.offer ?? loaded, dismissed);
  };
  const wide = typeof width === "function" ? width(loaded) : width;
  frame = await openWindow({ id, title: loaded.title, width: wide, content, first, unasked, onClose: closed });
  return { refresh: () => form.refresh(), close, focus: frame.focus };
}
