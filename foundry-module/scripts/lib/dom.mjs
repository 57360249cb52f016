/** Builds DOM nodes, so that text always stays text. */

import { host } from "./host.mjs";

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [props] Listeners as `onclick`; anything else is an attribute, left out when false.
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, props = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(.../** @type {(Node | string)[]} */ (children.flat().filter(Boolean)));
  return node;
}

/**
 * What is in an input: a tick, or text.
 * @param {HTMLInputElement | HTMLSelectElement} input
 */
export const entered = (input) => ("checked" in input && input.type === "checkbox" ? input.checked : input.value);

/**
 * One of the module's icons, in the colour of the text round it.
 * @param {string} name
 */
export function icon(name) {
  const node = el("i", { class: "piton-icon", "aria-hidden": "true" });
  node.style.maskImage = `url("${new URL(`../../icons/${name}.svg`, import.meta.url)}")`;
  return node;
}

/**
 * Show why something failed.
 * @param {unknown} error
 */
export const tell = (error) => host.notify("warn", error instanceof Error ? error.message : String(error));

/**
 * A button that is disabled while its work is under way, and says why if that fails.
 * @param {Child | Child[]} label
 * @param {() => unknown} work
 * @param {Record<string, any>} [props]
 */
export function button(label, work, props = {}) {
  const node = el("button", { type: "button", ...props }, label);
  node.addEventListener("click", async () => {
    node.disabled = true;
    try {
      await work();
    } catch (error) {
      tell(error);
    } finally {
      node.disabled = false;
    }
  });
  return node;
}
