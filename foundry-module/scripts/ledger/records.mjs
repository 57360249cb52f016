/**
 * A scene's stored records: each row of its state and each ledger entry, as JSON text in its flags, so that Foundry
 * never merges or expands their keys. Foundry cannot refuse the late write of a referee that has been replaced. So the
 * referee goes by its own copy, ignores such a write, and puts the records back. So it is with the world's lasting harm.
 */

import { TAB } from "../lib/channel.mjs";
import { changes, setSetting, setting } from "../lib/settings.mjs";

/** @typedef {Record<string, any>} Records By their path under the scene's flags. */

/** @type {WeakMap<SceneDocument, Records>} */
const copies = new WeakMap();
/**
 * This tab's writes that have not come back yet.
 * @type {Map<string, Records>}
 */
const sent = new Map();

/**
 * @param {SceneDocument} scene
 * @returns {Records}
 */
function inFlags(scene) {
  const slots = ["ledger", "progress", "rows", "items"].flatMap((flag) =>
    Object.entries(scene.getFlag("piton", flag) ?? {}).map(([slot, text]) => [`${flag}.${slot}`, text]),
  );
  return { state: scene.getFlag("piton", "state"), ...Object.fromEntries(slots) };
}

/**
 * @param {SceneDocument} scene
 * @returns {Records}
 */
export function recordsOf(scene) {
  const copy = copies.get(scene) ?? inFlags(scene);
  copies.set(scene, copy);
  return copy;
}

/**
 * The right value of each record that a replaced referee has overwritten.
 * @param {SceneDocument} scene
 * @returns {Records}
 */
export function overwritten(scene) {
  const copy = recordsOf(scene);
  const wrong = Object.entries(inFlags(scene)).filter(([key, text]) => (text || "") !== (copy[key] || ""));
  return Object.fromEntries(wrong.map(([key]) => [key, copy[key] ?? ""]));
}

/**
 * Write records, all in one update.
 * @param {SceneDocument} scene
 * @param {Records} records
 */
export async function saveRecords(scene, records) {
  const id = foundry.utils.randomID();
  const update = Object.entries({ ...overwritten(scene), ...records }).map(([key, text]) => [
    `flags.piton.${key}`,
    text,
  ]);
  sent.set(id, records);
  await scene.update(Object.fromEntries(update), { pitonWrite: id, diff: false }).finally(() => sent.delete(id));
}

Hooks.on(
  "updateScene",
  (/** @type {SceneDocument} */ scene, /** @type {Foundry} */ update, /** @type {Foundry} */ options) => {
    const { pitonWrite } = options;
    if (pitonWrite && setting("referee")?.tab === TAB)
      copies.set(scene, { ...recordsOf(scene), ...sent.get(pitonWrite) });
    else if (Object.keys(update).some((key) => key.endsWith("flags"))) copies.delete(scene);
  },
);

/** @type {{json: unknown} | undefined} */
let harmCopy;

/** The record of every actor's lasting harm. */
export function harmRecord() {
  harmCopy ??= { json: setting("harm")?.json };
  return harmCopy.json;
}

export const isHarmOverwritten = () => harmRecord() !== setting("harm")?.json;

/** @param {unknown} json */
export const saveHarmRecord = (json) => setSetting("harm", { json, tab: TAB });

changes.addEventListener("harm", () => {
  const { json, tab = TAB } = setting("harm") ?? {};
  if (tab === TAB || setting("referee")?.tab !== TAB) harmCopy = { json };
});
