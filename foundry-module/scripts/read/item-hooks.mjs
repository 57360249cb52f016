/** The hooks by which each game system lets a module stop the use of an item, and how to make that use again. */

/** @typedef {{item: Foundry, again: () => unknown}} Attempt */

/**
 * Features and natural weapons need no hand, nor does a spell of words alone. A reaction cannot wait for an answer.
 * @param {Foundry} activity
 */
function needsHands({ item: { type, system }, activation }) {
  if (activation?.type === "reaction") return false;
  if (type === "spell") return ["somatic", "material"].some((component) => system.properties?.has(component));
  return ["weapon", "consumable", "tool", "equipment"].includes(type) && system.type?.value !== "natural";
}

/**
 * The hook is given an activity of a copy of the item.
 * @param {Foundry} activity
 * @param {Foundry[]} configs
 * @returns {Attempt | undefined}
 */
function dnd5e(activity, ...configs) {
  const { item, id } = activity;
  const live = () => item.actor.items.get(item.id)?.system.activities.get(id);
  return needsHands(activity) ? { item, again: () => live()?.use(...configs) } : undefined;
}

/**
 * @param {(system: Foundry, item: Foundry, config: Foundry) => unknown} call
 * @returns {(config: Foundry) => Attempt | undefined}
 */
const shadowdark = (call) => (config) => {
  const item = foundry.utils.fromUuidSync(config.itemUuid);
  return item?.actor ? { item, again: () => call(item.actor.system, item, config) } : undefined;
};

/**
 * By the hook's name. Each takes the hook's arguments, and gives nothing for a use that needs no hands.
 * @type {Record<string, (...args: Foundry[]) => Attempt | undefined>}
 */
export const ITEM_HOOKS = {
  "dnd5e.preUseActivity": dnd5e,
  "SD-Player-Attack": shadowdark((system, { uuid }, { attack }) => system.rollAttack(uuid, { attack })),
  "SD-Player-Spell": shadowdark((system, { uuid }, { cast }) =>
    system.castSpell(cast.spellUuid, { itemUuid: uuid, cast }),
  ),
  "dcc.modifyAttackRollTerms": (_terms, actor, item, options) =>
    actor.type === "Player" && item.actor ? { item, again: () => actor.rollWeaponAttack(item.id, options) } : undefined,
};
