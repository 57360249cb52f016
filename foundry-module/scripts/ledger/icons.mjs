/** The status icons that follow from the state. */

import { t } from "../lib/i18n.mjs";
import { entriesOf } from "./store.mjs";

/** @import { State, Status } from "../../types/wire" */
/** @typedef {Pick<Status, "condition" | "label" | "icon">} Icon */

/**
 * The icons that an actor should have, with a plain picture for each.
 * @param {State} state
 * @param {TokenDocument | undefined} token The actor's token in play.
 * @param {Foundry} actor
 * @returns {Icon[]}
 */
export function iconsOf({ climbers, harm }, token, actor = token?.actor) {
  const [climber, lasting] = [climbers[token?.id], harm[actor?.uuid]];
  const conditions = [...(climber?.conditions ?? []), ...(lasting?.conditions ?? [])];
  const icons = conditions.map(({ id, label }) => ({ condition: id, label, icon: "warning" }));
  if (!climber?.trip || !["going", "paused"].includes(climber.trip.stage)) return icons;
  const trip = climber.trip.course.face
    ? { condition: "climbing", label: t("Hud.climb"), icon: "climb" }
    : { condition: "caving", label: t("Hud.cave"), icon: "passage" };
  return [trip, ...icons];
}

/**
 * An icon with the name and picture that the rules last gave it on a scene, if the ledger still has them.
 * @param {SceneDocument} scene
 * @param {Icon} plain
 * @returns {Icon}
 */
export function asLastShown(scene, plain) {
  const shown = entriesOf(scene).flatMap(({ statuses }) => statuses);
  const { condition, label, icon } = shown.findLast((one) => one.condition === plain.condition) ?? plain;
  return { condition, label, icon };
}
