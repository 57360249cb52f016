/** Adds to a behaviour's own sheet how Piton reads it, warnings, and the way to the planner. */

import { button, el } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { drawLine } from "../lib/lines.mjs";
import { setting } from "../lib/settings.mjs";
import { ownedByPlayer, routeOf } from "../read/regions.mjs";
import { act, intend, offer } from "../referee/requests.mjs";
import { drawGroups, refill } from "./fields.mjs";
import { openPlanner } from "./open-planner.mjs";

/** @typedef {import("../../types/ledger").Values} Values */
/** @typedef {import("../../types/wire").Offer} Offer */

const OWN_FIELDS = { "in-six": ["angle", "modifiers"], progress: ["traits", "opposed", "base", "overhang", "rigging"] };

/** @type {(form: HTMLElement, name: string) => HTMLInputElement | null} */
const inputOf = (form, name) => form.querySelector(`[name="system.${name}"]`);

/** @param {string} text */
const warn = (text) => drawLine({ text, tone: "bad" });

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
 * A Climb shows the fields of only the rule set that it is under.
 * @param {HTMLElement} form
 * @param {Values} draft
 */
function hideOtherRules(form, draft) {
  const used = draft.rules || setting("rules");
  for (const [rules, names] of Object.entries(OWN_FIELDS)) {
    for (const name of names) {
      const group = /** @type {HTMLElement | null | undefined} */ (inputOf(form, name)?.closest(".form-group"));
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
  let latest = 0;

  /**
   * The service answers a tick with new text for one of the sheet's own fields.
   * @param {Offer} shown
   */
  function drawOffer({ lines, groups, fields, buttons }) {
    const own = Map.groupBy(fields, ({ name }) => name.startsWith("system."));
    for (const { name, value } of own.get(true) ?? [])
      Object.assign(inputOf(form, name.replace("system.", "")) ?? {}, { value });
    const actions = buttons.map(({ label, kind }) =>
      button(label, () => act(intend(scene, { kind, tokens: [], option })).then(() => draw())),
    );
    if (behavior.type !== "piton.safe")
      actions.push(button(t("Region.Plan"), () => openPlanner(behavior, draftOf(form, behavior))));
    const ticks = drawGroups(groups, own.get(false) ?? [], {}, (name, value) => draw({ [name]: value }));
    return [...lines.map((line) => drawLine(line)), ...ticks, el("div", { class: "piton-buttons" }, actions)];
  }

  /** @param {Values} [ticked] */
  async function draw(ticked = {}) {
    const [turn, draft] = [++latest, draftOf(form, behavior)];
    if (behavior.type === "piton.climb") hideOtherRules(form, draft);
    const shown = await offer(intend(scene, { kind: "region", tokens: [], option, form: ticked }, { draft })).then(
      (reply) => reply.offer,
      (error) => String(error.message),
    );
    if (turn !== latest || !panel.isConnected) return;
    refill(panel, [...warnings(behavior).map(warn), ...(typeof shown === "string" ? [warn(shown)] : drawOffer(shown))]);
    // The window has grown, and may now run off the screen.
    app.setPosition();
  }

  const changed = (/** @type {Event} */ event) =>
    panel.isConnected && !panel.contains(/** @type {Node} */ (event.target)) && draw();
  form.addEventListener("change", changed);
  draw();
}
