/** Actors exported from Foundry. */

import { t } from "../../lib/i18n.mjs";

const PROSE_LENGTH = 300;
const UNREAD = new Set(["description", "biography", "activities", "advancement", "img"]);

/**
 * Read an export without its prose and pictures, which can fill a message many times over.
 * @param {File} file
 * @returns {Promise<Record<string, any>>}
 */
export async function readActor(file) {
  /** @type {(key: string, value: unknown) => unknown} */
  const lean = (key, value) =>
    UNREAD.has(key) ? undefined : typeof value === "string" ? value.slice(0, PROSE_LENGTH) : value;
  const actor = await file
    .text()
    .then((text) => JSON.parse(text, lean))
    .catch(() => null);
  if (actor?.constructor !== Object) throw new Error(t("Planner.NotAnActor"));
  return actor;
}
