/** The state of the connection, always in a GM's sight, above Foundry's list of players. */

import { button } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";
import { openConnectionWindow } from "./connection-window.mjs";
import { connectionStatus, followStatus } from "./status.mjs";

/** @type {HTMLButtonElement | undefined} */
let badge;

function makeBadge() {
  const node = button("", openConnectionWindow, { class: "piton piton-badge" });
  followStatus(() => {
    const { cause, tone, other } = connectionStatus();
    node.dataset.tone = other ? "good" : tone;
    node.textContent = t(other ? "Connection.Other.Badge" : `Connection.Cause.${cause}.Badge`);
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
