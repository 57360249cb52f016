/** Picks out the items that the rules know as features, so that no other spell or feat need be sent. */

import { first } from "./data-paths.mjs";
import { usageOf } from "./item-costs.mjs";

/** @import { Reading } from "../../types/wire" */

/** The table of a sheet that holds them. */
export const FEATURES = "Feature";

/** @type {(name: unknown) => string} As the engine writes the names that it looks for. */
const bare = (name) =>
  String(name ?? "")
    .toLowerCase()
    .replace(/^(spell\W+)?effect\W+|[^\p{L}\p{N}]/gu, "");

/**
 * @param {Foundry} actor
 * @param {Reading} reading
 * @param {"all" | "shared"} which
 * @returns {Foundry[]}
 */
export function featureItems(actor, { features, items }, which) {
  if (!features?.[which].length) return [];
  const columns = features.columns.map((column) => items[FEATURES]?.[column] ?? []);
  const found = [...actor.items].filter((item) =>
    columns.some((paths) => features[which].includes(bare(first(item, paths)))),
  );
  // The first that is ready gets used, so a spell that is cast from a scroll or a wand comes last.
  const fromItem = (/** @type {Foundry} */ item) =>
    Number(Boolean(first(item, ["flags.dnd5e.cachedFor", "system.spell.system.slug"])));
  return found.sort((one, other) => fromItem(one) - fromItem(other));
}

/**
 * Whether an actor has something ready that could soften somebody else's fall.
 * @param {Foundry} actor
 * @param {Reading | undefined} reading
 */
export const canCatch = (actor, reading) =>
  Boolean(actor && reading && featureItems(actor, reading, "shared").some((item) => usageOf(item, reading)));
