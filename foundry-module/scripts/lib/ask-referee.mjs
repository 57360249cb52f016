/** Sends a request from any tab to the referee's, and repeats it under one id until it is answered. */

import { listen, post, TAB } from "./channel.mjs";
import { isReferee, whyNoGM } from "./current-referee.mjs";
import { t } from "./i18n.mjs";
import { within } from "./wait.mjs";

const REPEAT_MS = 1500;
/** How many repeats in a row may go unheard. That is time enough for any other GM tab to take over. */
const MOST_UNHEARD = 10;

/** @type {Map<string, {unheard: number, settle: (reply: {result?: any, error?: string}) => void}>} */
const waiting = new Map();

/** @type {{by: string, time: number, heard: number} | undefined} A referee's clock at its last reply. */
let clock;

/**
 * The time now by that clock. It can only be too early, by as long as the reply took to come, so the two computers'
 * clocks need not agree. A referee that gets a request soon after this time has not slept through a takeover.
 */
const refereesTime = () => clock && { by: clock.by, time: clock.time + Date.now() - clock.heard };

listen("reply", (reply, { user, tab }) => {
  if (user.isGM) clock = { by: tab, time: reply.time, heard: Date.now() };
  const request = user.isGM && waiting.get(reply.id);
  if (request && reply.working) request.unheard = 0;
  else if (request) request.settle(reply);
});

/**
 * A referee that says that it is still working is waited for. After silence the request is withdrawn, so that a
 * referee that wakes later does not act on it.
 * @param {string} name
 * @param {unknown} data
 * @param {string} [id]
 * @returns {Promise<any>}
 */
export async function ask(name, data, id = foundry.utils.randomID()) {
  const { promise, resolve } = Promise.withResolvers();
  const request = { unheard: 0, settle: resolve };
  waiting.set(id, request);
  for (let repeat = false; request.unheard++ < MOST_UNHEARD && !whyNoGM(); repeat = true) {
    post("request", { id, name, data, repeat, sent: refereesTime() }, !repeat && isReferee() ? { tab: TAB } : {});
    const reply = await within(REPEAT_MS, promise);
    if (!reply) continue;
    waiting.delete(id);
    if (reply.error) throw new Error(reply.error);
    return reply.result;
  }
  waiting.delete(id);
  post("withdraw", { id });
  throw new Error(whyNoGM() || t("Why.silent"));
}
