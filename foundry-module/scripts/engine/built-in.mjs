/** This tab's built-in engine: starting it, replacing it when it crashes or hangs, and letting it go. */

import { Client, RefusedError } from "./client.mjs";
import { followGreeting, greeting } from "./greeting.mjs";
import { findFailure, workerTransport } from "./worker-transport.mjs";

/** @import { Failure } from "./worker-transport.mjs" */

/** A start that failed may have been only a broken download, so it is tried again: soon at first, then seldom. */
const RETRY_MS = [2000, 10000, 60000, 300000];

/** Fires "change" whenever `status` or `welcome` does. */
export const builtIn = Object.assign(new EventTarget(), {
  /** @type {"off" | "starting" | "ready" | Failure["failure"]} */
  status: "off",
  /** The browser's or Python's own words for a failure. */
  detail: "",
  /** @type {import("../../types/wire").Welcome | null} */
  welcome: null,
  /** @type {Client | null} */
  client: null,
});

let failures = 0;
let retryTimer = 0;
let checked = false;
/** Whether a Worker has been lost. The next then starts from nothing, in case its snapshot was the cause. */
let troubled = false;

/** @param {Partial<typeof builtIn>} news */
function announce(news) {
  Object.assign(builtIn, news).dispatchEvent(new Event("change"));
}

/**
 * End the Worker, if there is one. While the engine is "off", whoever needs it starts another.
 * @param {typeof builtIn.status} [status]
 */
export function stopBuiltIn(status = "off", detail = "") {
  clearTimeout(retryTimer);
  builtIn.client?.close();
  if (status === "failed") retryTimer = setTimeout(stopBuiltIn, RETRY_MS[failures++] ?? RETRY_MS.at(-1));
  announce({ status, detail, client: null, welcome: null });
}

async function sayHello() {
  const used = builtIn.client;
  if (!used) return;
  try {
    const welcome = await used.hello({ key: "", ...greeting() });
    failures = 0;
    announce({ status: "ready", welcome });
  } catch (error) {
    if (error instanceof RefusedError && builtIn.client === used) stopBuiltIn("failed", error.message);
  }
}

export function startBuiltIn() {
  if (builtIn.status !== "off") return;
  /** @type {Failure} */
  const why = { failure: "failed", detail: "" };
  const explain = (/** @type {Failure} */ failure) => Object.assign(why, failure);
  const client = new Client(workerTransport(explain, troubled));
  client.onLost = () => {
    if (why.failure !== "missing") console.warn("Piton: the built-in engine has stopped.", why.detail);
    const replace = builtIn.status === "ready" || (why.failure === "failed" && !troubled);
    troubled = true;
    if (replace) stopBuiltIn();
    else stopBuiltIn(why.failure, why.detail);
  };
  announce({ status: "starting", client });
  sayHello();
}

/** Find out, once and without starting it, whether this tab could rely on it. */
export async function checkBuiltIn() {
  if (checked || builtIn.status !== "off") return;
  checked = true;
  const known = await findFailure();
  if (known && builtIn.status === "off") stopBuiltIn(known.failure, known.detail);
}

/** Whether it is running, or nothing is yet known against it. */
export const mayRun = () => ["off", "starting", "ready"].includes(builtIn.status);

followGreeting(sayHello);
