/**
 * With Dice So Nice, dice are thrown in every tab before anything is written of what they came to. Each tab throws its
 * own and says when they have landed, since one may be slower, hidden, or have the dice switched off.
 */

import { listen, post } from "../lib/channel.mjs";
import { diceOn, foundryRoll, hasDiceSoNice } from "../lib/rolls.mjs";
import { within } from "../lib/wait.mjs";
import { markOn } from "../read/game-rolls.mjs";

/** @import { Outcome, Roll } from "../../types/wire" */
/** @typedef {{rolls?: Pick<Roll, "label" | "terms">[], roller?: string, check?: string}} Throw */

/** The longest that one throw is waited for. */
const THROW_MS = 6000;
/** A d20 beside a d6 would show that the d6 had failed, so each token's dice go in turn. The last throw has the rest. */
const MOST_THROWS = 3;
/** How far back in the chat the game system's roll is looked for. */
const RECENT = 20;

/** @type {Map<string, {unheard: Set<string>, rolling: Map<string, string>, done: (all: true) => void}>} By throw. */
const inTheAir = new Map();
/** @type {Set<string>} Users whose dice did not land in time. They are not waited for until some do. */
const late = new Set();

/**
 * Have every tab throw some dice, or watch those of a check, and wait until they have landed for everybody.
 * @param {Throw} what
 * @returns {Promise<boolean>} Whether they did in time.
 */
async function throwEverywhere(what) {
  const [id, { promise, resolve }] = [foundry.utils.randomID(), Promise.withResolvers()];
  const users = game.users.filter((/** @type {UserDocument} */ user) => user.active && !late.has(user.id));
  const unheard = new Set(users.map((/** @type {UserDocument} */ user) => user.id));
  const rolling = new Map();
  inTheAir.set(id, { unheard, rolling, done: resolve });
  post("throw", { id, ...what });
  const inTime = !users.length || Boolean(await within(THROW_MS, promise));
  inTheAir.delete(id);
  for (const user of inTime ? [] : [...unheard, ...rolling.values()]) late.add(user);
  return inTime;
}

listen("thrown", ({ id, landed }, { user, tab }) => {
  const waiting = inTheAir.get(id);
  if (landed) late.delete(user.id);
  if (!waiting || late.has(user.id)) return;
  waiting.unheard.delete(user.id);
  if (landed) waiting.rolling.delete(tab);
  else waiting.rolling.set(tab, user.id);
  if (!waiting.unheard.size && !waiting.rolling.size) waiting.done(true);
});

/** @type {WeakSet<Foundry>} Messages whose dice have landed, or were never thrown. A wait for those would not end. */
const atRest = new WeakSet();
const rests = (/** @type {string} */ id) => void (game.messages.has(id) && atRest.add(game.messages.get(id)));
Hooks.on("diceSoNiceRollComplete", rests);
Hooks.on("diceSoNiceMessageProcessed", (/** @type {Foundry[]} */ ...[id, { willTrigger3DRoll }]) => {
  if (willTrigger3DRoll) atRest.delete(game.messages.get(id));
  else rests(id);
});

/**
 * Show a throw in this tab, until it has landed.
 * @param {Throw} what
 */
async function show({ rolls = [], roller, check }) {
  const { dice3d } = game;
  const messages = check ? game.messages.contents.slice(-RECENT) : [];
  // Dice So Nice throws a message's dice by itself.
  const moving = messages.filter((/** @type {Foundry} */ one) => markOn(one) === check && !atRest.has(one));
  await Promise.all([
    ...moving.map((/** @type {Foundry} */ { id }) => dice3d.waitFor3DAnimationByMessageID(id)),
    rolls.length > 0 &&
      dice3d.showForRoll(
        foundryRoll({ label: rolls[0].label, terms: rolls.flatMap(({ terms }) => terms) }),
        game.users.get(roller) ?? game.user,
        false,
      ),
  ]);
}

listen("throw", async ({ id, ...what }, { user, tab }) => {
  if (!user.isGM) return;
  // A hidden tab would keep its dice until it is looked at, by when their outcome is old news.
  if (game.dice3d && !document.hidden) {
    post("thrown", { id, landed: false }, { tab });
    await show(what).catch((error) => console.warn("Piton:", error));
  }
  post("thrown", { id, landed: true }, { tab });
});

/** @type {(outcome: Outcome) => boolean} */
export const hasDiceToThrow = ({ cards }) => hasDiceSoNice() && cards.flatMap(diceOn).length > 0;

/**
 * Throw an outcome's dice, and wait until they have landed or the time is up.
 * @param {Outcome} outcome
 * @param {UserDocument} roller Whose dice they look like.
 */
export async function throwDice({ cards }, roller) {
  const byToken = [...Map.groupBy(hasDiceSoNice() ? cards.flatMap(diceOn) : [], ({ token }) => token).values()];
  for (let turn = 0; turn < MOST_THROWS; turn++) {
    const rolls = byToken.flatMap((own) => own.slice(turn, turn + 1 < MOST_THROWS ? turn + 1 : undefined));
    const dice = rolls.map(({ label, terms }) => ({ label, terms }));
    if (!rolls.length || !(await throwEverywhere({ rolls: dice, roller: roller.id }))) return;
  }
}

/**
 * Wait until the dice of a check that the game system has rolled have landed, or the time is up.
 * @param {string | undefined} check Its id.
 */
export async function checkLands(check) {
  if (check && hasDiceSoNice()) await throwEverywhere({ check });
}
