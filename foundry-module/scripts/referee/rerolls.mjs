/** A check that is rolled again in the chat, as for a hero point, replaces the outcome that it led to. */

import { inTurn, writeAndApply } from "../ledger/commit.mjs";
import { logFailure, ReplacedError } from "../ledger/lock.mjs";
import { answersFall, inForceAfter, keepLaterConditions, sequelsOf, touchedBy } from "../ledger/sequels.mjs";
import { shareOf, withoutShare } from "../ledger/shares.mjs";
import { entriesOf } from "../ledger/store.mjs";
import { takeBack } from "../ledger/undo.mjs";
import { isReferee } from "../lib/current-referee.mjs";
import { el } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { goingOnFrom } from "../lib/presses.mjs";
import { sleep } from "../lib/wait.mjs";
import { markOn, resultOf } from "../read/game-rolls.mjs";
import { toPlace } from "../read/places.mjs";
import { gmIds, literal, whisper } from "../write/cards.mjs";
import { checkLands } from "./dice-so-nice.mjs";
import { judge, rollsOf, stillRolling } from "./judge.mjs";
import { setAside } from "./kept-dice.mjs";
import { PendingRoll } from "./pending-roll.mjs";

/** @import { Entry } from "../../types/ledger" */
/** @import { Roll } from "../../types/wire" */

const STEP_MS = 50;
const MOST_STEPS = 200;

/**
 * What a token's reroll would take back: the whole of an entry or, where others in it have gone on, that token's share.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {string} token
 * @returns {{part: Entry, sequels: Entry[]} | null} Null if it is too late.
 */
function reachOf(scene, entry, token) {
  if (!game.users.has(entry.by) || entry.undone) return null;
  for (const part of [entry, shareOf(scene, entry, token)]) {
    const sequels = part && sequelsOf(scene, part);
    if (part && sequels) return { part, sequels };
  }
  return null;
}

/**
 * Whether an entry's check is its token's last, and can still be rolled again.
 * @type {(scene: SceneDocument, entry: Entry, token: string) => boolean}
 */
export const mayReplay = (scene, entry, token) => Boolean(reachOf(scene, entry, token)?.sequels.every(answersFall));

/**
 * The outcome that went by a message's roll, if the message now shows another result.
 * @param {Foundry} message
 */
function rerollOn(message) {
  const id = markOn(message);
  if (!id) return null;
  const scene = game.scenes.get(id.split("-")[0]);
  for (const entry of entriesOf(scene).filter(({ undone }) => !undone)) {
    const { check: old, by_total } = rollsOf(entry).find(({ check }) => check?.id === id) ?? {};
    if (!old) continue;
    const check = { ...old, ...resultOf(message.rolls[0], old.name, id) };
    const differs = check.total !== null && (check.total !== old.total || check.degree !== old.degree);
    const sameResult = !by_total && check.degree !== null && check.degree === old.degree;
    return differs ? { scene, entry, check, sameResult, totals: { total: check.total, before: old.total } } : null;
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
  const [text, copy] = [t("Dice.Rerolled", totals), structuredClone(entry)];
  const reach = reachOf(scene, copy, check.token);
  if (found.sameResult && reach?.sequels.length !== 0) {
    copy.notes.push({ token: check.token, text: `${text} ${t("Dice.NoChange")}` });
    await writeAndApply(scene, [copy]);
    return true;
  }
  if (!reach) return false;
  const [part, sequels] = [reach.part, structuredClone(reach.sequels).reverse()];
  const checks = reach.sequels.filter((one) => !answersFall(one)).flatMap(rollsOf);
  const again = [...rollsOf(part), ...checks].map((roll) => (roll.check?.id === check.id ? { ...roll, check } : roll));
  // A move is judged again from where it had got to.
  for (const { token, corners, reached = -1 } of part.paths ?? []) {
    const [place, corner] = [part.places[token], corners.at(reached)];
    if (place && corner) part.places[token] = { ...place, from: toPlace(corner) };
  }
  keepLaterConditions(scene, [...sequels, part]);
  const changes = takeBack(scene, [...sequels, part], text);
  const left = part === copy ? copy : withoutShare(scene, copy, part);
  await writeAndApply(scene, [...sequels, left], changes, left);
  // The others in the party keep what they have done since.
  const goneOn = inForceAfter(scene, entry).flatMap(touchedBy);
  return { entry, again, tokens: part.action.tokens.filter((id) => id === check.token || !goneOn.includes(id)) };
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
  await checkLands(first.check.id);
  for (const one of [first.entry, ...inForceAfter(scene, first.entry)]) await arrival(scene, one);
  const found = await inTurn(scene.id, () => overturn(scene, message));
  if (typeof found === "boolean") return found;
  if (Array.isArray(found)) return Promise.all(found).then(() => replay(message));
  const { entry, tokens, again } = found;
  await arrival(scene, entry);
  const [action, paths] = [
    { ...entry.action, tokens, digest: undefined },
    entry.paths?.filter(({ token }) => tokens.includes(token)),
  ];
  const intent = { id: goingOnFrom(entry.id), scene: scene.id, action, paths };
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
  const text = t("Dice.Late", values);
  const readers = [...new Set([...gmIds(), message.author.id])];
  await whisper(t("Dice.LateTitle"), el("p", {}, literal(text)), { reroll: message.id }, readers);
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
