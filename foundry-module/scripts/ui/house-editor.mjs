/** The house rules editor. The engine describes each page and judges each edit; this stores what it returns. */

/** @import { Values } from "../../types/ledger" */
/** @import { HouseEdit, HouseRules, Offer } from "../../types/wire" */
/** @import { Pressed } from "./form-renderer.mjs" */
import { el } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { setSetting, setting } from "../lib/settings.mjs";
import { behaviorFacts } from "../read/regions.mjs";
import { consult } from "../referee/requests.mjs";
import { BLANK, drawProblem } from "./form-renderer.mjs";
import { openForm } from "./form-window.mjs";
import { storeRules } from "./setup/rules-choice.mjs";
import { registerMenu } from "./window.mjs";

/** The engine's limit on a message, less room for what is sent with a file. */
const MAX_SENT_BYTES = 2 ** 20 - 2 ** 10;
/** How many regions are checked against an edit. */
const MOST_REGIONS = 1000;

export function register() {
  registerMenu("houseMenu", "House.Menu", "fa-solid fa-book", openEditor);
}

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** An edit that is held back until the GM says to make it anyway. */
class Warning extends Error {}

const hasReplaced = () => Boolean(setting("replacedHouse")) && !same(setting("replacedHouse"), setting("house"));

/** The world's regions that have settings, with one for all those whose settings are the same. */
function regionsInUse() {
  const distinct = new Map();
  for (const scene of game.scenes) {
    for (const region of scene.regions) {
      for (const behavior of region.behaviors) {
        const facts = behaviorFacts(behavior);
        if (facts) distinct.set(JSON.stringify([behavior.type, behavior.toObject().system]), facts);
      }
    }
  }
  return [...distinct.values()].slice(0, MOST_REGIONS);
}

function openEditor() {
  /** @type {Values} What is in the inputs, and not yet accepted. */
  const values = {};
  /** @type {Offer | null} Null until the engine has described the stored house rules. */
  let page = null;
  let tab = "";
  /** @type {Map<string, string>} Why an edit was refused, by its field or row. Any other failure is under "". */
  const refusals = new Map();
  /** @type {{said: string, before: HouseRules | null, rules: string} | null} The change that Undo can take back. */
  let done = null;

  /** @type {(() => Promise<unknown>) | null} The last job, if it was held back with a warning. */
  let warned = null;
  let regardless = false;

  /** @param {Partial<HouseEdit>} change */
  function consultOn(change) {
    const regions = change.do && !regardless ? regionsInUse() : [];
    return consult("house.edit", { tab, ...change, house: setting("house"), regions, rules: setting("rules") });
  }

  /** @param {Partial<HouseEdit>} change */
  async function edit(change) {
    const [house, reply] = [setting("house"), await consultOn(change)];
    if (reply.refusal) throw new Error(reply.refusal);
    if (reply.warning) throw new Warning(reply.warning);
    if (!same(reply.house, house)) {
      await setSetting("house", reply.house);
      done = null;
    }
    if (reply.rules && reply.rules !== setting("rules")) await storeRules(reply.rules);
    page = reply.offer;
    tab = page.groups.find(({ layout, open }) => layout === "tab" && open)?.id ?? "";
  }

  /** @type {(key: string, job: () => Promise<unknown>) => Promise<unknown>} Keep the reason if a job fails. */
  function attempt(key, job) {
    for (const old of ["", key]) refusals.delete(old);
    warned = null;
    return job().catch((error) => {
      if (error instanceof Warning) warned = job;
      refusals.set(error instanceof Warning ? "" : key, error.message);
    });
  }

  /** @param {() => Promise<unknown>} job */
  async function doRegardless(job) {
    regardless = true;
    await attempt("", job);
    regardless = false;
  }

  /**
   * A change to many values at once. It asks for no confirmation, since Undo takes it back.
   * @param {string} said
   * @param {() => Promise<void>} change
   */
  async function replace(said, change) {
    const [before, rules] = [setting("house"), setting("rules")];
    await change();
    if (same([before, rules], [setting("house"), setting("rules")])) return;
    done = said ? { said, before, rules } : null;
    refusals.clear();
    for (const name of Object.keys(values)) delete values[name];
  }

  /** @param {HouseRules | null} house This needs no engine, so that house rules can always be taken off. */
  async function store(house) {
    await setSetting("house", house);
    page = null;
  }

  /**
   * Replace all the house rules. The world keeps those that were replaced, so that closing the window loses nothing.
   * @type {typeof replace}
   */
  function replaceAll(said, change) {
    return replace(said, async () => {
      const before = setting("house");
      await change();
      if (before && !same(before, setting("house"))) await setSetting("replacedHouse", before);
    });
  }

  async function undo() {
    if (done && done.rules !== setting("rules")) await storeRules(done.rules);
    await store(done?.before ?? null);
  }

  async function reset() {
    const { warning } = await consultOn({ do: "reset" }).catch(() => ({ warning: "" }));
    if (warning) throw new Warning(warning);
    await store(null);
  }

  /** @param {string} row The id of a table's last row, which is the table's place. */
  async function add(row) {
    const fields = page?.fields.filter(({ group }) => group === row) ?? [];
    const entry = Object.fromEntries(fields.map(({ name, value }) => [JSON.parse(name).at(-1), values[name] ?? value]));
    await edit({ do: "add", place: JSON.parse(row), entry });
    for (const { name } of fields) delete values[name];
  }

  /** @param {File} file */
  async function importFile(file) {
    const text = new TextDecoder().decode(await file.slice(0, 2 * MAX_SENT_BYTES).arrayBuffer());
    const { size } = new Blob([JSON.stringify([text, setting("house")])]);
    if (size > MAX_SENT_BYTES) throw new Error(t("House.TooBig", { name: file.name }));
    await edit({ do: "import", value: file.name, text });
  }

  /** @type {(button: Pressed, files: File[]) => Promise<unknown>} */
  async function press({ kind, option, label, hint }, [file]) {
    const changeMany = (/** @type {Partial<HouseEdit>} */ change) =>
      replace(t("House.Done.Changed", { what: hint || label }), () => edit(change));
    if (kind === "tab") await edit({ tab: option });
    if (kind === "add") await add(option);
    if (kind === "restore") await edit({ do: kind, place: JSON.parse(option) }).then(() => delete values[option]);
    if (kind === "remove") await changeMany({ do: kind, place: JSON.parse(option) });
    if (kind === "preset" || kind === "reset-tab") await changeMany({ do: kind, value: option });
    if (kind === "file") await replaceAll(t("House.Done.Import", { name: file.name }), () => importFile(file));
    if (kind === "reset") await replaceAll(t("House.Done.Reset"), reset);
    if (kind === "bring-back") await replaceAll(t("House.Done.Back"), () => store(setting("replacedHouse")));
    if (kind === "undo") await replace("", undo);
    if (kind !== "export") return;
    const { text, name } = await consult("house.export", { house: setting("house") });
    foundry.utils.saveDataToFile(text, "application/toml", name);
  }

  return openForm({
    id: "piton-house",
    width: 980,
    saves: true,
    values,
    async load(entered, name) {
      if (name) await attempt(name, () => edit({ do: "set", place: JSON.parse(name), value: entered[name] }));
      else if (!page) await attempt("", () => edit({}));
      const { "": _failure, ...beside } = Object.fromEntries(refusals);
      const shown = page ?? { ...BLANK, title: t("House.Menu.Name") };
      return { ...shown, problems: { ...shown.problems, ...beside } };
    },
    async press(pressed, _values, files) {
      if (pressed.kind === "regardless" && warned) await doRegardless(warned);
      else await attempt(["add", "restore"].includes(pressed.kind) ? pressed.option : "", () => press(pressed, files));
      return false;
    },
    extras: (_offer, own) => ({
      footer: [
        drawProblem(refusals.get("")) || el("p", { role: "status" }, done?.said ?? t("House.Saved")),
        warned && own(t("House.Regardless"), "regardless"),
        done ? own(t("House.Undo"), "undo") : hasReplaced() && own(t("House.BringBack"), "bring-back"),
        ...(page ? [] : [own(t("House.Retry"), "retry"), own(t("House.Reset"), "reset")]),
      ],
    }),
  });
}
