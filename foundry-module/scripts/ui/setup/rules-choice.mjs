/**
 * The choice of rules. Where the game has a preset, its rule set brings the game's falling chart with it. House rules
 * that would hide that chart wait in the world setting `madeWay` until other rules are chosen.
 */

import { callEngine, connection } from "../../engine/connection.mjs";
import { GAME_PRESETS, RULE_SETS } from "../../lib/constants.mjs";
import { isReferee } from "../../lib/current-referee.mjs";
import { tell } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";
import { changes, setSetting, setting } from "../../lib/settings.mjs";

const GAMES_OWN = "skill";

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
/** Whether this tab is storing a rule set whose house rules have been seen to already. */
let storing = false;

/** @param {() => Promise<unknown>} job It waits for those before it. */
function inTurn(job) {
  const done = queue.then(job);
  queue = done.catch(() => {});
  return done;
}

const hasPreset = () => GAME_PRESETS.includes(game.system.id);

/** In a game with no preset, the other games' rules are shown only if they are already in use. */
export function rulesOnOffer() {
  const offered = RULE_SETS.filter((value) => value !== GAMES_OWN || hasPreset() || value === setting("rules"));
  return offered.map((value) =>
    value === GAMES_OWN && hasPreset()
      ? { value, label: t("Welcome.Game"), hint: t("Welcome.GameHint", { system: game.system.title }) }
      : { value, label: t(`Settings.rules.${value}`), hint: t(`Welcome.rules.${value}`) },
  );
}

/**
 * Change the rule set, and leave the house rules as they are.
 * @param {string} value
 */
export async function storeRules(value) {
  storing = true;
  await setSetting("rules", value).finally(() => {
    storing = false;
  });
}

/** @param {boolean} taking */
async function turned(taking) {
  const [house, aside] = [setting("house"), setting("madeWay")?.aside ?? null];
  return house || aside ? callEngine("house.turn", { preset: game.system.id, taking, house, aside }) : { house, aside };
}

/**
 * If the engine refuses, or cannot be had, nothing changes. What is set aside is stored before it is taken out.
 * @param {boolean} [stored] The choice is stored already, and may be changed again while the engine is waited for.
 */
async function takeUp(stored = false) {
  const { house, aside } = await turned(true);
  if (!stored) await storeRules(GAMES_OWN);
  else if (setting("rules") !== GAMES_OWN) return;
  await setSetting("madeWay", { aside });
  if (setting("house")) await setSetting("house", house);
}

async function giveBack() {
  if (!setting("madeWay") || setting("rules") === GAMES_OWN) return;
  await setSetting("house", (await turned(false)).house);
  await setSetting("madeWay", null);
}

/** @param {string} value */
export const chooseRules = (value) => inTurn(() => (value === GAMES_OWN && hasPreset() ? takeUp() : storeRules(value)));

/**
 * Foundry's list of settings stores the choice by itself, so the tab that made it does the rest afterwards.
 * Only that tab hears the hooks that come before a write.
 */
function followSettingsList() {
  let replaced = "";
  for (const hook of ["preCreateSetting", "preUpdateSetting"])
    Hooks.on(hook, (/** @type {{key: string}} */ { key }) => {
      if (key === "piton.rules") replaced = storing ? "" : setting("rules");
    });
  changes.addEventListener("rules", () => {
    const before = replaced;
    replaced = "";
    if (!before || before === GAMES_OWN || setting("rules") !== GAMES_OWN || !hasPreset()) return;
    inTurn(() =>
      takeUp(true).catch((error) => {
        tell(error);
        return storeRules(before);
      }),
    ).catch(tell);
  });
}

/** The referee brings house rules back, wherever the rule set was changed, as soon as it has an engine. */
export function watchRulesChoice() {
  const check = () => isReferee() && connection.status === "connected" && inTurn(giveBack).catch(tell);
  for (const key of ["rules", "referee"]) changes.addEventListener(key, check);
  connection.addEventListener("change", check);
  followSettingsList();
}
