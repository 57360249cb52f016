/** This client's line to the server, and the globals that the rest of the stand-in fills in. */

/** @import { Data } from "../common/objects.mjs" */
/** @import { Tab } from "../server/tab.mjs" */
/** @import { Setup } from "../server/world.mjs" */
import { strict } from "./strict.mjs";

/** @type {{tab: Tab, resolve: () => void, reject: (error: unknown) => void}} */
export const seat = /** @type {any} */ (window.frameElement).seat;
export const { tab } = seat;
window.addEventListener("error", (event) => seat.reject(event.error));
tab.world.onBoot(tab, window);

/** What to do with each kind of message. @type {Record<string, (message: any) => void>} */
export const handlers = {};
/** Messages that came before the client was ready. @type {string[] | null} */
let early = [];

/** @param {string} json */
function receive(json) {
  if (early) return void early.push(json);
  const message = JSON.parse(json);
  handlers[message.kind](message);
}

/** @type {{setup: Setup, store: Data, online: string[], time: number, paused: boolean}} */
export const { setup, store, online, time, paused } = JSON.parse(tab.connect(receive));
export const v14 = setup.generation >= 14;

/** Start handling messages, beginning with those that have waited. */
export function listen() {
  const waiting = early ?? [];
  early = null;
  waiting.forEach(receive);
}

/** @param {Data} message */
export function send(message) {
  tab.send(JSON.stringify(message));
}

export const game = strict("game", { ready: false }, ["dice3d"]);
export const ui = strict("ui", {});
export const canvas = strict("canvas", { ready: false, scene: null }, ["level"]);
export const CONFIG = strict("CONFIG", {}, ["DND5E", "Level"]);
