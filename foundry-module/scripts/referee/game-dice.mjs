/** Makes the checks that the referee asks of this tab, by the game system's own call. */

import { listen, post } from "../lib/channel.mjs";
import { host } from "../lib/host.mjs";
import { t } from "../lib/i18n.mjs";
import { addToLog } from "../lib/log.mjs";
import { setting } from "../lib/settings.mjs";
import { at } from "../read/data-paths.mjs";
import { alreadyRolled, callFor, notedBy, resultOf, sound } from "../read/game-rolls.mjs";
import { inSilence } from "../write/system-messages.mjs";

/** @import { CheckNeed } from "../../types/wire" */
/** @typedef {{id: string, turn: string, scene: string, need: CheckNeed, hurried: boolean}} WantedCheck */

const MOST_NOTED = 5;

/** @type {Map<string, {id: string, name: string}>} The checks that this tab is in the middle of, by turn. */
const underWay = new Map();

/**
 * @param {string} text A profile's arguments.
 * @param {Record<string, unknown>} values
 * @returns {unknown[]}
 */
function argumentsFrom(text, values) {
  return JSON.parse(text, (_key, value) => {
    if (typeof value !== "string") return value;
    if (Object.hasOwn(values, value)) return values[value];
    return value.replace(/\$(purpose|id)\b/g, (name) => String(values[name]));
  });
}

/**
 * Call the game system. It throws if the call is not there.
 * @param {TokenDocument} token
 * @param {Pick<CheckNeed, "name" | "dc" | "purpose" | "secret">} need
 * @param {string} id
 * @param {boolean} dialog
 * @returns {Promise<Foundry>} The roll, or nothing if it was cancelled.
 */
export async function callGame(token, { name, dc, purpose, secret }, id, dialog) {
  const call = callFor(name);
  const path = call?.method.find((one) => typeof at(token.actor, one) === "function");
  if (!call || !path) throw new Error(t("Dice.NoCall"));
  const dot = path.lastIndexOf(".");
  const values = {
    $dc: dc,
    $token: token,
    $dialog: dialog,
    $noDialog: !dialog,
    $shown: !secret,
    $purpose: purpose || "piton",
    $id: id,
  };
  const owner = dot < 0 ? token.actor : at(token.actor, path.slice(0, dot));
  const make = async () => owner[path.slice(dot + 1)](...argumentsFrom(call.arguments, values));
  return [await (secret && !call.arguments.includes("$shown") ? inSilence(token, make) : make())].flat()[0];
}

/**
 * Make a check, and see that it is on record before anybody is told.
 * @param {TokenDocument} token
 * @param {WantedCheck} wanted
 */
async function makeCheck(token, { turn, need, hurried }) {
  const id = `${turn}-${game.user.id}`;
  let roll;
  try {
    roll = await callGame(token, need, id, !hurried && setting("rollDialog"));
  } catch (error) {
    addToLog([String(error)]);
    return sound({ id });
  }
  if (!roll) return hurried ? sound({ id }) : null;
  const result = resultOf(roll, need.name, id);
  if (!alreadyRolled(turn, token, need.name))
    await game.user.setFlag("piton", "rolled", [...notedBy(game.user), result].slice(-MOST_NOTED));
  return result;
}

/** @param {string} intent One whose checks are no longer wanted. The game system's window is not Piton's to close. */
export function giveUpChecks(intent) {
  for (const [turn, { id, name }] of underWay)
    if (id === intent && underWay.delete(turn)) host.notify("info", t("Dice.Taken", { name }));
}

export function checkWhenAsked() {
  listen("whoRolls", (_, { user, tab }) => user.isGM && post("seated", { answering: true }, { tab }));
  listen("check", async (/** @type {WantedCheck} */ wanted, sender) => {
    const { id, turn, scene, need } = wanted;
    const token = game.scenes.get(scene)?.tokens.get(need.token);
    if (!sender.user.isGM || !token || underWay.has(turn)) return;
    const mine = { id, name: token.name };
    underWay.set(turn, mine);
    const result = alreadyRolled(turn, token, need.name) ?? (await makeCheck(token, wanted));
    // It goes to every tab, since another may be the referee by now.
    if (underWay.get(turn) === mine && underWay.delete(turn)) post("checked", { id, turn, result });
  });
}
