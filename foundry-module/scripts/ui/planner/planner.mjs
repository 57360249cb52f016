/** The GM's planner: its form, its notices and its charts. It uses nothing of Foundry's. */

/** @import { Values } from "../../../types/ledger" */
/** @import { Offer } from "../../../types/wire" */
/** @import { Child } from "../../lib/dom.mjs" */
/** @import { Pressed } from "../form-renderer.mjs" */
/** @import { KeptPlan, Start } from "./kept-plan.mjs" */
/** @import { Edit, World } from "./plan-store.mjs" */
import { button, el } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";
import { FormController } from "../form-controller.mjs";
import { redraw } from "../redraw.mjs";
import { readActor } from "./actors.mjs";
import { drawPlanPicker } from "./plan-picker.mjs";
import { drawResults } from "./results.mjs";

export class Planner {
  #kept;
  #drawSource;
  /** @type {Edit["plan"]} The plan before the present typing, so that half of a value never counts as the old one. */
  #settled;
  /** @type {Values} */
  #values = {};
  /** @type {{notice: string, plan: Edit["plan"], world: World, slot: KeptPlan["slot"]} | null} Undo swaps this with the plan in use. */
  #undo = null;
  /** @type {string[]} */
  #problems = [];
  #tab = 0;
  /** The selector of what gets the focus at the next drawing. */
  #focus = "";
  /** Whether the open entry has just been added from the scene, and so may be out of sight. */
  #added = false;
  #notices = el("div", { class: "piton-notices", role: "status" });
  #plans = el("div", { class: "piton-plans" });
  #rules = el("p", { class: "piton-muted" });
  #editor = el("div");
  #results = el("div", { class: "piton-results" });
  #form = new FormController(this.#editor, {
    saves: true,
    values: this.#values,
    load: (values, finished) => this.#send(() => this.#enter(values, finished)),
    press: (pressed, values, files) => this.#send(() => this.#press(pressed, values, files), pressed),
    extras: () => ({ above: [this.#drawSource?.((facts) => this.#pressWith("fill", facts))] }),
    onShow: () => this.#draw(),
  });
  element = el(
    "div",
    { class: "piton piton-planner" },
    this.#notices,
    this.#plans,
    this.#rules,
    this.#editor,
    this.#results,
  );

  /**
   * @param {KeptPlan} kept
   * @param {(fill: (facts: Edit) => Promise<void>) => Child} [drawSource] Controls that add regions or actors.
   */
  constructor(kept, drawSource) {
    this.#kept = kept;
    this.#drawSource = drawSource;
  }

  /** @param {string | null} region What a link to the page carries, as JSON. */
  async start(region) {
    await this.#form.press({ kind: "start", option: "" });
    if (!region) return;
    const unchanged = (/** @type {Error} */ { message }) => this.warn(t("Planner.Unchanged", { reason: message }));
    await this.#form.press({ kind: "region", option: region }).catch(unchanged);
  }

  /** @param {Start} start */
  begin(start) {
    return this.#pressWith("begin", start);
  }

  /** Send whatever is being typed, and follow any change in the world. */
  refresh() {
    return this.#form.refresh();
  }

  /** Draw the list of plans again. */
  listPlans() {
    const press = (/** @type {string} */ kind, option = "") => this.#form.press({ kind, option });
    redraw(this.#plans, drawPlanPicker(this.#kept.slot, this.#kept.store.list(), press));
  }

  /** @type {(kind: string, data: object) => Promise<void>} */
  #pressWith(kind, data) {
    return this.#form.press({ kind, option: JSON.stringify(data) });
  }

  /** @param {string} problem It is shown until it is closed, or until the next edit. */
  warn(problem) {
    this.#problems = this.#kept.client.closed ? [t("Planner.Lost")] : [...this.#problems, problem];
    this.#draw();
  }

  /** @type {(edit: () => Promise<Offer>, pressed?: Pressed) => Promise<Offer>} It is held if it gets no answer. */
  async #send(edit, pressed) {
    if (pressed || Object.keys(this.#values).length) this.#problems = [];
    const kept = this.#kept;
    try {
      if (await kept.resend()) this.#settled = kept.draft.plan;
      return await edit();
    } catch (error) {
      if (kept.client.closed && this.#settled) await kept.hold(this.#values, pressed);
      throw error;
    }
  }

  /** @type {(values: Values, finished: string) => Promise<Offer>} */
  async #enter(values, finished) {
    const kept = this.#kept;
    if (finished) {
      await kept.edit({ plan: this.#settled, open: kept.draft.open, values: { [finished]: values[finished] } });
      this.#settled = kept.draft.plan;
    }
    const edit = { plan: this.#settled, open: kept.draft.open, values };
    if (!Object.keys(values).length) await kept.look(edit);
    else if (!finished || Object.keys(values).length > 1) await kept.edit(edit);
    const { offer } = kept.draft;
    // A tick such as "traits.tree" rewrites its list, even one that is still being typed.
    const list = offer.fields.find(({ name }) => name in this.#values && finished.startsWith(`${name}.`));
    if (list) this.#values[list.name] = list.value;
    return offer;
  }

  /** @type {(pressed: Pressed, values: Values, files: File[]) => Promise<Offer>} */
  async #press({ kind, option }, values, files) {
    const earlier = { plan: this.#kept.draft.plan, world: this.#kept.world, slot: this.#kept.slot };
    const { unsaved } = this.#kept;
    const said = await this.#act(kind, option, values, files);
    const left = unsaved && earlier.slot.id !== this.#kept.slot.id;
    const notice = left ? t("Planner.Plans.Left", { name: earlier.slot.name }) : said;
    if (notice) this.#undo = { notice, ...earlier };
    for (const name of Object.keys(values)) delete values[name];
    const { plan, open, offer } = this.#kept.draft;
    this.#settled = plan;
    if (open.startsWith("stretches.")) this.#tab = Number(open.split(".")[1]) + 1;
    this.#added = kind === "fill";
    if (["remove", "follow"].includes(kind)) this.#focus = '[data-key="undo"]';
    else if (["up", "down"].includes(kind)) this.#focus = '[aria-expanded="true"]';
    else if (kind.startsWith("add-")) this.#focus = '[data-field="name"]';
    return offer;
  }

  /**
   * Do what a button asks. If that replaces something, say so.
   * @type {(kind: string, option: string, values: Values, files: File[]) => Promise<string | void>}
   */
  async #act(kind, option, values, files) {
    const kept = this.#kept;
    switch (kind) {
      case "start":
        return kept.open();
      case "region":
        return kept.takeRegion(JSON.parse(option)).then(() => t("Planner.FromRegion"));
      case "begin":
        this.#undo = null;
        return kept.begin(JSON.parse(option)).then(() => {
          if (kept.draft.notice) this.#problems.push(kept.draft.notice);
        });
      case "fill":
        await kept.edit({ ...JSON.parse(option), plan: this.#settled, open: kept.draft.open, values, kind });
        return kept.draft.notice;
      case "save-file":
        return kept.saveFile();
      case "file":
        this.#undo = null;
        return kept.takeFile(files[0]).catch(({ message }) => {
          this.#problems.push(t("Planner.FileProblem", { file: files[0].name, message }));
        });
      case "core-rules":
        return kept.edit({ plan: kept.draft.plan, rules: "" }, {}).then(() => t("Planner.CoreRules"));
      case "undo":
        await kept.edit({ plan: this.#undo?.plan }, this.#undo?.world, this.#undo?.slot);
        return t("Planner.Undone");
      case "rename":
        return kept.rename(option);
      case "switch":
      case "new-plan":
        this.#undo = null;
        return kept.switchTo(option);
      case "delete-plan":
        return kept.delete();
      case "files":
        for (const file of files)
          await readActor(file)
            .then((actor) => kept.edit({ plan: kept.draft.plan, kind: "import", actor }))
            .catch(({ message }) => this.#problems.push(t("Planner.FileProblem", { file: file.name, message })));
        return;
      default:
        await kept.edit(/** @type {Edit} */ ({ plan: this.#settled, open: kept.draft.open, values, kind, option }));
        return kept.draft.notice;
    }
  }

  /** @type {(tab?: number) => void} */
  #draw(tab = this.#tab) {
    this.#tab = tab;
    const { client, draft, forecast, world, setAside, unsaved } = this.#kept;
    /** @type {(label: string, kind: string) => HTMLElement} */
    const action = (label, kind) => button(label, () => this.#form.press({ kind, option: "" }), { "data-key": kind });
    /** @type {(text: string, offered: Child, forget: () => unknown, tone?: string) => Child} */
    const notice = (text, offered, forget, tone) => {
      const close = button(t("Planner.Close"), () => {
        forget();
        this.#draw();
      });
      return text && el("div", { class: tone }, el("p", {}, text), offered, close);
    };
    const again = client.closed && action(t("Planner.TryAgain"), "");
    redraw(
      this.#notices,
      notice(this.#undo?.notice ?? "", action(t("Planner.Undo"), "undo"), () => (this.#undo = null)),
      notice(this.#problems.join("\n"), again, () => (this.#problems = []), "piton-bad"),
      unsaved && el("div", { class: "piton-bad", "data-key": "unsaved" }, el("p", {}, unsaved)),
    );
    this.listPlans();
    const housed = (world.house || world.rules) && [
      t("Planner.HouseRules"),
      " ",
      action(t("Planner.UseCoreRules"), "core-rules"),
      " ",
    ];
    redraw(this.#rules, housed, setAside.join(" "));
    const [refused] = Object.values(draft.offer.problems);
    redraw(this.#results, forecast && drawResults(forecast, tab, (to) => this.#draw(to), refused));
    if (this.#focus) /** @type {HTMLElement | null} */ (this.element.querySelector(this.#focus))?.focus();
    if (this.#added) this.#editor.querySelector(':has(> [aria-expanded="true"])')?.scrollIntoView({ block: "nearest" });
    [this.#focus, this.#added] = ["", false];
  }
}
