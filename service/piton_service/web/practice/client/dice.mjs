/** Rolls of sums of dice and numbers, thrown by the computer or typed in by hand. */

/** @import { Data } from "../common/objects.mjs" */
import { deepClone } from "../common/objects.mjs";
import { el } from "./dom.mjs";
import { FormWindow, formGroup } from "./form.mjs";
import { game, tab } from "./session.mjs";
import { Strict } from "./strict.mjs";

/** @param {string} text @returns {Data} */
function parseTerm(text) {
  const die = /^(\d*)d(\d+)(k[hl])?$/i.exec(text);
  const modifiers = die?.[3] ? [die[3]] : [];
  if (die) return { class: "Die", number: Number(die[1] || 1), faces: Number(die[2]), modifiers, results: [] };
  if (/^[+-]$/.test(text)) return { class: "OperatorTerm", operator: text };
  if (/^\d+$/.test(text)) return { class: "NumericTerm", number: Number(text) };
  throw new Error(`The Foundry stand-in cannot roll "${text}"`);
}

/** @param {Data[]} terms */
function sum(terms) {
  return terms.reduce((total, term, index) => {
    if (term.class === "OperatorTerm") return total;
    const counted = /** @type {Data[] | undefined} */ (term.results)?.filter((die) => die.active);
    const value = counted ? counted.reduce((all, die) => all + die.result, 0) : term.number;
    return total + (terms[index - 1]?.operator === "-" ? -value : value);
  }, 0);
}

/** "kh" keeps only the highest die, and "kl" the lowest. @param {Data} die */
function keepOne({ modifiers: [keep], results }) {
  const sorted = /** @type {Data[]} */ (results).toSorted((a, b) => (a.result - b.result) * (keep === "kh" ? -1 : 1));
  for (const dropped of keep ? sorted.slice(1) : []) Object.assign(dropped, { active: false, discarded: true });
}

/** Asks for the faces of real dice. A box left empty, or a closed window, is rolled by the computer. */
class RollResolver extends FormWindow {
  static DEFAULT_OPTIONS = {
    classes: ["roll-resolver"],
    window: { title: "Roll your dice" },
    position: { width: 260 },
  };

  /** @param {Roll} roll @param {number[]} faces @param {(values: number[]) => void} done */
  constructor(roll, faces, done) {
    super();
    this.roll = roll;
    this.inputs = faces.map((max) => el("input", { type: "number", min: 1, max }));
    this.done = done;
  }

  rows() {
    return this.inputs.map((input) => formGroup(`d${input.max}`, input));
  }

  _onClose() {
    this.done(this.inputs.map((input) => (input.validity.valid ? Number(input.value) : 0)));
  }
}

export class Roll extends Strict {
  /** @type {number | undefined} */
  total = undefined;

  /** @param {string} formula @param {Data} _data @param {Data} options */
  constructor(formula, _data = {}, options = {}) {
    super();
    this.formula = formula;
    this.options = options;
    this.terms = formula
      .split(/([+-])/)
      .map((part) => part.trim())
      .filter(Boolean)
      .map(parseTerm);
  }

  /** @param {Data} data */
  static fromData({ formula, terms, total, evaluated, options }) {
    const roll = new Roll("", {}, options);
    const unknown = terms.find(
      (/** @type {Data} */ term) => !["Die", "OperatorTerm", "NumericTerm"].includes(term.class),
    );
    if (unknown) throw new Error(`The Foundry stand-in does not know the roll term ${unknown.class}`);
    return Object.assign(roll, { formula, terms: deepClone(terms), total: evaluated === false ? undefined : total });
  }

  get dice() {
    return this.terms.filter((term) => term.class === "Die");
  }

  async evaluate({ allowInteractive = true } = {}) {
    if (this.total !== undefined) throw new Error("This Roll has already been evaluated");
    const throws = this.dice.flatMap((die) => Array.from({ length: die.number }, () => die));
    const methods = game.settings.get("core", "diceConfiguration");
    const manual = throws.filter(
      (die) => allowInteractive && (methods[`d${die.faces}`] ?? methods.default) === "manual",
    );
    /** @type {number[]} */
    const typed = manual.length
      ? await new Promise((done) =>
          new RollResolver(
            this,
            manual.map((die) => die.faces),
            done,
          ).render({ force: true }),
        )
      : [];
    for (const die of throws) {
      const result = (manual.includes(die) && typed.shift()) || tab.world.throwDie(die.faces);
      die.results.push({ result, active: true });
    }
    this.dice.forEach(keepOne);
    for (const term of this.terms) term.evaluated = true;
    this.total = sum(this.terms);
    return this;
  }

  async render() {
    return el("div", { className: "dice-roll" }, `${this.formula} = ${this.total}`).outerHTML;
  }

  toJSON() {
    const { formula, terms, total, options } = this;
    return { class: "Roll", formula, terms: deepClone(terms), total, options, evaluated: total !== undefined };
  }
}
