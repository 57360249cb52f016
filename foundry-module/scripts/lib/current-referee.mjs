/** Which tab is the referee, as every tab can tell from a world setting. */

import { TAB } from "./channel.mjs";
import { t } from "./i18n.mjs";
import { setting } from "./settings.mjs";

/** @returns {import("../../types/ledger").Lease | null} */
export const lease = () => setting("referee");

export const isReferee = () => lease()?.tab === TAB;

/** The referee is named in a world setting, which an assistant GM may not be allowed to write. */
export const mayReferee = (/** @type {UserDocument} */ user) => user.isGM && user.can("SETTINGS_MODIFY");

/** @returns {string} Why nobody who is online could be the referee, or nothing if somebody could. */
export function whyNoGM() {
  if (!game.users.activeGM) return t("Why.noGM");
  return game.users.some((/** @type {UserDocument} */ user) => user.active && mayReferee(user))
    ? ""
    : t("Why.permission");
}

/** @returns {string} Why nothing can be judged just now, or nothing if it can. */
export function whyNoReferee() {
  const held = lease();
  if (whyNoGM()) return whyNoGM();
  if (!held || !game.users.get(held.user)?.active) return t("Why.connecting");
  return held.status === "connected" ? "" : t(`Why.${held.status}`);
}
