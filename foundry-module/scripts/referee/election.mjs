/**
 * Elects the one GM tab that writes outcomes: the last to have written its name in a world setting. Every tab hears
 * of writes in the server's order, so a tab whose own write has come back knows of every claim before it. Clocks
 * decide only when to take over.
 */

import { connection, reachable } from "../engine/connection.mjs";
import { listen, post, TAB } from "../lib/channel.mjs";
import { t } from "../lib/i18n.mjs";
import { changes, setSetting, setting } from "../lib/settings.mjs";
import { patiently, within } from "../lib/wait.mjs";

/** @typedef {import("../../types/ledger").Lease} Lease */

const PING_MS = 2000;
/** A tab with no service of its own gives a silent referee that has one this many pings. */
const PINGS_WITHOUT_SERVICE = 4;
/** Less than PING_MS: nobody can have asked after us, given up and taken over since so recent a confirmation. */
const FRESH_MS = 1000;

/** Another tab has taken over, so this one must write nothing more. */
export class Deposed extends Error {}

/** @returns {Lease | null} */
export const lease = () => setting("referee");

export const isReferee = () => lease()?.tab === TAB;

/** @returns {string} Why nothing can be judged just now, or nothing if it can. */
export function whyNoReferee() {
  const held = lease();
  if (!game.users.activeGM) return t("Why.noGM");
  if (!held || !game.users.get(held.user)?.active) return t("Why.connecting");
  return held.status === "connected" ? "" : t(`Why.${held.status}`);
}

/** When the last write that has come back was sent. */
let confirmed = 0;
/** Whether another tab has been referee since the job in hand began. What the job has read may then be stale. */
let interrupted = false;

changes.addEventListener("referee", () => {
  interrupted ||= !isReferee();
});

export function beginJob() {
  interrupted = false;
}

/**
 * Make a write, and learn from it: its answer comes after everything that the server sent earlier.
 * @param {() => Promise<unknown>} write
 */
export async function confirming(write) {
  const sent = Date.now();
  await patiently(write());
  confirmed = sent;
}

const pulse = () => confirming(() => setSetting("pulse", foundry.utils.randomID()));

/** A tab that was frozen may not yet have heard that it was replaced. It may freeze again while it asks. */
async function catchUp() {
  for (let tries = 0; tries < 2 && isReferee() && Date.now() - confirmed > FRESH_MS; tries++) await pulse();
}

/** Go on with a job only as the referee. */
export async function hold() {
  await catchUp();
  if (interrupted || !isReferee()) throw new Deposed();
}

let onPong = (/** @type {boolean} */ _) => {};
listen("ping", (_, sender) => post("pong", {}, { tab: sender.tab }));
listen("pong", (_, sender) => sender.user.isGM && sender.tab === lease()?.tab && onPong(true));

const claim = () =>
  confirming(() => setSetting("referee", { user: game.user.id, tab: TAB, status: connection.status }));

/**
 * Whether the holder stays silent, and nobody else replaces it.
 * @param {Lease} held
 */
async function isGone(held) {
  let heard = false;
  const pong = new Promise((resolve) => {
    onPong = resolve;
  }).then(() => {
    heard = true;
  });
  const noWorse = () => connection.status === "connected" || held.status !== "connected" || held.user === game.user.id;
  for (let pings = 1; !heard && lease()?.tab === held.tab; pings++) {
    post("ping", {}, { tab: held.tab });
    await within(PING_MS, pong);
    if (!heard) await pulse(); // The answer may be stuck behind other news on this tab's own line.
    if (noWorse() || pings === PINGS_WITHOUT_SERVICE) break;
  }
  return !heard && lease()?.tab === held.tab;
}

/** Tell the table of this referee's connection. One that comes back at the first attempt was never lost. */
async function publish() {
  if (lease()?.status === connection.status) return;
  await reachable();
  await catchUp();
  if (isReferee() && lease()?.status !== connection.status) await claim();
}

/** @param {boolean} doubt Whether to make sure that the holder is still there. */
async function review(doubt) {
  const vacant = () => {
    const held = lease();
    const better = held?.status !== "connected" && connection.status === "connected";
    return !isReferee() && (!held || !game.users.get(held.user)?.active || better);
  };
  // What made the post look vacant may be old news, from the backlog of a tab that has just woken.
  if (vacant() && lease()) await pulse();
  const held = lease();
  if (isReferee()) await publish();
  else if (!held || vacant() || (doubt && (await isGone(held)))) await claim();
}

/** @type {Promise<unknown>} */
let reviewing = Promise.resolve();
let doubting = false;

/**
 * See whether this tab should take over, or say that its own connection has changed.
 * @param {boolean} [doubt]
 */
export function elect(doubt = false) {
  if (!game.user.isGM || !game.user.can("SETTINGS_MODIFY") || (doubt && doubting)) return;
  doubting ||= doubt;
  reviewing = reviewing
    .then(() => review(doubt))
    .catch((error) => console.warn("Piton:", error))
    .finally(() => {
      if (doubt) doubting = false;
    });
}

export function startElections() {
  connection.addEventListener("change", () => elect());
  changes.addEventListener("referee", () => elect());
  Hooks.on("userConnected", () => elect());
  elect(true);
}
