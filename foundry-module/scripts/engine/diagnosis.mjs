/** Names the state of this tab's connection to the service exactly enough for each to have its own cure. */

import { PROTOCOL } from "../lib/constants.mjs";
import { readLink } from "./link.mjs";
import { findObstacle } from "./network-probe.mjs";
import { service, tryToConnect } from "./service.mjs";

/** @typedef {"connected" | "connecting" | "unpaired" | "wrong_key" | "old_module" | "old_service" | "refused"} Plain */

const RECHECK_MS = 10000;

/** Fires "change" whenever `cause` may have. */
export const diagnosis = Object.assign(new EventTarget(), {
  /** @type {Plain | import("./network-probe.mjs").Obstacle} */
  cause: "connecting",
});

/** The search for an obstacle since the connection was lost. Its `due` is when to look again. */
let search = { due: 0, answered: false };

/** @param {typeof diagnosis.cause} cause */
function conclude(cause) {
  diagnosis.cause = cause;
  diagnosis.dispatchEvent(new Event("change"));
}

/** @param {URL} home */
async function investigate(home) {
  const current = Object.assign(search, { due: Infinity });
  const obstacle = await findObstacle(home, (likely) => current === search && conclude(likely));
  if (current !== search) return;
  // The first time that Piton answers, it has only just started or been allowed, and the socket may well open.
  if (obstacle === "socket" && !current.answered) {
    Object.assign(current, { due: 0, answered: true });
    tryToConnect();
  } else {
    Object.assign(current, { due: Date.now() + RECHECK_MS, answered: obstacle === "socket" });
    conclude(obstacle);
  }
}

function review() {
  const [{ status, refusal }, link] = [service, readLink()];
  if (status === "unreachable" && link && !refusal) {
    if (diagnosis.cause === "connected") conclude("connecting");
    if (Date.now() >= search.due) investigate(link.home);
    return;
  }
  search = { due: 0, answered: false };
  if (status === "version") conclude((refusal?.protocol ?? 0) > PROTOCOL ? "old_module" : "old_service");
  else conclude(status === "unreachable" ? "refused" : status);
}

service.addEventListener("change", review);
