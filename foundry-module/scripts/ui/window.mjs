/** A Foundry window whose content is DOM nodes that the caller keeps up to date. */

/**
 * @param {{id: string, title: string, width?: number, content: HTMLElement, onClose?: () => void}} options
 * @returns {Promise<{close: () => Promise<unknown>, retitle: (title: string) => Promise<void>}>}
 */
export async function openWindow({ id, title, width = 480, content, onClose }) {
  await foundry.applications.instances.get(id)?.close({ animate: false });
  let shown = title;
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
    _onClose() {
      growth.disconnect();
      onClose?.();
    }
  }
  /** @type {Foundry} */
  const app = Reflect.construct(PitonWindow, [
    { id, classes: ["piton", "piton-window"], position: { width, height: "auto" } },
  ]);
  // Foundry fits a window to the screen only when it renders, and ours grow without that.
  const growth = new ResizeObserver(() => app.rendered && !app.minimized && app.setPosition({}));
  await app.render({ force: true });
  growth.observe(content);
  // Foundry hears no key from a control that has taken the keyboard, so not the one that closes a window either.
  app.element.addEventListener("keydown", (/** @type {Foundry} */ { key, target }) => {
    if (key === "Escape" && target.dataset.keyboardFocus) app.close();
  });
  return {
    close: () => app.close({ animate: false }),
    async retitle(next) {
      if (next === shown || !app.rendered) return;
      shown = next;
      await app.render({ window: { title: next } });
    },
  };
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
