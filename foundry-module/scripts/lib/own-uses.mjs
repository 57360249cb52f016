/** Uses of items that Piton makes itself, which busy hands do not stop. */

/** @type {string[]} The UUID of the actor of each that is under way. */
const underWay = [];

/** @param {Foundry} actor */
export const isOwnUse = (actor) => underWay.includes(actor.uuid);

/**
 * @param {Foundry} actor
 * @param {() => unknown} use
 */
export async function asOwnUse({ uuid }, use) {
  underWay.push(uuid);
  try {
    return await use();
  } finally {
    underWay.splice(underWay.indexOf(uuid), 1);
  }
}
