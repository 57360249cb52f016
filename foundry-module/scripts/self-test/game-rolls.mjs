/** The game system's own calls for checks and saves, which were written from its source. */

import { t } from "../lib/i18n.mjs";
import { setting } from "../lib/settings.mjs";
import { markOn, resultOf } from "../read/game-rolls.mjs";
import { callGame } from "../referee/game-dice.mjs";
import { expect, needs, until } from "./expect.mjs";

/**
 * Make a check as the referee would ask for it.
 * @param {TokenDocument} token
 * @param {"athletics" | "dex"} name
 * @param {boolean} secret
 */
async function check(token, name, secret) {
  const id = [token.parent.id, foundry.utils.randomID(), token.id, name, game.user.id].join("-");
  const result = resultOf(await callGame(token, { name, dc: 10, purpose: "climb", secret }, id, false), name, id);
  const graded = setting("reading").rolls[name].degree.length > 0;
  expect([result.total !== null, result.degree !== null], [true, graded]);
  return result;
}

/** @type {import("./assumptions.mjs").Checks} */
export const GAME_ROLLS = {
  async gameRolls(stage) {
    const { rolls = {} } = setting("reading");
    needs(rolls.dex && setting("gameRolls"), t("SelfTest.Skip.gameRolls"));
    const [token, posted] = [await stage.token(), game.messages.size];
    await check(token, "dex", true);
    expect(game.messages.size, posted);
    // A skill that only thieves have cannot be tried on a new monster.
    if (!rolls.athletics?.mark.length) return;
    const { id, total } = await check(token, "athletics", false);
    const marked = () => game.messages.find((/** @type {Foundry} */ message) => markOn(message) === id);
    expect((await until(t("SelfTest.Wait.roll"), marked)).rolls[0].total, total);
  },
};
