/** A window with a form in it. */

import { el } from "../lib/dom.mjs";
import { FormController } from "./form-controller.mjs";
import { openWindow } from "./window.mjs";

/** @typedef {import("./form-controller.mjs").FormSource} FormSource */

/**
 * @typedef {object} WindowOptions
 * @property {string} id
 * @property {number | ((first: import("../../types/wire").Offer) => number)} [width]
 * @property {(...args: Parameters<FormSource["press"]>) => Promise<boolean>} press True closes the window.
 * @property {(offer: import("../../types/wire").Offer, dismissed: boolean) => void} [onClose]
 */

/**
 * @param {Omit<FormSource, "press"> & WindowOptions} options
 * @returns {Promise<{refresh: () => Promise<void>, close: () => Promise<unknown>} | null>} Null if it could not load.
 */
export async function openForm({ id, width, press, onClose, ...source }) {
  /** @type {Awaited<ReturnType<typeof openWindow>> | undefined} */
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
  const first = form.offer;
  if (!first) return null;
  const closed = () => {
    form.stop();
    onClose?.(form.offer ?? first, dismissed);
  };
  const wide = typeof width === "function" ? width(first) : width;
  frame = await openWindow({ id, title: first.title, width: wide, content, onClose: closed });
  return { refresh: () => form.refresh(), close };
}
