/** Keeps windows off the open questions that this user can answer, in the chat or in another window. */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

const GAP = 4;
/** A window that would have to be smaller than this is left where it is. */
const LEAST = { width: 480, height: 260 };
/** Foundry has drawn a new card by then. */
const DRAWN_MS = 100;

/** @type {Map<Foundry, number | undefined>} Each open window, oldest first, and its full width while it is narrowed. */
const windows = new Map();
let timer = 0;

/** @type {(one: Box, other: Box) => boolean} */
const overlap = (one, other) =>
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom;

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/**
 * The largest parts of a space that some boxes leave free. They overlap each other.
 * @param {Box} space
 * @param {Box[]} taken
 * @returns {Box[]}
 */
function freeIn(space, [box, ...others]) {
  if (space.right - space.left < LEAST.width || space.bottom - space.top < LEAST.height) return [];
  if (!box) return [space];
  if (!overlap(space, box)) return freeIn(space, others);
  const sides = [
    { right: box.left - GAP },
    { left: box.right + GAP },
    { bottom: box.top - GAP },
    { top: box.bottom + GAP },
  ];
  return sides.flatMap((side) => freeIn({ ...space, ...side }, others));
}

/** @type {(now: DOMRect, space: Box) => {left: number, top: number, width: number, height: number}} */
function fitted(now, { left, top, right, bottom }) {
  const [width, height] = [Math.min(now.width, right - left), Math.min(now.height, bottom - top)];
  return { left: clamp(now.left, left, right - width), top: clamp(now.top, top, bottom - height), width, height };
}

/**
 * The space in which a window keeps most of its size, and of those the nearest.
 * @param {DOMRect} now
 * @param {Box[]} spaces
 */
function bestSpace(now, spaces) {
  const rated = spaces.map((space) => {
    const { left, top, width, height } = fitted(now, space);
    return { space, area: width * height, away: Math.hypot(left - now.left, top - now.top) };
  });
  return rated.sort((one, other) => other.area - one.area || one.away - other.away)[0]?.space;
}

/**
 * @param {Foundry} app
 * @param {Box} space
 */
function moveInto(app, space) {
  const width = space.right - space.left;
  app.element.style.maxHeight = `${space.bottom - space.top}px`;
  if (width < app.element.offsetWidth) {
    windows.set(app, windows.get(app) ?? app.position.width);
    app.setPosition({ width });
  }
  // It is measured again, since a narrower window is taller.
  const { left, top } = fitted(app.element.getBoundingClientRect(), space);
  app.setPosition({ left, top });
}

/** @type {(frame: HTMLElement) => Element[]} */
const questionsOutside = (frame) =>
  [...frame.ownerDocument.querySelectorAll(".piton-question:has(.piton-answers button)")].filter(
    (question) => !frame.contains(question) && question.checkVisibility({ visibilityProperty: true }),
  );

/**
 * Move a window off any question, and make it smaller if it must be. It has its size back when they are answered.
 * @param {Foundry} app
 */
function place(app) {
  if (!app.rendered || app.minimized) return;
  const [frame, full] = [/** @type {HTMLElement} */ (app.element), windows.get(app)];
  const questions = questionsOutside(frame);
  // To try its full size each time would lose how far it is scrolled.
  if (!questions.length) {
    windows.set(app, undefined);
    frame.style.maxHeight = "";
  }
  app.setPosition(full && !questions.length ? { width: full } : {});
  const { clientWidth: right, clientHeight: bottom } = frame.ownerDocument.documentElement;
  // A card moves as the chat scrolls, so the whole log is kept clear where there is room for that.
  for (const parts of [questions.map((one) => one.closest(".chat-log") ?? one), questions]) {
    const [now, taken] = [frame.getBoundingClientRect(), [...new Set(parts)].map((one) => one.getBoundingClientRect())];
    if (!taken.some((box) => overlap(now, box))) return;
    const space = bestSpace(now, freeIn({ left: 0, top: 0, right, bottom }, taken));
    if (space) return moveInto(app, space);
  }
}

/** The newest window gives way first. */
function placeAll() {
  for (const app of [...windows.keys()].reverse()) app.rendered ? place(app) : windows.delete(app);
}

/**
 * Keep a window on the screen and off questions from now on. One that is dragged over a question stays until the next.
 * @param {Foundry} app A window that has been rendered.
 */
export function keepClear(app) {
  if (!windows.has(app)) windows.set(app, undefined);
  placeAll();
}

export function watchQuestions() {
  const placeSoon = () => {
    if (timer || !windows.size) return;
    timer = setTimeout(() => {
      timer = 0;
      placeAll();
    }, DRAWN_MS);
  };
  for (const hook of ["renderChatMessageHTML", "deleteChatMessage", "updateScene"]) Hooks.on(hook, placeSoon);
  window.addEventListener("resize", placeSoon);
}
