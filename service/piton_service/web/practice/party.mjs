/** Who is at the practice table: two users, five heroes, a mule, two goblins and a giant, all invented. */

/** @import { Data } from "./common/objects.mjs" */
/** @import { Creature, Thing } from "./sheets.mjs" */
import { SHEETS } from "./sheets.mjs";

const idOf = (/** @type {string} */ name) => name.replaceAll(" ", "").padEnd(16, "0");

export const USERS = [
  { _id: idOf("gm"), name: "Gamemaster", role: 4 },
  { _id: idOf("player"), name: "Player", role: 1 },
];

/** @type {Thing[]} */
const PACK = [
  { name: "Backpack", kind: "pack" },
  { name: "Rope (50 ft)" },
  { name: "Piton", count: 10 },
  { name: "Torch", count: 3 },
  { name: "Potion of Healing", kind: "potion" },
];

const POWERS = ["brachiation", "climb-path", "grazing-grip", "rappel-line", "leap-higher", "victorious-climber"];

/** @type {(scores: number[], hp: number, ...things: Thing[]) => Creature} */
const hero = (scores, hp, ...things) => ({ hero: true, scores, hp, things: [...PACK, ...things] });

/** @type {Record<string, Creature & {flags?: Data}>} */
const CAST = {
  Maren: {
    ...hero([15, 14, 13, 10, 12, 9], 34, { name: "Hammer", kind: "weapon" }),
    athlete: true,
    flags: { piton: { form: { skill: 5, tier: 3, powers: POWERS } } },
  },
  Tobin: hero([14, 10, 15, 11, 13, 12], 38, { name: "Chain Mail", kind: "armor" }, { name: "Lantern" }),
  Isolde: hero([10, 17, 12, 14, 11, 13], 31, { name: "Longbow", kind: "weapon" }, { name: "Spyglass" }),
  Bram: { ...hero([18, 10, 16, 9, 12, 10], 42, { name: "Rope (100 ft)" }), athlete: true },
  Wren: hero([12, 16, 12, 13, 14, 11], 27, { name: "Climber's Kit" }, { name: "Dagger", kind: "weapon" }),
  Mule: { scores: [14, 10, 13, 2, 10, 5], hp: 11, things: [], beast: true, walk: 40, morale: 8 },
  Goblin: { scores: [8, 15, 10, 9, 8, 8], hp: 9, things: [{ name: "Dagger", kind: "weapon" }], size: "sm", morale: 7 },
  Giant: { scores: [22, 9, 19, 6, 10, 7], hp: 110, things: [], size: "huge", walk: 40, morale: 9 },
};

const isFriend = (/** @type {string} */ name) => Boolean(CAST[name].hero || CAST[name].beast);
const portrait = (/** @type {string} */ name) => `practice/art/${name.toLowerCase()}.svg`;

/** @param {string} name @param {string} system */
function actor(name, system) {
  return {
    _id: idOf(name),
    name,
    flags: CAST[name].flags ?? {},
    img: portrait(name),
    ownership: { default: 0, ...(isFriend(name) && { [USERS[1]._id]: 3 }) },
    ...SHEETS[system](CAST[name]),
  };
}

/** @param {string} name @param {number} column @param {number} row @param {Data} more */
function token(name, column, row, more = {}) {
  return {
    name,
    actorId: idOf(name),
    actorLink: isFriend(name),
    disposition: isFriend(name) ? 1 : -1,
    displayName: 50,
    texture: { src: portrait(name) },
    x: column * 100,
    y: row * 100,
    ...more,
  };
}

/** @param {number[]} squares Column, row, width and height. */
function rectangle(squares, hole = false) {
  const [x, y, width, height] = squares.map((count) => count * 100);
  return { type: "rectangle", x, y, width, height, hole };
}

/** @param {string} name @param {number} bottom @param {Data[]} shapes */
function floor(name, bottom, ...shapes) {
  return { name, elevation: { bottom, top: null }, shapes, behaviors: [{ type: "defineSurface", system: {} }] };
}

const SHAFT = rectangle([17, 4, 2, 2], true);

/**
 * Only version 14 has floors, and so only there does anybody fall by walking off an edge. No token passes through a
 * floor, so there are holes for the tower's hatch, the tree's trunk and the shaft, and none lies over the stair.
 */
const FLOORS = [
  floor("Ground", 0, rectangle([0, 0, 20, 12]), SHAFT),
  floor("Top of the tower", 40, rectangle([1, 1, 3, 3]), rectangle([2, 2, 1, 1], true)),
  floor("Branches", 30, rectangle([5, 0, 3, 3]), rectangle([6, 1, 1, 1], true)),
  floor("Top of the cliff", 30, rectangle([15, 0, 5, 6]), rectangle([16, 6, 4, 1]), SHAFT),
];

/** @param {Data} scene The module's sample scene. @param {{generation: number, system: string}} setup */
export function practiceWorld(scene, { generation, system }) {
  const regions = [...scene.regions, ...(generation >= 14 ? FLOORS : [])];
  const tokens = [
    token("Giant", 9, 1, { width: 3, height: 3, depth: 3 }),
    token("Goblin", 16, 1, { elevation: 30 }),
    token("Goblin", 8, 5),
    token("Maren", 13, 3),
    token("Tobin", 4, 9),
    token("Isolde", 2, 2, { elevation: 40 }),
    token("Mule", 19, 3, { elevation: 30 }),
    token("Bram", 16, 4, { elevation: 30 }),
    token("Wren", 19, 5, { elevation: 30 }),
  ];
  return {
    users: USERS,
    actors: Object.keys(CAST).map((name) => actor(name, system)),
    scenes: [{ ...scene, active: true, tokens, regions }],
    settings: [{ key: "piton.welcomed", value: "true" }],
  };
}
