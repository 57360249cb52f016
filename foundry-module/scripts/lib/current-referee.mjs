/** Which tab is the referee, as every tab can tell from a world setting. */

import { TAB } from "./channel.mjs";
import { t } from "./i18n.mjs";
import { setting } from "./settings.mjs";

/** @returns {import("../../types/ledger").Lease | null} */
export const lease = () => setting("referee");

export const isReferee = () => lease()?.tab === TAB;

/** @returns {string} Why nothing can be judged just now, or nothing if it can. */
export function whyNoReferee() {
  const held = lease();
  if (!game.users.activeGM) return t("Why.noGM");
  if (!held || !game.users.get(held.user)?.active) return t("Why.connecting");
  return held.status === "connected" ? "" : t(`Why.${held.status}`);
}
