/**
 * Has another tab make a plain walk, where Foundry would treat the referee's differently. Regions such as Pause Game
 * ignore a GM's moves, and walls stop a token only in a tab that shows it.
 */

import { listen, post, TAB } from "../lib/channel.mjs";
import { isReferee, lease } from "../lib/current-referee.mjs";
import { tell } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { within } from "../lib/wait.mjs";
import { samePlace, toPlace } from "../read/places.mjs";
import { MOVE_MS, travel } from "./travel.mjs";

/** @import { Sender } from "../../types/ledger" */
/** @import { Move } from "../../types/wire" */

/** How long a tab has to say that it can. One that is asleep is not given the walk, to make whenever it wakes. */
const OFFER_MS = 1000;

/** @type {WeakMap<TokenDocument, UserDocument>} Who last moved each token, other than through Piton. */
const movers = new WeakMap();
/** @type {WeakMap<TokenDocument, UserDocument>} Who made each token's last move, if that was a walk for the referee. */
export const walkers = new WeakMap();
/** @type {Set<TokenDocument>} The tokens that this tab is walking for the referee. */
export const walking = new Set();
/** @type {Map<string, {token: TokenDocument, hear: (sender: Sender) => void}>} The answers that are awaited. */
const awaited = new Map();

/**
 * @param {string} type
 * @param {TokenDocument} token
 * @param {object} data
 * @param {import("../lib/channel.mjs").Address} to
 * @param {number} patience
 * @returns {Promise<Sender | undefined>} The first of the token's owners to answer.
 */
function askOwners(type, token, data, to, patience) {
  const id = foundry.utils.randomID();
  const answer = new Promise((hear) => awaited.set(id, { token, hear }));
  post(type, { ...data, id, uuid: token.uuid }, to);
  return within(patience, answer).finally(() => awaited.delete(id));
}

/** @param {SceneDocument} scene */
const hasOthersRegions = (scene) =>
  scene.regions.some((/** @type {Foundry} */ { behaviors }) =>
    behaviors.some((/** @type {Foundry} */ { active, type }) => active && !/^(piton\.|defineSurface$)/.test(type)),
  );

/**
 * The tabs that should be asked, if this one will not do.
 * @param {TokenDocument} token
 */
function betterTabs(token) {
  const mover = movers.get(token);
  if (mover?.active && !mover.isGM && hasOthersRegions(token.parent)) return { user: mover.id };
  return !token.object && token.parent.walls.size ? {} : null;
}

/**
 * Give a walk to a better tab, if there is one, and wait for its end.
 * @param {TokenDocument} token
 * @param {Move} move
 * @returns {Promise<Move | null>} What is left for this tab to do.
 */
export async function handOver(token, move) {
  const to = move.walls && betterTabs(token);
  const walker = to && (await askOwners("can-walk", token, {}, to, OFFER_MS));
  if (!walker || !isReferee()) return move;
  const walk = { move, from: toPlace(token._source) };
  const done = await askOwners("walk", token, walk, { tab: walker.tab }, 2 * MOVE_MS);
  return done ? null : { ...move, waypoints: move.waypoints.slice(-1) };
}

/**
 * Answer the referee, once some work on a token that this tab owns and shows is done.
 * @param {string} type
 * @param {(token: TokenDocument, data: Foundry, wanted: () => boolean) => Promise<void>} work
 */
function serve(type, work) {
  listen(type, async (data, { user, tab }) => {
    const wanted = () => user.isGM && tab !== TAB && tab === lease()?.tab;
    const token = wanted() && foundry.utils.fromUuidSync(data.uuid);
    if (!token?.isOwner || !token.object) return;
    await work(token, data, wanted).catch((error) => console.warn("Piton:", error));
    post("walk-reply", { id: data.id }, { tab });
  });
}

export function shareWalks() {
  serve("can-walk", async () => {});
  serve("walk", async (token, { move, from }, wanted) => {
    if (!samePlace(from, toPlace(token._source))) return;
    walking.add(token);
    await travel(token, move, { pitonWalk: true }, wanted).finally(() => walking.delete(token));
  });
  listen("walk-reply", ({ id }, sender) => {
    const asked = awaited.get(id);
    if (asked?.token.testUserPermission(sender.user, "OWNER")) asked.hear(sender);
  });
  listen("blocked", ({ uuid }, { user }) => {
    const token = [...game.scenes].flatMap((scene) => [...scene.tokens]).find((one) => one.uuid === uuid);
    const mine = token?.isOwner && (movers.get(token)?.isSelf || !game.user.isGM);
    if (mine && token.testUserPermission(user, "OWNER")) tell(t("Blocked", { name: token.name }));
  });
  Hooks.on("moveToken", (/** @type {Foundry[]} */ ...[token, { chain, method }, operation, user]) => {
    if (chain.length || method === "undo") return;
    walkers.set(token, operation.pitonWalk && user);
    if (!operation.piton && !operation.pitonWalk) movers.set(token, user);
  });
}
