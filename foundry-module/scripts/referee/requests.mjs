/** What any tab may ask of the engine, through the referee. */

import { isJudged } from "../ledger/store.mjs";
import { ask } from "../lib/ask-referee.mjs";
import { whyNoReferee } from "../lib/current-referee.mjs";

/** @import { Intent, Verdict } from "../../types/ledger" */
/** @import { Methods, Offer } from "../../types/wire" */

/**
 * Ask for something that needs the engine. If no referee is connected, it is refused at once.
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
 * @returns {Promise<Verdict>}
 */
export const act = (intent) =>
  askService("act", intent, intent.id).catch((error) => {
    if (isJudged(intent)) return { id: intent.id, results: [], reasons: [] };
    throw error;
  });

/**
 * @param {Intent} intent
 * @returns {Promise<{offer: Offer, seen: number}>}
 */
export const offer = (intent) => askService("offer", intent);
