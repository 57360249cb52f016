/** How a check passes, fails or is skipped. */

import { isReferee, whyNoReferee } from "../lib/current-referee.mjs";
import { t } from "../lib/i18n.mjs";
import { sleep } from "../lib/wait.mjs";

const POLL_MS = 250;
const POLLS = 60;

/** The check does not apply to this world. */
export class Skipped extends Error {}

/**
 * @param {unknown} condition
 * @param {string} reason
 */
export function needs(condition, reason) {
  if (!condition) throw new Skipped(reason);
}

/**
 * @param {unknown} seen
 * @param {unknown} wanted
 */
export function expect(seen, wanted) {
  const texts = { seen: JSON.stringify(seen), wanted: JSON.stringify(wanted) };
  if (texts.seen !== texts.wanted) throw new Error(t("SelfTest.Saw", texts));
}

/** Why this tab cannot go on with the self-test, if it cannot. */
export const obstacle = () => whyNoReferee() || (isReferee() ? "" : t("SelfTest.NotReferee"));

/**
 * Wait for something to be so, and give it.
 * @template T
 * @param {string} failure What to say if it never is.
 * @param {() => T} look
 * @returns {Promise<NonNullable<T>>}
 */
export async function until(failure, look) {
  for (let polls = 0; polls < POLLS; polls++) {
    const found = look();
    if (found) return found;
    if (obstacle()) throw new Error(obstacle());
    await sleep(POLL_MS);
  }
  throw new Error(failure);
}

/**
 * Do something, and give the calls of some hooks about one document meanwhile, in order.
 * @param {string[]} hooks
 * @param {{uuid: string}} about
 * @param {(calls: {value: unknown}[]) => unknown} work
 * @param {(...args: Foundry[]) => unknown} [read] Given each call's other arguments as it is made, for its `value`.
 */
export async function overheard(hooks, { uuid }, work, read = (...args) => args) {
  /** @type {{hook: string, value: Foundry}[]} */
  const calls = [];
  const ids = hooks.map((hook) =>
    Hooks.on(hook, (/** @type {Foundry} */ subject, /** @type {Foundry[]} */ ...args) => {
      if (subject.uuid === uuid) calls.push({ hook, value: read(...args) });
    }),
  );
  try {
    await work(calls);
    return calls;
  } finally {
    for (const [index, hook] of hooks.entries()) Hooks.off(hook, ids[index]);
  }
}

/**
 * Do something, and wait for a hook to be called about one document.
 * @param {string} hook
 * @param {{uuid: string}} about
 * @param {() => unknown} work
 * @param {(...args: Foundry[]) => unknown} [read] Given the hook's other arguments, as it is first called.
 * @returns {Promise<Foundry>} What `read` gave.
 */
export async function hearing(hook, about, work, read = () => {}) {
  const untilCalled = async (/** @type {unknown[]} */ calls) => {
    await work();
    await until(t("SelfTest.Wait.hook", { hook }), () => calls[0]);
  };
  return (await overheard([hook], about, untilCalled, read))[0]?.value;
}
