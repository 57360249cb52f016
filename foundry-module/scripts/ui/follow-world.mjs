/** Tells open dialogs when any fact that an offer can rest on has changed. */

import { changes } from "../lib/settings.mjs";

/** Foundry has relit the scene by then, and a burst of changes is one. */
const SETTLE_MS = 100;
const DOCUMENTS = [
  ...["Scene", "Level", "Region", "RegionBehavior", "Wall", "AmbientLight"],
  ...["Token", "Actor", "Item", "ActiveEffect", "Combat", "Combatant"],
];
const HOOKS = [
  ...DOCUMENTS.flatMap((name) => [`create${name}`, `update${name}`, `delete${name}`]),
  ...["pauseGame", "updateWorldTime", "targetToken"],
];
const SETTINGS = ["rules", "falls", "approval", "gameSaves", "harm", "house", "mapping", "reading", "approved"];

/**
 * @param {() => boolean} wanted Whether anything is open.
 * @param {() => void} reload
 */
export function followWorld(wanted, reload) {
  let timer = 0;
  const changed = () => {
    if (timer || !wanted()) return;
    timer = setTimeout(() => {
      timer = 0;
      reload();
    }, SETTLE_MS);
  };
  for (const hook of HOOKS) Hooks.on(hook, changed);
  for (const key of SETTINGS) changes.addEventListener(key, changed);
}
