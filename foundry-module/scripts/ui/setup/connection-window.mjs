/** The GM's connection window: the link, the state of the connection, and why nothing happened. */

import { button, el, heading, tell } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";
import { log } from "../../lib/log.mjs";
import { setting } from "../../lib/settings.mjs";
import { redraw } from "../redraw.mjs";
import { openWindow, registerMenu } from "../window.mjs";
import { drawPairing } from "./pairing.mjs";

/** @type {() => unknown} The self-test uses ui/, so it is handed in rather than imported. */
let openSelfTest;

const openWelcome = async (unasked = false) => (await import("./welcome.mjs")).openWelcome(unasked);

/** @param {AbortSignal} signal */
function drawLog(signal) {
  const list = el("ol", { class: "piton-log", tabindex: 0, "aria-label": t("Connection.Log") });
  function draw() {
    const lines = log.lines.map(({ time, text }) =>
      el("li", {}, el("time", {}, time.toLocaleTimeString([], { timeStyle: "short" })), el("span", {}, text)),
    );
    redraw(list, lines.length ? lines : el("li", {}, el("small", {}, t("Connection.LogEmpty"))));
  }
  log.addEventListener("change", draw, { signal });
  draw();
  return el("section", {}, heading(t("Connection.Log")), list);
}

export function openConnectionWindow() {
  const closing = new AbortController();
  const content = el(
    "div",
    { class: "piton-setup" },
    drawPairing(closing.signal),
    drawLog(closing.signal),
    el(
      "footer",
      { class: "piton-buttons" },
      button(t("Welcome.Menu.Label"), () => openWelcome()),
      button(t("SelfTest.Open"), openSelfTest),
    ),
  );
  const title = t("Connection.Menu.Name");
  return openWindow({ id: "piton-connection", title, width: 500, content, onClose: () => closing.abort() });
}

/** @param {typeof openSelfTest} selfTest */
export function registerSetupMenus(selfTest) {
  openSelfTest = selfTest;
  registerMenu("connectionMenu", "Connection.Menu", "fa-solid fa-plug", openConnectionWindow);
  registerMenu("welcomeMenu", "Welcome.Menu", "fa-solid fa-flag", openWelcome);
}

export function welcomeOnce() {
  if (!setting("welcomed") && game.user.can("SETTINGS_MODIFY")) openWelcome(true).catch(tell);
}
