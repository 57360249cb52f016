/** Tells the rules what the world does by itself: time passing, sheets changing, and tokens going. */

import { connection } from "../engine/connection.mjs";
import { recover, report } from "../ledger/commit.mjs";
import { enqueue } from "../ledger/queue.mjs";
import { entriesOf, heldFor, isWatched, stateOf } from "../ledger/store.mjs";
import { TAB } from "../lib/channel.mjs";
import { tell } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { changes, setSetting, setting } from "../lib/settings.mjs";
import { regionsNear, spotOf } from "../read/geometry.mjs";
import { offerUndo } from "../write/cards.mjs";
import { touchesHitPoints } from "../write/damage.mjs";
import { clearSystemFall, moveToken, samePlace, toPlace } from "../write/moves.mjs";
import { Deposed, hold, isReferee } from "./election.mjs";
import { judge } from "./judge.mjs";
import { postMissed } from "./missed-card.mjs";
import { intend } from "./requests.mjs";

/**
 * Each actor's last-moved token.
 * @type {Map<string, TokenDocument>}
 */
const lastMoved = new Map();

/**
 * @param {SceneDocument} scene
 * @param {string} kind
 * @param {string[]} [tokens]
 * @param {string} [option]
 */
async function happened(scene, kind, tokens = [], option = "") {
  const intent = intend(scene, { kind, tokens, option });
  try {
    if (!game.user.isGM) throw new Error(t("Why.noGM"));
    await judge(intent, { user: game.user, tab: TAB });
  } catch (error) {
    // Countdowns catch up by themselves, but being knocked out happens only once.
    const hanging = tokens.some((id) => stateOf(scene).climbers[id]?.trip?.course.face);
    const missed = kind === "changed" && (option || hanging) && !(error instanceof Deposed);
    if (missed) await postMissed(intent, /** @type {Error} */ (error).message);
    else report(/** @type {Error} */ (error));
  }
}

/** @param {SceneDocument} scene */
function counting(scene) {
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
function turned(combat) {
  const scene = combat.combatant?.token?.parent ?? combat.scene;
  if (scene && (counting(scene) || isWatched(scene, combat.combatant?.tokenId))) happened(scene, "turn");
}

/**
 * @param {Foundry} actor
 * @returns {TokenDocument[]}
 */
function tokensOf(actor) {
  if (actor.isToken) return [actor.token];
  const linked = (/** @type {TokenDocument} */ token) => token.actorLink && token.actorId === actor.id;
  return game.scenes.contents.flatMap((/** @type {SceneDocument} */ scene) => scene.tokens.filter(linked));
}

/**
 * Most tokens are plainly on the ground, and what happens to their sheets need not be sent.
 * @param {TokenDocument} token
 */
function mayBeAloft(token) {
  const spot = spotOf(token);
  const under = regionsNear(token, [spot]).flatMap(({ key, facts }) => (spot.cover[key] ? [facts] : []));
  if (under.some(({ drop }) => drop)) return true;
  return under.length ? !under.some(({ floor }) => floor === spot.elevation) : spot.elevation !== 0;
}

/**
 * @param {Foundry} actor
 * @param {string} status Empty for a change in hit points.
 */
function sheetChanged(actor, status) {
  const tokens = tokensOf(actor);
  const here = tokens.length > 1 ? tokens.filter((token) => token.parent.active) : tokens;
  const inPlay = tokens.find((token) => token === lastMoved.get(actor.uuid)) ?? (here.length === 1 ? here[0] : null);
  for (const token of tokens) {
    const exposed = token === inPlay && mayBeAloft(token);
    const climbed = Object.values(stateOf(token.parent).climbers).some(({ trip }) => trip?.course.route === token.id);
    if (exposed || climbed || heldFor(token).trip) happened(token.parent, "changed", [token.id], status);
  }
}

/**
 * @param {Foundry} actor
 * @param {Iterable<string>} statuses
 */
function gained(actor, statuses) {
  if (actor?.documentName !== "Actor") return;
  for (const status of statuses) {
    if (setting("reading")?.watched.includes(status)) sheetChanged(actor, status);
    else if (status === "falling") for (const token of tokensOf(actor)) clearSystemFall(token);
  }
}

/**
 * Ctrl+Z brings back only the position, so the GM is offered Undo for the rest. In the referee's own tab it takes
 * back just the last of Piton's moves, which would leave the token in mid-air.
 * @param {TokenDocument} token
 * @param {Foundry} movement
 * @param {UserDocument} user
 */
function steppedBack(token, { origin }, user) {
  const last = entriesOf(token.parent).findLast((entry) => token.id in entry.places);
  const place = last?.places[token.id];
  if (!last || !place || last.undone || !samePlace(toPlace(origin), place.to)) return;
  if (last.ops.some((op) => !op.reversed)) offerUndo(token.parent, last, token).catch(report);
  if (user.isSelf && last.moves.some((move) => move.token === token.id))
    moveToken(token.parent, {
      token: token.id,
      waypoints: [{ ...toPlace(place.from), action: "displace" }],
      walls: false,
    });
}

/** Publish how sheets are read, and finish whatever the last referee left. */
async function takeUp() {
  if (!isReferee()) return;
  const reading = connection.welcome?.reading;
  await hold();
  if (reading && JSON.stringify(reading) !== JSON.stringify(setting("reading"))) await setSetting("reading", reading);
  for (const scene of game.scenes) await recover(scene);
}

/** With no GM online, the player who changes a sheet leaves the GM a card about it. */
export function watchSheets() {
  /** @type {(hook: string, handler: (...args: Foundry[]) => unknown) => void} */
  const on = (hook, handler) =>
    Hooks.on(hook, (/** @type {Foundry[]} */ ...args) => {
      if (game.users.activeGM ? isReferee() : args.at(-1) === game.user.id) handler(...args);
    });
  on(
    "updateActor",
    (actor, update) => setting("reading") && touchesHitPoints(update, setting("reading")) && sheetChanged(actor, ""),
  );
  on("createActiveEffect", (effect) => gained(effect.parent, effect.statuses));
  on("updateActiveEffect", (effect, update) => update.disabled === false && gained(effect.parent, effect.statuses));
  on("createItem", (item) => item.type === "condition" && gained(item.parent, [item.system.slug]));
}

export function startWatching() {
  /** @type {(hook: string, handler: (...args: Foundry[]) => unknown) => void} */
  const on = (hook, handler) =>
    Hooks.on(hook, (/** @type {Foundry[]} */ ...args) => void (isReferee() && handler(...args)));
  for (const hook of ["updateWorldTime", "deleteCombat"])
    on(hook, () => game.scenes.filter(counting).map((/** @type {SceneDocument} */ scene) => happened(scene, "tick")));
  on("combatTurnChange", turned);
  on(
    "deleteToken",
    ({ parent, id }) => (isWatched(parent, id) || id in stateOf(parent).paces) && happened(parent, "gone", [id]),
  );
  Hooks.on("moveToken", (/** @type {Foundry[]} */ ...[token, movement, , user]) => {
    if (token.actorLink) lastMoved.set(token.actor?.uuid, token);
    if (movement.method === "undo" && !movement.chain.length && isReferee()) steppedBack(token, movement, user);
  });
  changes.addEventListener("referee", () => enqueue(takeUp).catch(report));
  connection.addEventListener("change", () => {
    if (connection.status !== "connected") return;
    connection.welcome?.problems.forEach(tell);
    enqueue(takeUp).catch(report);
  });
}
