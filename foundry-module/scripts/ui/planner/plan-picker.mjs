/** The row in which a plan is chosen, named, begun or deleted, and taken to or from a file. */

/** @import { Slot } from "./plan-store.mjs" */
import { button, el } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";

const LONGEST_NAME = 100;

/**
 * @param {Slot} slot The plan in use.
 * @param {Slot[]} stored
 * @param {(kind: string, option?: string) => unknown} press
 */
export function drawPlanPicker(slot, stored, press) {
  const plans = stored.some(({ id }) => id === slot.id) ? stored : [slot, ...stored];
  const options = plans.map(({ id, name }) => el("option", { value: id, selected: id === slot.id }, name));
  /** @type {(kind: string) => object} */
  const pressOnChange = (kind) => ({
    "data-key": kind,
    onchange: (/** @type {{target: HTMLInputElement}} */ { target }) => press(kind, target.value),
  });
  /** @type {(label: string, kind: string, option?: string) => HTMLElement} */
  const action = (label, kind, option) => button(label, () => press(kind, option), { "data-key": kind });
  const title = el("input", { type: "text", value: slot.name, maxlength: LONGEST_NAME, ...pressOnChange("rename") });
  return [
    el("label", {}, t("Planner.Plans.Title"), title),
    el("label", {}, t("Planner.Plans.Saved"), el("select", { ...pressOnChange("switch") }, options)),
    action(t("Planner.Plans.New"), "new-plan"),
    action(t("Planner.Plans.Delete"), "delete-plan"),
    action(t("Planner.Plans.ToFile"), "save-file"),
    action(t("Planner.Plans.FromFile"), "file", ".json"),
  ];
}
