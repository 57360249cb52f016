/** Takes back what a game system adds by itself, such as Prone with Unconscious, or Dying at 0 hit points. */

import { statusesOf } from "../read/sheet.mjs";

/** @import { Reading } from "../../types/wire" */

/** Stands among status ids for the combat tracker's mark. */
const DEFEATED = "defeated";

/** @type {(actor: Foundry) => Foundry[]} */
const defeatedCombatants = (actor) =>
  game.combats.contents
    .flatMap((/** @type {Foundry} */ combat) => combat.combatants.contents)
    .filter((/** @type {Foundry} */ one) => one.defeated && one.actor?.uuid === actor.uuid);

/**
 * The statuses that the system may add for some cause, and that an actor does not have yet.
 * @param {Foundry} actor
 * @param {string} cause A condition, or "hp" for running out of hit points.
 * @param {Reading} reading
 */
export function lackedSideEffects(actor, cause, reading) {
  const had = statusesOf(actor, reading);
  if (defeatedCombatants(actor).length) had.add(DEFEATED);
  return (reading.side_effects?.[cause] ?? []).filter((status) => !had.has(status));
}

/**
 * Remove whatever gives an actor one of these statuses.
 * @param {Foundry} actor
 * @param {readonly string[]} lacked As `lackedSideEffects` gave them.
 */
export async function removeSideEffects(actor, lacked) {
  const added = [
    ...actor.effects.filter((/** @type {Foundry} */ effect) => lacked.includes([...effect.statuses][0])),
    ...actor.items.filter(
      (/** @type {Foundry} */ item) => item.type === "condition" && lacked.includes(item.system.slug),
    ),
  ];
  // One at a time, since a system may delete some of them along with another.
  for (const one of added) if (actor.effects.has(one.id) || actor.items.has(one.id)) await one.delete();
  for (const combatant of lacked.includes(DEFEATED) ? defeatedCombatants(actor) : [])
    await combatant.update({ defeated: false });
}
