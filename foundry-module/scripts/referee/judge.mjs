/** Turns an intent into facts, has the engine judge them, and commits the outcome. */

import { RefusedError } from "../engine/client.mjs";
import { callEngine, connection, reachable } from "../engine/connection.mjs";
import { commit, inTurn } from "../ledger/commit.mjs";
import { ensureReferee, logFailure, ReplacedError } from "../ledger/lock.mjs";
import { entriesOf, isJudged, sceneOf, stateOf } from "../ledger/store.mjs";
import { post, TAB } from "../lib/channel.mjs";
import { t } from "../lib/i18n.mjs";
import { addToLog } from "../lib/log.mjs";
import { goingOnFrom } from "../lib/presses.mjs";
import { usesGameRolls, usesTableDice } from "../lib/settings.mjs";
import { approve } from "../read/approved-flags.mjs";
import { addCourses, addSheets, requestFor } from "../read/request.mjs";
import { mayReadNumbers, playerFor } from "../read/tokens.mjs";
import { checkLands, hasDiceToThrow, throwDice } from "./dice-so-nice.mjs";
import { callOutcomeHooks, hooksAllow } from "./hooks.mjs";
import { isRuledOut, keptFor, setAside, useUp } from "./kept-dice.mjs";
import { drawingIn, PendingRoll } from "./pending-roll.mjs";
import { permitted } from "./permission.mjs";
import { publishReading } from "./reading.mjs";

/** @import { Intent, Resumed, Sender, Verdict } from "../../types/ledger" */
/** @import { Outcome } from "../../types/wire" */
/** @typedef {ReturnType<typeof requestFor>} Request */

/**
 * Call the engine with the acting tokens' sheets and courses, and again for as long as it needs those of others.
 * @template {"act" | "offer"} Method
 * @param {Method} method
 * @param {SceneDocument} scene
 * @param {Request} request
 */
export async function consultWithSheets(method, scene, request) {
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

/** @type {(intent: Intent, others: string[]) => boolean} */
const shares = ({ action }, others) => others.some((token) => action.tokens.includes(token));

/** @type {(scene: SceneDocument, intent: Intent) => boolean} */
const isStale = (scene, intent) =>
  entriesOf(scene).some((entry) => entry.revision > (intent.seen ?? Infinity) && shares(intent, entry.tokens));

/**
 * @param {SceneDocument} scene
 * @param {Intent} intent
 */
function refuseIfStale(scene, intent) {
  if (isStale(scene, intent)) throw new Error(t("Refused.stale"));
  const others = [...PendingRoll.open.values()].filter((one) => one.intent.id !== intent.id);
  if (others.some((one) => shares(intent, one.intent.action.tokens))) throw new Error(t("Refused.rolling"));
  const pressed = intent.seen !== undefined || intent.action.kind === "go";
  if (pressed && drawingIn(intent.action.tokens).length) throw new Error(t("Refused.rolling"));
}

/** @type {(outcome: Pick<Outcome, "cards">) => import("../../types/wire").Roll[]} */
export const rollsOf = ({ cards }) => cards.flatMap((card) => card.rolls);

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
 * @param {boolean} [hurried] The GM is rolling the rest, of whatever comes next too.
 * @returns {Promise<Verdict>}
 */
async function applyOutcome(scene, intent, sender, outcome, sheets, hurried = false) {
  const { user } = sender;
  addToLog(outcome.reasons);
  if (!hooksAllow(scene, intent, user, outcome)) throw new Error(t("Refused.hook"));
  await commit(scene, { ...intent, by: user.id }, outcome);
  useUp(scene.id, rollsOf(outcome));
  for (const id of outcome.approved_forms) approve(scene.tokens.get(id).actor, { form: sheets[id]?.form });
  promptFor(scene, intent, sender, outcome.prompts);
  callOutcomeHooks(scene, intent, user, outcome);
  if (outcome.next_action) goOn(intent, sender, outcome.next_action, hurried);
  const results = outcome.results.filter(({ token }) => mayReadNumbers(user, scene.tokens.get(token)));
  return { id: intent.id, results, reasons: user.isGM ? outcome.reasons : [], notices: outcome.notices };
}

/** @type {Map<Intent, Promise<unknown>>} What outcomes have said is to come next, until it has been judged. */
const comingNext = new Map();

/**
 * What is still to be rolled for some tokens. Each promise is kept when its action has got further.
 * @param {string[]} tokens
 */
export const stillRolling = (tokens) => [
  ...[...comingNext].flatMap(([intent, judged]) => (shares(intent, tokens) ? [judged] : [])),
  ...[...PendingRoll.open.values()].flatMap(({ intent, closed }) => (shares(intent, tokens) ? [closed] : [])),
];

/**
 * Judge what an outcome says is to come next. If that cannot be done, the dialog opens instead.
 * @param {Intent} last
 * @param {Sender} sender
 * @param {import("../../types/wire").Action} next
 * @param {boolean} hurried
 */
function goOn(last, sender, { kind, tokens: named, option, goes_on }, hurried) {
  const tokens = named.filter((id) => sceneOf(last.scene).tokens.has(id));
  if (!tokens.length) return;
  const intent = {
    id: goingOnFrom(last.id),
    scene: last.scene,
    private: last.private,
    action: { kind, tokens, option, goes_on },
  };
  const judged = judge(intent, sender, undefined, { hurried })
    .finally(() => comingNext.delete(intent))
    .catch((error) => {
      logFailure(error);
      promptFor(sceneOf(intent.scene), intent, sender, tokens);
    });
  comingNext.set(intent, judged);
}

/** @type {(outcome: Pick<Outcome, "need_dice" | "need_check">) => boolean} */
const needsRoll = (outcome) => Boolean(outcome.need_dice || outcome.need_check);

/** @type {Map<Intent, Promise<unknown>>} Actions whose dice are in the air, until they have been applied. */
const landing = new Map();

/**
 * Throw an outcome's dice, and then judge its action again with them, on the world as it is by then. The queue goes
 * on meanwhile. If the action can no longer be done, the dice are kept for the next try.
 * @param {Intent} intent
 * @param {Sender} sender
 * @param {Resumed} resumed
 * @param {Outcome} outcome
 */
function judgeOnLanding(intent, sender, resumed, outcome) {
  const again = rollsOf(outcome);
  const verdict = throwDice(outcome, sender.user)
    .then(() => judge(intent, sender, undefined, { ...resumed, thrown: { again }, landed: true }))
    .catch(async (error) => {
      const lost = !(error instanceof ReplacedError || isJudged(intent));
      if (lost) await setAside(sceneOf(intent.scene), intent, sender.user, again, error.message);
      throw error;
    })
    .finally(() => landing.delete(intent));
  landing.set(intent, verdict);
  return verdict;
}

/**
 * Judge an intent and apply it, once however often it is sent.
 * @param {Intent} sent
 * @param {Sender} sender
 * @param {() => boolean} [wanted] False once the sender has given up waiting.
 * @param {Resumed} [resumed]
 * @returns {Promise<Verdict>}
 */
export async function judge(sent, sender, wanted = () => true, resumed = {}) {
  const judged = await inTurn(sent.scene, (scene) => judgeInTurn(scene, sent, sender, wanted, resumed));
  return "later" in judged ? judged.later : judged;
}

/**
 * @param {SceneDocument} scene
 * @param {Intent} sent
 * @param {Sender} sender
 * @param {() => boolean} wanted
 * @param {Resumed} resumed
 * @returns {Promise<Verdict | {later: Promise<Verdict>}>} The queue does not wait for a verdict that comes later.
 */
async function judgeInTurn(scene, sent, sender, wanted, resumed) {
  const intent = permitted(scene, sent, sender.user);
  const ahead = [...landing].flatMap(([one, applied]) => (shares(one, intent.action.tokens) ? [applied] : []));
  if (ahead.length && !resumed.landed)
    return { later: Promise.allSettled(ahead).then(() => judge(sent, sender, wanted, resumed)) };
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
  await publishReading(); // An action that waited for the engine comes before the job that would do this.
  const ask = !resumed.hurried && usesTableDice(scene);
  const { values = [], game_rolls = [], again = intent.again ?? keptFor(intent) } = resumed.thrown ?? {};
  const dice = { values, game_rolls, again, ask, table: ask || values.length > 0, ask_game: usesGameRolls(scene) };
  const request = requestFor(scene, stateOf(scene), intent, sender.user, dice);
  const outcome = await consultWithSheets("act", scene, request).finally(ensureReferee);
  if (!wanted()) return nothingNew;
  if (hasDiceToThrow(outcome) && !resumed.landed) return { later: judgeOnLanding(intent, sender, resumed, outcome) };
  if (!needsRoll(outcome)) return applyOutcome(scene, intent, sender, outcome, request.sheets, resumed.hurried);
  const rolling = new PendingRoll(scene, intent, sender, { ...resumed, thrown: { ...resumed.thrown, again } });
  rollAtTable(rolling, request, outcome).catch(logFailure);
  return nothingNew;
}

/**
 * Judge an action once more on the world as it now is, with the dice that were rolled for it.
 * @param {PendingRoll} rolling
 * @param {Request} request
 * @param {Outcome} rolled
 */
async function judgeAfresh({ scene, intent, sender, thrown }, request, rolled) {
  const { ask, ask_game } = request.dice;
  // It is asked for as before, so that it stops where it did. Only dice that are new are left to the engine.
  const fresh = requestFor(scene, stateOf(scene), intent, sender.user, { ask, ask_game, again: rollsOf(rolled) });
  // A roll may use up a bonus, such as Guidance. That is no change to what its roller was shown.
  const rollers = thrown.game_rolls.map(({ token }) => token);
  addSheets(fresh, scene, rollers, connection.welcome?.reading);
  for (const [id, sheet] of Object.entries(fresh.sheets))
    fresh.sheets[id] = { ...sheet, values: request.sheets[id]?.values };
  const outcome = await consultWithSheets("act", scene, fresh);
  Object.assign(fresh.dice, { ask: false, ask_game: false });
  return needsRoll(outcome) ? consultWithSheets("act", scene, fresh) : outcome;
}

/**
 * Apply an outcome whose dice took time. If it no longer fits the world, the dice are kept and the dialog opens again.
 * @param {PendingRoll} rolling
 * @param {Request} request
 * @param {Outcome} rolled
 */
async function finishRoll(rolling, request, rolled) {
  const { scene, intent, sender } = rolling;
  const seen = request.situation.state.revision;
  const judged = async () => {
    if (isStale(scene, { ...intent, seen })) return null;
    if (stateOf(scene).revision === seen && !intent.action.digest) return rolled;
    return judgeAfresh(rolling, request, rolled).catch((error) => {
      if (error instanceof RefusedError) return null;
      throw error;
    });
  };
  const outcome = await judged();
  await ensureReferee();
  rolling.close();
  if (outcome) return applyOutcome(scene, intent, sender, outcome, request.sheets, !rolling.asking);
  await setAside(scene, intent, sender.user, rollsOf(rolled), t("Dice.Changed"));
  const present = intent.action.tokens.filter((id) => scene.tokens.has(id));
  return intent.action.kind === "go" && promptFor(scene, intent, sender, present);
}

/**
 * Repeat a request with what has been rolled so far, until it needs no more. The queue does not wait.
 * @param {PendingRoll} rolling
 * @param {Request} request
 * @param {Outcome} first
 */
async function rollAtTable(rolling, request, first) {
  const { scene, thrown } = rolling;
  let outcome = first;
  try {
    while (needsRoll(outcome) && !rolling.dismissed) {
      if (outcome.need_check)
        await rolling.check(outcome.need_check).then(() => checkLands(thrown.game_rolls.at(-1)?.id));
      if (outcome.need_dice) await rolling.roll(outcome.need_dice);
      const ask = request.dice.ask && rolling.asking;
      Object.assign(request.dice, { ask, values: thrown.values, game_rolls: thrown.game_rolls });
      outcome = await consultWithSheets("act", scene, request);
    }
    await throwDice(outcome, rolling.sender.user);
    await inTurn(scene.id, async () => rolling.dismissed || finishRoll(rolling, request, outcome));
    await rolling.removeCard();
  } catch (error) {
    if (!isRuledOut(error)) throw error;
    await ensureReferee();
    await rolling.removeCard();
    await setAside(scene, rolling.intent, rolling.sender.user, [], error.message);
  } finally {
    rolling.close();
  }
}
