/** Takes one unit of an item, and gives it back. */

import { numberAt } from "../read/data-paths.mjs";
import { stackOf } from "../read/sheet.mjs";

/** @typedef {{source: Record<string, any>, quantity: string | null}} Taken The item as it was, and its count's path. */

/**
 * @param {TokenDocument} token
 * @param {string} itemId
 * @param {import("../../types/wire").Reading} reading
 * @returns {Promise<Taken | null>} What `giveBack` needs, or null if nothing was taken.
 */
export async function takeItem(token, itemId, reading) {
  const item = token.actor?.items.get(itemId);
  if (!item) return null;
  const source = item.toObject();
  const { quantity, count } = stackOf(source, reading);
  if (count <= 0) return null;
  const done = await (quantity && count > 1 ? item.update({ [quantity]: count - 1 }) : item.delete());
  return done ? { source, quantity } : null;
}

/**
 * Add the unit to its stack or, where the stack is gone, make the item again under its old id.
 * @param {TokenDocument} token
 * @param {Taken} taken
 */
export async function giveBack(token, { source, quantity }) {
  const item = token.actor?.items.get(source._id);
  if (item && quantity) await item.update({ [quantity]: (numberAt(item._source, [quantity]) ?? 0) + 1 });
  if (item || !token.actor) return;
  const data = structuredClone(source);
  if (quantity) foundry.utils.setProperty(data, quantity, Math.min(numberAt(source, [quantity]) ?? 1, 1));
  await token.actor.createEmbeddedDocuments("Item", [data], { keepId: true });
}
