/** Tells the rules what the world does by itself: time passes, turns change and tokens are deleted. */

import { logFailure, ReplacedError } from "../ledger/lock.mjs";
import { hasState, stateOf } from "../ledger/store.mjs";
import { TAB } from "../lib/channel.mjs";
import { isReferee } from "../lib/current-referee.mjs";
import { t } from "../lib/i18n.mjs";
import { judge } from "./judge.mjs";
import { postMissed } from "./missed-card.mjs";
import { intend } from "./requests.mjs";

/**
 * @param {SceneDocument} scene
 * @param {string} kind
 * @param {string[]} [tokens]
 * @param {string} [option]
 * @param {Parameters<typeof intend>[2]} [more]
 */
export async function judgeEvent(scene, kind, tokens = [], option = "", more = {}) {
  const intent = intend(scene, { kind, tokens, option }, more);
  try {
    if (!game.user.isGM) throw new Error(t("Why.noGM"));
    await judge(intent, { user: game.user, tab: TAB });
  } catch (error) {
    // A missed tick is made up by the next. A missed knock-out is not, so the GM gets a card for it.
    const hanging = tokens.some((id) => stateOf(scene).climbers[id]?.trip?.course.face);
    const missed = kind === "changed" && (option || hanging) && !(error instanceof ReplacedError);
    if (missed) await postMissed(intent, /** @type {Error} */ (error).message);
    else logFailure(/** @type {Error} */ (error));
  }
}

/**
 * Let whoever was waiting go on, after a change that the rules had no part in.
 * @param {SceneDocument | undefined} scene
 */
export function resumeWaiting(scene) {
  if (scene && Object.values(stateOf(scene).climbers).some(({ trip }) => trip)) judgeEvent(scene, "resume");
}

/** @param {SceneDocument} scene */
function hasCountdown(scene) {
  const { climbers, harm } = stateOf(scene);
  const timed = (/** @type {import("../../types/wire").Harm | undefined} */ one) =>
    one?.conditions.some((c) => c.timer);
  return (
    Object.values(climbers).some(timed) ||
    (Object.values(harm).some(timed) &&
      scene.tokens.some((/** @type {TokenDocument} */ token) => timed(harm[token.actor?.uuid])))
  );
}

/** @param {Foundry} combat */
function turnChanged(combat) {
  const scene = combat.combatant?.token?.parent ?? combat.scene;
  if (scene && (hasCountdown(scene) || hasState(scene, combat.combatant?.tokenId))) judgeEvent(scene, "turn");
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
  on("deleteToken", ({ parent, id }) => {
    if (hasState(parent, id) || id in stateOf(parent).paces) judgeEvent(parent, "gone", [id]);
  });
}
