/**
 * Lets a window be worked from the keyboard. Once the focus is outside it, Foundry takes Tab to select tokens, and there
 * is no way back. So the focus is never let drop, and Tab goes round.
 */

const CONTROLS = "input, select, textarea, button, summary, a[href], [contenteditable], [tabindex]";

/** @type {(node: HTMLElement) => boolean} */
const isUsable = (node) => node.isConnected && !node.matches(":disabled") && node.checkVisibility();

/** @type {(part: Element, selector?: string) => HTMLElement[]} A group of radio buttons is one stop, at the chosen one. */
const stopsIn = (part, selector = CONTROLS) =>
  [.../** @type {NodeListOf<HTMLInputElement>} */ (part.querySelectorAll(selector))].filter(
    (node) =>
      node.tabIndex >= 0 &&
      isUsable(node) &&
      (node.type !== "radio" || node.checked || !part.querySelector(`[name="${CSS.escape(node.name)}"]:checked`)),
  );

/** @type {(node: Node, other: Node) => boolean} */
const follows = (node, other) => Boolean(other.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING);

/** @type {WeakMap<Element, WindowKeys>} By the window's frame, which lasts while it is drawn again. */
export const keysOf = new WeakMap();

/** The control that its user is working, if there is one. A button is disabled while its work opens a window. */
export function controlInUse() {
  const active = /** @type {HTMLElement | null} */ (document.activeElement);
  const home = active?.closest(".application");
  return (home && keysOf.get(home)?.held) ?? (active?.matches(CONTROLS) ? active : null);
}

export class WindowKeys {
  #body;
  /** @type {HTMLElement | null} The control that has the focus, or that had it until it was disabled or drawn away. */
  #held = null;
  /** Its place among the stops. */
  #place = 0;

  /** @param {Foundry} app A window that has been rendered. */
  constructor(app) {
    this.#body = /** @type {HTMLElement} */ (app.element.querySelector(".window-content") ?? app.element);
    this.#body.tabIndex = -1;
    keysOf.set(app.element, this);
    this.#body.addEventListener("focusin", ({ target }) => this.#entered(/** @type {HTMLElement} */ (target)));
    this.#body.addEventListener("focusout", ({ target }) => this.#left(/** @type {HTMLElement} */ (target)));
    app.element.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => this.#pressed(event, app));
    const watched = { subtree: true, childList: true, attributeFilter: ["disabled", "hidden", "style"] };
    new MutationObserver(() => this.#keepFocus()).observe(this.#body, watched);
  }

  /**
   * Focus the first control of the first kind that there is one of. With none, the window itself takes the focus: Tab
   * and Escape then work it, and every other key is still the map's.
   * @param {string[]} [kinds] Selectors.
   */
  focus(kinds = [CONTROLS]) {
    const [control] = kinds.flatMap((kind) => stopsIn(this.#body, kind));
    [this.#held, this.#place] = [null, 0];
    (control ?? this.#body).focus();
    if (control?.matches("input[type=text]")) /** @type {HTMLInputElement} */ (control).select();
  }

  get held() {
    return this.#held;
  }

  /** @param {HTMLElement} control It takes the focus now or, if it is disabled, once it is not. */
  returnTo(control) {
    this.#held = control;
    this.#keepFocus();
  }

  /** @param {HTMLElement} target */
  #entered(target) {
    if (target !== this.#body) [this.#held, this.#place] = [target, Math.max(0, stopsIn(this.#body).indexOf(target))];
    else if (this.#held && isUsable(this.#held)) this.#held = null;
  }

  /** @param {HTMLElement} target */
  #left(target) {
    // Not at once, since a control that is being drawn away is still in the page.
    queueMicrotask(() => {
      if (isUsable(target) && !this.#body.matches(":focus-within")) this.#held = null;
    });
  }

  /** The window holds the focus for a control that has gone. A neighbour would be pressed by a key meant for that. */
  #keepFocus() {
    const { activeElement: active, body: page } = this.#body.ownerDocument;
    if (!this.#held || ![page, this.#body, this.#held].includes(/** @type {HTMLElement} */ (active))) return;
    const next = isUsable(this.#held) ? this.#held : this.#body;
    if (next !== active) next.focus({ preventScroll: true });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Foundry} app
   */
  #pressed(event, app) {
    const { key, isComposing, repeat } = event;
    // Foundry's own Escape closes every window, and a prompted dialog takes that for an answer.
    if (key === "Escape" || key === "Tab" || (this.#held && event.target === this.#body)) event.stopPropagation();
    if (key === "Escape" && !isComposing && !repeat) app.close();
    if (key === "Tab" && !event.ctrlKey) this.#tab(event);
  }

  /** @param {KeyboardEvent} event */
  #tab(event) {
    const [from, back] = [/** @type {HTMLElement} */ (event.target), event.shiftKey];
    const stops = stopsIn(this.#body);
    const resumes = from === this.#body && this.#held;
    const goesOn = stops.some((stop) => (back ? follows(from, stop) : follows(stop, from)));
    if (goesOn && !resumes) return;
    event.preventDefault();
    const place = resumes ? this.#place : 0;
    (stops.at(place - Number(back)) ?? stops.at(-1))?.focus();
  }
}
