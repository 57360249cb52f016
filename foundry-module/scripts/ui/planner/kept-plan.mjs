/** The plan in use, which this browser keeps. The engine judges every edit to it, and works out its forecast. */

/** @import { Methods, PlanDraft, PlanForecast } from "../../../types/wire" */
/** @import { Client } from "../../engine/client.mjs" */
import { tell } from "../../lib/dom.mjs";
import { host } from "../../lib/host.mjs";
import { t } from "../../lib/i18n.mjs";
import { deletePlan, freeName, listPlans, newSlot, readPlan, savePlan } from "./plan-store.mjs";

/** @typedef {Methods["planner.edit"]["params"]} Edit */
/** @typedef {Pick<Methods["hello"]["params"], "system" | "house" | "mapping">} World */

export class KeptPlan {
  draft = /** @type {PlanDraft} */ ({});
  /** @type {PlanForecast | null} */
  forecast = null;
  /** @type {World} The world whose rules the plan is under. */
  world = {};
  slot = /** @type {import("./plan-store.mjs").Slot} */ ({ id: "", name: "", seen: null });
  /** @type {readonly string[]} Why the engine set the world's house rules or mapping aside. */
  setAside = [];
  /** @type {World | null} */
  #greeted = null;
  /** @type {Edit[]} What was done while the engine was not answering. */
  #unsent = [];
  #connect;
  #key;

  /**
   * @param {() => Client} connect
   * @param {string} key
   */
  constructor(connect, key) {
    this.client = connect();
    this.#connect = connect;
    this.#key = key;
  }

  /** Take up the stored plan, or else the example. */
  async open() {
    await this.#engine(this.world); // A wrong key is no fault of the plan's.
    try {
      const { plan, world, slot, unsent } = readPlan();
      await this.edit({ plan }, world, slot);
      this.#unsent = [...unsent];
      if (plan && !slot.seen) this.#save();
    } catch (error) {
      await this.edit({}, {}, newSlot());
      host.notify("warn", t("Planner.Unreadable", { reason: /** @type {Error} */ (error).message }));
    }
    await this.resend();
  }

  /**
   * Keep what was entered, and any stretch or member that was added, for when the engine answers again.
   * Other buttons are not kept, as they would act on a plan that nobody has seen.
   * @param {Edit["values"]} values
   * @param {{kind: string, option: string}} [pressed]
   */
  hold(values, { kind, option } = { kind: "", option: "" }) {
    const added = [...this.#unsent, /** @type {Edit} */ ({ kind, option })].filter((one) =>
      one.kind?.startsWith("add-"),
    );
    this.#unsent = [...added, { open: this.draft.open, values: { ...values } }];
    this.#save();
  }

  /** Make the edits that were held, and say whether there were any. */
  async resend() {
    if (!this.#unsent.length) return false;
    await this.#engine(this.world);
    for (const edit of this.#unsent.splice(0)) await this.edit({ ...edit, plan: this.draft.plan }).catch(tell);
    this.#save();
    return true;
  }

  /** @param {Methods["planner.region"]["params"] & World} linked What a region's sheet sent. */
  async takeRegion({ system, house, mapping, stretch, units, unit_length, party }) {
    const world = { system, house, mapping };
    const plan = await (await this.#engine(world)).call("planner.region", { stretch, units, unit_length, party });
    await this.edit({ plan, open: "stretches.0" }, world, newSlot(stretch?.name));
  }

  /** @param {string} [id] Without one, a new plan is begun. */
  async switchTo(id) {
    const { plan, world, slot } = id ? readPlan(id) : { plan: {}, world: this.world, slot: newSlot() };
    await this.edit({ plan }, world, slot);
  }

  /** @param {string} name */
  rename(name) {
    this.slot = { ...this.slot, name: freeName(name, this.slot.id) };
    this.#save();
  }

  /** Delete the plan in use, and take up another. */
  async delete() {
    const { slot } = this;
    await this.switchTo(listPlans().find(({ id }) => id !== slot.id)?.id);
    deletePlan(slot);
  }

  #save() {
    try {
      const saved = savePlan(this.slot, { plan: this.draft.plan, world: this.world, unsent: this.#unsent });
      if (saved.id !== this.slot.id) host.notify("warn", t("Planner.Plans.Copied", { name: saved.name }));
      this.slot = saved;
    } catch {
      host.notify("warn", t("Planner.NotKept"));
    }
  }

  /**
   * The client, once it has said hello for a world. One that was lost is made again.
   * @param {World} world
   */
  async #engine(world) {
    if (this.client.closed) [this.client, this.#greeted] = [this.#connect(), null];
    if (this.#greeted !== world) {
      this.setAside = (await this.client.hello({ ...world, key: this.#key, language: host.language() })).problems;
      this.#greeted = world;
    }
    return this.client;
  }

  /**
   * If the engine refuses the edit, nothing changes.
   * @param {Edit} edit
   */
  async edit(edit, world = this.world, slot = this.slot) {
    const stored = () => JSON.stringify([this.draft.plan, this.world, this.slot.id]);
    const [engine, before] = [await this.#engine(world), this.draft.plan && stored()];
    this.draft = await engine.call("planner.edit", edit);
    [this.world, this.slot] = [world, slot.id === this.slot.id ? this.slot : slot];
    if (before && stored() !== before) {
      this.forecast = null;
      this.#save();
    }
    this.forecast ??= await engine.call("planner.forecast", this.draft.plan).catch((error) => {
      host.notify("warn", error.message);
      return null;
    });
  }
}
