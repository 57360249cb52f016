/**
 * The one way to redraw. Nodes that are still wanted stay in the page and are changed in place, so that focus, the
 * caret, half-typed text, open folds, scrolling and a click in progress all survive.
 */

import { entered, takeOver } from "../lib/dom.mjs";

/** @typedef {import("../lib/dom.mjs").Child} Child */

/**
 * Make an element's children like freshly drawn ones. Give `data-key` to siblings that come, go or change places.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function redraw(parent, ...children) {
  const focused = /** @type {HTMLElement | null} */ (parent.querySelector(":focus"));
  const fresh = children.flat().flatMap((child) => child || []);
  patchChildren(
    parent,
    fresh.map((child) => (typeof child === "string" ? new Text(child) : child)),
  );
  // A node that changes places loses the focus.
  if (focused?.isConnected && !focused.matches(":focus")) focused.focus();
}

/**
 * A node in one of Foundry's detached windows may be no `instanceof` this window's classes.
 * @param {Node | undefined} node
 * @returns {node is Element}
 */
const isElement = (node) => node?.nodeType === Node.ELEMENT_NODE;

/**
 * Two nodes with the same identity are the same part of the page. A button never turns into another one.
 * @param {Node} node
 */
function identity(node) {
  if (!isElement(node)) return node.nodeName;
  const key = node.getAttribute("data-key") ?? (node.matches("button") ? node.textContent : node.classList[0]);
  return `${node.nodeName} ${key}`;
}

/**
 * @param {Element} parent
 * @param {Node[]} fresh
 */
function patchChildren(parent, fresh) {
  const spare = Map.groupBy(parent.childNodes, identity);
  const kept = fresh.map((node) => spare.get(identity(node))?.shift());
  for (const old of [...spare.values()].flat()) old.remove();
  let next = parent.firstChild;
  for (const [index, node] of fresh.entries()) {
    const old = kept[index];
    if (old === next) next = old.nextSibling;
    else parent.insertBefore(old ?? node, next);
    if (isElement(old) && old !== node) patch(old, /** @type {Element} */ (node));
    else if (old && old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
  }
}

/**
 * The value that an input was drawn with, whatever has been entered since.
 * @param {HTMLInputElement | HTMLSelectElement} input
 */
function drawnValue(input) {
  if (!("checked" in input)) return input.querySelector("[selected]")?.getAttribute("value");
  return typeof entered(input) === "boolean" ? input.defaultChecked : input.defaultValue;
}

/**
 * @param {Element} shown
 * @param {Element} fresh
 */
function patch(shown, fresh) {
  const [input, freshInput] = /** @type {HTMLInputElement[]} */ (shown.matches("input, select") ? [shown, fresh] : []);
  // What the user entered stays, until the input is drawn with another value.
  const value = input && entered(drawnValue(input) === drawnValue(freshInput) ? input : freshInput);
  if (shown.matches("details")) fresh.toggleAttribute("open", shown.hasAttribute("open"));
  takeOver(shown, fresh);
  for (const name of shown.getAttributeNames()) if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  for (const one of fresh.attributes)
    if (shown.getAttribute(one.name) !== one.value) shown.setAttribute(one.name, one.value);
  patchChildren(shown, [...fresh.childNodes]);
  if (input && entered(input) !== value)
    Object.assign(input, typeof value === "boolean" ? { checked: value } : { value });
}
