/** What the old-school systems' plug-ins share. It is not a system itself. */

/** @import { Data } from "../common/objects.mjs" */
import { Actor, Item } from "../client/documents/actor.mjs";
import { CONFIG } from "../client/session.mjs";

/**
 * A system that changes nothing but the classes of actors and items.
 * @param {string} id @param {string} version @param {Data} documentClass @param {Data} itemClass
 */
export function classicSystem(id, version, documentClass = Actor, itemClass = Item) {
  return {
    id,
    version,
    grid: { distance: 5, units: "ft" },
    install() {
      CONFIG.Actor.documentClass = documentClass;
      CONFIG.Item.documentClass = itemClass;
    },
  };
}

/** Hit points after damage, held between 0 and the maximum. @param {Data} hp @param {number} damage */
export function afterDamage({ value, max }, damage) {
  return Math.min(Math.max(value - Math.floor(damage), 0), max);
}
