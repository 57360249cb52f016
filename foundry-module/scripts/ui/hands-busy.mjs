/** Stops the use of an item by a token whose hands are busy, asks the rules, and makes the use again if it is allowed. */

import { stateOf, tokenState } from "../ledger/store.mjs";
import { whyNoReferee } from "../lib/current-referee.mjs";
import { tell } from "../lib/dom.mjs";
import { host } from "../lib/host.mjs";
import { t } from "../lib/i18n.mjs";
import { asOwnUse, isOwnUse } from "../lib/own-uses.mjs";
import { setting } from "../lib/settings.mjs";
import { ITEM_HOOKS } from "../read/item-hooks.mjs";
import { tokenInPlay } from "../referee/in-play.mjs";
import { act, intend } from "../referee/requests.mjs";

/** @import { Attempt } from "../read/item-hooks.mjs" */

const KIND = "use-item";

/** @type {Map<TokenDocument, Attempt & {name: string}>} This tab's attempts that wait for an answer. */
const waiting = new Map();

/** @type {(token: TokenDocument, name: string) => boolean} */
const hasLeave = (token, name) =>
  tokenState(token).conditions.some(({ id, note }) => id === "may-use" && (!note || note === name));

/** @param {TokenDocument} token */
const isAsked = (token) =>
  tokenState(token).questions.some((key) => stateOf(token.parent).questions[key]?.kind === KIND);

/** @param {Attempt} attempt */
const goAhead = ({ item, again }) => asOwnUse(item.actor, again).catch(tell);

/**
 * Go ahead with an attempt that has been allowed, and forget one whose question has closed in any other way.
 * @param {TokenDocument} token
 */
function follow(token) {
  const attempt = waiting.get(token);
  if (!attempt || isAsked(token)) return;
  waiting.delete(token);
  if (hasLeave(token, attempt.name)) goAhead(attempt);
}

/**
 * @param {TokenDocument} token
 * @param {Attempt} attempt
 */
async function ask(token, attempt) {
  waiting.delete(token);
  const { results } = await act(intend(token.parent, { kind: KIND, tokens: [token.id], option: attempt.item.name }));
  const values = results.find(({ kind }) => kind === KIND)?.values;
  if (values?.success) return goAhead(attempt);
  host.notify("warn", t("Hands.Stopped", { name: token.name, item: attempt.item.name }));
  waiting.set(token, { ...attempt, name: String(values?.item ?? attempt.item.name) });
}

/**
 * Play never waits for Piton, so with no referee everything is let through.
 * @param {Attempt | undefined} attempt
 */
function allows(attempt) {
  const actor = attempt?.item.actor;
  const token = actor && setting("handsBusy") && !isOwnUse(actor) && tokenInPlay(actor);
  if (!attempt || !token || !stateOf(token.parent).climbers[token.id]?.hands_busy) return true;
  if (hasLeave(token, attempt.item.name) || whyNoReferee()) return true;
  ask(token, attempt).catch(tell);
  return false;
}

export function watchItemUses() {
  for (const [hook, read] of Object.entries(ITEM_HOOKS))
    Hooks.on(hook, (/** @type {Foundry[]} */ ...args) => allows(read(...args)));
  Hooks.on("updateScene", () => [...waiting.keys()].forEach(follow));
}
