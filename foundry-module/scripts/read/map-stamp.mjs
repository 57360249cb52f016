/** A number that changes when a scene's ground does, whoever edits it and whichever tabs are open. */

import { regionsOf } from "./regions.mjs";

/** @type {WeakMap<object, number>} By the list of regions, which is replaced at each edit. */
const stamps = new WeakMap();

/** @param {SceneDocument} scene */
export function mapStamp(scene) {
  const regions = regionsOf(scene);
  let stamp = stamps.get(regions);
  if (stamp !== undefined) return stamp;
  const ground = regions.map(({ key, facts: { name, gm_only, ...facts } }) => {
    const { shapes } = scene.regions.get(key.split(/[:@]/)[0])._source;
    return JSON.stringify([key, facts, shapes]);
  });
  const levels = scene.levels?.map((/** @type {Foundry} */ { elevation }) => elevation.bottom);
  stamp = 0;
  for (const letter of `${ground.sort()} ${levels}`) stamp = (Math.imul(stamp, 16777619) ^ letter.charCodeAt(0)) >>> 0;
  stamps.set(regions, stamp);
  return stamp;
}
