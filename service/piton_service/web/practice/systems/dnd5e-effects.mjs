/** How dnd5e 5.3 works out senses, and which effects it applies. */

/** @import { Actor } from "../client/documents/actor.mjs" */
/** @import { Data } from "../common/objects.mjs" */
import { ActiveEffect } from "../client/documents/actor.mjs";
import { v14 } from "../client/session.mjs";
import { getProperty, setProperty } from "../common/objects.mjs";

const SENSES = ["darkvision", "blindsight", "tremorsense", "truesight"];
const WIELDED = ["rod", "trinket", "wand"];

export class Effect5e extends ActiveEffect {
  /** An item's effects need it equipped and attuned. A potion's or a spell's do not, and apply while it is owned.
   * An enchantment changes its item, and neither it nor its riders apply to the actor. */
  get active() {
    if (this.parent?.documentName !== "Item") return super.active;
    const riders = this.parent._source.flags?.dnd5e?.riders?.effect ?? [];
    if (this._source.type === "enchantment" || riders.includes(this.id)) return false;
    const { equipped, attunement, attuned, type } = this.parent.system;
    const packed = equipped === false && (this.parent.type !== "consumable" || WIELDED.includes(type?.value));
    return super.active && !packed && !(attunement === "required" && !attuned);
  }

  /** A change may also be a tick, or name another of the actor's values. @param {Actor} actor */
  applyTo(actor) {
    super.applyTo(actor);
    for (const { key, value } of (v14 ? this.system.changes : this.changes) ?? []) {
      if (String(value) === "true") setProperty(actor, key, true);
      else if (String(value).startsWith("@")) setProperty(actor, key, getProperty(actor.system, value.slice(1)));
    }
  }
}

/** Senses are under `ranges`, wherever they were stored. The species fills in those that the actor leaves empty.
 * @param {Data} actor */
export function prepareSenses({ system, items }) {
  if (!system.attributes) return;
  const species = items.find((/** @type {Data} */ item) => item.type === "race")?.system.senses;
  const rangeOf = (/** @type {Data} */ senses, /** @type {string} */ name) => senses?.ranges?.[name] ?? senses?.[name];
  const ranges = SENSES.map((name) => [
    name,
    rangeOf(system.attributes.senses, name) ?? rangeOf(species, name) ?? null,
  ]);
  system.attributes.senses = { ranges: Object.fromEntries(ranges) };
}
