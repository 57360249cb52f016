/** Puts an actor's icons right whenever they may have come to disagree with the state. */

import { recover } from "../ledger/commit.mjs";
import { asLastShown, iconsOf } from "../ledger/icons.mjs";
import { enqueue, ensureReferee, logFailure } from "../ledger/lock.mjs";
import { entriesOf, sceneOf, stateOf } from "../ledger/store.mjs";
import { isReferee } from "../lib/current-referee.mjs";
import { changes, setting } from "../lib/settings.mjs";
import { patiently } from "../lib/wait.mjs";
import { isShown, ownIcons, setStatus } from "../write/statuses.mjs";
import { tokenInPlay, tokensOf } from "./in-play.mjs";

/** The actors whose check is queued. */
const queued = new Set();

/**
 * A game system's own status may have another cause, so only Piton's own icons are ever stray.
 * @param {Foundry} actor
 */
function wrongIcons(actor) {
  const token = tokenInPlay(actor);
  const scene = token?.parent ?? game.scenes.contents[0];
  const wanted = scene ? iconsOf(stateOf(scene), token, actor) : [];
  const missing = wanted.filter(({ condition }) => !isShown(actor, condition, setting("reading")));
  const stray = ownIcons(actor).filter(({ condition }) => !wanted.some((icon) => icon.condition === condition));
  return { missing: missing.map((icon) => asLastShown(scene, icon)), stray };
}

/** @param {Foundry} actor */
async function putRight(actor) {
  queued.delete(actor);
  const isWrong = () =>
    foundry.utils.fromUuidSync(actor.uuid) === actor && Object.values(wrongIcons(actor)).some(({ length }) => length);
  if (!isWrong()) return;
  await ensureReferee();
  for (const token of tokensOf(actor)) await recover(sceneOf(token.parent.id));
  if (!isWrong()) return;
  const { missing, stray } = wrongIcons(actor);
  for (const { document } of stray) await patiently(document.delete());
  for (const icon of missing) await patiently(setStatus({ actor }, { ...icon, active: true }, setting("reading")));
}

/** @param {Foundry} actor */
function check(actor) {
  if (actor?.documentName !== "Actor" || queued.has(actor) || !isReferee() || !setting("reading")) return;
  queued.add(actor);
  enqueue(() => putRight(actor)).catch(logFailure);
}

/** Foundry builds an unlinked token's actor only when asked, so those of idle tokens on other scenes are left out. */
export function checkAllIcons() {
  if (!isReferee()) return;
  for (const scene of game.scenes) {
    const { climbers } = stateOf(scene);
    for (const token of scene.tokens) if (scene.active || token.id in climbers) check(token.actor);
  }
  for (const actor of game.actors) if (ownIcons(actor).length) check(actor);
}

export function watchIcons() {
  /** @type {(hooks: string[], handler: (...args: Foundry[]) => unknown) => void} */
  const on = (hooks, handler) => {
    for (const hook of hooks) Hooks.on(hook, (/** @type {Foundry[]} */ ...args) => void handler(...args));
  };
  on(["deleteActiveEffect", "deleteItem"], ({ parent }) => check(parent));
  on(["createActor"], check);
  on(["createToken"], ({ actor }) => check(actor));
  on(["moveToken", "deleteToken"], (token) => token.actorLink && check(token.actor));
  on(["updateToken"], (_, update) => ("actorId" in update || "actorLink" in update) && checkAllIcons());
  on(["deleteScene", "userConnected"], checkAllIcons);
  changes.addEventListener("viewing", checkAllIcons);
  on(["updateScene"], (scene, update) => {
    if (update.active) checkAllIcons();
    for (const { statuses } of isReferee() ? entriesOf(scene).filter(({ busy }) => busy) : [])
      for (const { token, actor } of statuses)
        [scene.tokens.get(token)?.actor, actor && foundry.utils.fromUuidSync(actor)].forEach(check);
  });
}
