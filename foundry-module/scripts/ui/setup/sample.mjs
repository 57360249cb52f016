/** The sample scene: a cliff with a ladder, a pit, a chasm, a shaft and a cave. */

import { host } from "../../lib/host.mjs";

/**
 * Its creation data, with its names translated. v13 keeps a scene's picture on the scene, and v14 on a level.
 * @returns {Promise<Record<string, any>>}
 */
export async function sampleData() {
  const response = await fetch(new URL("../../../sample/scene.json", import.meta.url));
  const translated = (/** @type {string} */ key, /** @type {string} */ value) =>
    key === "name" ? host.localize(value) : value;
  const { background, levels, initialLevel, ...scene } = JSON.parse(await response.text(), translated);
  // In a world with no active scene, Foundry would activate it for the players.
  return { ...scene, active: false, ...(game.release.generation >= 14 ? { levels, initialLevel } : { background }) };
}

/** @returns {SceneDocument} */
export const sampleScene = () =>
  game.scenes.find((/** @type {SceneDocument} */ scene) => scene.getFlag("piton", "sample"));

/** Show the GM the sample scene, making it first if the world lacks it. The players stay where they are. */
export async function viewSample() {
  const scene = sampleScene() ?? (await Scene.create(await sampleData()));
  await scene?.view();
}
