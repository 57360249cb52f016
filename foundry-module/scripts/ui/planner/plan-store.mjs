/** Named plans, which several tabs may share. No tab writes over what another has saved. */

/** @import { Methods } from "../../../types/wire" */
import { t } from "../../lib/i18n.mjs";

/** @typedef {Methods["planner.edit"]["params"]} Edit */
/** @typedef {Pick<Methods["hello"]["params"], "system" | "house" | "mapping" | "rules">} World */
/** @typedef {{plan?: Edit["plan"], world?: World, unsent?: Edit[]}} Content */

/**
 * @typedef {object} Slot Where one plan is kept.
 * @property {string} id
 * @property {string} name
 * @property {string | null} seen Stands for the version that this tab last read or wrote there.
 */

/** @typedef {Slot & Content} Stored */

/**
 * @typedef {object} Shelf What holds the plans: the browser, or the world.
 * @property {() => Stored[]} all
 * @property {(plan: Content & Omit<Slot, "seen">, old?: Slot) => Promise<string>} put Gives the new version's `seen`.
 *   If it throws, the message is a sentence for the user.
 * @property {(slot: Slot) => Promise<unknown>} remove
 * @property {(slot: Slot) => void} remember Note which plan is in use.
 * @property {() => Partial<Stored>} last The plan to open with. One that has no `seen` is not on the shelf.
 */

/**
 * @param {string} name
 * @param {Set<string>} taken
 */
function numbered(name, taken) {
  let free = name;
  for (let number = 2; taken.has(free); number++) free = t("Planner.Plans.Numbered", { name, number });
  return free;
}

export class PlanStore {
  /** @param {Shelf} shelf */
  constructor(shelf) {
    this.shelf = shelf;
  }

  /** @returns {Stored[]} By name. Plans that two tabs gave one name at the same moment are told apart. */
  list() {
    const taken = new Set();
    const named = this.shelf.all().map((stored) => {
      const name = numbered(stored.name, taken);
      taken.add(name);
      return { ...stored, name };
    });
    return named.sort((one, other) => one.name.localeCompare(other.name));
  }

  /** @param {string} id */
  find(id) {
    return this.list().find((one) => one.id === id);
  }

  /**
   * A name that no other plan has.
   * @param {string} wanted
   * @param {string} [own] The id of the plan that is to have it.
   */
  freeName(wanted, own) {
    const taken = new Set(this.list().flatMap(({ id, name }) => (id === own ? [] : [name])));
    return numbered(wanted.trim() || t("Planner.Plans.Untitled"), taken);
  }

  /** @type {(name?: string) => Slot} */
  newSlot(name = "") {
    return { id: crypto.getRandomValues(new Uint32Array(2)).join("-"), name: this.freeName(name), seen: null };
  }

  /**
   * @param {Slot} slot
   * @param {Content} content
   * @returns {Promise<Slot>} Where it was saved. That is a new slot if another tab has changed this one.
   */
  async save(slot, content) {
    const old = this.list().find(({ seen }) => seen === slot.seen);
    const { id } = old ?? (this.find(slot.id) ? this.newSlot() : slot);
    const name = this.freeName(slot.name, id);
    const saved = { id, name, seen: await this.shelf.put({ id, name, ...content }, old) };
    this.shelf.remember(saved);
    return saved;
  }
}
