/** pf2e's skills and saves, their degrees of success, and rerolls from a chat message. */

/** @import { Data } from "../common/objects.mjs" */
import { Roll } from "../client/dice.mjs";
import { postRoll, rollWith } from "./rolls.mjs";

const SKILLS = { athletics: "str", acrobatics: "dex" };
const SAVES = { fortitude: "con", reflex: "dex", will: "wis" };
const OUTCOMES = ["criticalFailure", "failure", "success", "criticalSuccess"];

/** Grade a roll, and note that on it and on its message's context. @param {Data} roll @param {Data} context */
function grade(roll, context) {
  if (!context.dc) return;
  const margin = roll.total - context.dc.value;
  const natural = roll.dice[0].results.find((/** @type {Data} */ die) => die.active).result;
  const steps = [margin > -10, margin >= 0, margin >= 10, natural === 20].filter(Boolean).length;
  roll.options.degreeOfSuccess = Math.max(0, Math.min(3, steps - Number(natural === 1)));
  context.outcome = OUTCOMES[roll.options.degreeOfSuccess];
}

/** A skill or save. Of rule elements it knows FlatModifier and RollTwice, with predicates that are plain lists. */
class Statistic {
  #actor;
  #base;
  #domains;

  /** @param {Data} actor @param {string} slug @param {"skill-check" | "saving-throw"} type @param {number} base */
  constructor(actor, slug, type, base) {
    this.#actor = actor;
    this.#base = base;
    this.#domains = [slug, type, "all"];
    this.slug = slug;
    this.mod = base + this.#modifiers([]);
  }

  /** @param {string} key @param {string[]} options @returns {{item: Data, rule: Data}[]} */
  #rules(key, options) {
    const applies = (/** @type {Data} */ rule) =>
      rule.key === key &&
      [rule.selector].flat().some((selector) => this.#domains.includes(selector)) &&
      (rule.predicate ?? []).every((/** @type {string} */ option) => options.includes(option));
    return this.#actor.items.contents.flatMap((/** @type {Data} */ item) =>
      (item.system.rules ?? []).filter(applies).map((/** @type {Data} */ rule) => ({ item, rule })),
    );
  }

  /** @param {string[]} options */
  #modifiers(options) {
    return this.#rules("FlatModifier", options).reduce((sum, { rule }) => sum + (Number(rule.value) || 0), 0);
  }

  /** @param {Data} parameters */
  async roll({ dc = null, skipDialog = false, createMessage = true, extraRollOptions: options = [] } = {}) {
    const [twice] = this.#rules("RollTwice", options);
    const dice = twice ? `2d20k${twice.rule.keep[0]}` : "1d20";
    const roll = await rollWith(dice, [this.#base + this.#modifiers(options)], !skipDialog);
    if (!roll) return null;
    const context = {
      type: this.#domains[1],
      dc: typeof dc === "number" ? { value: dc } : dc,
      options,
      isReroll: false,
    };
    grade(roll, context);
    if (createMessage) await postRoll(this.#actor, roll, this.slug, { flags: { pf2e: { context } } });
    for (const { item, rule } of this.#rules("FlatModifier", options)) if (rule.removeAfterRoll) await item.delete();
    return roll;
  }
}

/** An NPC's numbers are stored. A hero's come from the level, the rank and the modifier. @param {Data} actor */
export function prepareStatistics(actor) {
  const { system } = actor;
  const taught = actor.items.find((/** @type {Data} */ item) => item.type === "class")?.system.savingThrows ?? {};
  /** @type {(group: string, type: "skill-check" | "saving-throw", names: Record<string, string>) => Data} */
  const statistics = (group, type, names) =>
    Object.fromEntries(
      Object.entries(names).map(([slug, stat]) => {
        const stored = system[group]?.[slug] ?? {};
        const [rank, modifier] = [Math.max(stored.rank ?? 0, taught[slug] ?? 0), system.abilities?.[stat]?.mod ?? 0];
        const built = modifier + (rank ? (system.details?.level?.value ?? 1) + 2 * rank : 0);
        const base = actor.type === "npc" ? (stored.base ?? stored.value ?? modifier) : built;
        const statistic = new Statistic(actor, slug, type, base);
        const traced = { ...stored, rank, value: statistic.mod, totalModifier: statistic.mod };
        system[group] = { ...system[group], [slug]: traced };
        return [slug, statistic];
      }),
    );
  actor.skills = statistics("skills", "skill-check", SKILLS);
  actor.saves = statistics("saves", "saving-throw", SAVES);
}

/**
 * `game.pf2e.Check.rerollFromMessage`. The old message is deleted, and a new one carries its context.
 * @param {Data} actor @param {Data} message @param {{resource?: string}} options
 */
export async function reroll(actor, message, { resource } = {}) {
  if (resource === "hero-points") {
    const left = actor.system.resources?.heroPoints?.value ?? 0;
    if (!left) return;
    await actor.update({ "system.resources.heroPoints.value": left - 1 });
  }
  const { context: old } = message.flags.pf2e;
  const context = { ...old, isReroll: true, options: [...old.options, "check:reroll"] };
  const roll = await new Roll(message.rolls[0].formula, {}, { isReroll: true }).evaluate();
  grade(roll, context);
  await message.delete();
  await postRoll(actor, roll, message.flavor, { flags: { pf2e: { context } } });
}
