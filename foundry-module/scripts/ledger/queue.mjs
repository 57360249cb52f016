/**
 * The referee's one queue. Jobs never overlap: every wait inside one has a deadline, and none waits for a question,
 * a player's dice or an animation.
 */

import { beginJob } from "../referee/election.mjs";

/** @type {Promise<unknown>} */
let last = Promise.resolve();

/**
 * @template T
 * @param {() => Promise<T>} job
 * @returns {Promise<T>}
 */
export function enqueue(job) {
  const run = last.then(beginJob).then(job);
  last = run.catch(() => {});
  return run;
}
