/** Builds DOM nodes, so that text always stays text. */

import { host } from "./host.mjs";

/** @typedef {Node | string | false | null | undefined} Child */

/** @type {WeakMap<Element, Record<string, Function>>} Each node's listeners, which a redraw may replace. */
const listeners = new WeakMap();
/** @type {WeakMap<Element, boolean>} Each button whose work is under way, and whether it stays disabled afterwards. */
const working = new WeakMap();

/** @param {Event} event */
const dispatch = (event) => listeners.get(/** @type {Element} */ (event.currentTarget))?.[event.type]?.(event);

/**
 * @param {Element} node
 * @param {Record<string, Function>} byEvent They take the place of those that it had.
 */
function listen(node, byEvent) {
  listeners.set(node, byEvent);
  for (const type of Object.keys(byEvent)) node.addEventListener(type, dispatch);
}

/**
 * Let a node that stays in the page behave as a freshly drawn one would.
 * @param {Element} shown
 * @param {Element} fresh
 */
export function takeOver(shown, fresh) {
  listen(shown, listeners.get(fresh) ?? {});
  if (!working.has(shown)) return;
  working.set(shown, fresh.hasAttribute("disabled"));
  fresh.setAttribute("disabled", "");
}

/**
 * @template {Element} Made
 * @param {Made} node
 * @param {Record<string, any>} props Listeners as `onclick`; anything else is an attribute, left out when false.
 * @param {(Child | Child[])[]} children
 */
function filled(node, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") listen(node, { ...listeners.get(node), [name.slice(2)]: value });
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  // Without this, Foundry takes Tab and Space for itself.
  if (node.matches("button, summary, a[href], [tabindex]")) node.setAttribute("data-keyboard-focus", "true");
  node.append(.../** @type {(Node | string)[]} */ (children.flat().filter(Boolean)));
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [props]
 * @param {...(Child | Child[])} children
 */
export const el = (tag, props = {}, ...children) => filled(document.createElement(tag), props, children);

/** @type {(tag: string, props: Record<string, any>, ...children: (Child | Child[])[]) => SVGElement} */
export const svg = (tag, props, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), props, children);

/**
 * A window's title is its first level. The tags are two sizes down from that, since Foundry draws an `h2` very large.
 * @type {(text: string, level?: 2 | 3) => HTMLElement}
 */
export const heading = (text, level = 2) => el(level === 2 ? "h3" : "h4", { "aria-level": level }, text);

/**
 * What is in an input: a tick, or text.
 * @param {HTMLInputElement | HTMLSelectElement} input
 */
export const entered = (input) =>
  "checked" in input && ["checkbox", "radio"].includes(input.type) ? input.checked : input.value;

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
 * @param {(pressed: HTMLElement) => unknown} work
 * @param {Record<string, any>} [props]
 */
export function button(label, work, props = {}) {
  async function onclick(/** @type {{currentTarget: HTMLButtonElement}} */ { currentTarget: node }) {
    // After a click on a card, the keys go back to the map. A window keeps its own focus.
    const focused = node.matches(":focus-visible");
    working.set(node, false);
    node.disabled = true;
    try {
      await work(node);
    } catch (error) {
      tell(error);
    } finally {
      node.disabled = Boolean(working.get(node));
      working.delete(node);
      // A disabled button loses the focus.
      if (focused && node.ownerDocument.activeElement === node.ownerDocument.body) node.focus();
    }
  }
  return el("button", { type: "button", ...props, onclick }, label);
}

/**
 * A listener by which Enter in a box presses the first button of the part that it is in.
 * @param {string} part A selector.
 * @returns {(event: {key: string, target: Element}) => unknown}
 */
export function pressOnEnter(part) {
  return ({ key, target }) =>
    key === "Enter" && target.matches("input") && target.closest(part)?.querySelector("button")?.click();
}
