/** Shows Piton's conditions on an actor, by the game system's own statuses where it has them. */

import { statusesOf } from "../read/sheet.mjs";

/** @import { Reading, Status } from "../../types/wire" */

/** What the status id, or in pf2e the slug, of each of Piton's own icons begins with. */
const PREFIX = "piton-";

/**
 * The game system's own status for a condition, if it has one.
 * @param {string} condition
 * @param {Reading} reading
 */
function systemStatus(condition, reading) {
  const id = reading.statuses[condition];
  return Object.values(CONFIG.statusEffects).some((/** @type {any} */ effect) => effect.id === id) ? id : undefined;
}

/**
 * Piton's own icons on an actor.
 * @param {Foundry} actor
 * @returns {{condition: string, document: Foundry}[]}
 */
export function ownIcons(actor) {
  return [...actor.effects, ...actor.items].flatMap((document) => {
    if (!document.id.startsWith("piton")) return [];
    const id = document.documentName === "Item" ? document.system.slug : [...document.statuses][0];
    return id?.startsWith(PREFIX) ? [{ condition: id.slice(PREFIX.length), document }] : [];
  });
}

/** @type {(actor: Foundry, condition: string, reading: Reading) => boolean} */
export function isShown(actor, condition, reading) {
  const id = systemStatus(condition, reading);
  return id ? statusesOf(actor, reading).has(id) : ownIcons(actor).some((icon) => icon.condition === condition);
}

/**
 * Show or clear a condition. Doing so twice is harmless.
 * @param {TokenDocument} token
 * @param {Omit<Status, "token" | "from_sheet">} status
 * @param {Reading} reading
 * @returns {Promise<boolean>} Whether anything changed.
 */
export async function setStatus(token, status, reading) {
  if (!token.actor) return false;
  const id = systemStatus(status.condition, reading);
  if (!id) return setOwnStatus(token.actor, status, reading);
  const settled = () => statusesOf(token.actor, reading).has(id) === status.active;
  if (settled()) return false;
  await token.actor.toggleStatusEffect(id, { active: status.active });
  return settled();
}

/**
 * @param {Foundry} actor
 * @param {Omit<Status, "token" | "from_sheet">} status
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
    ...(reading.status_items ? effectItem : activeEffect)(PREFIX + condition),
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
