/** A Foundry window whose content is DOM nodes that the caller keeps up to date. */

import { controlInUse, keysOf, WindowKeys } from "./keyboard.mjs";
import { keepClear } from "./placing.mjs";

/**
 * @typedef {object} WindowOptions
 * @property {string} id It takes the place of any window that has this one.
 * @property {string} title
 * @property {number} [width]
 * @property {HTMLElement} content
 * @property {string[]} [first] Selectors of what takes the focus, best first. By default it is the first control.
 * @property {boolean} [unasked] Its user did not open it, so it leaves the focus with any control that has it.
 * @property {() => void} [onClose]
 */

/**
 * @typedef {object} Frame
 * @property {() => Promise<unknown>} close
 * @property {(first?: string[]) => void} focus It comes to the front too.
 * @property {(title: string) => Promise<void>} retitle
 */

/** @type {Set<Frame>} Oldest first. */
const frames = new Set();

/**
 * When a window has closed, the keyboard goes to the window that opened it, else to the newest, else to the map.
 * @param {HTMLElement | null} opener
 */
function passFocus(opener) {
  if (document.activeElement !== document.body) return;
  const home = opener?.closest(".application");
  if (opener && home) keysOf.has(home) ? keysOf.get(home)?.returnTo(opener) : opener.focus();
  if (document.activeElement === document.body) [...frames].at(-1)?.focus([]);
}

/**
 * @param {WindowOptions} options
 * @returns {Promise<Frame>}
 */
export async function openWindow({ id, title, width = 480, content, first, unasked, onClose }) {
  const opener = controlInUse();
  await foundry.applications.instances.get(id)?.close({ animate: false });
  let [shown, hadFocus] = [title, false];
  class PitonWindow extends foundry.applications.api.ApplicationV2 {
    get title() {
      return shown;
    }
    async _renderHTML() {
      return content;
    }
    /**
     * @param {HTMLElement} result
     * @param {HTMLElement} frame
     */
    _replaceHTML(result, frame) {
      if (result.parentNode !== frame) frame.replaceChildren(result);
    }
    /** @param {object} [options] */
    close(options) {
      hadFocus = Boolean(app.element?.matches(":focus-within"));
      return super.close(options);
    }
    _onClose() {
      growth.disconnect();
      frames.delete(opened);
      onClose?.();
      // By then, a window that takes its place has the focus.
      if (hadFocus) setTimeout(passFocus, 0, opener);
    }
  }
  /** @type {Foundry} */
  const app = Reflect.construct(PitonWindow, [
    { id, classes: ["piton", "piton-window"], position: { width, height: "auto" } },
  ]);
  // Foundry fits a window to the screen only when it renders, and ours grow without that.
  const growth = new ResizeObserver(() => keepClear(app));
  /** @type {Frame} */
  const opened = {
    close: () => app.close({ animate: false }),
    focus(kinds) {
      app.bringToFront();
      keys.focus(kinds);
    },
    async retitle(next) {
      if (next === shown || !app.rendered) return;
      shown = app.element.ariaLabel = next;
      await app.render({ window: { title: next } });
    },
  };
  await app.render({ force: true });
  Object.assign(app.element, { role: "dialog", ariaLabel: title });
  const keys = new WindowKeys(app);
  frames.add(opened);
  keepClear(app);
  growth.observe(content);
  // Somebody who is typing goes on typing.
  if (!unasked || !controlInUse()?.matches("input, select, textarea, [contenteditable], .application *"))
    keys.focus(first);
  return opened;
}

/**
 * Add a button to the module's settings that runs a function. Foundry wants an application class for that.
 * @param {string} key
 * @param {string} strings The key under PITON of its Name, Label and Hint.
 * @param {string} icon
 * @param {() => unknown} open
 */
export function registerMenu(key, strings, icon, open) {
  class Menu extends foundry.applications.api.ApplicationV2 {
    async render() {
      await open();
      return this;
    }
  }
  const [name, label, hint] = ["Name", "Label", "Hint"].map((part) => `PITON.${strings}.${part}`);
  game.settings.registerMenu("piton", key, { name, label, hint, icon, type: Menu, restricted: true });
}
