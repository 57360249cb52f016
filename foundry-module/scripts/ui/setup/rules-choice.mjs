/** The choice of rules: one of Piton's rule sets, or the game's own, which is a rule set and a preset together. */

import { callEngine } from "../../engine/connection.mjs";
import { GAME_PRESETS, RULE_SETS } from "../../lib/constants.mjs";
import { t } from "../../lib/i18n.mjs";
import { setSetting, setting } from "../../lib/settings.mjs";

/** The choice of the game's own rules, and the rule set that plays them. */
const [GAME, BY_SKILL] = ["game", "skill"];

/** @returns {string} A reset of the house rules takes the preset with it. */
export const chosenRules = () =>
  setting("rules") === BY_SKILL && setting("preset") && setting("house") ? GAME : setting("rules");

/** Where the game has a preset, its rule set is not offered without it. */
export function rulesOnOffer() {
  const own = RULE_SETS.map((value) => ({
    value,
    label: t(`Settings.rules.${value}`),
    hint: t(`Welcome.rules.${value}`),
  }));
  if (!GAME_PRESETS.some((system) => system === game.system.id)) return own;
  const preset = { value: GAME, label: t("Welcome.Game"), hint: t("Welcome.GameHint", { system: game.system.title }) };
  return [...own.filter(({ value }) => value !== BY_SKILL || value === chosenRules()), preset];
}

/**
 * If the engine refuses or cannot be had, nothing changes.
 * @param {string} value
 */
export async function chooseRules(value) {
  const preset = value === GAME ? game.system.id : "";
  if (preset || setting("preset")) {
    const { house, taken } = await callEngine("house.preset", {
      house: setting("house"),
      taken: setting("preset"),
      preset,
    });
    // What the preset replaces is written down before it is replaced, and forgotten only once it is back.
    if (taken) await setSetting("preset", taken);
    await setSetting("house", house);
    if (!taken) await setSetting("preset", null);
  }
  await setSetting("rules", preset ? BY_SKILL : value);
}
