/** A GM tab's websocket to the service: JSON-RPC, hello, a heartbeat and reconnection. */

import { t } from "../lib/i18n.mjs";
import { changes, setting } from "../lib/settings.mjs";
import { within } from "../lib/wait.mjs";
import { readLink } from "./link.mjs";

/** @typedef {import("../../types/wire").Methods} Methods */

export const PROTOCOL = 1;
const CALL_MS = 15000;
const OPEN_MS = 10000;
const HEARTBEAT_MS = 20000;
const RETRY_MS = [100, 250, 500, 1000, 2000];
const REFUSED_RETRY_MS = 15000;

/** The service's own refusal of a request. */
export class ServiceError extends Error {
  /** @param {import("../../types/wire").Fault} fault */
  constructor(fault) {
    super(fault.message);
    this.kind = fault.data.kind;
    this.protocol = fault.data.protocol;
  }
}

/** Fires "change" after each attempt to connect, and whenever the connection is lost. */
export const connection = Object.assign(new EventTarget(), {
  /** @type {"unpaired" | "connecting" | "connected" | "unreachable" | "wrong_key" | "version"} */
  status: "connecting",
  /** @type {ServiceError | null} */
  refusal: null,
  /** @type {import("../../types/wire").Welcome | null} */
  welcome: null,
});

/** @type {WebSocket | null} */
let socket = null;
/** @type {Map<number, PromiseWithResolvers<any>>} */
const waiting = new Map();
let nextId = 1;
let failures = 0;
let retry = 0;

/**
 * @param {typeof connection.status} status
 * @param {ServiceError | null} [refusal]
 */
function report(status, refusal = null) {
  Object.assign(connection, { status, refusal });
  connection.dispatchEvent(new Event("change"));
}

/**
 * Call the service from this tab. One that stays silent is taken for gone.
 * @template {keyof Methods} Name
 * @param {Name} method
 * @param {Methods[Name]["params"]} params
 * @returns {Promise<Methods[Name]["result"]>}
 */
export async function call(method, params) {
  const used = socket;
  if (used?.readyState !== WebSocket.OPEN) throw new Error(t("Why.unreachable"));
  const id = nextId++;
  const reply = Promise.withResolvers();
  waiting.set(id, reply);
  // A name that was cut in the middle of an emoji would not be valid JSON text.
  const wellFormed = (/** @type {string} */ _, /** @type {unknown} */ value) =>
    typeof value === "string" ? value.toWellFormed() : value;
  used.send(JSON.stringify({ jsonrpc: "2.0", id, method, params }, wellFormed));
  const result = await within(CALL_MS, reply.promise).finally(() => waiting.delete(id));
  if (result) return result;
  if (used === socket) drop("unreachable");
  throw new Error(t("Why.unreachable"));
}

/** @param {MessageEvent} event */
function receive(event) {
  const { id, result, error } = JSON.parse(event.data);
  const reply = waiting.get(id ?? waiting.keys().next().value);
  if (error) reply?.reject(new ServiceError(error));
  else reply?.resolve(result);
}

function hangUp() {
  clearTimeout(retry);
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = null;
  for (const reply of waiting.values()) reply.reject(new Error(t("Why.unreachable")));
}

/**
 * @param {typeof connection.status} status
 * @param {ServiceError} [refusal]
 */
function drop(status, refusal) {
  hangUp();
  const soon = RETRY_MS[failures++] ?? RETRY_MS.at(-1);
  retry = setTimeout(attempt, refusal ? REFUSED_RETRY_MS : soon);
  report(status, refusal);
}

async function greet() {
  const [link, used] = [readLink(), socket];
  if (!link || used?.readyState !== WebSocket.OPEN) return;
  clearTimeout(retry);
  const world = { system: game.system.id, house: setting("house"), mapping: setting("mapping") };
  try {
    connection.welcome = await call("hello", { protocol: PROTOCOL, key: link.key, ...world });
    failures = 0;
    report("connected");
  } catch (error) {
    if (!(error instanceof ServiceError) || (socket && used !== socket)) return;
    drop(error.kind === "wrong_key" || error.kind === "version" ? error.kind : "unreachable", error);
  }
}

/** Try once, now, in place of any attempt that is waiting. */
export function attempt() {
  hangUp();
  const link = readLink();
  if (!link) return report("unpaired");
  try {
    socket = Object.assign(new WebSocket(link.socket), { onopen: greet, onmessage: receive });
    socket.onclose = () => drop("unreachable");
    // A socket that waits on a permission prompt, or on a host that never answers, stays unopened for minutes.
    retry = setTimeout(() => drop("unreachable"), OPEN_MS);
  } catch {
    drop("unreachable"); // Browsers throw here when they block a socket as mixed content.
  }
}

/** Start again from the link as it now stands. */
export function connect() {
  failures = 0;
  report("connecting");
  attempt();
}

export function startConnection() {
  changes.addEventListener("link", connect);
  changes.addEventListener("house", greet);
  changes.addEventListener("mapping", greet);
  setInterval(() => connection.status === "connected" && call("ping", {}).catch(() => {}), HEARTBEAT_MS);
  connect();
}
