/** Foundry draws a changed message afresh. This carries over its open folds, half-typed text and the keyboard focus. */

import { all } from "./folding.mjs";

const CONTROLS = "summary, button, input, select";

/**
 * The control of a card that has the keyboard, or had it until it was disabled or removed.
 * @type {{control: HTMLElement, card: HTMLElement, name: string} | undefined}
 */
let held;

/**
 * The same for a control in every drawing of its card.
 * @param {HTMLElement} control
 */
function nameOf(control) {
  const within = ["data-entry", "data-question", "data-token", "data-key"].map((name) =>
    control.closest(`[${name}]`)?.getAttribute(name),
  );
  const label = control.matches("button") ? control.textContent : control.dataset.field;
  return JSON.stringify([within, control.tagName, label]);
}

/** @type {(card: HTMLElement, name: string) => HTMLElement | undefined} */
const find = (card, name) => all(card, CONTROLS).find((control) => nameOf(control) === name);

function letGo() {
  held = undefined;
}

/**
 * Note the focus as it comes to a card. After a click on a button the keys go back to the map, so that is not noted.
 * @param {HTMLElement} card
 */
function watch(card) {
  card.addEventListener("focusin", ({ target }) => {
    const control = /** @type {HTMLElement} */ (target);
    held = control.matches(":focus-visible") ? { control, card, name: nameOf(control) } : undefined;
    card.ownerDocument.addEventListener("pointerdown", letGo, { capture: true, once: true });
  });
  card.addEventListener("focusout", ({ target }) => {
    // A control that is being removed is still in the page at this moment.
    queueMicrotask(() => {
      if (held?.control === target && held.control.isConnected && !held.control.matches(":disabled, :focus")) letGo();
    });
  });
}

/**
 * If a card has lost the focus by being redrawn, give it to the same control. Where that has gone the card itself
 * takes it, so that Tab goes on from there and a second Enter presses nothing.
 * @param {HTMLElement} card
 * @param {HTMLElement} [was] The drawing that it has replaced.
 */
export function restoreFocus(card, was = card) {
  const { activeElement, body } = card.ownerDocument;
  if (held?.card !== was || held.control.isConnected || activeElement !== body) return;
  const [old, same] = /** @type {HTMLInputElement[]} */ ([held.control, find(card, held.name)]);
  const target = same?.checkVisibility() ? same : card;
  if (target === card) {
    card.tabIndex = -1;
    card.dataset.keyboardFocus = "true";
  }
  target.focus({ preventScroll: true });
  if (target === same && same.type === "text") same.setSelectionRange(old.selectionStart, old.selectionEnd);
  held = { control: target, card, name: nameOf(target) };
}

/**
 * @param {HTMLElement} card
 * @param {HTMLElement} old
 */
function copyState(card, old) {
  for (const summary of all(old, "details[open] > summary"))
    find(card, nameOf(summary))?.parentElement?.setAttribute("open", "");
  for (const box of /** @type {HTMLInputElement[]} */ (all(old, ".piton-reduce input"))) {
    const same = find(card, nameOf(box));
    if (same) Object.assign(same, { value: box.value });
  }
}

/**
 * Have a card that is not yet in the page take over from the drawing that it is to replace.
 * @param {HTMLElement} card
 */
export function takeOverCard(card) {
  watch(card);
  // In v14 the chat may be in a detached window, which has a document of its own.
  const shown = all(foundry.applications.detached ?? document, `.piton-card[data-message="${card.dataset.message}"]`);
  const old = shown.find((one) => one === held?.card) ?? shown[0];
  const log = old?.closest(".chat-message")?.parentElement;
  if (!old || !log) return;
  copyState(card, old);
  if (held?.card !== old) return;
  const observer = new MutationObserver(() => {
    if (log.contains(card)) restoreFocus(card, old);
    if (!old.isConnected || held?.card !== old) observer.disconnect();
  });
  observer.observe(log, { childList: true });
}
