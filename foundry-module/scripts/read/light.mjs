/** How dark it is where a token is. */

/** @import { Spot } from "../../types/wire" */

/**
 * Light can be traced only on the canvas. Elsewhere, all that can be told is that a scene has none at all.
 * @param {SceneDocument} scene
 */
const hasNoLight = ({ environment, lights, tokens }) =>
  !environment.globalLight.enabled &&
  !lights.some((/** @type {Foundry} */ { hidden }) => !hidden) &&
  !tokens.some((/** @type {TokenDocument} */ { light }) => light.dim || light.bright);

/**
 * From 0 to 1, with nothing if this tab cannot tell. Under token vision, whatever is not lit cannot be seen.
 * @param {TokenDocument} token
 * @param {Spot} at
 * @returns {{darkness?: number, magical_darkness?: boolean}}
 */
export function darknessAt(token, at) {
  const scene = token.parent;
  if (!canvas.ready || canvas.scene !== scene || (canvas.level && canvas.level.id !== at.level)) {
    if (!hasNoLight(scene)) return {};
    return { darkness: scene.tokenVision ? 1 : scene.environment.darknessLevel };
  }
  const { width, height } = token.getSize(token._source);
  const point = { x: at.x + width / 2, y: at.y + height / 2, elevation: at.elevation };
  // A light may not reach under the map, where a token in a pit is.
  const onMap = { ...point, elevation: Math.max(at.elevation, canvas.level?.elevation.base ?? 0) };
  if (canvas.effects.testInsideDarkness(point)) return { darkness: 1, magical_darkness: true };
  if (canvas.effects.testInsideLight(point) || canvas.effects.testInsideLight(onMap)) return { darkness: 0 };
  return { darkness: scene.tokenVision ? 1 : canvas.effects.getDarknessLevel(point) };
}

/**
 * The animation of the light that is set on a token. Light that an effect gives is not in its source.
 * @param {TokenDocument} token
 */
export function ownLight({ _source: { light } }) {
  return (light.bright || light.dim) && !light.negative ? String(light.animation?.type || "steady").slice(0, 100) : "";
}
