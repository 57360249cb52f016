/** Waiting, always with an end. */

import { t } from "./i18n.mjs";

/** A timer this late means that the tab itself was held up. */
const LATE_MS = 500;
const FOUNDRY_MS = 30000;

/** @param {number} ms */
export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * A promise's value, or undefined once the time is up. A tab that was itself busy or frozen may have the answer in
 * its backlog, so it waits once more.
 * @template T
 * @param {number} ms
 * @param {Promise<T>} promise
 * @returns {Promise<T | undefined>}
 */
export function within(ms, promise) {
  return new Promise((resolve, reject) => {
    const due = Date.now() + ms;
    let timer = setTimeout(() => {
      if (Date.now() - due < LATE_MS) resolve(undefined);
      else timer = setTimeout(() => resolve(undefined), ms);
    }, ms);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * Wait for Foundry or a game system, and throw if it never finishes.
 * @template T
 * @param {Promise<T>} promise
 */
export async function patiently(promise) {
  const done = await within(FOUNDRY_MS, Promise.all([promise]));
  if (!done) throw new Error(t("Why.stalled"));
  return done[0];
}
