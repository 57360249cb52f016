/** The part of the planner's window that adds the viewed scene's obstacles, and the real party. */

/** @import { Edit } from "./plan-store.mjs" */
import { button, el } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";
import { obstaclesOn, playersCharacters, regionsToPlan, selectedTokens, sheetsOf, wholeRoute } from "./scene-facts.mjs";

/** @typedef {(facts: Pick<Edit, "scene" | "joining">) => Promise<void>} Fill */

/**
 * @param {SceneDocument} scene
 * @param {Fill} fill
 */
function drawObstacles(scene, fill) {
  const obstacles = obstaclesOn(scene);
  if (!obstacles.length) return el("p", { class: "piton-muted" }, t("Planner.Scene.Empty"));
  const options = obstacles.map(({ key, facts }) => el("option", { value: key }, facts.name));
  const list = el("select", {}, options, el("option", { value: "" }, t("Planner.Scene.All")));
  /** @param {HTMLElement} pressed */
  function add(pressed) {
    const wanted = pressed.parentElement?.querySelector("select")?.value;
    const chosen = wanted ? obstaclesOn(scene).filter(({ key }) => key === wanted) : wholeRoute(scene);
    return fill({ scene: regionsToPlan(scene, chosen) });
  }
  const label = el("label", {}, t("Planner.Scene.Obstacles", { scene: scene.name }), list);
  return el("div", { class: "piton-obstacles" }, label, button(t("Planner.Scene.Add"), add));
}

/** @param {Fill} fill */
export function drawScenePanel(fill) {
  /** @type {(label: string, people: () => Parameters<typeof sheetsOf>[0], ifNone: string) => HTMLElement} */
  const join = (label, people, ifNone) =>
    button(label, () => {
      const joining = sheetsOf(people());
      if (!joining.length) throw new Error(ifNone);
      return fill({ joining });
    });
  return el(
    "div",
    { class: "piton-from-scene" },
    drawObstacles(canvas.scene, fill),
    el(
      "div",
      { class: "piton-buttons" },
      join(t("Planner.Scene.Players"), () => playersCharacters(canvas.scene), t("Planner.Scene.NoPlayers")),
      join(t("Planner.Scene.Selected"), selectedTokens, t("Planner.Scene.NoneSelected")),
    ),
  );
}
