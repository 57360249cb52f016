/**
 * The window's plans, as one of the world's settings each. Foundry cannot refuse a write that comes second, so no
 * setting is ever updated: a save creates one, and then deletes the version that it was made from. Two saves that cross
 * therefore leave two plans, and one that is cut off leaves the old plan beside the new.
 */

/** @import { Shelf, Slot } from "./plan-store.mjs" */
import { t } from "../../lib/i18n.mjs";
import { patiently } from "../../lib/wait.mjs";

/** A plan of any other format is left alone. */
const FORMAT = 1;
const PREFIX = "piton.plan-";
/** Every player loads the plans, so past this many characters no new one is stored. */
const ROOM = 200_000;

let lastUsed = "";

/** @param {Foundry} setting */
export const holdsPlan = (setting) => setting.key.startsWith(PREFIX);

/** @returns {Foundry[]} */
const settings = () => game.settings.storage.get("world").filter(holdsPlan);

/** @param {Slot} slot */
async function remove({ seen }) {
  const setting = settings().find(({ key }) => key === seen);
  if (setting) await patiently(setting.delete());
}

/** @type {Shelf} */
export const worldShelf = {
  /** Newest first. Of two versions of one plan, the older becomes a plan of its own. */
  all() {
    const stored = settings()
      .map(({ key, _source }) => ({ ...JSON.parse(_source.value), seen: key }))
      .filter(({ format }) => format === FORMAT);
    stored.sort((one, other) => other.saved - one.saved || one.seen.localeCompare(other.seen));
    return stored.map((one) => (stored.find(({ id }) => id === one.id) === one ? one : { ...one, id: one.seen }));
  },
  /** The world's own rules apply to every plan in it, so none are stored. */
  async put({ id, name, plan, unsent }, old) {
    if (!game.user.can("SETTINGS_MODIFY")) throw new Error(t("Planner.Plans.NoPermission"));
    const value = JSON.stringify({ format: FORMAT, saved: Date.now(), id, name, plan, unsent });
    const used = settings().reduce((sum, { _source }) => sum + _source.value.length, 0);
    if (!old && used + value.length > ROOM) throw new Error(t("Planner.Plans.Full"));
    const key = PREFIX + foundry.utils.randomID();
    if (!(await patiently(CONFIG.Setting.documentClass.create({ key, value })))) throw new Error(t("Why.stalled"));
    // Another tab may have just deleted it, which is as good.
    if (old) await remove(old).catch(() => {});
    return key;
  },
  remove,
  remember({ id }) {
    lastUsed = id;
  },
  last() {
    const all = this.all();
    return all.find(({ id }) => id === lastUsed) ?? all[0] ?? {};
  },
};
