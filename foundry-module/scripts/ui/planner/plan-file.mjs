/** A plan as a file, which carries it between worlds, browsers and the planner's page. */

/** @import { Content } from "./plan-store.mjs" */
import { el } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";

const FORMAT = 1;

/**
 * @param {string} name
 * @param {Content} content
 */
export function savePlanFile(name, { plan, world }) {
  const text = JSON.stringify({ format: FORMAT, name, plan, world }, null, 1);
  const href = `data:application/json;charset=utf-8,${encodeURIComponent(text)}`;
  el("a", { href, download: `${name}.piton-plan.json` }).click();
}

/**
 * The engine checks what is in it.
 * @param {File} file
 * @returns {Promise<Content & {name: string}>}
 */
export async function readPlanFile(file) {
  const read = await file
    .text()
    .then(JSON.parse)
    .catch(() => null);
  if (read?.format > FORMAT) throw new Error(t("Planner.Plans.Newer"));
  if (read?.plan?.constructor !== Object) throw new Error(t("Planner.Plans.NotAPlan"));
  const { system, house, mapping, rules } = read.world ?? {};
  return {
    name: typeof read.name === "string" ? read.name : "",
    plan: read.plan,
    world: { system, house, mapping, rules },
  };
}
