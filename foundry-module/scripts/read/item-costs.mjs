/** Whether an item can be used now, what that may spend, and the game system's own call that does it. */

import { at } from "./data-paths.mjs";

/**
 * @typedef {{item?: string, path: string}} Cost A stored value of the actor, or of one of its items.
 * @typedef {{costs: Cost[], use: () => Promise<unknown>}} Usage `use` gives something falsy if the system refused.
 */

/** @type {Usage} */
const FREE = { costs: [], use: async () => true };

/**
 * Whether a dnd5e activity has the uses that it consumes.
 * @param {Foundry} activity
 */
const hasUses = ({ item, uses, consumption }) =>
  consumption.targets.every((/** @type {Foundry} */ { type, target, value }) => {
    const pool = type === "activityUses" ? uses : (target ? item.actor.items.get(target) : item)?.system.uses;
    return !["activityUses", "itemUses"].includes(type) || pool?.value >= (Number(value) || 1);
  });

/**
 * Whether a dnd5e actor can cast only the spells that are ticked as prepared. A bard, sorcerer or warlock has no others
 * on the sheet, and the system's own heroes of those classes have none ticked.
 * @param {Foundry} actor
 */
function mustPrepare({ type, items }) {
  const has = (/** @type {RegExp} */ names) =>
    items.some((/** @type {Foundry} */ item) => item.type === "class" && names.test(item.system.identifier));
  return (
    type === "character" && (!has(/^(bard|sorcerer|warlock)$/) || has(/^(artificer|cleric|druid|paladin|wizard)$/))
  );
}

/**
 * The key of the lowest dnd5e slot that will cast a spell, if it is prepared and there is one.
 * @param {Foundry} spell
 * @returns {string | undefined}
 */
function slotFor({ actor, system }) {
  if (system.canPrepare && !system.prepared && mustPrepare(actor)) return undefined;
  return Object.entries(actor.system.spells)
    .filter(([, { level, value }]) => level >= system.level && value > 0)
    .sort(([, one], [, other]) => one.level - other.level)[0]?.[0];
}

/**
 * An item with no activity gives the system nothing to call, but a spell still takes its slot.
 * @param {Foundry} item
 * @returns {Usage | null}
 */
function bareUsage(item) {
  const { actor, system } = item;
  if (item.type !== "spell" || !(system.canPrepare && system.level > 0 && actor.system.spells)) return FREE;
  const slot = slotFor(item);
  if (!slot) return null;
  const path = `system.spells.${slot}.value`;
  return { costs: [{ path }], use: () => actor.update({ [path]: actor.system.spells[slot].value - 1 }) };
}

/**
 * @param {Foundry} activity
 * @returns {Usage | null}
 */
function activityUsage(activity) {
  const { item } = activity;
  const linked = item.system.linkedActivity;
  if (!activity.canUse || !hasUses(activity) || (linked && !(linked.canUse && hasUses(linked)))) return null;
  const needsSlot = !linked && activity.requiresSpellSlot && activity.consumption.spellSlot;
  const slot = needsSlot && slotFor(item);
  if (needsSlot && !slot) return null;
  const uses = [activity, ...(linked ? [linked] : [])].flatMap((one) => [
    { item: one.item.id, path: `system.activities.${one.id}.uses.spent` },
    ...one.consumption.targets
      .filter((/** @type {Foundry} */ { type }) => type === "itemUses")
      .flatMap((/** @type {Foundry} */ { target }) =>
        ["system.uses.spent", "system.quantity"].map((path) => ({ item: target || one.item.id, path })),
      ),
  ]);
  // Piton's card tells of it. The system's own would offer to heal the damage, and to refund the slot, a second time.
  const usage = { subsequentActions: false, create: false, ...(slot && { spell: { slot } }) };
  return {
    costs: [...uses, ...(slot ? [{ path: `system.spells.${slot}.value` }] : [])],
    use: () => activity.use(usage, { configure: false }, { create: false }),
  };
}

/** @type {(item: Foundry) => Usage | null} */
function dnd5e(item) {
  const activities = [...(item.system.activities ?? [])];
  return activities.length ? (activities.map(activityUsage).find(Boolean) ?? null) : bareUsage(item);
}

/**
 * What casting a pf2e spell would spend, and at which rank.
 * @param {Foundry} spell
 * @param {Foundry} entry Its spellcasting entry.
 * @returns {{cost?: Cost, rank: number, slotId?: number} | undefined}
 */
function castingOf(spell, entry) {
  const { rank, id, system, actor } = spell;
  const [focus, slots] = [system.cast?.focusPoints, Object.entries(entry.system.slots ?? {})];
  if (spell.atWill) return { rank };
  if (focus)
    return actor.system.resources.focus?.value >= focus
      ? { rank, cost: { path: "system.resources.focus.value" } }
      : undefined;
  if (entry.isInnate)
    return system.location.uses?.value > 0
      ? { rank, cost: { item: id, path: "system.location.uses.value" } }
      : undefined;
  const ranks = slots.map(([key, slot]) => ({ ...slot, at: Number(key.slice("slot".length)) })).filter(({ at }) => at);
  const cost = (/** @type {string} */ path) => ({ item: entry.id, path: `system.slots.slot${path}` });
  for (const { at, value, prepared } of ranks.sort((one, other) => one.at - other.at)) {
    if (entry.isPrepared && !entry.isFlexible) {
      const slotId = prepared.findIndex((/** @type {Foundry} */ slot) => slot.id === id && !slot.expended);
      if (slotId >= 0) return { rank: at, slotId, cost: cost(`${at}.prepared.${slotId}.expended`) };
    } else if (value > 0 && (system.location.signature ? at >= spell.baseRank : at === rank && !entry.isFlexible)) {
      return { rank: at, cost: cost(`${at}.value`) };
    }
  }
  return undefined;
}

/**
 * Where a pf2e item that is no spell counts its uses. A scroll or a talisman is itself used up.
 * @param {Foundry} item
 */
function counterOf({ type, system }) {
  if (type !== "consumable") return "system.frequency.value";
  return system.uses?.autoDestroy === false || system.uses?.max > 1 ? "system.uses.value" : "system.quantity";
}

/** @type {(item: Foundry) => Usage | null} */
function pf2e(item) {
  if (item.type !== "spell") {
    const path = counterOf(item);
    const left = at(item, path);
    if (typeof left !== "number") return FREE;
    return left > 0 ? { costs: [{ item: item.id, path }], use: () => item.update({ [path]: left - 1 }) } : null;
  }
  // Only its name says that a monster's spell has no limit, and the system would count its uses.
  if (/\(at will\b/i.test(item.name)) return FREE;
  const entry = item.spellcasting;
  const casting = entry && castingOf(item, entry);
  if (!casting) return null;
  const { cost, ...options } = casting;
  return { costs: cost ? [cost] : [], use: () => entry.cast(item, { ...options, message: false }).then(() => true) };
}

/** @type {Record<string, (item: Foundry) => Usage | null>} By the name of the system's calls in its profile. */
const SYSTEMS = { dnd5e, pf2e };

/**
 * @param {Foundry} item
 * @param {import("../../types/wire").Reading} reading
 * @returns {Usage | null} Null if it is not prepared, or has no slot or use left.
 */
export function usageOf(item, reading) {
  try {
    return (SYSTEMS[reading.damage_call] ?? (() => FREE))(item);
  } catch (error) {
    // Every move reads sheets, so a version of the system that keeps its spells otherwise must not stop them all.
    console.warn("Piton:", error);
    return null;
  }
}
