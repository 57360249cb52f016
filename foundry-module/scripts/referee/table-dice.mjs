/** Has a player's own Foundry roll their dice, so that physical and manual dice work. */

import { listen, post, TAB } from "../lib/channel.mjs";
import { host } from "../lib/host.mjs";
import { t } from "../lib/i18n.mjs";
import { setting } from "../lib/settings.mjs";
import { within } from "../lib/wait.mjs";

/** @typedef {{id: string, turn: string, count: number, faces: number, name: string, label: string}} Wanted */

/** A roll that takes longer than this is being made by hand, so its roller is told what it is for. */
const BY_HAND_MS = 150;

/**
 * The dice that the referee is waiting for, by intent.
 * @type {Map<string, {user: string, wanted: Wanted, answer: (values: number[] | null) => void}>}
 */
const asked = new Map();

/**
 * The player who is online to play a token, if there is one.
 * @param {TokenDocument} token
 * @returns {UserDocument}
 */
export function playerFor(token) {
  if (!token || token.hidden) return undefined;
  return game.users.find(
    (/** @type {UserDocument} */ user) => user.active && !user.isGM && token.testUserPermission(user, "OWNER"),
  );
}

/**
 * @param {string} id The intent's.
 * @param {SceneDocument} scene
 * @param {import("../../types/wire").DieNeed} need
 * @param {import("../../types/ledger").Sender} sender
 * @returns {Promise<number[] | null>} Null when the GM has the rest rolled for them.
 */
export function askForDice(id, scene, { token: tokenId, count, faces, label }, sender) {
  const token = scene.tokens.get(tokenId);
  const own = !sender.user.isGM && sender.tab && token?.testUserPermission(sender.user, "OWNER");
  const user = own ? sender.user : (playerFor(token) ?? game.user);
  const tab = own ? sender.tab : user.isSelf ? TAB : undefined;
  const wanted = { id, turn: foundry.utils.randomID(), count, faces, label, name: token?.name };
  return new Promise((answer) => {
    asked.set(id, { user: user.id, wanted, answer });
    post("roll", wanted, { user: user.id, tab });
  }).finally(() => asked.delete(id));
}

/** @param {string} id */
export function rollTheRest(id) {
  asked.get(id)?.answer(null);
}

/** @type {(wanted: Wanted, values: unknown) => boolean} */
const fits = ({ count, faces }, values) =>
  Array.isArray(values) && values.length === count && values.every((n) => Number.isInteger(n) && n >= 1 && n <= faces);

listen("roll", async (/** @type {Wanted} */ { id, turn, count, faces, name, label }, sender) => {
  if (!sender.user.isGM) return;
  const formula = `${count}d${faces}`;
  const rolling = new Roll(formula).evaluate({ allowInteractive: true });
  if (!(await within(BY_HAND_MS, rolling))) host.notify("info", t("Dice.Wanted", { formula, name, label }));
  const values = (await rolling).dice[0].results.map((/** @type {{result: number}} */ die) => die.result);
  post("rolled", { id, turn, values }, { tab: sender.tab });
});

listen("rolled", ({ id, turn, values }, { user }) => {
  const waiting = asked.get(id);
  if (waiting && waiting.user === user.id && waiting.wanted.turn === turn && fits(waiting.wanted, values))
    waiting.answer(values);
});

// A player who reloads with dice still to roll is asked for them again.
Hooks.once("ready", () => {
  if (setting("tableDice") && !game.user.isGM) post("seated", {});
});

listen("seated", (_, { user, tab }) => {
  for (const { user: roller, wanted } of asked.values()) if (roller === user.id) post("roll", wanted, { tab });
});
