/** The ways to the planner's window, whose code is loaded when it is first wanted. */

import { tell } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { registerMenu } from "./window.mjs";

/** @type {typeof import("./planner/window.mjs").showPlanner} */
export async function openPlanner(from) {
  if (!game.user.isGM) throw new Error(t("Refused.gm"));
  await (await import("./planner/window.mjs")).showPlanner(from);
}

export function registerPlannerMenu() {
  registerMenu("plannerMenu", "Planner.Menu", "fa-solid fa-route", () => openPlanner().catch(tell));
}
