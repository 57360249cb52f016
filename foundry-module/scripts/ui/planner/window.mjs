/** The planner as a window in Foundry. A tab has one planner, which outlasts its window. */

/** @import { MapRegion } from "../../read/regions.mjs" */
/** @import { Start } from "./kept-plan.mjs" */
import { connection, reachable } from "../../engine/connection.mjs";
import { greeting } from "../../engine/greeting.mjs";
import { t } from "../../lib/i18n.mjs";
import { followWorld } from "../follow-world.mjs";
import { openWindow } from "../window.mjs";
import { KeptPlan } from "./kept-plan.mjs";
import { Planner } from "./planner.mjs";
import { playersCharacters, regionsToPlan, selectedTokens, sheetsOf, wholeRoute } from "./scene-facts.mjs";
import { drawScenePanel } from "./scene-panel.mjs";
import { worldEngine } from "./world-engine.mjs";
import { holdsPlan, worldShelf } from "./world-shelf.mjs";

const ID = "piton-planner";
const WIDTH = 1120;

/**
 * A plan of some obstacles. Its party is the tokens given, else those selected, else the players' characters.
 * @param {SceneDocument} scene
 * @param {MapRegion[]} obstacles
 * @param {TokenDocument[]} [tokens]
 * @returns {Start}
 */
function planOf(scene, obstacles, tokens = selectedTokens()) {
  const picked = sheetsOf(tokens);
  const joining = picked.length ? picked : sheetsOf(playersCharacters(scene));
  const name = obstacles.length === 1 ? obstacles[0].facts.name : scene.name;
  return { name, edit: { plan: {}, kind: "fill", scene: regionsToPlan(scene, obstacles), joining } };
}

function first() {
  const obstacles = wholeRoute(canvas.scene);
  return obstacles.length ? planOf(canvas.scene, obstacles) : undefined;
}

const planner = new Planner(
  new KeptPlan(worldEngine, "", { shelf: worldShelf, world: greeting, first }),
  drawScenePanel,
);
const isOpen = () => foundry.applications.instances.has(ID);

const refresh = () => void (isOpen() && planner.refresh());
followWorld(isOpen, refresh);
Hooks.on("canvasReady", refresh);
// It has then told the engine of any new house rules.
connection.addEventListener("change", () => connection.status === "connected" && refresh());
for (const hook of ["createSetting", "deleteSetting"])
  Hooks.on(hook, (/** @type {Foundry} */ changed) => void (holdsPlan(changed) && isOpen() && planner.listPlans()));

/** @param {{scene: SceneDocument, obstacles?: MapRegion[], tokens?: TokenDocument[]}} [from] What a new plan is of. */
export async function showPlanner(from) {
  await reachable(); // The engine says how sheets are read.
  if (from) await planner.begin(planOf(from.scene, from.obstacles ?? wholeRoute(from.scene), from.tokens));
  else await planner.start(null);
  const onClose = () => void planner.refresh();
  await openWindow({
    id: ID,
    title: t("Planner.Menu.Name"),
    width: WIDTH,
    content: planner.element,
    first: [".piton-plans select"],
    onClose,
  });
}
