/** The first-run window: pairing, the rule set, who owns falling, and the sample scene. Choices are saved at once. */

import { button, el, tell } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";
import { changes, setSetting, setting } from "../../lib/settings.mjs";
import { openWindow } from "../window.mjs";
import { drawPairing } from "./pairing.mjs";
import { sampleScene, viewSample } from "./sample.mjs";

/**
 * @param {Record<string, unknown>} props
 * @param {string} label
 * @param {string} hint
 */
const option = (props, label, hint) =>
  el("label", { class: "piton-option" }, el("input", props), el("span", {}, label, el("small", {}, hint)));

/**
 * A world setting's choices.
 * @param {"rules" | "falls"} key
 * @param {AbortSignal} signal
 */
function drawChoices(key, signal) {
  const options = Object.keys(game.settings.settings.get(`piton.${key}`).choices).map((value) => {
    const onchange = () => setSetting(key, value).catch(tell);
    const props = { type: "radio", name: `piton-welcome-${key}`, value, onchange };
    return option(props, t(`Settings.${key}.${value}`), t(`Welcome.${key}.${value}`));
  });
  const group = el("div", { class: "piton-options", role: "radiogroup" }, options);
  group.ariaLabel = t(`Settings.${key}.Name`);
  function mark() {
    for (const input of group.querySelectorAll("input")) input.checked = input.value === setting(key);
  }
  changes.addEventListener(key, mark, { signal });
  mark();
  return group;
}

/**
 * What the game system does about falls by itself. Some of that is known only once the service has answered.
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

function drawSample() {
  const [text, go] = [el("p"), button("", () => viewSample().then(draw))];
  function draw() {
    text.textContent = t(sampleScene() ? "Welcome.SampleMade" : "Welcome.SampleHint");
    go.textContent = t(sampleScene() ? "Welcome.SampleView" : "Welcome.SampleMake");
  }
  draw();
  return el("div", { class: "piton-sample" }, text, el("div", { class: "piton-buttons" }, go));
}

export async function openWelcome() {
  const closing = new AbortController();
  const { signal } = closing;
  /** @type {(title: string, ...parts: HTMLElement[]) => HTMLElement} */
  const step = (title, ...parts) => el("section", { class: "piton-step" }, el("h3", {}, title), parts);
  const done = button(t("Welcome.Done"), () => frame.close());
  const content = el(
    "div",
    { class: "piton-setup" },
    step(t("Welcome.Pair"), drawPairing(signal)),
    step(t("Welcome.Rules"), drawChoices("rules", signal)),
    step(t("Welcome.Falls"), drawChoices("falls", signal), drawSystemFalls(signal)),
    step(t("Welcome.Sample"), drawSample()),
    el("footer", { class: "piton-buttons" }, el("small", { class: "piton-aside" }, t("Welcome.Later")), done),
  );
  function onClose() {
    closing.abort();
    if (!setting("welcomed")) setSetting("welcomed", true).catch(tell);
  }
  const frame = await openWindow({ id: "piton-welcome", title: t("Welcome.Menu.Name"), width: 600, content, onClose });
}
