/** The home page, which hosts the module's planner. The key is only ever in the address's fragment. */

import { Client } from "../modules/piton/scripts/engine/client.mjs";
import { readLink } from "../modules/piton/scripts/engine/link.mjs";
import { webSocketTransport } from "../modules/piton/scripts/engine/websocket.mjs";
import { el } from "../modules/piton/scripts/lib/dom.mjs";
import { useHost } from "../modules/piton/scripts/lib/host.mjs";
import { t } from "../modules/piton/scripts/lib/i18n.mjs";
import { drawProblem } from "../modules/piton/scripts/ui/form-renderer.mjs";
import { KeptPlan } from "../modules/piton/scripts/ui/planner/kept-plan.mjs";
import { Planner } from "../modules/piton/scripts/ui/planner/planner.mjs";
import { showSteps } from "./steps.mjs";

const root = /** @type {HTMLElement} */ (document.getElementById("planner"));
const fragment = () => new URLSearchParams(location.hash.slice(1));
const connect = () => new Client(webSocketTransport(new URL("ws", location.href).href.replace(/^http/, "ws")));
/** @type {Planner | undefined} */
let planner;

/** Load the module's styles, and the first of the browser's languages that it has. English fills that one's gaps. */
async function loadModule() {
  const read = async (/** @type {string} */ path) => (await fetch(`modules/piton/${path}`)).json();
  /** @type {{languages: {lang: string, path: string}[], styles: {src: string}[]}} */
  const { languages, styles } = await read("module.json");
  document.head.append(...styles.map(({ src }) => el("link", { rel: "stylesheet", href: `modules/piton/${src}` })));
  const wanted = [...navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]), "en"];
  const listed = wanted.flatMap((tag) => languages.filter(({ lang }) => lang.toLowerCase() === tag.toLowerCase()));
  const files = await Promise.all([...new Set([listed[0].path, "lang/en.json"])].map(read));
  useHost(listed[0].lang, files, (_level, text) => planner?.warn(text));
  document.documentElement.lang = listed[0].lang;
}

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
  showSteps(key);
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

await loadModule();
addEventListener("hashchange", show);
show();
