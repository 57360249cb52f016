/**
 * Lets only the referee write, one job at a time. Foundry cannot refuse the write of a tab that has been replaced, but
 * every tab hears of writes in the server's order. So a tab whose own write has come back knows of any takeover, and so
 * does one that has just had a request from another tab.
 */

import { isReferee } from "../lib/current-referee.mjs";
import { addToLog } from "../lib/log.mjs";
import { changes, setSetting } from "../lib/settings.mjs";
import { patiently } from "../lib/wait.mjs";

/** Less than the election's PING_MS, so no other tab can have pinged, given up and taken over in this time. */
const FRESH_MS = 1000;

/** Another tab has become the referee, so this one must write nothing more. */
export class ReplacedError extends Error {}

/** This tab has heard everything that the server sent before this time. */
let confirmedAt = 0;
/** Whether another tab has been referee since the current job began. What the job has read may then be stale. */
let interrupted = false;
/** @type {Promise<unknown>} */
let lastJob = Promise.resolve();

changes.addEventListener("referee", () => {
  interrupted ||= !isReferee();
});

/**
 * Run a job after all earlier ones. Every wait inside a job must have a deadline, and none may wait for a question,
 * a player's dice or an animation.
 * @template T
 * @param {() => Promise<T>} job
 */
export function enqueue(job) {
  const run = lastJob.then(() => {
    interrupted = false;
    return job();
  });
  lastJob = run.catch(() => {});
  return run;
}

/** @param {number} sent When, at the earliest, something set out that has now reached this tab through the server. */
export function heardFrom(sent) {
  if (sent <= Date.now()) confirmedAt = Math.max(confirmedAt, sent);
}

/**
 * Make a write, and note that this tab has heard everything that the server sent before it.
 * @param {() => Promise<unknown>} write
 */
export async function confirmedWrite(write) {
  const sent = Date.now();
  await patiently(write());
  confirmedAt = sent;
}

/** A write that serves only to hear the latest from the server. */
export const pulse = () => confirmedWrite(() => setSetting("pulse", foundry.utils.randomID()));

/** A tab that was frozen may not yet have heard that it was replaced. It may freeze again while it asks. */
export async function catchUp() {
  for (let tries = 0; tries < 2 && isReferee() && Date.now() - confirmedAt > FRESH_MS; tries++) await pulse();
}

/** Throw unless this tab has been the referee all through the current job. */
export async function ensureReferee() {
  await catchUp();
  if (interrupted || !isReferee()) throw new ReplacedError();
}

/** @param {Error} error From a job that nobody is waiting for. Being replaced is no failure. */
export function logFailure(error) {
  if (!(error instanceof ReplacedError)) addToLog([error.message]);
}
