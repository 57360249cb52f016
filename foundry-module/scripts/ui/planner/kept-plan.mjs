/** The plan in use, which is saved at every change. The engine judges each edit to it, and works out its forecast. */

/** @import { Methods, PlanDraft, PlanForecast } from "../../../types/wire" */
/** @import { Client } from "../../engine/client.mjs" */
/** @import { Edit, Shelf, Slot, Stored, World } from "./plan-store.mjs" */
import { tell } from "../../lib/dom.mjs";
import { host } from "../../lib/host.mjs";
import { t } from "../../lib/i18n.mjs";
import { browserShelf } from "./browser-shelf.mjs";
import { readPlanFile, savePlanFile } from "./plan-file.mjs";
import { PlanStore } from "./plan-store.mjs";

/** @typedef {Pick<Client, "closed" | "call"> & {hello: (params: World & {key: string}) => Promise<Greeting>}} Engine */
/** @typedef {{problems: readonly string[]}} Greeting */
/** @typedef {{name: string, edit: Edit}} Start A new plan's name, and the edit that makes it. */

/**
 * @typedef {object} Home Where the planner runs. The page has only a shelf.
 * @property {Shelf} shelf
 * @property {() => World} [world] The rules that apply to every plan there.
 * @property {() => Start | undefined} [first] What to open with, in place of the example, while no plan is stored.
 */

export class KeptPlan {
  draft = /** @type {PlanDraft} */ ({});
  /** @type {PlanForecast | null} */
  forecast = null;
  /** @type {World} The rules that the plan brought with it, where its home has none. */
  world = {};
  /** @type {Slot} */
  slot = { id: "", name: "", seen: null };
  /** @type {readonly string[]} Why the engine set the world's house rules or mapping aside. */
  setAside = [];
  /** Why the latest change is not stored, if it is not. */
  unsaved = "";
  /** @type {World | null} */
  #greeted = null;
  /** What the forecast was worked out for. */
  #forecastOf = "";
  /** @type {Edit[]} What was done while the engine was not answering. */
  #unsent = [];
  #connect;
  #key;
  #home;

  /**
   * @param {() => Engine} connect
   * @param {string} key
   * @param {Home} home
   */
  constructor(connect, key, home = { shelf: browserShelf }) {
    this.client = connect();
    this.store = new PlanStore(home.shelf);
    this.#connect = connect;
    this.#key = key;
    this.#home = home;
  }

  /** Take up the plan that was last in use, as it is stored now. One that could not be stored is tried again instead. */
  async open() {
    await this.#engine(this.world); // A wrong key is no fault of the plan's.
    if (this.unsaved) return this.#save();
    try {
      const last = this.store.shelf.last();
      const first = !last.plan && this.#home.first?.();
      if (first) return await this.begin(first);
      await this.#takeUp(last);
      if (last.plan && !last.seen) await this.#save();
    } catch (error) {
      if (this.client.closed) throw error;
      await this.look({}, {}, this.store.newSlot());
      host.notify("warn", t("Planner.Unreadable", { reason: /** @type {Error} */ (error).message }));
    }
  }

  /** @param {Partial<Stored>} stored */
  async #takeUp({ id = "", seen, plan, world = {}, unsent = [] }) {
    const slot = seen ? { id, name: this.store.find(id)?.name ?? "", seen } : this.store.newSlot();
    await this.look({ plan }, world, slot);
    this.slot = slot;
    this.#unsent = [...unsent];
    if (seen) this.store.shelf.remember(slot);
    await this.resend();
  }

  /**
   * Show a new plan. It is stored once it is changed, so that merely looking leaves nothing behind.
   * @param {Start} start
   */
  begin({ name, edit }) {
    return this.look(edit, this.world, this.store.newSlot(name));
  }

  /**
   * Keep what was entered, and any stretch or member that was added, for when the engine answers again.
   * Other buttons are not kept, as they would act on a plan that nobody has seen.
   * @param {Edit["values"]} values
   * @param {{kind: string, option: string}} [pressed]
   */
  async hold(values = {}, { kind, option } = { kind: "", option: "" }) {
    if (!kind.startsWith("add-") && !Object.keys(values).length) return;
    const added = [...this.#unsent, /** @type {Edit} */ ({ kind, option })].filter((one) =>
      one.kind?.startsWith("add-"),
    );
    this.#unsent = [...added, { open: this.draft.open, values: { ...values } }];
    await this.#save();
  }

  /** Make the edits that were held, and say whether there were any. */
  async resend() {
    if (!this.#unsent.length) return false;
    await this.#engine(this.world);
    for (const edit of this.#unsent.splice(0)) await this.edit({ ...edit, plan: this.draft.plan }).catch(tell);
    await this.#save();
    return true;
  }

  /** @param {Methods["planner.region"]["params"] & World} linked What a link to the page carries. */
  async takeRegion({ system, house, mapping, stretch, units, unit_length, party }) {
    const world = { system, house, mapping };
    const plan = await (await this.#engine(world)).call("planner.region", { stretch, units, unit_length, party });
    await this.edit({ plan, open: "stretches.0" }, world, this.store.newSlot(stretch?.name));
  }

  /** @param {File} file It becomes a plan of its own. */
  async takeFile(file) {
    const { name, plan, world } = await readPlanFile(file);
    await this.edit({ plan }, this.#home.world ? this.world : world, this.store.newSlot(name));
  }

  saveFile() {
    savePlanFile(this.slot.name, { plan: this.draft.plan, world: this.#home.world?.() ?? this.world });
  }

  /** @param {string} [id] Without one, a new plan is begun. */
  async switchTo(id) {
    if (!id) return this.edit({ plan: { rules: this.draft.plan.rules } }, this.world, this.store.newSlot());
    const stored = this.store.find(id);
    if (stored) await this.#takeUp(stored);
  }

  /** @param {string} name */
  async rename(name) {
    this.slot = { ...this.slot, name: this.store.freeName(name, this.slot.id) };
    await this.#save();
  }

  /** Delete the plan in use, and take up another. What another tab has saved there since is shown instead. */
  async delete() {
    const [{ slot }, stored] = [this, this.store.find(this.slot.id)];
    if (stored && stored.seen !== slot.seen) {
      await this.#takeUp(stored);
      return t("Planner.Plans.NotDeleted", { name: stored.name });
    }
    await this.#takeUp(this.store.list().find(({ id }) => id !== slot.id) ?? { plan: {}, world: this.world });
    await this.store.shelf.remove(slot);
    return t("Planner.Plans.Deleted", { name: slot.name });
  }

  async #save() {
    try {
      const saved = await this.store.save(this.slot, {
        plan: this.draft.plan,
        world: this.world,
        unsent: this.#unsent,
      });
      if (saved.id !== this.slot.id) host.notify("warn", t("Planner.Plans.Copied", { name: saved.name }));
      [this.slot, this.unsaved] = [saved, ""];
    } catch (error) {
      this.unsaved = /** @type {Error} */ (error).message;
    }
  }

  /**
   * The client, once it has said hello for a world. One that was lost is made again.
   * @param {World} world
   */
  async #engine(world) {
    if (this.client.closed) [this.client, this.#greeted] = [this.#connect(), null];
    if (this.#greeted !== world) {
      this.setAside = (await this.client.hello({ ...world, key: this.#key })).problems;
      this.#greeted = world;
    }
    return this.client;
  }

  /**
   * Make an edit, and save the plan if that changed it. If the engine refuses the edit, nothing changes.
   * @param {Edit} edit
   */
  async edit(edit, world = this.world, slot = this.slot) {
    const stored = () => JSON.stringify([this.draft.plan, this.world, this.slot.id]);
    const before = stored();
    await this.#draw(edit, world, slot);
    if (stored() !== before) await this.#save();
    await this.#foresee();
  }

  /**
   * As `edit`, but nothing is saved. A sheet or a rule that has changed in the world is no change to the plan.
   * @param {Edit} edit
   */
  async look(edit, world = this.world, slot = this.slot) {
    await this.#draw(edit, world, slot);
    await this.#foresee();
  }

  /** @type {(edit: Edit, world: World, slot: Slot) => Promise<void>} */
  async #draw(edit, world, slot) {
    this.draft = await (await this.#engine(world)).call("planner.edit", edit);
    this.world = world;
    if (slot.id !== this.slot.id) [this.slot, this.unsaved] = [slot, ""];
  }

  async #foresee() {
    const of = JSON.stringify([this.draft.plan, this.#home.world?.() ?? this.world]);
    if (of === this.#forecastOf) return;
    this.#forecastOf = of;
    this.forecast = await this.client.call("planner.forecast", this.draft.plan).catch((error) => {
      if (this.client.closed) this.#forecastOf = "";
      tell(error);
      return null;
    });
  }
}
