/** The front page of the static site. There is no service, so the planner runs on the built-in engine. */

import { Client } from "../modules/piton/scripts/engine/client.mjs";
import { workerTransport } from "../modules/piton/scripts/engine/worker-transport.mjs";
import { el } from "../modules/piton/scripts/lib/dom.mjs";
import { t } from "../modules/piton/scripts/lib/i18n.mjs";
import { drawProblem } from "../modules/piton/scripts/ui/form-renderer.mjs";
import { KeptPlan } from "../modules/piton/scripts/ui/planner/kept-plan.mjs";
import { Planner } from "../modules/piton/scripts/ui/planner/planner.mjs";
import { loadModule, readJson } from "./load-module.mjs";
import { showSiteSteps } from "./steps.mjs";

const root = /** @type {HTMLElement} */ (document.getElementById("planner"));
/** @type {Planner | undefined} */
let planner;

/** @param {...(Node | string)} content */
const draw = (...content) =>
  root.replaceChildren(el("h2", {}, t("Home.Plan")), el("p", {}, t("Home.PlanHow")), ...content);

async function openPlanner() {
  let detail = "";
  const transport = () =>
    workerTransport((failure) => {
      detail = failure.detail;
    });
  draw(el("p", { role: "status" }, t("Home.Site.Starting")));
  planner = new Planner(new KeptPlan(() => new Client(transport()), ""));
  try {
    await planner.start(null);
    draw(planner.element);
  } catch (error) {
    const problem = detail ? t("Home.Site.Failed", { detail }) : /** @type {Error} */ (error).message;
    const again = el("button", { class: "action", onclick: openPlanner }, t("Planner.TryAgain"));
    draw(el("div", { class: "piton" }, drawProblem(problem), el("p", {}, again)));
  }
}

await loadModule((text) => planner?.warn(text));
showSiteSteps((await readJson("module.json")).manifest);
openPlanner();
