/** Finds out what stands between this page and the service. A failed websocket tells a script nothing. */

import { within } from "../lib/wait.mjs";

/** @typedef {"down" | "down_tls" | "down_or_blocked" | "stranger" | "socket"} ServiceObstacle */
/** @typedef {ServiceObstacle | "prompt" | "denied" | "safari" | "plain_http" | "mixed"} Obstacle */

/** A request that takes longer than this is waiting for a person, or for a host that is not there. */
const ANSWER_MS = 3000;
const LOOPBACK = /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/;
const LAN = /^((10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01])|169\.254)(\.\d+){2}|\[f[cde].*\]|[^.[]+|.+\.(local|lan))$/;

/** @param {{hostname: string}} address */
const networkOf = ({ hostname }) => (LOOPBACK.test(hostname) ? "loopback" : LAN.test(hostname) ? "lan" : "public");

/** Every browser on an iPhone or iPad is Safari underneath. */
const isSafari = () => navigator.vendor.startsWith("Apple");

/**
 * Whether this site may reach the service's network. Undefined in a browser that has no such permission.
 * @param {URL} home
 */
function permission(home) {
  const name = /** @type {PermissionName} */ (networkOf(home) === "loopback" ? "loopback-network" : "local-network");
  return navigator.permissions.query({ name }).then(
    ({ state }) => state,
    () => undefined,
  );
}

/**
 * Unlike a websocket, this request makes the browser ask for its permission.
 * @param {URL} home
 * @returns {Promise<"socket" | "stranger" | "down">} "socket" when Piton itself answers.
 */
async function probeHealth(home) {
  const health = (/** @type {RequestMode} */ mode) => fetch(`${home}health`, { mode, cache: "no-store" });
  try {
    return (await (await health("cors")).json()).name === "piton" ? "socket" : "stranger";
  } catch {
    // Only Piton lets a page read its answer, but that there was one can be seen of any server.
    return health("no-cors").then(
      () => "stranger",
      () => "down",
    );
  }
}

/**
 * @param {URL} home
 * @param {(obstacle: Obstacle) => void} meanwhile Told the likely cause while the answer is slow to come.
 * @returns {Promise<Obstacle>}
 */
export async function findObstacle(home, meanwhile) {
  const secure = location.protocol === "https:";
  if (secure && home.protocol === "http:") {
    if (networkOf(home) !== "loopback") return "mixed";
    if (isSafari()) return "safari";
  }
  const inward =
    networkOf(home) !== "public" && ![networkOf(home), "loopback"].includes(networkOf(location)) && !isSafari();
  const down = home.protocol === "https:" ? "down_tls" : "down";
  const state = () => (inward && secure ? permission(home) : undefined);
  const probing = probeHealth(home);
  if (!(await within(ANSWER_MS, probing))) meanwhile((await state()) === "prompt" ? "prompt" : down);
  const answer = await probing;
  if (answer !== "down") return answer;
  if (!inward) return down;
  if (!secure) return networkOf(location) === "public" ? "plain_http" : "down_or_blocked";
  const allowed = await state();
  return allowed === "granted" ? down : allowed === "denied" ? "denied" : "down_or_blocked";
}
