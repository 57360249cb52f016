/** A check that is rolled again in the chat, as for a hero point, replaces the outcome that it led to. */

import { inTurn, writeAndApply } from "../ledger/commit.mjs";
import { logFailure, ReplacedError } from "../ledger/lock.mjs";
import { answersFall, inForceAfter, sequelsOf, touchedBy } from "../ledger/sequels.mjs";
import { entriesOf } from "../ledger/store.mjs";
import { takeBack } from "../ledger/undo.mjs";
import { isReferee } from "../lib/current-referee.mjs";
import { el } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { goingOnFrom } from "../lib/presses.mjs";
import { sleep } from "../lib/wait.mjs";
import { markOn, resultOf } from "../read/game-rolls.mjs";
import { gmIds, literal, whisper } from "../write/cards.mjs";
import { judge, rollsOf, stillRolling } from "./judge.mjs";
import { setAside } from "./kept-dice.mjs";
import { PendingRoll } from "./pending-roll.mjs";

/** @import { Entry } from "../../types/ledger" */
/** @import { Roll } from "../../types/wire" */

const STEP_MS = 50;
const MOST_STEPS = 200;

/**
 * Whether an entry's check is its token's last, and can still be rolled again.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 */
export const mayReplay = (scene, entry) =>
  game.users.has(entry.by) && !entry.undone && Boolean(sequelsOf(scene, entry)?.every(answersFall));

/**
 * The outcome that went by a message's roll, if the message now shows another result.
 * @param {Foundry} message
 */
function rerollOn(message) {
  const id = markOn(message);
  if (!id) return null;
  const scene = game.scenes.get(id.split("-")[0]);
  for (const entry of entriesOf(scene).filter(({ undone }) => !undone)) {
    const old = rollsOf(entry).find(({ check }) => check?.id === id)?.check;
    if (!old) continue;
    const check = { ...old, ...resultOf(message.rolls[0], old.name, id) };
    const differs = check.total !== null && (check.total !== old.total || check.degree !== old.degree);
    const sameDegree = check.degree !== null && check.degree === old.degree;
    return differs ? { scene, entry, check, sameDegree, totals: { total: check.total, before: old.total } } : null;
  }
  return null;
}

/**
 * Wait until Piton's moves for an entry are over.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 */
async function arrival(scene, { id }) {
  for (let step = 0; step < MOST_STEPS && entriesOf(scene).find((one) => one.id === id)?.moving; step++)
    await sleep(STEP_MS);
}

/**
 * Undo the outcome that a reroll overturns, with all that only followed from it.
 * @param {SceneDocument} scene
 * @param {Foundry} message
 * @returns {Promise<{entry: Entry, tokens: string[], again: Roll[]} | Promise<unknown>[] | boolean>} What to play
 *   again, or the rolls to wait for first. Otherwise, whether the reroll has been dealt with.
 */
async function overturn(scene, message) {
  const found = rerollOn(message);
  if (!found) return true;
  const { entry, check, totals } = found;
  const rolling = stillRolling(entry.tokens);
  if (rolling.length) return rolling;
  const sequels = game.users.has(entry.by) ? sequelsOf(scene, entry) : null;
  if (!sequels) return false;
  const [text, copy] = [t("Dice.Rerolled", totals), structuredClone(entry)];
  if (sequels.length && found.sameDegree) {
    copy.notes.push({ token: check.token, text: `${text} ${t("Dice.NoChange")}` });
    await writeAndApply(scene, [copy]);
    return true;
  }
  const checks = sequels.filter((one) => !answersFall(one)).flatMap(rollsOf);
  const again = [...rollsOf(entry), ...checks].map((roll) => (roll.check?.id === check.id ? { ...roll, check } : roll));
  const chain = [...structuredClone(sequels).reverse(), copy];
  await writeAndApply(scene, chain, takeBack(scene, chain, text), copy);
  // The others in the party keep what they have done since.
  const goneOn = inForceAfter(scene, entry).flatMap(touchedBy);
  return { entry, again, tokens: entry.action.tokens.filter((id) => id === check.token || !goneOn.includes(id)) };
}

/**
 * Play again the action whose outcome a reroll overturns, with every other die as it was.
 * @param {Foundry} message
 * @returns {Promise<boolean>} False if play has moved on.
 */
async function replay(message) {
  const first = rerollOn(message);
  if (!first) return true;
  const { scene } = first;
  for (const one of [first.entry, ...inForceAfter(scene, first.entry)]) await arrival(scene, one);
  const found = await inTurn(scene.id, () => overturn(scene, message));
  if (typeof found === "boolean") return found;
  if (Array.isArray(found)) return Promise.all(found).then(() => replay(message));
  const { entry, tokens, again } = found;
  await arrival(scene, entry);
  const intent = { id: goingOnFrom(entry.id), scene: scene.id, action: { ...entry.action, tokens, digest: undefined } };
  const user = game.users.get(entry.by);
  await judge(intent, { user, tab: "" }, undefined, { thrown: { again } }).catch((error) => {
    if (error instanceof ReplacedError) throw error;
    return setAside(scene, intent, user, again, error.message);
  });
  return true;
}

/** @param {Foundry} message */
async function noticeReroll(message) {
  const id = isReferee() && markOn(message);
  if (!id) return;
  // Others in the party may still be rolling, so that there is no outcome yet.
  const waiting = [...PendingRoll.open.values()].filter(({ thrown }) => thrown.game_rolls.some((one) => one.id === id));
  await Promise.all(waiting.map(({ closed }) => closed));
  if (waiting[0]) await inTurn(waiting[0].scene.id, async () => {});
  const late = !(await replay(message)) && rerollOn(message);
  if (!late) return;
  const values = { name: late.scene.tokens.get(late.check.token)?.name, ...late.totals };
  const text = t(late.entry.by ? "Dice.Late" : "Dice.InMove", values);
  const readers = [...new Set([...gmIds(), message.author.id])];
  await whisper(t("Dice.LateTitle"), el("p", {}, literal(text)), late.entry.by ? { reroll: message.id } : {}, readers);
}

/**
 * The GM's Use the reroll.
 * @param {Foundry} data
 * @param {import("../../types/ledger").Sender} sender
 */
export async function useReroll({ card }, { user }) {
  if (!user.isGM) throw new Error(t("Refused.gm"));
  const message = game.messages.get(game.messages.get(card)?.flags.piton?.reroll);
  if (!message || !rerollOn(message)) throw new Error(t("Refused.stale"));
  if (!(await replay(message))) throw new Error(t("Dice.MovedOn"));
  await game.messages.get(card)?.delete();
}

/** pf2e posts a reroll as a new message. Modules for dnd5e change the rolls of the old one. */
export function watchRerolls() {
  const notice = (/** @type {Foundry} */ message) => void noticeReroll(message).catch(logFailure);
  Hooks.on("createChatMessage", notice);
  Hooks.on("updateChatMessage", (/** @type {Foundry[]} */ ...[message, update]) => update.rolls && notice(message));
}
