/** The home page, which hosts the module's planner. The key is only ever in the address's fragment. */

import { Client } from "../modules/piton/scripts/engine/client.mjs";
import { readLink } from "../modules/piton/scripts/engine/link.mjs";
import { webSocketTransport } from "../modules/piton/scripts/engine/websocket.mjs";
import { el } from "../modules/piton/scripts/lib/dom.mjs";
import { t } from "../modules/piton/scripts/lib/i18n.mjs";
import { drawProblem } from "../modules/piton/scripts/ui/form-renderer.mjs";
import { KeptPlan } from "../modules/piton/scripts/ui/planner/kept-plan.mjs";
import { Planner } from "../modules/piton/scripts/ui/planner/planner.mjs";
import { loadModule, readJson } from "./load-module.mjs";
import { showSteps } from "./steps.mjs";

const root = /** @type {HTMLElement} */ (document.getElementById("planner"));
const fragment = () => new URLSearchParams(location.hash.slice(1));
const connect = () => new Client(webSocketTransport(new URL("ws", location.href).href.replace(/^http/, "ws")));
/** @type {Planner | undefined} */
let planner;

/** @param {string} [problem] */
function askForLink(problem) {
  const input = el("input", { type: "password", required: true, autocomplete: "off" });
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const changed = fragment();
    changed.set("key", readLink(input.value)?.key ?? input.value.trim());
    history.replaceState(null, "", `#${changed}`);
    show();
  }
  const fields = [el("label", {}, t("Home.AskForLink"), input), el("button", { class: "action" }, t("Home.Open"))];
  return el("form", { class: "piton", onsubmit }, drawProblem(problem), fields);
}

async function show() {
  const [key, region] = [fragment().get("key"), fragment().get("plan")];
  const heading = [el("h2", {}, t("Home.Plan")), el("p", {}, t("Home.PlanHow"))];
  showSteps(key, Boolean(flags?.piton?.needsService));
  if (!key) return root.replaceChildren(...heading, askForLink());
  planner = new Planner(new KeptPlan(connect, key));
  try {
    await planner.start(region);
  } catch (error) {
    return root.replaceChildren(...heading, askForLink(/** @type {Error} */ (error).message));
  }
  root.replaceChildren(...heading, planner.element);
  if (!region) return;
  // Without this, a reload would put the region back over the GM's changes.
  history.replaceState(null, "", `#${new URLSearchParams({ key })}`);
  root.scrollIntoView();
}

const [{ flags }] = await Promise.all([readJson("module.json"), loadModule((text) => planner?.warn(text))]);
addEventListener("hashchange", show);
show();
