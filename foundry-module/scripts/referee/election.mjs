/**
 * Elects the one GM tab that writes outcomes: the last to have written its name in a world setting. Clocks decide
 * only when to take over.
 */

import { connection, reachable } from "../engine/connection.mjs";
import { catchUp, confirmedWrite, pulse } from "../ledger/lock.mjs";
import { listen, post, TAB } from "../lib/channel.mjs";
import { isReferee, lease, mayReferee } from "../lib/current-referee.mjs";
import { changes, setSetting } from "../lib/settings.mjs";
import { within } from "../lib/wait.mjs";

/** @import { Lease } from "../../types/ledger" */

const PING_MS = 2000;
/** A tab with no engine waits this many pings before it replaces a silent referee that has one. */
const PINGS_WITHOUT_ENGINE = 4;

/** A tab that has just loaded may find its own former self named as the referee. "change" fires once it has checked. */
export const firstReview = Object.assign(new EventTarget(), { done: false });

let onPong = (/** @type {boolean} */ _) => {};
listen("ping", (_, sender) => post("pong", {}, { tab: sender.tab }));
listen("pong", (_, sender) => sender.user.isGM && sender.tab === lease()?.tab && onPong(true));

/** What the table is told of this tab's engine. One that is starting counts as there, because actions wait for it. */
const ownEngine = () => ({
  status: connection.status === "starting" ? "connected" : connection.status,
  engine: connection.engine,
});

/** @type {(tab: Pick<Lease, "status" | "engine"> | null) => number} The service is best, and no engine is worst. */
const rank = (tab) => (tab?.status !== "connected" ? 0 : tab.engine === "built_in" ? 1 : 2);

const isPublished = () => lease()?.status === ownEngine().status && lease()?.engine === ownEngine().engine;

const claim = () => confirmedWrite(() => setSetting("referee", { user: game.user.id, tab: TAB, ...ownEngine() }));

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
  const noWorse = () => rank(ownEngine()) > 0 || rank(held) === 0 || held.user === game.user.id;
  for (let pings = 1; !heard && lease()?.tab === held.tab; pings++) {
    post("ping", {}, { tab: held.tab });
    await within(PING_MS, pong);
    if (!heard) await pulse(); // The answer may be queued behind other messages to this tab.
    if (noWorse() || pings === PINGS_WITHOUT_ENGINE) break;
  }
  return !heard && lease()?.tab === held.tab;
}

/** Tell every tab how the referee's engine stands. A loss that the first retry cures is not published. */
async function publish() {
  if (isPublished()) return;
  await reachable();
  await catchUp();
  if (isReferee() && !isPublished()) await claim();
}

/** @param {boolean} doubt Whether to make sure that the holder is still there. */
async function review(doubt) {
  const vacant = () => {
    const held = lease();
    const better = rank(connection) > rank(held);
    return !isReferee() && (!held || !game.users.get(held.user)?.active || better);
  };
  // A tab that has just woken may be going by old news, so it catches up before it claims.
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
  if (!mayReferee(game.user) || (doubt && doubting)) return;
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
  reviewing.then(() => Object.assign(firstReview, { done: true }).dispatchEvent(new Event("change")));
}
