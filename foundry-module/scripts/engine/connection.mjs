/** Chooses a GM tab's engine: the service while it answers, and otherwise the built-in one. */

import { isReferee, lease, mayReferee } from "../lib/current-referee.mjs";
import { t } from "../lib/i18n.mjs";
import { changes } from "../lib/settings.mjs";
import { sleep, within } from "../lib/wait.mjs";
import { builtIn, checkBuiltIn, mayRun, startBuiltIn, stopBuiltIn } from "./built-in.mjs";
import { RefusedError } from "./client.mjs";
import { connectService, service, startService } from "./service.mjs";

/** @import { Methods, Welcome } from "../../types/wire" */

/** How often a call is made before its loss is reported, and the pause in between. */
const [TRIES, RETRY_CALL_MS] = [3, 50];
const RECONNECT_MS = 10000;
/** A built-in engine that is no longer needed is kept this long, in case the service goes again. */
const IDLE_MS = 300000;

/** Fires "change" whenever one of these does. */
export const connection = Object.assign(new EventTarget(), {
  /**
   * "starting" means that a call would wait for one engine or the other. With neither to be had, this is the service's.
   * @type {"starting" | typeof service.status}
   */
  status: "starting",
  /** @type {"service" | "built_in"} The one that answers, or is expected to. */
  engine: "service",
  /** @type {Welcome | null} */
  welcome: null,
});

/** How many calls are waiting for an engine. */
let waiting = 0;
let idleTimer = 0;

const serviceIsAway = () => service.status !== "connected" && (!service.expected || service.slow);

/** Only the referee needs an engine. Another GM's tab starts one for a call of its own, or if the referee has none. */
function builtInIsNeeded() {
  const held = lease();
  const wanted = isReferee() || (held && held.status !== "connected" && mayReferee(game.user));
  return serviceIsAway() && (wanted || waiting > 0);
}

/** @returns {Pick<typeof connection, "status" | "engine" | "welcome">} */
function choose() {
  if (service.status === "connected") return { status: "connected", engine: "service", welcome: service.welcome };
  if (builtIn.status === "ready") return { status: "connected", engine: "built_in", welcome: builtIn.welcome };
  const { welcome } = connection;
  if (mayRun()) return { status: "starting", engine: serviceIsAway() ? "built_in" : "service", welcome };
  return { status: service.status, engine: "service", welcome };
}

function review() {
  if (builtInIsNeeded()) {
    clearTimeout(idleTimer);
    idleTimer = 0;
    startBuiltIn();
  } else if (builtIn.client) {
    idleTimer ||= setTimeout(() => {
      idleTimer = 0;
      stopBuiltIn();
    }, IDLE_MS);
  } else if (serviceIsAway()) checkBuiltIn();
  const { status, engine, welcome } = choose();
  if (status === connection.status && engine === connection.engine && welcome === connection.welcome) return;
  Object.assign(connection, { status, engine, welcome }).dispatchEvent(new Event("change"));
}

/** Try both again: the link as it now stands, and a built-in engine that could not start. */
export function connect() {
  connectService();
  if (!mayRun()) stopBuiltIn();
}

const nextChange = (/** @type {EventTarget} */ target) =>
  new Promise((done) => target.addEventListener("change", done, { once: true }));

/** Whether this tab has an engine. One that is starting is waited for, and so is a service that has only just gone. */
export async function reachable() {
  if (connection.status === "connected") return true;
  waiting++;
  review();
  while (connection.status === "starting") await nextChange(connection);
  if (!mayRun() && service.expected) await within(RECONNECT_MS, nextChange(service));
  waiting--;
  review();
  return builtIn.status === "ready" || service.status === "connected";
}

/**
 * A call changes nothing in an engine, so one that is cut off is simply made again, to whichever is there.
 * @template {keyof Methods} Name
 * @param {Name} method
 * @param {Methods[Name]["params"]} params
 * @returns {Promise<Methods[Name]["result"]>}
 */
export async function callEngine(method, params) {
  for (let tries = 1; await reachable(); tries++) {
    const { engine } = connection;
    const { client } = engine === "service" ? service : builtIn;
    if (!client) break;
    try {
      return await client.call(method, params);
    } catch (error) {
      if (error instanceof RefusedError) throw error;
      if (tries === TRIES) throw engine === "service" ? error : new Error(t("Why.crashed"));
      await sleep(RETRY_CALL_MS);
    }
  }
  throw new Error(t(`Why.${service.status}`));
}

export function startConnection() {
  service.addEventListener("change", review);
  builtIn.addEventListener("change", review);
  changes.addEventListener("referee", review);
  startService();
}
