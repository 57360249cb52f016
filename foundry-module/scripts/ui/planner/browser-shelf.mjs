/** The page's plans, in this browser's storage. A version is known by its whole text. */

import { t } from "../../lib/i18n.mjs";

/** A copy of the plan that was last in use. Release 0.1 kept its only plan here. */
const LAST = "piton.plan";
const PREFIX = "piton.plans.";

/** @type {import("./plan-store.mjs").Shelf} */
export const browserShelf = {
  all: () =>
    Object.keys(localStorage).flatMap((key) => {
      if (!key.startsWith(PREFIX)) return [];
      try {
        const stored = JSON.parse(localStorage[key]);
        return [{ ...stored, id: key.slice(PREFIX.length), name: String(stored.name), seen: localStorage[key] }];
      } catch {
        return [];
      }
    }),
  async put(plan) {
    const seen = JSON.stringify(plan);
    try {
      localStorage.setItem(PREFIX + plan.id, seen);
      localStorage.setItem(LAST, seen);
    } catch {
      throw new Error(t("Planner.NotKept"));
    }
    return seen;
  },
  remove: async ({ id }) => localStorage.removeItem(PREFIX + id),
  remember: ({ seen }) => localStorage.setItem(LAST, seen ?? "{}"),
  last() {
    const { id, plan, world } = JSON.parse(localStorage.getItem(LAST) ?? "{}") ?? {};
    return this.all().find((one) => one.id === id) ?? { plan, world };
  },
};
