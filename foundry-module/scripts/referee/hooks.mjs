/** The `piton.*` hooks. They are called in the referee's tab only, so that each fires once for the whole table. */

/** @import { Intent } from "../../types/ledger" */
/** @import { Outcome } from "../../types/wire" */

/**
 * Results as macros get them: flat, and with the token's document.
 * @param {SceneDocument} scene
 * @param {Outcome["results"]} results
 */
export const resultsForMacros = (scene, results) =>
  results.map(({ token, kind, values }) => ({ ...values, kind, token: scene.tokens.get(token) }));

/**
 * @param {SceneDocument} scene
 * @param {readonly string[]} ids
 * @returns {TokenDocument[]}
 */
const documents = (scene, ids) => ids.map((id) => scene.tokens.get(id)).filter(Boolean);

/**
 * What every hook is given. It holds copies, so that no listener can change what is applied.
 * @param {SceneDocument} scene
 * @param {Intent} intent
 * @param {UserDocument} user
 * @param {Outcome} outcome
 */
function eventOf(scene, { id, action }, user, { results, damage }) {
  return {
    id,
    scene,
    user,
    kind: action.kind,
    tokens: documents(scene, action.tokens),
    results: resultsForMacros(scene, results),
    damage: damage.map(({ token, amount, type, fall }) => ({ token: scene.tokens.get(token), amount, type, fall })),
  };
}

/**
 * Whether every listener lets an outcome be applied.
 * @param {Parameters<typeof eventOf>} happening
 */
export const hooksAllow = (...happening) => Hooks.call("piton.preOutcome", eventOf(...happening)) !== false;

/** @param {Parameters<typeof eventOf>} happening */
export function callOutcomeHooks(...happening) {
  const [[scene, , , { signals }], event] = [happening, eventOf(...happening)];
  for (const { name, token, others, row } of signals)
    Hooks.callAll(`piton.${name}`, { ...event, token: scene.tokens.get(token), others: documents(scene, others), row });
  Hooks.callAll("piton.outcome", event);
}
