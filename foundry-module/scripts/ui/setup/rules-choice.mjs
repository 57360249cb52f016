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

/** @param {boolean} taking */
async function turned(taking) {
  const [house, aside] = [setting("house"), setting("madeWay")?.aside ?? null];
  return house || aside ? callEngine("house.turn", { preset: game.system.id, taking, house, aside }) : { house, aside };
}

/** If the engine refuses, or cannot be had, nothing changes. What is set aside is stored before it is taken out. */
async function takeUp() {
  const { house, aside } = await turned(true);
  await setSetting("rules", GAMES_OWN);
  await setSetting("madeWay", { aside });
  if (setting("house")) await setSetting("house", house);
}

async function giveBack() {
  if (!setting("madeWay") || setting("rules") === GAMES_OWN) return;
  await setSetting("house", (await turned(false)).house);
  await setSetting("madeWay", null);
}

/** @param {string} value */
export const chooseRules = (value) =>
  inTurn(() => (value === GAMES_OWN && hasPreset() ? takeUp() : setSetting("rules", value)));

/** The referee brings house rules back, wherever the rule set was changed, as soon as it has an engine. */
export function watchRulesChoice() {
  const check = () => isReferee() && connection.status === "connected" && inTurn(giveBack).catch(tell);
  for (const key of ["rules", "referee"]) changes.addEventListener(key, check);
  connection.addEventListener("change", check);
}
