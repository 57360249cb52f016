/** dnd5e's skills and saves: their bonuses on the sheet, and their rolls. */

/** @import { Data } from "../common/objects.mjs" */
import { Hooks } from "../client/hooks.mjs";
import { getProperty, mergeObject } from "../common/objects.mjs";
import { postRoll, rollWith } from "./rolls.mjs";

const SKILLS = { ath: "str", acr: "dex" };

/** A bonus with dice in it shows on the sheet as nothing. @param {unknown[]} parts */
const flat = (parts) => parts.reduce((/** @type {number} */ sum, part) => sum + (Number(part) || 0), 0);

/** @param {Data} system @param {string} key */
function skillParts({ skills, abilities, attributes, bonuses }, key) {
  const [skill, everyCheck] = [skills[key], bonuses?.abilities];
  const ability = abilities[skill.ability];
  const proficiency = Math.floor(skill.value * attributes.prof);
  return [
    ability?.mod,
    proficiency,
    skill.bonuses?.check,
    ability?.bonuses?.check,
    everyCheck?.skill,
    everyCheck?.check,
  ];
}

/** @param {Data} system @param {string} key */
function saveParts({ abilities, attributes, bonuses }, key) {
  const { mod, proficient = 0, bonuses: own } = abilities[key];
  return [mod, proficient * attributes.prof, own?.save, bonuses?.abilities?.save];
}

/** @param {Data} actor */
export function prepareChecks({ system, items, appliedEffects }) {
  if (!system.abilities || !system.attributes) return;
  const classes = items.filter((/** @type {Data} */ item) => item.type === "class");
  const level = flat(classes.map((/** @type {Data} */ item) => item.system.levels)) || system.details?.cr;
  system.attributes.prof = Math.floor((Math.max(level ?? 1, 1) + 7) / 4);
  // An effect may add a formula, such as Bless's "+1d4". Core has applied those that are numbers.
  for (const effect of appliedEffects)
    for (const { key, value } of effect.changes ?? effect.system.changes ?? [])
      if (/^system\..*bonuses\./.test(key) && Number.isNaN(Number(value))) {
        const path = key.replace("system.", "");
        mergeObject(system, { [path]: [getProperty(system, path), value].filter(Boolean).join(" + ") });
      }
  system.skills ??= {};
  for (const [key, ability] of Object.entries(SKILLS)) {
    system.skills[key] = { value: 0, ability, ...system.skills[key] };
    system.skills[key].total = flat(skillParts(system, key));
  }
  for (const [key, ability] of Object.entries(system.abilities))
    ability.save = { ...ability.save, value: flat(saveParts(system, key)) };
}

/**
 * The dialog shows unless `dialog.configure` is false. A hook or a closed dialog gives null, and otherwise a list.
 * @param {Data} actor @param {"Skill" | "SavingThrow"} name @param {Data} config @param {Data} dialog @param {Data} message
 */
export async function rollD20(actor, name, config, dialog, message) {
  const { system } = actor;
  const skill = name === "Skill" && system.skills[config.skill];
  const modes = skill
    ? [skill.roll?.mode, system.abilities[skill.ability].check?.roll?.mode]
    : [system.abilities[config.ability].save.roll?.mode];
  if (!Hooks.call(`dnd5e.preRoll${name}`, config, dialog, message)) return null;
  const mode =
    Number(Boolean(config.advantage || modes.includes(1))) - Number(Boolean(config.disadvantage || modes.includes(-1)));
  const dice = ["2d20kl", "1d20", "2d20kh"][mode + 1] ?? "";
  const parts = skill ? skillParts(system, config.skill) : saveParts(system, config.ability);
  const roll = await rollWith(dice, parts, dialog.configure !== false, { target: config.target });
  if (!roll) return null;
  const about = skill ? { type: "skill", skillId: config.skill } : { type: "save", ability: config.ability };
  const data = mergeObject({ flags: { dnd5e: { messageType: "roll", roll: about } } }, message.data ?? {});
  const flavor = skill ? `Skill check (${config.skill})` : `Saving throw (${config.ability})`;
  if (message.create !== false) await postRoll(actor, roll, flavor, data);
  Hooks.callAll(`dnd5e.roll${name}`, [roll], { subject: actor });
  return [roll];
}
