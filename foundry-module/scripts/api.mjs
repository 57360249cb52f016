/** What macros and other modules may call, as `game.modules.get("piton").api`. */

import { stateOf, tokenState } from "./ledger/store.mjs";
import { ask } from "./lib/ask-referee.mjs";
import { t } from "./lib/i18n.mjs";
import { mayReadNumbers } from "./read/tokens.mjs";
import { resultsForMacros } from "./referee/hooks.mjs";
import { act, intend, offer } from "./referee/requests.mjs";
import { openDialog } from "./ui/dialog.mjs";
import { openPlanner } from "./ui/open-planner.mjs";

/** @import { Values } from "../types/ledger" */
/** @typedef {TokenDocument | TokenDocument[]} Tokens Tokens or their documents, on one scene. */
/** @typedef {{kind: string, option?: string, question?: string, form?: Values, digest?: string}} Asked */

/**
 * @param {Tokens} tokens
 * @returns {[SceneDocument, string[]]}
 */
function party(tokens) {
  const documents = [tokens].flat().map((token) => (token && "document" in Object(token) ? token.document : token));
  const scene = documents[0]?.parent;
  if (!scene || documents.some((token) => token?.documentName !== "Token" || token.parent !== scene))
    throw new Error(t("Refused.tokens"));
  return [scene, documents.map((token) => token.id)];
}

/**
 * @param {Tokens} tokens
 * @param {Asked} action
 */
async function play(tokens, action) {
  const [scene, ids] = party(tokens);
  const { id, results } = await act(intend(scene, { ...action, tokens: ids }));
  return { id, scene, results: resultsForMacros(scene, results) };
}

/** @param {TokenDocument} token */
function state(token) {
  const [scene, [id]] = party(token);
  if (!mayReadNumbers(game.user, scene.tokens.get(id)))
    return { trip: null, conditions: [], barred: "", questions: [] };
  const { trip, conditions, bars, questions } = tokenState(scene.tokens.get(id));
  const asked = questions.flatMap((key) => {
    const question = stateOf(scene).questions[key];
    if (!question || (question.secret && !game.user.isGM)) return [];
    return [{ id: key, text: question.text, options: question.buttons.map(({ option }) => option) }];
  });
  return {
    trip: trip && { kind: trip.course.kind, name: trip.course.name, feet: trip.course.feet, done: trip.done },
    conditions: conditions.map((condition) => condition.id),
    barred: bars[0]?.reason ?? "",
    questions: asked,
  };
}

export const api = Object.freeze({
  /** @param {Tokens} tokens */
  open: async (tokens) => openDialog(...party(tokens)),
  /** @type {(tokens: Tokens, form?: Values) => Promise<import("../types/wire").Offer>} */
  async offer(tokens, form) {
    const [scene, ids] = party(tokens);
    return (await offer(intend(scene, { kind: "open", tokens: ids, form }))).offer;
  },
  act: play,
  /** @type {(tokens: Tokens, pace?: string, form?: Values) => ReturnType<typeof play>} */
  climb: (tokens, pace = "", form = {}) => play(tokens, { kind: "go", option: pace, form }),
  /** @type {(tokens: Tokens, distance: number | string, form?: Values) => ReturnType<typeof play>} */
  fall: (tokens, distance, form = {}) => play(tokens, { kind: "fall", form: { ...form, distance } }),
  /** @type {(token: TokenDocument, question: string, option: string, form?: Values) => ReturnType<typeof play>} */
  answer: (token, question, option, form = {}) => play(token, { kind: "answer", question, option, form }),
  /** @type {(played: {scene: SceneDocument, id: string}) => Promise<void>} */
  undo: ({ scene, id }) => ask("undo", { scene: scene.id, entry: id }),
  state,
  /** @param {Tokens} [tokens] Given these, it opens on a new plan of their scene, with them as the party. */
  async planner(tokens) {
    if (!tokens) return openPlanner();
    const [scene, ids] = party(tokens);
    return openPlanner({ scene, tokens: ids.map((id) => scene.tokens.get(id)) });
  },
});
