/** Which tokens a request tells of, and the facts of each. */

import { helpersIn } from "../lib/helpers.mjs";
import { sentSpot, sparse } from "./compact.mjs";
import { crossings, spacesBeside } from "./crossings.mjs";
import { footprint, spotOf } from "./geometry.mjs";
import { darknessAt, ownLight } from "./light.mjs";
import { apart } from "./path-spots.mjs";
import { isNameless } from "./sight.mjs";

/** @import { Spot, State } from "../../types/wire" */

/** In grid spaces: how near a token with no actor must be to matter, as a load for a rope. */
const THINGS_WITHIN = 8;

/**
 * The tokens that act, those with anything stored, and the nearest of the rest.
 * @param {SceneDocument} scene
 * @param {string[]} named
 * @param {State} state
 * @param {number} bystanders
 * @returns {TokenDocument[]}
 */
export function tokensFor(scene, named, state, bystanders) {
  const stored = [
    ...helpersIn(state),
    ...Object.entries(state.climbers).flatMap(([id, { trip, carrier }]) => [id, carrier, trip?.course.route]),
    ...Object.values(state.questions).flatMap(({ token, other, fields, falls }) => [
      token,
      other,
      ...falls.map((fall) => fall.token),
      ...fields.map(({ name }) => name),
    ]),
  ];
  const wanted = new Set([...named, ...stored]);
  const harmed = Object.keys(state.harm).length > 0;
  const needed = (/** @type {TokenDocument} */ token) =>
    wanted.has(token.id) || (harmed && token.actor?.uuid in state.harm);
  const centres = named.map((id) => scene.tokens.get(id)?._source).filter(Boolean);
  const atHand = (/** @type {TokenDocument} */ token) =>
    centres.some((centre) => apart(centre, token._source) <= THINGS_WITHIN * scene.grid.size);
  /** @type {TokenDocument[]} */
  const others =
    bystanders && centres.length
      ? scene.tokens.filter((/** @type {TokenDocument} */ token) => (token.actorId || atHand(token)) && !needed(token))
      : [];
  const nearest = others
    .map((token) => ({ token, distance: Math.min(...centres.map((centre) => apart(centre, token._source))) }))
    .sort((one, other) => one.distance - other.distance);
  return [...scene.tokens.filter(needed), ...nearest.slice(0, bystanders).map(({ token }) => token)];
}

/**
 * The tokens above those that act, or above where their moves began. They may be riders.
 * @param {SceneDocument} scene
 * @param {import("../../types/ledger").Intent} intent
 * @returns {string[]}
 */
export function sittingOn(scene, { action, paths = [] }) {
  const spaces = action.tokens.flatMap((id) => {
    const token = scene.tokens.get(id);
    const start = paths.find((path) => path.token === id)?.corners[0];
    return token
      ? [token._source, start ?? token._source].map((at) => ({ ...at, ...token.getSize(token._source) }))
      : [];
  });
  const above = (/** @type {TokenDocument} */ { _source: { x, y, elevation } }) =>
    spaces.some(
      (at) =>
        elevation > at.elevation &&
        x > at.x - at.width / 2 &&
        x < at.x + at.width &&
        y > at.y - at.height / 2 &&
        y < at.y + at.height,
    );
  return scene.tokens.filter(above).map((/** @type {TokenDocument} */ token) => token.id);
}

/**
 * Whether any token lies under one that acts, or under its path, and so might be landed on.
 * @param {SceneDocument} scene
 * @param {string[]} acting
 * @param {{token: string, spots: {x: number, y: number, elevation?: number}[]}[]} moves
 */
export function isAnybodyUnder(scene, acting, moves) {
  return acting.some((id) => {
    const token = scene.tokens.get(id);
    if (!token) return false;
    const spots = [token._source, ...moves.flatMap((move) => (move.token === id ? move.spots : []))];
    const [size, top] = [token.getSize(token._source), Math.max(...spots.map(({ elevation = 0 }) => elevation))];
    return scene.tokens.some((/** @type {TokenDocument} */ other) => {
      const at = other._source;
      if (other === token || at.elevation >= top) return false;
      const { width, height } = other.getSize(at);
      return spots.some(
        ({ x, y }) => x < at.x + width && at.x < x + size.width && y < at.y + height && at.y < y + size.height,
      );
    });
  });
}

/**
 * @param {TokenDocument} token
 * @param {Set<string>} fighting
 * @param {boolean} acting
 * @param {boolean} seeking Whether the rules need to know which climbs it is beside.
 */
export function tokenFacts(token, fighting, acting, seeking) {
  const at = spotOf(token);
  const paths = seeking ? crossings(token) : [];
  return {
    name: token.name.slice(0, 200),
    at: sentSpot(at),
    ...token.getSize(token._source),
    points: footprint(token).length || 1,
    disposition: token.disposition,
    ...sparse({
      actor: token.actor?.uuid,
      hidden: token.hidden,
      invisible: token.hasStatusEffect(CONFIG.specialStatusEffects.INVISIBLE),
      nameless: isNameless(token),
      npc: !token.actor?.hasPlayerOwner,
      light: ownLight(token),
      fighting: fighting.has(token.id),
      ...(acting ? darknessAt(token, at) : {}),
      crossings: Object.fromEntries(paths.map((spots, index) => [index, spots.map(sentSpot)])),
      beside: seeking && acting ? spacesBeside(token).map(sentSpot) : [],
    }),
  };
}

/** @type {(scene: SceneDocument, user: UserDocument, id: string) => boolean} */
export const owns = (scene, user, id) => scene.tokens.get(id)?.testUserPermission(user, "OWNER");

/**
 * Whether a user may be told a token's rolls and states. Those of an NPC or a hidden token are the GM's.
 * @type {(user: UserDocument, token: TokenDocument) => boolean}
 */
export const mayReadNumbers = (user, token) => user.isGM || Boolean(token?.actor?.hasPlayerOwner && !token.hidden);

/**
 * The player who is online to play a token, if there is one.
 * @param {TokenDocument} token
 * @returns {UserDocument}
 */
export function playerFor(token) {
  if (!token || token.hidden) return undefined;
  return game.users.find(
    (/** @type {UserDocument} */ user) => user.active && !user.isGM && owns(token.parent, user, token.id),
  );
}
