/** Tells the rules what the world does by itself: time passes, turns change and tokens are deleted. */

import { logFailure, ReplacedError } from "../ledger/lock.mjs";
import { hasState, stateOf } from "../ledger/store.mjs";
import { TAB } from "../lib/channel.mjs";
import { isReferee } from "../lib/current-referee.mjs";
import { isIdle, isInPlay } from "./in-play.mjs";
import { judge } from "./judge.mjs";
import { postMissed } from "./missed-card.mjs";
import { drawingIn, PendingRoll } from "./pending-roll.mjs";
import { intend } from "./requests.mjs";

/**
 * A blow that comes while a climber is rolling waits for the dice. So does whatever comes while they roll to hold on.
 * @param {string} kind
 * @param {string[]} tokens
 */
const rollsToAwait = (kind, tokens) =>
  [...PendingRoll.open.values()]
    .filter(
      ({ intent: { action } }) =>
        [kind, action.kind].includes("jolted") && action.tokens.some((id) => tokens.includes(id)),
    )
    .map(({ closed }) => closed);

/**
 * @param {SceneDocument} scene
 * @param {string} kind
 * @param {string[]} [tokens]
 * @param {string} [option]
 * @param {Parameters<typeof intend>[2]} [more]
 * @returns {Promise<void>}
 */
export async function judgeEvent(scene, kind, tokens = [], option = "", more = {}) {
  const idle = [...tokens, ...Object.keys(stateOf(scene).climbers)].filter((id) => isIdle(scene.tokens.get(id)));
  const intent = intend(scene, { kind, tokens, option }, { ...more, idle });
  try {
    await judge(intent, { user: game.user, tab: TAB });
  } catch (error) {
    const rolls = rollsToAwait(kind, tokens);
    if (rolls.length) return Promise.all(rolls).then(() => judgeEvent(scene, kind, tokens, option, more));
    logFailure(/** @type {Error} */ (error));
    if (["changed", "jolted"].includes(kind) && !(error instanceof ReplacedError))
      await keepKnockOut(scene, intent, /** @type {Error} */ (error).message);
  }
}

/**
 * Leave the GM a card about a change to a sheet that may be a knock-out, and could not be judged.
 * @param {SceneDocument} scene
 * @param {import("../../types/ledger").Intent} intent
 * @param {string} why
 */
export async function keepKnockOut(scene, intent, why) {
  const { tokens, option } = intent.action;
  const hanging = tokens.some((id) => stateOf(scene).climbers[id]?.trip?.course.face);
  const falling = [...PendingRoll.open.values()].some(
    ({ intent: { action } }) => action.kind === "changed" && tokens.every((id) => action.tokens.includes(id)),
  );
  if ((option || hanging) && !falling) await postMissed(intent, why);
}

/**
 * Judge an event that would send some climbers on, once they have rolled any save that they owe.
 * @param {SceneDocument} scene
 * @param {string} kind
 * @param {string[]} climbers
 */
function afterSaves(scene, kind, climbers) {
  const rolls = drawingIn(climbers).map(({ closed }) => closed);
  return rolls.length ? Promise.all(rolls).then(() => judgeEvent(scene, kind)) : judgeEvent(scene, kind);
}

/**
 * Let whoever was waiting go on, after a change that the rules had no part in.
 * @param {SceneDocument | undefined} scene
 */
export function resumeWaiting(scene) {
  const travelling = Object.entries(scene ? stateOf(scene).climbers : {}).flatMap(([id, { trip }]) => (trip ? id : []));
  if (scene && travelling.length) afterSaves(scene, "resume", travelling);
}

/** @param {SceneDocument} scene */
export function hasCountdown(scene) {
  const { climbers, harm } = stateOf(scene);
  const timed = (/** @type {import("../../types/wire").Harm | undefined} */ one) =>
    one?.conditions.some((c) => c.timer);
  const harmed = Object.values(harm).some(timed);
  return scene.tokens.some(
    (/** @type {TokenDocument} */ token) =>
      (timed(climbers[token.id]) && isInPlay(token)) || (harmed && timed(harm[token.actor?.uuid])),
  );
}

/** @param {Foundry} combat */
export function turnChanged(combat) {
  const scene = combat.combatant?.token?.parent ?? combat.scene;
  const reminded = scene && Object.values(stateOf(scene).questions).some(({ kind }) => kind === "shake-off");
  if (scene && (reminded || hasCountdown(scene) || hasState(scene, combat.combatant?.tokenId)))
    afterSaves(scene, "turn", [combat.combatant?.tokenId]);
}

export function watchWorld() {
  /** @type {(hook: string, handler: (...args: Foundry[]) => unknown) => void} */
  const on = (hook, handler) =>
    Hooks.on(hook, (/** @type {Foundry[]} */ ...args) => void (isReferee() && handler(...args)));
  for (const hook of ["updateWorldTime", "deleteCombat"])
    on(hook, () =>
      game.scenes.filter(hasCountdown).map((/** @type {SceneDocument} */ scene) => judgeEvent(scene, "tick")),
    );
  on("deleteCombat", ({ combatants }) =>
    new Set(combatants.map((/** @type {Foundry} */ one) => one.token?.parent)).forEach(resumeWaiting),
  );
  on("combatTurnChange", turnChanged);
  on("createScene", (scene) => {
    const keysOf = (/** @type {SceneDocument} */ one) =>
      Object.keys({ ...stateOf(one).questions, ...stateOf(one).items });
    const own = keysOf(scene);
    const hasThemToo = (/** @type {SceneDocument} */ other) =>
      other !== scene && keysOf(other).some((key) => own.includes(key));
    if (game.scenes.some(hasThemToo)) judgeEvent(scene, "copied");
  });
  on("deleteToken", ({ parent, id }) => {
    const { paces, weights } = stateOf(parent);
    if (hasState(parent, id) || id in paces || id in weights) judgeEvent(parent, "gone", [id]);
  });
}
