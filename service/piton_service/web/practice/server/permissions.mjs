/** Who may write what. */

/** @import { Data } from "../common/objects.mjs" */
/** @import { Operation } from "../common/store.mjs" */
import { ASSISTANT, hasPermission, OWNER, ownershipLevel } from "../common/store.mjs";

const OWNERS_MAY_ADD = ["Item", "ActiveEffect"];
const TURN_FIELDS = ["_id", "round", "turn"];

/** @param {Data} store @param {Data} user @param {Operation} operation @param {Data} entry */
export function mayWrite(store, user, { action, type, parent }, entry) {
  if (type === "Setting") return hasPermission(user, "SETTINGS_MODIFY");
  if (user.role >= ASSISTANT) return true;
  if (action === "create") {
    if (type === "ChatMessage") return entry.author === user._id;
    return OWNERS_MAY_ADD.includes(type) && ownershipLevel(store, user, parent ?? "") === OWNER;
  }
  if (type === "Combat") return action === "update" && Object.keys(entry).every((key) => TURN_FIELDS.includes(key));
  if (type === "Token" && action === "delete") return false;
  return ownershipLevel(store, user, `${parent ? `${parent}.` : ""}${type}.${entry._id}`) === OWNER;
}
