/** Shows Piton's conditions on an actor, by the game system's own statuses where it has them. */

import { statusesOf } from "../read/sheet.mjs";

/** @import { Reading, Status } from "../../types/wire" */

/**
 * Show or clear a condition. Doing so twice is harmless.
 * @param {TokenDocument} token
 * @param {Status} status
 * @param {Reading} reading
 * @returns {Promise<boolean>} Whether anything changed.
 */
export async function setStatus(token, status, reading) {
  if (!token.actor) return false;
  const id = reading.statuses[status.condition];
  const exists = Object.values(CONFIG.statusEffects).some((/** @type {any} */ effect) => effect.id === id);
  if (!id || !exists) return setOwnStatus(token.actor, status, reading);
  const settled = () => statusesOf(token.actor, reading).has(id) === status.active;
  if (settled()) return false;
  await token.actor.toggleStatusEffect(id, { active: status.active });
  return settled();
}

/**
 * @param {Foundry} actor
 * @param {Status} status
 * @param {Reading} reading
 */
async function setOwnStatus(actor, { condition, active, label, icon }, reading) {
  const _id = fixedId(condition);
  const [kind, present] = reading.status_items ? ["Item", actor.items] : ["ActiveEffect", actor.effects];
  if (present.has(_id) === active) return false;
  const data = {
    _id,
    name: label,
    img: `modules/piton/icons/${icon}.svg`,
    ...(reading.status_items ? effectItem : activeEffect)(`piton-${condition}`),
  };
  const changed = await (active
    ? actor.createEmbeddedDocuments(kind, [data], { keepId: true })
    : actor.deleteEmbeddedDocuments(kind, [_id]));
  return changed.length > 0;
}

/**
 * v14 draws only temporary effects, unless told otherwise.
 * @param {string} id
 */
function activeEffect(id) {
  const always = "ACTIVE_EFFECT_SHOW_ICON" in CONST ? { showIcon: CONST.ACTIVE_EFFECT_SHOW_ICON.ALWAYS } : {};
  return { statuses: [id], ...always };
}

/**
 * pf2e refuses Active Effects. Its effects are items.
 * @param {string} slug
 */
function effectItem(slug) {
  return { type: "effect", system: { slug, tokenIcon: { show: true }, duration: { value: -1, unit: "unlimited" } } };
}

/**
 * Sixteen letters and digits that are always the same for one condition, whatever a house rule calls it.
 * @param {string} condition
 */
function fixedId(condition) {
  const hash = [...condition].reduce((sum, letter) => (sum * 131n + BigInt(letter.charCodeAt(0))) % 36n ** 11n, 0n);
  return `piton${hash.toString(36).padStart(11, "0")}`;
}
