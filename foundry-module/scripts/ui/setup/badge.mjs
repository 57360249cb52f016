/** Which engine is in use, always in a GM's sight, above Foundry's list of players. */

import { button } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";
import { openConnectionWindow } from "./connection-window.mjs";
import { connectionStatus, followStatus } from "./status.mjs";

/** @type {HTMLButtonElement | undefined} */
let badge;

/** @returns {[string, string]} The tone and the text. A built-in engine that stands in for a paired service is noted. */
function describe() {
  const { cause, tone, other, builtIn, usesBuiltIn } = connectionStatus();
  if (other) return ["good", t("Connection.Other.Badge")];
  if (cause === "unpaired" && (builtIn === "unsupported" || builtIn === "failed"))
    return ["bad", t("Connection.BuiltIn.CannotBadge")];
  if (!usesBuiltIn) return [tone, t(`Connection.Cause.${cause}.Badge`)];
  if (builtIn !== "ready") return ["note", t("Connection.BuiltIn.StartingBadge")];
  if (cause === "unpaired") return ["good", t("Connection.BuiltIn.Badge")];
  return ["note", t("Connection.BuiltIn.StandInBadge")];
}

function makeBadge() {
  const node = button("", openConnectionWindow, { class: "piton piton-badge" });
  followStatus(() => {
    const [tone, text] = describe();
    node.dataset.tone = tone;
    node.textContent = text;
  });
  return node;
}

/**
 * @param {Foundry} _list
 * @param {HTMLElement} element
 */
export function showBadge(_list, element) {
  if (!game.user.isGM) return;
  badge ??= makeBadge();
  element.prepend(badge);
}
