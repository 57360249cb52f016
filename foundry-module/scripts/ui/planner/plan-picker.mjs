/** The row in which a plan is chosen, named, begun or deleted. */

/** @import { Slot } from "./plan-store.mjs" */
import { button, el } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";
import { listPlans } from "./plan-store.mjs";

const LONGEST_NAME = 100;

/**
 * @param {Slot} slot The plan in use.
 * @param {(kind: string, option?: string) => unknown} press
 */
export function drawPlanPicker(slot, press) {
  const stored = listPlans();
  const plans = stored.some(({ id }) => id === slot.id) ? stored : [slot, ...stored];
  const options = plans.map(({ id, name }) => el("option", { value: id, selected: id === slot.id }, name));
  /** @type {(kind: string) => object} */
  const pressOnChange = (kind) => ({
    "data-key": kind,
    onchange: (/** @type {{target: HTMLInputElement}} */ { target }) => press(kind, target.value),
  });
  const title = el("input", { type: "text", value: slot.name, maxlength: LONGEST_NAME, ...pressOnChange("rename") });
  return [
    el("label", {}, t("Planner.Plans.Title"), title),
    el("label", {}, t("Planner.Plans.Saved"), el("select", { ...pressOnChange("switch") }, options)),
    button(t("Planner.Plans.New"), () => press("new-plan"), { "data-key": "new-plan" }),
    button(t("Planner.Plans.Delete"), () => press("delete-plan"), { "data-key": "delete-plan" }),
  ];
}
