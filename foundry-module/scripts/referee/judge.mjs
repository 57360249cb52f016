/** Turns an intent into facts, has the service judge them, and commits the outcome. */

import { callEngine, connection, reachable } from "../engine/connection.mjs";
import { commit, inTurn } from "../ledger/commit.mjs";
import { enqueue, ensureReferee, logFailure } from "../ledger/lock.mjs";
import { entriesOf, isJudged, sceneOf, stateOf } from "../ledger/store.mjs";
import { post, TAB } from "../lib/channel.mjs";
import { t } from "../lib/i18n.mjs";
import { addToLog } from "../lib/log.mjs";
import { setting, usesTableDice } from "../lib/settings.mjs";
import { patiently } from "../lib/wait.mjs";
import { approve } from "../read/approved-flags.mjs";
import { addCourses, addSheets, requestFor } from "../read/request.mjs";
import { mayReadNumbers, playerFor } from "../read/tokens.mjs";
import { callOutcomeHooks, hooksAllow } from "./hooks.mjs";
import { missedIntent, removeMissed } from "./missed-card.mjs";
import { PendingRoll } from "./pending-roll.mjs";
import { permitted } from "./permission.mjs";

/** @import { Handler, Intent, Sender, Verdict } from "../../types/ledger" */
/** @import { Outcome } from "../../types/wire" */
/** @typedef {ReturnType<typeof requestFor>} Request */

/**
 * Call the engine with the acting tokens' sheets and courses, and again for as long as it needs those of others.
 * @template {"act" | "offer"} Method
 * @param {Method} method
 * @param {SceneDocument} scene
 * @param {Request} request
 */
async function consultWithSheets(method, scene, request) {
  const add = (/** @type {string[]} */ ids) => addSheets(request, scene, ids, connection.welcome?.reading);
  add(request.action.tokens);
  for (;;) {
    const result = await callEngine(method, request);
    const touched =
      "changes" in result ? [...Object.keys(result.changes.climbers), ...result.moves.map((move) => move.token)] : [];
    if (addCourses(request, scene, touched)) continue;
    if (!result.need_sheets.length) return result;
    if (!add(result.need_sheets)) throw new Error(t("Refused.gone"));
  }
}

/**
 * @param {Intent} sent
 * @param {Sender} sender
 */
export async function offerFor(sent, { user }) {
  const scene = sceneOf(sent.scene);
  const intent = permitted(scene, sent, user);
  const request = requestFor(scene, stateOf(scene), intent, user);
  return { offer: (await consultWithSheets("offer", scene, request)).offer, seen: request.situation.state.revision };
}

/**
 * @param {SceneDocument} scene
 * @param {Intent} intent
 */
function refuseIfStale(scene, { id, action: { tokens }, seen }) {
  const shared = (/** @type {string[]} */ others) => others.some((token) => tokens.includes(token));
  if (entriesOf(scene).some((entry) => entry.revision > (seen ?? Infinity) && shared(entry.tokens)))
    throw new Error(t("Refused.stale"));
  if ([...PendingRoll.open.values()].some(({ intent }) => intent.id !== id && shared(intent.action.tokens)))
    throw new Error(t("Refused.rolling"));
}

/**
 * Open the Climb dialog for some tokens: in the sender's tab if the sender is playing them, or else in their players'.
 * @param {SceneDocument} scene
 * @param {Intent} intent
 * @param {Sender} sender
 * @param {readonly string[]} tokens
 */
function promptFor(scene, { action }, sender, tokens) {
  const leads = (/** @type {string} */ id) =>
    action.tokens.includes(id) && sender.user.active && (!sender.user.isGM || ["moved", "go"].includes(action.kind));
  const addressed = Map.groupBy(tokens, (id) => (leads(id) ? "" : (playerFor(scene.tokens.get(id))?.id ?? TAB)));
  for (const [who, ids] of addressed) {
    const to = who === TAB ? { tab: TAB } : { user: who || sender.user.id, tab: (!who && sender.tab) || undefined };
    post("prompt", { scene: scene.id, tokens: ids }, to);
  }
}

/**
 * @param {SceneDocument} scene
 * @param {Intent} intent
 * @param {Sender} sender
 * @param {Outcome} outcome
 * @param {Request["sheets"]} sheets Those on which it was judged.
 * @returns {Promise<Verdict>}
 */
async function applyOutcome(scene, intent, sender, outcome, sheets) {
  const { user } = sender;
  addToLog(outcome.reasons);
  if (!hooksAllow(scene, intent, user, outcome)) throw new Error(t("Refused.hook"));
  await commit(scene, intent, outcome);
  for (const id of outcome.approved_forms) approve(scene.tokens.get(id).actor, { form: sheets[id]?.form });
  promptFor(scene, intent, sender, outcome.prompts);
  callOutcomeHooks(scene, intent, user, outcome);
  if (outcome.next_action) goOn(intent, sender, outcome.next_action);
  const results = outcome.results.filter(({ token }) => mayReadNumbers(user, scene.tokens.get(token)));
  return { id: intent.id, results, reasons: user.isGM ? outcome.reasons : [] };
}

/**
 * Judge what an outcome says is to come next. If that cannot be done, the dialog opens instead.
 * @param {Intent} last
 * @param {Sender} sender
 * @param {import("../../types/wire").Action} next
 */
function goOn(last, sender, { kind, tokens, option }) {
  const intent = {
    id: foundry.utils.randomID(),
    scene: last.scene,
    private: last.private,
    action: { kind, tokens, option },
  };
  judge(intent, sender).catch((error) => {
    logFailure(error);
    promptFor(sceneOf(intent.scene), intent, sender, tokens);
  });
}

/**
 * Judge an intent and apply it, once however often it is sent.
 * @param {Intent} sent
 * @param {Sender} sender
 * @param {() => boolean} [wanted] False once the sender has given up waiting.
 * @param {number[]} [rolled] The dice that the table has rolled for it, when the service is to roll the rest.
 * @returns {Promise<Verdict>}
 */
export function judge(sent, sender, wanted = () => true, rolled = undefined) {
  return inTurn(sent.scene, async (scene) => {
    const intent = permitted(scene, sent, sender.user);
    const nothingNew = { id: intent.id, results: [], reasons: [] };
    if (isJudged(intent)) {
      // The referee that judged it may have gone before it could open the dialog.
      const waits = (/** @type {string} */ id) => stateOf(scene).climbers[id]?.trip?.stage === "waiting";
      promptFor(scene, intent, sender, intent.action.tokens.filter(waits));
      return nothingNew;
    }
    if (!wanted() || PendingRoll.open.has(intent.id)) return nothingNew;
    refuseIfStale(scene, intent);
    await reachable();
    const ask = !rolled && usesTableDice(scene);
    const dice = { ask, values: rolled ?? [], table: ask || Boolean(rolled?.length) };
    const request = requestFor(scene, stateOf(scene), intent, sender.user, dice);
    const outcome = await consultWithSheets("act", scene, request).finally(ensureReferee);
    if (!wanted()) return nothingNew;
    if (!outcome.need_dice) return applyOutcome(scene, intent, sender, outcome, request.sheets);
    rollAtTable(new PendingRoll(scene, intent, sender), request, outcome).catch(logFailure);
    return nothingNew;
  });
}

/**
 * Repeat a request with the dice that the table has rolled so far, until it needs no more. The queue does not wait.
 * @param {PendingRoll} rolling
 * @param {Request} request
 * @param {Outcome} first
 */
async function rollAtTable(rolling, request, first) {
  const { scene, intent, sender } = rolling;
  const seen = request.situation.state.revision;
  let outcome = first;
  try {
    while (outcome.need_dice && !rolling.dismissed) {
      request.dice.ask = await rolling.roll(outcome.need_dice);
      request.dice.values = rolling.values;
      outcome = await consultWithSheets("act", scene, request);
    }
    await inTurn(scene.id, async () => {
      if (rolling.dismissed) return;
      refuseIfStale(scene, { ...intent, seen });
      if (stateOf(scene).revision !== seen || intent.action.digest) {
        const again = outcome.cards.flatMap((card) => card.rolls);
        const fresh = requestFor(scene, stateOf(scene), { ...intent, again }, sender.user);
        // It is asked for as before, so that it stops where it did. Only dice that are new are left to the engine.
        fresh.dice.ask = request.dice.ask;
        outcome = await consultWithSheets("act", scene, fresh);
        fresh.dice.ask = false;
        if (outcome.need_dice) outcome = await consultWithSheets("act", scene, fresh);
        await ensureReferee();
      }
      rolling.close();
      await applyOutcome(scene, intent, sender, outcome, request.sheets);
    });
    await rolling.removeCard();
  } finally {
    rolling.close();
  }
}

/**
 * The GM's Resolve or Dismiss on a card that holds an intent. It is judged with the rights of whoever made it.
 * @type {Handler}
 */
export async function resolveMissed({ message: id, dismiss }, { user }, wanted) {
  const message = game.messages.get(id);
  if (!user.isGM) throw new Error(t("Refused.gm"));
  if (!message) throw new Error(t("Refused.stale"));
  const rolling = [...PendingRoll.open.values()].find(({ card }) => card?.id === id);
  if (rolling) return rolling.cutShort(dismiss);
  // A referee that has since gone may have been asking a player for dice.
  if (setting("tableDice") && message.author.isGM) post("unwanted", { id: missedIntent(message).intent.id });
  if (!dismiss) {
    const { intent, by, values } = missedIntent(message);
    await judge(intent, { user: by, tab: "" }, () => wanted() && game.messages.has(id), values);
  }
  // Queued, so that two GMs who press together delete it once.
  await enqueue(async () => wanted() && game.messages.has(id) && patiently(removeMissed(message)));
}
