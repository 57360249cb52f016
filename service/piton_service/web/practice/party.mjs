/** Who is at the practice table: two users, three heroes, two goblins and a giant, all invented. */

/** @import { Data } from "./common/objects.mjs" */

const idOf = (/** @type {string} */ name) => name.replaceAll(" ", "").padEnd(16, "0");

export const USERS = [
  { _id: idOf("gm"), name: "Gamemaster", role: 4 },
  { _id: idOf("player"), name: "Player", role: 1 },
];

/** @param {string} name @param {string} type @param {Data} system */
function item(name, type, system = {}) {
  return {
    name,
    type,
    system: {
      identifier: name.toLowerCase().replaceAll(" ", "-"),
      quantity: 1,
      container: null,
      equipped: false,
      ...system,
    },
  };
}

const PACK = [
  item("Backpack", "container"),
  item("Rope", "consumable"),
  item("Torch", "consumable", { quantity: 3 }),
  item("Rations", "consumable", { quantity: 5 }),
];

/** @param {string} name @param {string} type @param {number[]} scores @param {number} hp @param {Data} more */
function actor(name, type, scores, hp, { size = "med", walk = 30, athletics = 0, items = [], flags = {} }) {
  return {
    _id: idOf(name),
    name,
    type,
    items,
    flags,
    img: `practice/art/${name.toLowerCase()}.svg`,
    ownership: { default: 0, ...(type === "character" && { [USERS[1]._id]: 3 }) },
    system: {
      abilities: Object.fromEntries(
        ["str", "dex", "con", "int", "wis", "cha"].map((key, index) => [key, { value: scores[index] }]),
      ),
      attributes: { hp: { value: hp, max: hp, temp: 0 }, movement: { walk, units: "ft", hover: false } },
      skills: { ath: { value: athletics } },
      traits: { size, di: { value: [] }, dr: { value: [] }, dv: { value: [] }, ci: { value: [] } },
    },
  };
}

const [MAREN, TOBIN, ISOLDE, GOBLIN, GIANT] = [
  actor("Maren", "character", [15, 14, 13, 10, 12, 9], 34, {
    athletics: 1,
    flags: {
      piton: {
        form: {
          skill: 5,
          tier: 3,
          powers: ["brachiation", "climb-path", "grazing-grip", "rappel-line", "leap-higher", "victorious-climber"],
        },
      },
    },
    items: [...PACK, item("Piton", "consumable", { quantity: 10 }), item("Hammer", "loot")],
  }),
  actor("Tobin", "character", [14, 10, 15, 11, 13, 12], 38, {
    items: [
      ...PACK,
      item("Chain Mail", "equipment", { equipped: true, type: { value: "heavy" } }),
      item("Lantern", "loot"),
    ],
  }),
  actor("Isolde", "character", [10, 17, 12, 14, 11, 13], 31, {
    items: [...PACK, item("Longbow", "weapon"), item("Spyglass", "loot")],
  }),
  actor("Goblin", "npc", [8, 15, 10, 9, 8, 8], 9, { size: "sm", items: [item("Dagger", "weapon")] }),
  actor("Giant", "npc", [22, 9, 19, 6, 10, 7], 110, { size: "huge", walk: 40 }),
];

/** @param {Data} who @param {number} column @param {number} row @param {Data} more */
function token({ _id, name, type, img }, column, row, more = {}) {
  const hero = type === "character";
  return {
    name,
    actorId: _id,
    actorLink: hero,
    disposition: hero ? 1 : -1,
    displayName: 50,
    texture: { src: img },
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

/**
 * Only version 14 has floors, and so only there does anybody fall by walking off an edge. No token passes through a
 * floor, so there are holes for the tower's hatch and the tree's trunk, and none lies over the stair.
 */
const FLOORS = [
  floor("Ground", 0, rectangle([0, 0, 20, 12])),
  floor("Top of the tower", 40, rectangle([1, 1, 3, 3]), rectangle([2, 2, 1, 1], true)),
  floor("Branches", 30, rectangle([5, 0, 3, 3]), rectangle([6, 1, 1, 1], true)),
  floor("Top of the cliff", 30, rectangle([15, 0, 5, 6]), rectangle([16, 6, 4, 1])),
];

/** @param {Data} scene The module's sample scene. @param {number} generation */
export function practiceWorld(scene, generation) {
  const regions = [...scene.regions, ...(generation >= 14 ? FLOORS : [])];
  const tokens = [
    token(GIANT, 9, 1, { width: 3, height: 3, depth: 3 }),
    token(GOBLIN, 17, 2, { elevation: 30 }),
    token(GOBLIN, 8, 5),
    token(MAREN, 13, 3),
    token(TOBIN, 4, 9),
    token(ISOLDE, 2, 2, { elevation: 40 }),
  ];
  return {
    users: USERS,
    actors: [MAREN, TOBIN, ISOLDE, GOBLIN, GIANT],
    scenes: [{ ...scene, active: true, tokens, regions }],
    settings: [{ key: "piton.welcomed", value: "true" }],
  };
}
