/** A referee that starts, or gets its engine back, compares the state with the world. A missed event costs nothing. */

import { connection } from "../engine/connection.mjs";
import { logFailure } from "../ledger/lock.mjs";
import { entriesOf, stateOf } from "../ledger/store.mjs";
import { TAB } from "../lib/channel.mjs";
import { MAX_TOKENS } from "../lib/constants.mjs";
import { isReferee } from "../lib/current-referee.mjs";
import { helpersIn } from "../lib/helpers.mjs";
import { changes, setting } from "../lib/settings.mjs";
import { statusesOf } from "../read/sheet.mjs";
import { checkAllIcons } from "./icon-checks.mjs";
import { isInPlay } from "./in-play.mjs";
import { judge } from "./judge.mjs";
import { awaitsResolve } from "./missed-card.mjs";
import { checkMissedCards } from "./missed-card-checks.mjs";
import { intend } from "./requests.mjs";
import { hasCountdown, judgeEvent, turnChanged } from "./world-events.mjs";

/** Whether this tab has been able to judge every event since it last caught up. */
let upToDate = false;

const canJudge = () => isReferee() && connection.status === "connected";

/**
 * Whether a knock-out was judged after the token's last action. The GM may have undone it, or said Not a fall.
 * @param {TokenDocument} token
 */
function isRuledOn({ parent, id }) {
  const isAside = (/** @type {string} */ kind) => ["answer", "dismiss", "tick", "turn", "resume"].includes(kind);
  const last = entriesOf(parent).findLast(({ tokens, action }) => tokens.includes(id) && !isAside(action.kind));
  return last?.action.kind === "changed";
}

/**
 * Have the rules look at the sheets and places of some tokens: once for hit points, and once for each watched status.
 * @param {SceneDocument} scene
 * @param {TokenDocument[]} tokens
 */
function judgeSheets(scene, tokens) {
  const reading = setting("reading");
  for (const option of ["", ...reading.watched]) {
    const ids = tokens.filter(({ actor }) => !option || statusesOf(actor, reading).has(option)).map(({ id }) => id);
    while (ids.length) {
      const intent = intend(scene, { kind: "changed", tokens: ids.splice(0, MAX_TOKENS), option });
      judge(intent, { user: game.user, tab: TAB }).catch(logFailure);
    }
  }
}

/** @param {SceneDocument} scene */
function catchUpOn(scene) {
  const state = stateOf(scene);
  const held = Object.entries(state.climbers).flatMap(([id, { trip, carrier }]) => [
    ...(trip || carrier ? [id] : []),
    ...(trip?.progress?.anchor ? [trip.course.route] : []),
    ...(carrier ? [carrier] : []),
  ]);
  const concerned = new Set([...held, ...helpersIn(state)]);
  const asked = Object.values(state.questions).flatMap(({ kind, token }) => (kind === "unit" ? [] : [token]));
  const gone = [...new Set([...concerned, ...Object.keys(state.climbers), ...asked])].filter(
    (id) => !scene.tokens.has(id),
  );
  if (gone.length) judgeEvent(scene, "gone", gone.slice(0, MAX_TOKENS));
  const unjudged = (/** @type {TokenDocument} */ token) =>
    concerned.has(token.id) && isInPlay(token) && !isRuledOn(token) && !awaitsResolve(token);
  judgeSheets(scene, scene.tokens.filter(unjudged));
  if (hasCountdown(scene)) judgeEvent(scene, "tick");
}

export function catchUpWithWorld() {
  if (!upToDate && canJudge() && setting("reading")) {
    upToDate = true;
    for (const scene of game.scenes) catchUpOn(scene);
    for (const combat of game.combats) if (combat.started) turnChanged(combat);
  }
  checkAllIcons();
  checkMissedCards();
}

export function watchForGaps() {
  const note = () => {
    upToDate &&= canJudge();
  };
  changes.addEventListener("referee", note);
  connection.addEventListener("change", note);
}
