/** Asks the referee to do something, from any tab. A request is repeated under one id until it is answered. */

import { isJudged } from "../ledger/store.mjs";
import { listen, post, TAB } from "../lib/channel.mjs";
import { t } from "../lib/i18n.mjs";
import { within } from "../lib/wait.mjs";
import { isReferee, whyNoReferee } from "./election.mjs";

/** @typedef {import("../../types/ledger").Intent} Intent */
/** @typedef {import("../../types/wire").Methods} Methods */

const REPEAT_MS = 1500;
/** How many repeats in a row may go unheard. That is time enough for any other GM tab to take over. */
const MOST_UNHEARD = 10;

/** @type {Map<string, {unheard: number, settle: (reply: {result?: any, error?: string}) => void}>} */
const waiting = new Map();

listen("reply", (reply, { user }) => {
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
  for (let repeat = false; request.unheard++ < MOST_UNHEARD && game.users.activeGM; repeat = true) {
    post("request", { id, name, data, repeat }, !repeat && isReferee() ? { tab: TAB } : {});
    const reply = await within(REPEAT_MS, promise);
    if (!reply) continue;
    waiting.delete(id);
    if (reply.error) throw new Error(reply.error);
    return reply.result;
  }
  waiting.delete(id);
  post("withdraw", { id });
  throw new Error(t(game.users.activeGM ? "Why.silent" : "Why.noGM"));
}

/**
 * Ask for something that needs the service. With nobody to give it, it is refused at once.
 * @param {string} name
 * @param {unknown} data
 * @param {string} [id]
 */
async function askService(name, data, id) {
  const why = whyNoReferee();
  if (why) throw new Error(why);
  return ask(name, data, id);
}

/**
 * @template {keyof Methods} Name
 * @param {Name} method
 * @param {Methods[Name]["params"]} params
 * @returns {Promise<Methods[Name]["result"]>}
 */
export const consult = (method, params) => askService("consult", { method, params });

/**
 * @param {SceneDocument} scene
 * @param {Intent["action"]} action
 * @param {Partial<Intent>} [more]
 * @returns {Intent}
 */
export function intend(scene, action, more = {}) {
  const targets = [...game.user.targets].map((token) => token.id);
  return { id: foundry.utils.randomID(), scene: scene.id, action, targets, ...more };
}

/**
 * An action that is in the ledger has happened, even if its referee went before it could say so.
 * @param {Intent} intent
 * @returns {Promise<import("../../types/ledger").Verdict>}
 */
export const act = (intent) =>
  askService("act", intent, intent.id).catch((error) => {
    if (isJudged(intent)) return { id: intent.id, results: [], reasons: [] };
    throw error;
  });

/**
 * @param {Intent} intent
 * @returns {Promise<{offer: import("../../types/wire").Offer, seen: number}>}
 */
export const offer = (intent) => askService("offer", intent);
