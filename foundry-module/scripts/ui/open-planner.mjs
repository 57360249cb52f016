/** Opens the service's planner on one region, with the scene's player characters. */

import { readLink, writeLink } from "../engine/link.mjs";
import { stateOf } from "../ledger/store.mjs";
import { t } from "../lib/i18n.mjs";
import { setting } from "../lib/settings.mjs";
import { behaviorFacts } from "../read/regions.mjs";
import { readSheet } from "../read/sheet.mjs";

const PLANNED_PARTY = 8;

/**
 * @param {Foundry} behavior
 * @param {import("../../types/ledger").Values} draft
 */
export function openPlanner(behavior, draft) {
  const [link, scene, reading] = [readLink(), behavior.parent.parent, setting("reading")];
  if (!link) throw new Error(t("Why.unpaired"));
  const heroes = scene.tokens
    .filter((/** @type {TokenDocument} */ token) => reading && token.actor?.hasPlayerOwner)
    .slice(0, PLANNED_PARTY);
  const plan = {
    stretch: behaviorFacts(behavior, draft),
    units: scene.grid.units,
    unit_length: stateOf(scene).units[scene.grid.units],
    house: setting("house"),
    system: game.system.id,
    mapping: setting("mapping"),
    party: heroes.map((/** @type {TokenDocument} */ token) => ({
      name: token.name,
      sheet: readSheet(token.actor, reading),
    })),
  };
  const stretch = plan.stretch?.climb ?? plan.stretch?.high_ground ?? plan.stretch?.drop;
  if (stretch) stretch.rules ||= setting("rules");
  window.open(`${writeLink(link)}&plan=${encodeURIComponent(JSON.stringify(plan))}`, "_blank", "noopener");
}
