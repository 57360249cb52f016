/** Has the rules draw a route again when its latest side view has been overtaken, by Undo or by revealing a token. */

import { connection } from "../engine/connection.mjs";
import { inTurn, write } from "../ledger/commit.mjs";
import { hidesRevealed, keptView, showsUndone } from "../ledger/kept-views.mjs";
import { logFailure } from "../ledger/lock.mjs";
import { entriesOf, stateOf } from "../ledger/store.mjs";
import { MAX_TOKENS } from "../lib/constants.mjs";
import { isReferee } from "../lib/current-referee.mjs";
import { requestFor } from "../read/request.mjs";
import { consultWithSheets } from "./judge.mjs";
import { intend } from "./requests.mjs";

/** @import { Entry, KeptView } from "../../types/ledger" */

/**
 * The first of the routes' latest views that is no longer true. None counts until every token has arrived.
 * @param {SceneDocument} scene
 * @returns {{entry: Entry, view: KeptView} | undefined}
 */
function overtaken(scene) {
  const entries = entriesOf(scene);
  if (entries.some(({ moving }) => moving)) return undefined;
  const views = entries.flatMap((entry) => (entry.undone ? [] : entry.sideViews.map((view) => ({ entry, view }))));
  const latest = new Map(views.map((one) => [one.view.route, one]));
  return [...latest.values()].find(
    ({ entry, view }) => showsUndone(entries, entry, view) || hidesRevealed(scene, view),
  );
}

/**
 * The views of a route as it stands. There are none if nobody is on it.
 * @param {SceneDocument} scene
 * @param {string} route
 */
async function viewsOf(scene, route) {
  const state = stateOf(scene);
  const tokens = Object.entries(state.climbers).flatMap(([id, { trip }]) =>
    trip?.course.route === route && trip.stage !== "waiting" && scene.tokens.has(id) ? [id] : [],
  );
  if (!tokens.length) return [];
  const intent = intend(scene, { kind: "redraw", tokens: tokens.slice(0, MAX_TOKENS) });
  const outcome = await consultWithSheets("act", scene, requestFor(scene, state, intent, game.user));
  return outcome.side_views.filter((view) => view.route === route);
}

/** @param {SceneDocument} scene */
async function redrawOne(scene) {
  const found = overtaken(scene);
  if (!found) return;
  const { entry, view } = found;
  const [old, fresh] = [
    entry.sideViews.find(({ route }) => route === view.route) ?? view,
    await viewsOf(scene, view.route),
  ];
  // An empty view keeps the chat from going back to an older one.
  const empty = fresh.some(({ secret }) => !secret)
    ? []
    : [{ ...old, figures: [], falling: [], body: "", hiddenTokens: [] }];
  const redrawnAt = stateOf(scene).revision;
  const sideViews = [
    ...entry.sideViews.filter(({ route }) => route !== view.route),
    ...[...empty, ...fresh].map((one) => ({ ...keptView(scene, one), redrawnAt })),
  ];
  await write(scene, [{ ...entry, sideViews }]);
}

/** @param {SceneDocument} scene Its write brings this back for the next route. */
export function redrawOvertaken(scene) {
  if (isReferee() && connection.status === "connected" && overtaken(scene))
    inTurn(scene.id, redrawOne).catch(logFailure);
}

export function watchSideViews() {
  Hooks.on("updateScene", (/** @type {SceneDocument} */ scene) => redrawOvertaken(scene));
  Hooks.on("updateToken", (/** @type {TokenDocument} */ token, /** @type {Foundry} */ update) => {
    if ("hidden" in update) redrawOvertaken(token.parent);
  });
}
