/** The plan that this browser keeps. The engine judges every edit to it, and works out its forecast. */

/** @import { Methods, PlanDraft, PlanForecast } from "../../../types/wire" */
/** @import { Client } from "../../engine/client.mjs" */
import { tell } from "../../lib/dom.mjs";
import { host } from "../../lib/host.mjs";
import { t } from "../../lib/i18n.mjs";

/** @typedef {Methods["planner.edit"]["params"]} Edit */
/** @typedef {Pick<Methods["hello"]["params"], "system" | "house" | "mapping">} World */

const STORE = "piton.plan";

export class KeptPlan {
  draft = /** @type {PlanDraft} */ ({});
  /** @type {PlanForecast | null} */
  forecast = null;
  /** @type {World} The world whose rules the plan is under. */
  world = {};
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
      const { plan, world, unsent = [] } = JSON.parse(localStorage.getItem(STORE) ?? "{}") ?? {};
      await this.edit({ plan }, world);
      this.#unsent = [...unsent];
    } catch (error) {
      await this.edit({}, {});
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
    this.#store();
  }

  /** Make the edits that were held, and say whether there were any. */
  async resend() {
    if (!this.#unsent.length) return false;
    await this.#engine(this.world);
    for (const edit of this.#unsent.splice(0)) await this.edit({ ...edit, plan: this.draft.plan }).catch(tell);
    this.#store();
    return true;
  }

  #store() {
    try {
      localStorage.setItem(STORE, JSON.stringify({ plan: this.draft.plan, world: this.world, unsent: this.#unsent }));
    } catch {
      host.notify("warn", t("Planner.NotKept"));
    }
  }

  /** @param {Methods["planner.region"]["params"] & World} linked What a region's sheet sent. */
  async takeRegion({ system, house, mapping, stretch, units, unit_length, party }) {
    const world = { system, house, mapping };
    const plan = await (await this.#engine(world)).call("planner.region", { stretch, units, unit_length, party });
    await this.edit({ plan, open: "stretches.0" }, world);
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
  async edit(edit, world = this.world) {
    const stored = () => JSON.stringify({ plan: this.draft.plan, world: this.world });
    const [engine, before] = [await this.#engine(world), this.draft.plan && stored()];
    this.draft = await engine.call("planner.edit", edit);
    this.world = world;
    if (before && stored() !== before) {
      this.forecast = null;
      this.#store();
    }
    this.forecast ??= await engine.call("planner.forecast", this.draft.plan).catch((error) => {
      host.notify("warn", error.message);
      return null;
    });
  }
}
