/** The GM's planner: its form, its notices and its charts. It uses nothing of Foundry's. */

/** @import { Values } from "../../../types/ledger" */
/** @import { Offer } from "../../../types/wire" */
/** @import { Child } from "../../lib/dom.mjs" */
/** @import { Pressed } from "../form-renderer.mjs" */
/** @import { Edit, KeptPlan, World } from "./kept-plan.mjs" */
import { button, el } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";
import { FormController } from "../form-controller.mjs";
import { redraw } from "../redraw.mjs";
import { readActor } from "./actors.mjs";
import { drawPlanPicker } from "./plan-picker.mjs";
import { drawResults } from "./results.mjs";

export class Planner {
  #kept;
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

  /** @param {KeptPlan} kept */
  constructor(kept) {
    this.#kept = kept;
  }

  /** @param {string | null} region What a region's sheet sent, as JSON. */
  async start(region) {
    await this.#form.press({ kind: "start", option: "" });
    if (!region) return;
    const unchanged = (/** @type {Error} */ { message }) => this.warn(t("Planner.Unchanged", { reason: message }));
    await this.#form.press({ kind: "region", option: region }).catch(unchanged);
  }

  /** @param {string} problem It is shown until it is closed, or until the next edit. */
  warn(problem) {
    this.#problems = this.#kept.client.closed ? [t("Planner.Lost")] : [...this.#problems, problem];
    this.#draw();
  }

  /** @type {(edit: () => Promise<Offer>, pressed?: Pressed) => Promise<Offer>} It is held if it gets no answer. */
  async #send(edit, pressed) {
    this.#problems = [];
    const kept = this.#kept;
    try {
      if (await kept.resend()) this.#settled = kept.draft.plan;
      return await edit();
    } catch (error) {
      if (kept.client.closed && this.#settled) kept.hold(this.#values, pressed);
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
    if (!finished || Object.keys(values).length > 1)
      await kept.edit({ plan: this.#settled, open: kept.draft.open, values });
    const { offer } = kept.draft;
    // A tick such as "traits.tree" rewrites its list, even one that is still being typed.
    const list = offer.fields.find(({ name }) => name in this.#values && finished.startsWith(`${name}.`));
    if (list) this.#values[list.name] = list.value;
    return offer;
  }

  /** @type {(pressed: Pressed, values: Values, files: File[]) => Promise<Offer>} */
  async #press({ kind, option }, values, files) {
    const earlier = { plan: this.#kept.draft.plan, world: this.#kept.world, slot: this.#kept.slot };
    const notice = await this.#act(kind, option, values, files);
    if (notice) this.#undo = { notice, ...earlier };
    for (const name of Object.keys(values)) delete values[name];
    const { plan, open, offer } = this.#kept.draft;
    this.#settled = plan;
    if (open.startsWith("stretches.")) this.#tab = Number(open.split(".")[1]) + 1;
    if (kind === "remove") this.#focus = '[data-key="undo"]';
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
      case "core-rules":
        return kept.edit({ plan: kept.draft.plan }, {}).then(() => t("Planner.CoreRules"));
      case "undo":
        await kept.edit({ plan: this.#undo?.plan }, this.#undo?.world, this.#undo?.slot);
        return t("Planner.Undone");
      case "rename":
        return kept.rename(option);
      case "switch":
      case "new-plan":
        this.#undo = null;
        return kept.switchTo(option);
      case "delete-plan": {
        const { name } = kept.slot;
        return kept.delete().then(() => t("Planner.Plans.Deleted", { name }));
      }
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
    const { client, draft, forecast, world, slot, setAside } = this.#kept;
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
    );
    redraw(
      this.#plans,
      drawPlanPicker(slot, (kind, option = "") => this.#form.press({ kind, option })),
    );
    const housed = world.house && [t("Planner.HouseRules"), " ", action(t("Planner.UseCoreRules"), "core-rules"), " "];
    redraw(this.#rules, housed, setAside.join(" "));
    const [refused] = Object.values(draft.offer.problems);
    redraw(this.#results, forecast && drawResults(forecast, tab, (to) => this.#draw(to), refused));
    if (this.#focus) /** @type {HTMLElement | null} */ (this.element.querySelector(this.#focus))?.focus();
    this.#focus = "";
  }
}
