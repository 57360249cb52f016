/** A GM tab's connection to the service: its status, a heartbeat, and reconnection. */

import { t } from "../lib/i18n.mjs";
import { changes, setting } from "../lib/settings.mjs";
import { sleep, within } from "../lib/wait.mjs";
import { Client, RefusedError } from "./client.mjs";
import { readLink } from "./link.mjs";
import { webSocketTransport } from "./websocket.mjs";

/** @import { Methods, Welcome } from "../../types/wire" */

const HEARTBEAT_MS = 20000;
const RETRY_MS = [100, 250, 500, 1000, 2000];
const REFUSED_RETRY_MS = 15000;
/** How often a call is made before its loss is reported, and the pause in between. */
const [TRIES, RETRY_CALL_MS] = [3, 50];
const RECONNECT_MS = 10000;

/** Fires "change" after each attempt to connect, and whenever the connection is lost. */
export const connection = Object.assign(new EventTarget(), {
  /** @type {"unpaired" | "connecting" | "connected" | "unreachable" | "wrong_key" | "version"} */
  status: "connecting",
  /** @type {RefusedError | null} */
  refusal: null,
  /** @type {Welcome | null} */
  welcome: null,
});

/** @type {Client | null} */
let client = null;
let failures = 0;
let retryTimer = 0;

/**
 * @param {typeof connection.status} status
 * @param {RefusedError | null} [refusal]
 */
function setStatus(status, refusal = null) {
  Object.assign(connection, { status, refusal });
  connection.dispatchEvent(new Event("change"));
}

function hangUp() {
  clearTimeout(retryTimer);
  client?.close();
  client = null;
}

/** @param {RefusedError} [refusal] The service's answer to hello, if it gave one. */
function retryLater(refusal) {
  hangUp();
  const soon = RETRY_MS[failures++] ?? RETRY_MS.at(-1);
  retryTimer = setTimeout(tryToConnect, refusal ? REFUSED_RETRY_MS : soon);
  setStatus(refusal?.kind === "wrong_key" || refusal?.kind === "version" ? refusal.kind : "unreachable", refusal);
}

async function sayHello() {
  const [link, used] = [readLink(), client];
  if (!link || !used) return;
  const world = { system: game.system.id, house: setting("house"), mapping: setting("mapping") };
  try {
    connection.welcome = await used.hello({ key: link.key, ...world });
    failures = 0;
    setStatus("connected");
  } catch (error) {
    if (error instanceof RefusedError && (!client || client === used)) retryLater(error);
  }
}

/** Try once, now, in place of any attempt that is waiting. */
export function tryToConnect() {
  hangUp();
  const link = readLink();
  if (!link) return setStatus("unpaired");
  try {
    client = Object.assign(new Client(webSocketTransport(link.socket)), { onLost: retryLater });
    sayHello();
  } catch {
    retryLater();
  }
}

/** Start again from the link as it now stands. */
export function connect() {
  failures = 0;
  setStatus("connecting");
  tryToConnect();
}

/** Whether this tab has the service. Unless the table has been told that it is gone, the next attempt is awaited. */
export async function reachable() {
  const hopeful = ["connected", "connecting"].includes(setting("referee")?.status);
  if (hopeful && ["connecting", "unreachable"].includes(connection.status))
    await within(RECONNECT_MS, new Promise((done) => connection.addEventListener("change", done, { once: true })));
  return connection.status === "connected";
}

/**
 * A call changes nothing in the engine, so one that is cut off is simply made again.
 * @template {keyof Methods} Name
 * @param {Name} method
 * @param {Methods[Name]["params"]} params
 * @returns {Promise<Methods[Name]["result"]>}
 */
export async function callEngine(method, params) {
  for (let tries = 1; (await reachable()) && client; tries++) {
    try {
      return await client.call(method, params);
    } catch (error) {
      if (error instanceof RefusedError || tries === TRIES) throw error;
      await sleep(RETRY_CALL_MS);
    }
  }
  throw new Error(t(`Why.${connection.status}`));
}

export function startConnection() {
  changes.addEventListener("link", connect);
  changes.addEventListener("house", sayHello);
  changes.addEventListener("mapping", sayHello);
  setInterval(() => connection.status === "connected" && client?.call("ping", {}).catch(() => {}), HEARTBEAT_MS);
  connect();
}
