/** dnd5e's activities, as far as using one spends spell slots and limited uses. */

/** @import { Data } from "../common/objects.mjs" */
import { Collection } from "../client/collection.mjs";
import { Item } from "../client/documents/actor.mjs";
import { Hooks } from "../client/hooks.mjs";
import { strict } from "../client/strict.mjs";

/** The ways of casting that prepare their spells, and cast them from slots. */
const FROM_SLOTS = ["spell", "pact"];

/** @type {(uses?: Data) => Data} */
function withValue({ max = 0, spent = 0, autoDestroy = false } = {}) {
  return { max: Number(max), spent, autoDestroy, value: Math.max(0, Number(max) - spent) };
}

/**
 * It gives nothing if a hook forbids it, or if something that it consumes has run out.
 * @param {Data} activity @param {Data} usage @param {Data} dialog
 */
async function use(activity, usage, dialog) {
  const { item, consumption } = activity;
  if (dialog.configure !== false) throw new Error("The Foundry stand-in has no dialog for using an activity");
  if (!Hooks.call("dnd5e.preUseActivity", activity, usage, dialog, {})) return undefined;
  const payer = item.system.linkedActivity ?? activity;
  /** @type {[Data, string, number, boolean][]} Whose value, its path, what it becomes, and whether there is enough. */
  const writes = payer.consumption.targets.map((/** @type {Data} */ { type, target, value }) => {
    const holder = type === "itemUses" && target ? item.actor.items.get(target) : payer.item;
    const [uses, path] =
      type === "itemUses" ? [holder.system.uses, "system.uses"] : [payer.uses, `system.activities.${payer.id}.uses`];
    const usedUp = uses.autoDestroy && uses.value === Number(value);
    if (usedUp) return [holder, "system.quantity", holder.system.quantity - 1, true];
    return [holder, `${path}.spent`, uses.spent + Number(value), uses.value >= Number(value)];
  });
  const key = usage.spell?.slot ?? (item.system.method === "pact" ? "pact" : `spell${item.system.level}`);
  const slot =
    payer === activity && activity.requiresSpellSlot && consumption.spellSlot && item.actor.system.spells[key];
  if (slot) writes.push([item.actor, `system.spells.${key}.value`, slot.value - 1, slot.value > 0]);
  if (writes.some((write) => !write[3])) return undefined;
  for (const [holder, path, value] of writes)
    await (path === "system.quantity" && !value ? holder.delete() : holder.update({ [path]: value }));
  const results = { effects: [], templates: [] };
  Hooks.call("dnd5e.postUseActivity", activity, usage, results);
  return results;
}

export class Item5e extends Item {
  prepareDerivedData() {
    const { system } = this;
    if (!system.activities) return;
    system.properties = new Set(system.properties);
    const slotted = this.type === "spell" && FROM_SLOTS.includes(system.method);
    const sources = Object.entries(system.activities);
    Object.assign(system, { uses: withValue(system.uses), canPrepare: slotted, activities: new Collection() });
    const [, , from, , casting] = this._source.flags.dnd5e?.cachedFor?.split(".") ?? [];
    const get = () => this.actor?.items.get(from)?.system.activities.get(casting);
    Object.defineProperty(system, "linkedActivity", { get, configurable: true });
    for (const [id, source] of sources) {
      const activity = strict("Activity", {
        id,
        item: this,
        canUse: true,
        activation: { ...(source.activation?.override ? source.activation : (system.activation ?? source.activation)) },
        uses: withValue(source.uses),
        consumption: { spellSlot: true, targets: [], ...source.consumption },
        requiresSpellSlot: slotted && system.level > 0 && Boolean(this.actor?._source.system.spells),
        use: (usage = {}, dialog = {}) => use(activity, usage, dialog),
      });
      system.activities.set(id, activity);
    }
  }
}
