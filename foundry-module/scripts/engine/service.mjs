/** A GM tab's connection to the service: its status, a heartbeat, and reconnection. */

import { changes } from "../lib/settings.mjs";
import { Client, RefusedError } from "./client.mjs";
import { followGreeting, greeting } from "./greeting.mjs";
import { readLink } from "./link.mjs";
import { webSocketTransport } from "./websocket.mjs";

const HEARTBEAT_MS = 20000;
const RETRY_MS = [100, 250, 500, 1000, 2000];
const REFUSED_RETRY_MS = 15000;
/** A service that takes longer than this to answer is not waited for, if there is another engine. */
const SLOW_MS = 3000;

/** Fires "change" after each attempt to connect, when one is slow, and whenever the connection is lost. */
export const service = Object.assign(new EventTarget(), {
  /** @type {"unpaired" | "connecting" | "connected" | "unreachable" | "wrong_key" | "version"} */
  status: "connecting",
  /** Whether it may yet be there in a moment: until the first retry has failed. */
  expected: true,
  /** Whether it has been expected for too long. */
  slow: false,
  /** @type {RefusedError | null} */
  refusal: null,
  /** @type {import("../../types/wire").Welcome | null} */
  welcome: null,
  /** @type {Client | null} */
  client: null,
});

let failures = 0;
let retryTimer = 0;
let slowTimer = 0;

/** @param {Partial<typeof service>} news */
function announce(news) {
  Object.assign(service, news).dispatchEvent(new Event("change"));
}

/**
 * @param {typeof service.status} status
 * @param {RefusedError | null} [refusal]
 */
function setStatus(status, refusal = null) {
  const expected = status === "connecting" || (status === "unreachable" && !refusal && failures === 1);
  clearTimeout(slowTimer);
  if (expected) slowTimer = setTimeout(announce, SLOW_MS, { slow: true });
  announce({ status, refusal, expected, slow: expected && service.slow });
}

function hangUp() {
  clearTimeout(retryTimer);
  service.client?.close();
  service.client = null;
}

/** @param {RefusedError} [refusal] The service's answer to hello, if it gave one. */
function retryLater(refusal) {
  hangUp();
  const soon = RETRY_MS[failures++] ?? RETRY_MS.at(-1);
  retryTimer = setTimeout(tryToConnect, refusal ? REFUSED_RETRY_MS : soon);
  setStatus(refusal?.kind === "wrong_key" || refusal?.kind === "version" ? refusal.kind : "unreachable", refusal);
}

async function sayHello() {
  const [link, used] = [readLink(), service.client];
  if (!link || !used) return;
  try {
    service.welcome = await used.hello({ key: link.key, ...greeting() });
    failures = 0;
    setStatus("connected");
  } catch (error) {
    if (error instanceof RefusedError && (!service.client || service.client === used)) retryLater(error);
  }
}

/** Try once, now, in place of any attempt that is waiting. */
export function tryToConnect() {
  hangUp();
  const link = readLink();
  if (!link) return setStatus("unpaired");
  try {
    service.client = Object.assign(new Client(webSocketTransport(link.socket)), { onLost: retryLater });
    sayHello();
  } catch {
    retryLater();
  }
}

/** Start again from the link as it now stands. */
export function connectService() {
  failures = 0;
  setStatus("connecting");
  tryToConnect();
}

export function startService() {
  changes.addEventListener("link", connectService);
  followGreeting(sayHello);
  setInterval(() => service.status === "connected" && service.client?.call("ping", {}).catch(() => {}), HEARTBEAT_MS);
  connectService();
}
