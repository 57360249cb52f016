/** The first-run window: the rules and the sample scene, with falls and pairing folded away. Choices are saved at once. */

import { button, el, heading, tell } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";
import { changes, setSetting, setting } from "../../lib/settings.mjs";
import { redraw } from "../redraw.mjs";
import { openMapping } from "../sheet-forms.mjs";
import { openWindow } from "../window.mjs";
import { drawPairing } from "./pairing.mjs";
import { chooseRules, rulesOnOffer } from "./rules-choice.mjs";
import { sampleScene, viewSample } from "./sample.mjs";
import { connectionStatus, followStatus } from "./status.mjs";

/**
 * @param {Record<string, unknown>} props
 * @param {string} label
 * @param {string} hint
 */
const option = (props, label, hint) =>
  el("label", { class: "piton-option" }, el("input", props), el("span", {}, label, el("small", {}, hint)));

/**
 * @typedef {object} Choices
 * @property {() => {value: string, label: string, hint: string}[]} offered
 * @property {(value: string) => Promise<unknown>} choose
 */

/**
 * The choices for a world setting. One that fails gives way to the one that holds.
 * @param {"rules" | "falls"} key
 * @param {Choices} choices
 * @param {AbortSignal} signal
 */
function drawChoices(key, { offered, choose }, signal) {
  const group = el("div", { class: "piton-options", role: "radiogroup", "aria-label": t(`Settings.${key}.Name`) });
  let unsaved = 0;
  /** @param {string} value */
  async function pick(value) {
    unsaved++;
    await choose(value).catch(tell);
    unsaved--;
    draw();
  }
  function draw() {
    if (unsaved) return;
    const options = offered().map(({ value, label, hint }) => {
      const node = option(
        { type: "radio", name: `piton-welcome-${key}`, value, onchange: () => pick(value) },
        label,
        hint,
      );
      node.dataset.key = value;
      return node;
    });
    redraw(group, options);
    for (const input of group.querySelectorAll("input")) input.checked = input.value === setting(key);
  }
  changes.addEventListener(key, draw, { signal });
  draw();
  return group;
}

/** @type {Choices} */
const RULES = { offered: rulesOnOffer, choose: chooseRules };
/** @type {Choices} */
const FALLS = {
  offered: () =>
    Object.keys(game.settings.settings.get("piton.falls").choices).map((value) => ({
      value,
      label: t(`Settings.falls.${value}`),
      hint: t(`Welcome.falls.${value}`),
    })),
  choose: (value) => setSetting("falls", value),
};

/**
 * What the game system does about falls by itself. Some of that is known only once an engine has answered.
 * @param {AbortSignal} signal
 */
function drawSystemFalls(signal) {
  if (game.settings.settings.has("dnd5e.disableFalling")) {
    const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) =>
      game.settings.set("dnd5e", "disableFalling", target.checked).catch(tell);
    const box = option({ type: "checkbox", onchange }, t("Welcome.Dnd5e"), t("Welcome.Dnd5eHint"));
    const mark = () => void Object.assign(box.children[0], { checked: game.settings.get("dnd5e", "disableFalling") });
    for (const hook of ["createSetting", "updateSetting"]) {
      const id = Hooks.on(hook, mark);
      signal.addEventListener("abort", () => Hooks.off(hook, id));
    }
    mark();
    return box;
  }
  const note = el("p");
  function draw() {
    note.textContent = setting("reading")?.own_falls ? t("Welcome.OwnFalls", { system: game.system.title }) : "";
  }
  changes.addEventListener("reading", draw, { signal });
  draw();
  return note;
}

/** @param {AbortSignal} signal */
function drawMadeWay(signal) {
  const note = el("p", { role: "status" });
  function draw() {
    note.textContent = setting("madeWay")?.aside ? t("Welcome.MadeWay") : "";
  }
  changes.addEventListener("madeWay", draw, { signal });
  draw();
  return note;
}

function drawSample() {
  const [text, go] = [el("p"), button("", () => viewSample().then(draw))];
  function draw() {
    text.textContent = t(sampleScene() ? "Welcome.SampleMade" : "Welcome.SampleHint");
    go.textContent = t(sampleScene() ? "Welcome.SampleView" : "Welcome.SampleMake");
  }
  draw();
  return el("div", { class: "piton-sample" }, text, el("div", { class: "piton-buttons" }, go));
}

/**
 * A step for a game system whose hit points Piton cannot find. That is known only once an engine has answered.
 * @param {AbortSignal} signal
 */
function drawSheets(signal) {
  const text = el("p");
  const map = el("div", { class: "piton-buttons" }, button(t("Sheets.Menu.Label"), openMapping));
  const row = el("div", { class: "piton-sample" }, text, map);
  const step = el("section", { class: "piton-step", hidden: true }, heading(t("Welcome.Sheets")), row);
  function draw() {
    const unknown = Boolean(setting("reading")) && !setting("reading").pools?.length;
    if (unknown) step.hidden = false;
    text.textContent = t(unknown ? "Welcome.SheetsUnknown" : "Welcome.SheetsKnown", { system: game.system.title });
  }
  changes.addEventListener("reading", draw, { signal });
  draw();
  return step;
}

/** @type {(title: string, ...parts: HTMLElement[]) => HTMLDetailsElement} */
const fold = (title, ...parts) =>
  el("details", { class: "piton-more" }, el("summary", {}, title), el("section", {}, parts));

/**
 * Pairing comes to the top, and opens, once it is known that this tab has no engine without it. It then stays there.
 * @param {AbortSignal} signal
 * @returns {[HTMLElement, HTMLElement]} Its place at the top, and its place at the foot.
 */
function drawService(signal) {
  const pairing = drawPairing(signal);
  const [top, foot] = [el("section", { class: "piton-step", hidden: true }), fold(t("Welcome.Service"), pairing)];
  followStatus(() => {
    const { builtIn, usesBuiltIn, other } = connectionStatus();
    if (!top.hidden || !builtIn || usesBuiltIn || other) return;
    top.append(heading(t("Welcome.Pair")), pairing);
    [top.hidden, foot.hidden] = [false, true];
  }, signal);
  return [top, foot];
}

/** @param {boolean} [unasked] */
export async function openWelcome(unasked) {
  const closing = new AbortController();
  const { signal } = closing;
  /** @type {(title: string, ...parts: HTMLElement[]) => HTMLElement} */
  const step = (title, ...parts) => el("section", { class: "piton-step" }, heading(title), parts);
  const done = button(t("Welcome.Done"), () => frame.close());
  const [needed, optional] = drawService(signal);
  const content = el(
    "div",
    { class: "piton-setup" },
    el(
      "div",
      { class: "piton-steps" },
      needed,
      step(t("Welcome.Rules"), drawChoices("rules", RULES, signal), drawMadeWay(signal)),
      drawSheets(signal),
      step(t("Welcome.Sample"), drawSample()),
      el(
        "section",
        {},
        fold(t("Welcome.Falls"), drawChoices("falls", FALLS, signal), drawSystemFalls(signal)),
        optional,
      ),
    ),
    el("footer", { class: "piton-buttons" }, el("small", { class: "piton-aside" }, t("Welcome.Later")), done),
  );
  function onClose() {
    closing.abort();
    if (!setting("welcomed")) setSetting("welcomed", true).catch(tell);
  }
  const frame = await openWindow({
    id: "piton-welcome",
    title: t("Welcome.Menu.Name"),
    width: 600,
    content,
    unasked,
    onClose,
  });
}
