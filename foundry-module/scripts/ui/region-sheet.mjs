/** Adds to a behaviour's own sheet how Piton reads it, warnings, and the way to the planner. */

import { button, el } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { setting } from "../lib/settings.mjs";
import { ownedByPlayer, routeOf } from "../read/regions.mjs";
import { act, intend, offer } from "../referee/requests.mjs";
import { FormController } from "./form-controller.mjs";
import { BLANK } from "./form-renderer.mjs";
import { openPlanner } from "./open-planner.mjs";

/** @typedef {import("../../types/ledger").Values} Values */

const OWN_FIELDS = { "in-six": ["angle", "modifiers"], progress: ["traits", "opposed", "base", "overhang", "rigging"] };

/** @type {(form: HTMLElement, name: string) => HTMLInputElement | null} */
const inputOf = (form, name) => form.querySelector(`[name="${CSS.escape(name)}"]`);

/** @type {(text: string) => import("../../types/wire").Line} */
const warning = (text) => ({ text, tone: "bad", who: "", working: "", stress: [] });

/**
 * The behaviour's values as they stand in its form. An empty number is left to its default.
 * @param {HTMLElement} form
 * @param {Foundry} behavior
 * @returns {Values}
 */
function draftOf(form, behavior) {
  const inputs = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll('[name^="system."]'));
  const entries = [...inputs].flatMap((input) => {
    const name = String(input.getAttribute("name")).replace("system.", "");
    const saved = behavior.system[name];
    if (typeof saved !== "string" && typeof saved !== "boolean" && input.value === "") return [];
    const typed = typeof saved === "string" ? input.value : Number(input.value);
    return [[name, typeof saved === "boolean" ? input.checked : typed]];
  });
  return Object.fromEntries(entries);
}

/**
 * A surface shows the fields of only the rule set that it is under.
 * @param {HTMLElement} form
 * @param {Values} draft
 */
function hideOtherRules(form, draft) {
  const used = draft.rules || setting("rules");
  for (const [rules, names] of Object.entries(OWN_FIELDS)) {
    for (const name of names) {
      const group = /** @type {HTMLElement | null | undefined} */ (
        inputOf(form, `system.${name}`)?.closest(".form-group")
      );
      if (group) group.style.display = rules === used ? "" : "none";
    }
  }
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

  /** @param {Values} ticked */
  async function load(ticked) {
    const draft = draftOf(form, behavior);
    if ("rules" in draft) hideOtherRules(form, draft);
    const shown = await offer(intend(scene, { kind: "region", tokens: [], option, form: ticked }, { draft })).then(
      (reply) => reply.offer,
      (error) => ({ ...BLANK, lines: [warning(error.message)] }),
    );
    // The engine answers a tick with new text for one of the sheet's own fields.
    const own = shown.fields.filter(({ name }) => inputOf(form, name));
    for (const { name, value } of own) Object.assign(inputOf(form, name) ?? {}, { value });
    const lines = [...warnings(behavior).map(warning), ...shown.lines];
    return { ...shown, lines, fields: shown.fields.filter((field) => !own.includes(field)) };
  }

  const plan = () => openPlanner(behavior, draftOf(form, behavior));
  const controller = new FormController(panel, {
    saves: true,
    load,
    press: async ({ kind }) => void (await act(intend(scene, { kind, tokens: [], option }))),
    extras: () => ({ footer: [behavior.type !== "piton.safe" && button(t("Region.Plan"), plan)] }),
    // The window has grown, and may now run off the screen.
    onShow: () => panel.isConnected && app.setPosition(),
  });
  form.addEventListener("change", ({ target }) => {
    if (panel.isConnected && !panel.contains(/** @type {Node} */ (target))) controller.reload();
  });
  controller.reload();
}
