/** Adds to a behaviour's own sheet how Piton reads it, warnings, and the way to the planner. */

import { MAX_TYPED } from "../lib/constants.mjs";
import { button, el, tell } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { sleep } from "../lib/wait.mjs";
import { behaviorRegion, isObstacle, ownedByPlayer, routeOf } from "../read/regions.mjs";
import { act, intend, offer } from "../referee/requests.mjs";
import { FormController } from "./form-controller.mjs";
import { BLANK } from "./form-renderer.mjs";
import { keysOf, WindowKeys } from "./keyboard.mjs";
import { openPlanner } from "./open-planner.mjs";
import { keepClear } from "./placing.mjs";
import { showSideView, sidePanel } from "./side-view/panel.mjs";

/** @import { Values } from "../../types/ledger" */

const TYPING_MS = 150;

/** @type {(form: HTMLElement) => NodeListOf<HTMLInputElement>} */
const ownInputs = (form) => form.querySelectorAll('[name^="system."]');

/** @type {(form: HTMLElement, name: string) => HTMLInputElement | null} */
const inputOf = (form, name) => form.querySelector(`[name="${CSS.escape(name)}"]`);

/** @type {(text: string) => import("../../types/wire").Line} */
const warning = (text) => ({ text, tone: "bad", who: "", working: "", stress: [], token: "", key: "" });

/** @type {(form: HTMLElement, refusal: string) => string} The engine names a number that is out of range by its path. */
const withLabel = (form, refusal) =>
  refusal.replace(
    /params\.situation\.regions\.\S+\.(\w+)/,
    (path, name) =>
      inputOf(form, `system.${name}`)?.closest(".form-group")?.querySelector("label")?.textContent ?? path,
  );

/**
 * The behaviour's values as they stand in its form. An empty number is left to its default.
 * @param {HTMLElement} form
 * @param {Foundry} behavior
 * @returns {Values}
 */
function draftOf(form, behavior) {
  const entries = [...ownInputs(form)].flatMap((input) => {
    const name = String(input.getAttribute("name")).replace("system.", "");
    const saved = behavior.system[name];
    if (typeof saved !== "string" && typeof saved !== "boolean" && input.value === "") return [];
    const typed = typeof saved === "string" ? input.value : Number(input.value);
    return [[name, typeof saved === "boolean" ? input.checked : typed]];
  });
  return Object.fromEntries(entries);
}

/**
 * @param {Foundry} behavior
 * @returns {string[]} Why it can never fire.
 */
function warnings(behavior) {
  const region = behavior.parent;
  const causes = {
    Disabled: behavior.disabled,
    Hidden: region._source.hidden,
    Owned: ownedByPlayer(region),
    Empty: !region.shapes.length,
  };
  return Object.entries(causes).flatMap(([key, applies]) => (applies ? [t(`Region.${key}`)] : []));
}

/**
 * Hold back a sheet's Save until its values have been checked. With no engine to check them, it goes through.
 * @param {HTMLElement} form
 * @param {HTMLElement} panel It is replaced whenever the sheet is drawn again.
 * @param {() => Promise<string[]>} check Gives the names of the fields that cannot be read.
 */
function checkBeforeSaving(form, panel, check) {
  let checked = false;
  /** @param {Event} event */
  async function hold(event) {
    if (checked || !panel.isConnected) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const [bad] = await check();
    // A form cannot be submitted from inside its own submit event.
    await sleep(0);
    if (bad) {
      tell(t("Region.NotSaved"));
      return inputOf(form, bad)?.focus();
    }
    checked = true;
    /** @type {HTMLFormElement} */ (form).requestSubmit();
    checked = false;
  }
  form.addEventListener("submit", hold, { capture: true });
}

/**
 * @param {Foundry} app
 * @param {HTMLElement} form
 */
export function extendBehaviourSheet(app, form) {
  const behavior = app.document;
  if (!behavior.type.startsWith("piton.") || !game.user.isGM || !behavior.id) return;
  const [scene, option] = [behavior.parent.parent, routeOf(behavior)];
  const panel = el("section", { class: "piton piton-region" });
  form.querySelector(".piton-region")?.remove();
  const footer = form.querySelector("footer");
  footer ? footer.before(panel) : form.append(panel);
  const side = sidePanel("piton-side-sheet");
  form.querySelector(".piton-side")?.remove();
  (form.querySelector(".window-content") ?? form).prepend(side);
  if (!keysOf.has(form)) new WindowKeys(app).focus();

  /** @type {string[]} The fields that the engine cannot read, as of its last answer. */
  let flagged = [];
  for (const input of ownInputs(form)) if (input.type === "text") input.maxLength = MAX_TYPED;

  /** @param {Values} ticked */
  async function load(ticked) {
    const draft = draftOf(form, behavior);
    const shown = await offer(intend(scene, { kind: "region", tokens: [], option, form: ticked }, { draft })).then(
      (reply) => reply.offer,
      (error) => ({ ...BLANK, lines: [warning(withLabel(form, error.message))] }),
    );
    for (const input of ownInputs(form)) {
      const group = /** @type {HTMLElement | null} */ (input.closest(".form-group"));
      if (group) group.style.display = shown.hidden.includes(String(input.getAttribute("name"))) ? "none" : "";
    }
    flagged = Object.keys(shown.problems);
    for (const input of ownInputs(form))
      input.ariaInvalid = String(flagged.includes(String(input.getAttribute("name"))));
    // The engine answers a tick with new text for one of the sheet's own fields.
    const own = shown.fields.filter(({ name }) => inputOf(form, name));
    for (const { name, value } of own) Object.assign(inputOf(form, name) ?? {}, { value });
    const lines = [...warnings(behavior).map(warning), ...shown.lines];
    return { ...shown, lines, fields: shown.fields.filter((field) => !own.includes(field)) };
  }

  function drawPlanButton() {
    const drafted = () => [behaviorRegion(behavior, draftOf(form, behavior)) ?? []].flat();
    const plan = () => openPlanner({ scene, obstacles: drafted() });
    return drafted().some(({ facts }) => isObstacle(facts)) && button(t("Region.Plan"), plan);
  }

  const controller = new FormController(panel, {
    saves: true,
    load,
    press: async ({ kind }) => void (await act(intend(scene, { kind, tokens: [], option }))),
    // A form with no title is the failure to reach the engine, which the planner needs too.
    extras: ({ title }) => ({ footer: [title && drawPlanButton()] }),
    onShow({ side_view }) {
      showSideView(side, scene, side_view);
      // The window has grown, and may now run off the screen.
      if (panel.isConnected) keepClear(app);
    },
  });
  let typing = 0;
  /** @param {Event} event */
  function follow({ type, target }) {
    if (!panel.isConnected || panel.contains(/** @type {Node} */ (target))) return;
    clearTimeout(typing);
    if (type === "change") controller.reload();
    else typing = setTimeout(() => panel.isConnected && controller.refresh(), TYPING_MS);
  }
  for (const type of ["input", "change"]) form.addEventListener(type, follow);
  checkBeforeSaving(form, panel, () => controller.reload().then(() => flagged));
  controller.reload();
}
