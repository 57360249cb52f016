/** What any tab may ask of the engine, through the referee. */

import { isJudged } from "../ledger/store.mjs";
import { ask } from "../lib/ask-referee.mjs";
import { rollMode } from "../lib/audience.mjs";
import { whyNoReferee } from "../lib/current-referee.mjs";

/** @import { Intent, Verdict } from "../../types/ledger" */
/** @import { Methods, Offer } from "../../types/wire" */

/** @type {typeof ask} With no referee connected to an engine, it is refused at once. */
const askEngine = (...request) => (whyNoReferee() ? Promise.reject(new Error(whyNoReferee())) : ask(...request));

/**
 * @template {keyof Methods} Name
 * @param {Name} method
 * @param {Methods[Name]["params"]} params
 * @returns {Promise<Methods[Name]["result"]>}
 */
export const consult = (method, params) => askEngine("consult", { method, params });

/**
 * @param {SceneDocument} scene
 * @param {Intent["action"]} action
 * @param {Partial<Intent>} [more]
 * @returns {Intent}
 */
export function intend(scene, action, more = {}) {
  const targets = [...game.user.targets].map((token) => token.id);
  return { id: foundry.utils.randomID(), scene: scene.id, action, targets, ...rollMode(), ...more };
}

/**
 * An action that is in the ledger has happened, even if its referee went before it could say so.
 * @param {Intent} intent
 * @returns {Promise<Verdict>}
 */
export const act = (intent) =>
  askEngine("act", intent, intent.id).catch((error) => {
    if (isJudged(intent)) return { id: intent.id, results: [], reasons: [] };
    throw error;
  });

/**
 * @param {Intent} intent
 * @returns {Promise<{offer: Offer, seen: number}>}
 */
export const offer = (intent) => askEngine("offer", intent);
