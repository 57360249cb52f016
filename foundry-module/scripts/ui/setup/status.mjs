/** The status of this tab's connection and the referee's, for the badge and the windows to show. */

import { builtIn, mayRun } from "../../engine/built-in.mjs";
import { connection } from "../../engine/connection.mjs";
import { diagnosis } from "../../engine/diagnosis.mjs";
import { isReferee, lease, mayReferee, whyNoReferee } from "../../lib/current-referee.mjs";
import { changes } from "../../lib/settings.mjs";
import { firstReview } from "../../referee/election.mjs";

/**
 * @typedef {object} Status
 * @property {typeof diagnosis.cause | "permission"} cause How things stand with the service.
 * @property {typeof builtIn.status | null} builtIn How they stand with the built-in engine, if this tab has turned to it.
 * @property {boolean} usesBuiltIn Whether that is this tab's engine, or would be if it were the referee.
 * @property {"good" | "note" | "bad"} tone The service's.
 * @property {UserDocument} other The GM whose tab serves the table, if that is not this tab.
 */

/** @returns {Status} */
export function connectionStatus() {
  const cause = mayReferee(game.user) ? diagnosis.cause : "permission";
  const holder = !isReferee() && !whyNoReferee() ? game.users.get(lease()?.user) : null;
  const other = holder?.isSelf && !firstReview.done ? null : holder;
  const usesBuiltIn = cause !== "permission" && connection.engine === "built_in";
  const turned = usesBuiltIn || (!mayRun() && cause !== "connected" && cause !== "permission");
  const waiting = other || usesBuiltIn || ["connecting", "unpaired", "prompt"].includes(cause);
  const tone = cause === "connected" ? "good" : waiting ? "note" : "bad";
  return { cause, builtIn: turned ? builtIn.status : null, usesBuiltIn, other, tone };
}

/**
 * Draw now, and again whenever the status may have changed.
 * @param {() => void} draw
 * @param {AbortSignal} [signal]
 */
export function followStatus(draw, signal) {
  for (const source of [diagnosis, builtIn, connection, firstReview])
    source.addEventListener("change", draw, { signal });
  changes.addEventListener("referee", draw, { signal });
  const hook = Hooks.on("userConnected", () => void draw());
  signal?.addEventListener("abort", () => Hooks.off("userConnected", hook));
  draw();
}
