/** The status of this tab's connection and the referee's, for the badge and the windows to show. */

import { diagnosis } from "../../engine/diagnosis.mjs";
import { isReferee, lease, mayReferee, whyNoReferee } from "../../lib/current-referee.mjs";
import { changes } from "../../lib/settings.mjs";

/**
 * `other` is the GM whose tab serves the table, if that is not this tab.
 * @returns {{cause: typeof diagnosis.cause | "permission", tone: "good" | "note" | "bad", other: UserDocument}}
 */
export function connectionStatus() {
  const cause = mayReferee(game.user) ? diagnosis.cause : "permission";
  const other = !isReferee() && !whyNoReferee() ? game.users.get(lease()?.user) : null;
  const waiting = other || ["connecting", "unpaired", "prompt"].includes(cause);
  return { cause, other, tone: cause === "connected" ? "good" : waiting ? "note" : "bad" };
}

/**
 * Draw now, and again whenever the status may have changed.
 * @param {() => void} draw
 * @param {AbortSignal} [signal]
 */
export function followStatus(draw, signal) {
  diagnosis.addEventListener("change", draw, { signal });
  changes.addEventListener("referee", draw, { signal });
  const hook = Hooks.on("userConnected", () => void draw());
  signal?.addEventListener("abort", () => Hooks.off("userConnected", hook));
  draw();
}
