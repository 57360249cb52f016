/** The referee's calls to the service. They change nothing there, so one that is cut off is simply made again. */

import { t } from "../lib/i18n.mjs";
import { setting } from "../lib/settings.mjs";
import { sleep, within } from "../lib/wait.mjs";
import { call, connection, ServiceError } from "./connection.mjs";

/** @typedef {import("../../types/wire").Methods} Methods */

const TRIES = 3;
const CLOSING_MS = 50;
const RECONNECT_MS = 10000;

/** Whether this tab has the service. Unless the table has been told that it is gone, the next attempt is awaited. */
export async function reachable() {
  const hopeful = ["connected", "connecting"].includes(setting("referee")?.status);
  if (hopeful && ["connecting", "unreachable"].includes(connection.status))
    await within(RECONNECT_MS, new Promise((done) => connection.addEventListener("change", done, { once: true })));
  return connection.status === "connected";
}

/**
 * @template {keyof Methods} Name
 * @param {Name} method
 * @param {Methods[Name]["params"]} params
 * @returns {Promise<Methods[Name]["result"]>}
 */
export async function callService(method, params) {
  for (let tries = 1; await reachable(); tries++) {
    try {
      return await call(method, params);
    } catch (error) {
      if (error instanceof ServiceError || tries === TRIES) throw error;
      await sleep(CLOSING_MS);
    }
  }
  throw new Error(t(`Why.${connection.status}`));
}
