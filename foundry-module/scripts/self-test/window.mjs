/** The self-test's window, and its report. A run goes on to its end even if the window is closed. */

import { connection } from "../engine/connection.mjs";
import { button, el } from "../lib/dom.mjs";
import { host } from "../lib/host.mjs";
import { plural, t } from "../lib/i18n.mjs";
import { openWindow } from "../ui/window.mjs";
import { obstacle } from "./expect.mjs";
import { runSelfTest } from "./run.mjs";

const TONES = { passed: "good", failed: "bad", skipped: "note" };
const BY_HAND = ["player", "tabs", "view", "stairs", "presence", "dice", "looks"];

/** @type {import("./run.mjs").Result[]} */
let results = [];

const byHand = () => BY_HAND.map((id) => t(`SelfTest.Manual.${id}`));

function summary() {
  const count = (/** @type {string} */ mark) => results.filter((one) => one.mark === mark).length;
  const counts = Object.keys(TONES).map((mark) => [mark, plural(`SelfTest.${mark}.Count`, count(mark))]);
  return t("SelfTest.Summary", Object.fromEntries(counts));
}

/** It names neither the service's address nor its key, so it can be posted anywhere. */
function reportText() {
  const versions = t("SelfTest.Versions", {
    module: game.modules.get("piton").version,
    engine: t(`SelfTest.Engine.${connection.engine}`, { version: connection.welcome?.version ?? "?" }),
    foundry: game.version,
    system: `${game.system.id} ${game.system.version}`,
  });
  const lines = results.map(({ id, mark, remark }) =>
    t(`SelfTest.${mark}.Line`, { check: t(`SelfTest.Check.${id}`), remark }).trim(),
  );
  const head = [t("SelfTest.Title"), versions, navigator.userAgent, summary()];
  const tail = [t("SelfTest.ByHand"), ...byHand().map((text) => `- ${text}`)];
  return [head, lines, tail].map((part) => part.join("\n")).join("\n\n");
}

/** @param {import("./run.mjs").Result} result */
function drawResult({ id, mark, remark }) {
  return el(
    "li",
    { class: `piton-${TONES[mark]}`, "data-check": id, "data-mark": mark },
    el("b", {}, t(`SelfTest.${mark}.Mark`)),
    el("span", {}, t(`SelfTest.Check.${id}`), remark && el("small", {}, remark)),
  );
}

const status = el("p", { role: "status" }, t("SelfTest.Intro"));
const list = el("ol", { class: "piton-checks", tabindex: 0, "aria-label": t("SelfTest.Title"), hidden: true });
const start = button(t("SelfTest.Run"), run);
const copy = button(t("SelfTest.Copy"), copyReport, { hidden: true });
const content = el(
  "div",
  { class: "piton-setup" },
  status,
  list,
  el(
    "details",
    { class: "piton-by-hand" },
    el("summary", {}, t("SelfTest.ByHand")),
    el("ul", {}, ...byHand().map((text) => el("li", {}, text))),
  ),
  el("footer", { class: "piton-buttons" }, copy, start),
);

async function copyReport() {
  await game.clipboard.copyPlainText(reportText());
  host.notify("info", t("SelfTest.Copied"));
}

async function run() {
  if (obstacle()) throw new Error(obstacle());
  results = [];
  list.replaceChildren();
  [status.textContent, list.hidden, copy.hidden] = [t("SelfTest.Running"), false, true];
  await runSelfTest((result) => {
    results.push(result);
    list.append(drawResult(result));
    list.scrollTop = list.scrollHeight;
  });
  list.prepend(...list.querySelectorAll('[data-mark="failed"]'));
  list.scrollTop = 0;
  const tone = results.some(({ mark }) => mark === "failed") ? "bad" : "good";
  status.replaceChildren(el("strong", { class: `piton-finding piton-${tone}` }, summary()));
  [start.textContent, copy.hidden] = [t("SelfTest.Again"), false];
}

export const openSelfTestWindow = () =>
  openWindow({
    id: "piton-self-test",
    title: t("SelfTest.Title"),
    width: 560,
    content,
    first: ["footer > :last-child"],
  });
