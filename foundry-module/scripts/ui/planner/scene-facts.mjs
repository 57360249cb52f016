/** What the planner's window reads from the world: a scene's obstacles, and the party's sheets. */

/** @import { MapRegion } from "../../read/regions.mjs" */
/** @import { Edit } from "./plan-store.mjs" */
import { connection } from "../../engine/connection.mjs";
import { stateOf } from "../../ledger/store.mjs";
import { boxOf } from "../../read/boxes.mjs";
import { isObstacle, regionsOf } from "../../read/regions.mjs";
import { sceneFacts } from "../../read/request.mjs";
import { readSheet } from "../../read/sheet.mjs";
import { groundRound, hillsAtTop, sentRegions } from "../../read/surroundings.mjs";

/** As many as the engine takes in one edit. */
const MOST_SHEETS = 40;

/** @typedef {{name: string, actor: Foundry}} Person */

/**
 * A scene's obstacles, from left to right.
 * @param {SceneDocument} scene
 */
export const obstaclesOn = (scene) =>
  (scene ? regionsOf(scene) : [])
    .filter(({ facts }) => isObstacle(facts))
    .sort((one, other) => one.left - other.left || one.top - other.top);

/**
 * A route over all of a scene's obstacles. High ground that one of the others leads up is not climbed a second time.
 * @param {SceneDocument} scene
 */
export function wholeRoute(scene) {
  const obstacles = obstaclesOn(scene);
  const reached = obstacles.flatMap((one) => hillsAtTop(obstacles, one));
  return obstacles.filter((one) => !reached.includes(one));
}

/**
 * @param {SceneDocument} scene
 * @param {MapRegion[]} chosen
 * @returns {Edit["scene"]}
 */
export function regionsToPlan(scene, chosen) {
  const all = regionsOf(scene);
  const regions = sentRegions(all, [...chosen.flatMap((one) => groundRound(all, one)), ...chosen]);
  // Play measures a passage along a token's path. A plan has only its shape to go by.
  for (const one of chosen) regions[one.key].box = boxOf(one);
  const unit_length = stateOf(scene).units[scene.grid.units];
  return { chosen: chosen.map(({ key }) => key), regions, scene: sceneFacts(scene), unit_length };
}

/**
 * One sheet for each actor.
 * @param {Person[]} people
 * @returns {NonNullable<Edit["sheets"]>}
 */
export function sheetsOf(people) {
  const reading = connection.welcome?.reading;
  if (!reading) return [];
  const distinct = new Map(people.flatMap((one) => (one.actor ? [[one.actor.uuid, one]] : [])));
  return [...distinct]
    .slice(0, MOST_SHEETS)
    .map(([uuid, { name, actor }]) => ({ name, actor: uuid, sheet: readSheet(actor, reading, 2 * MOST_SHEETS) }));
}

/** @returns {Person[]} */
export const selectedTokens = () => (canvas.tokens?.controlled ?? []).map((/** @type {Foundry} */ one) => one.document);

/**
 * The players' tokens on a scene or, if it has none yet, their actors.
 * @param {SceneDocument} scene
 * @returns {Person[]}
 */
export function playersCharacters(scene) {
  const tokens = scene?.tokens.filter((/** @type {TokenDocument} */ token) => token.actor?.hasPlayerOwner) ?? [];
  if (tokens.length) return tokens;
  const actors = game.actors.filter((/** @type {Foundry} */ actor) => actor.hasPlayerOwner);
  return actors.map((/** @type {Foundry} */ actor) => ({ name: actor.name, actor }));
}

/**
 * The sheets that a plan's members follow. An actor that has been deleted has none.
 * @param {Edit["plan"]} plan
 */
export function sheetsFor(plan) {
  const party = Array.isArray(plan?.party) ? plan.party : [];
  const actors = party.map((member) => member?.actor && foundry.utils.fromUuidSync(member.actor, { strict: false }));
  return sheetsOf(actors.filter((actor) => actor?.documentName === "Actor").map((actor) => ({ name: "", actor })));
}
