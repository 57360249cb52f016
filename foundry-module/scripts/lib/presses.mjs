/** One press, such as Keep climbing, can lead to many actions. The id of each later one begins with that of the first. */

/** @type {(id: string) => string} The id of the first action of a press, from that of any. */
export const pressOf = (id) => id.split("_")[0] ?? id;

/** @type {(id: string) => string} A new id, for an action that goes on from another. */
export const goingOnFrom = (id) => `${pressOf(id)}_${foundry.utils.randomID(8)}`;
