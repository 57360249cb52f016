/** A world as one tree of source data. The server and every client hold a copy each, and change it the same way. */

/** @import { Data } from "./objects.mjs" */
import { applyChanges } from "./objects.mjs";
import { COLLECTIONS } from "./schema.mjs";

/**
 * @typedef {object} Operation
 * @property {"create" | "update" | "delete"} action
 * @property {string} type
 * @property {string | null} parent The parent document's UUID.
 * @property {Data[]} entries Whole sources, changes, or bare ids; each has an `_id`.
 * @property {Data} options
 */

export const OWNER = 3;
export const ASSISTANT = 3;

/** Where each id was last found, which saves a search of a long list. @type {Map<string | null, number>} */
const lastFound = new Map();

/** @param {Data[] | undefined} sources @param {string | null} id */
export function byId(sources = [], id = null) {
  if (sources[lastFound.get(id) ?? -1]?._id !== id)
    lastFound.set(
      id,
      sources.findIndex((source) => source._id === id),
    );
  return sources[lastFound.get(id) ?? -1];
}

/** The type and id pairs in a UUID. @param {string} uuid @returns {[string, string][]} */
export function steps(uuid) {
  const parts = uuid.split(".");
  return parts.flatMap((type, index) =>
    index % 2 ? [] : [/** @type {[string, string]} */ ([type, parts[index + 1]])],
  );
}

/** The sources of one type under a parent. An unlinked token's actor is its `delta`.
 * @param {Data} parent @param {string} type @returns {Data[]} */
export function children(parent, type) {
  if (type === "Actor" && "delta" in parent) return parent.delta ? [parent.delta] : [];
  return parent[COLLECTIONS[type]] ?? [];
}

/** @param {Data} store @param {string | null} uuid @returns {Data | undefined} */
export function locate(store, uuid) {
  /** @type {Data | undefined} */
  let at = store;
  for (const [type, id] of uuid ? steps(uuid) : []) at = at && byId(children(at, type), id);
  return at;
}

/** Embedded documents among the changes are matched by id. @param {Data} source @param {Data} changes @param {boolean} recursive */
function update(source, changes, recursive) {
  for (const [key, value] of Object.entries(changes)) {
    if (!Object.values(COLLECTIONS).includes(key) || !value?.[0]?._id)
      applyChanges(source, { [key]: value }, recursive);
    else for (const inner of value) applyChanges(/** @type {Data} */ (byId(source[key], inner._id)), inner);
  }
}

/** The least role that has each permission by default. @type {Record<string, number>} */
const PERMISSIONS = {
  QUERY_USER: 1,
  MANUAL_ROLLS: 2,
  SETTINGS_MODIFY: 3,
  TOKEN_CREATE: 3,
  TOKEN_DELETE: 3,
  ACTOR_CREATE: 3,
  FILES_UPLOAD: 3,
};

/** @param {Data} user @param {string} permission @returns {boolean} */
export function hasPermission(user, permission) {
  if (!(permission in PERMISSIONS)) throw new Error(`The Foundry stand-in does not know the permission ${permission}`);
  return user.permissions[permission] ?? user.role >= PERMISSIONS[permission];
}

/** @param {Data} store @param {Operation} operation */
export function apply(store, { action, type, parent, entries, options }) {
  const sources = children(/** @type {Data} */ (locate(store, parent)), type);
  for (const entry of entries) {
    const index = sources.findIndex((source) => source._id === entry._id);
    if (action === "update") update(sources[index], entry, options.recursive !== false);
    else if (action === "delete") sources.splice(index, 1);
    else sources[index < 0 ? sources.length : index] = entry;
  }
}

/** A user's ownership level of a document, from 0 to 3. @param {Data} store @param {Data} user @param {string} uuid */
export function ownershipLevel(store, user, uuid) {
  if (user.role >= ASSISTANT) return OWNER;
  let level = 0;
  /** @type {Data | undefined} */
  let at = store;
  let borrowed = false;
  for (const [type, id] of steps(uuid)) {
    at = at && byId(children(at, type), id);
    if (!at) return 0;
    if (type === "ChatMessage") return at.author === user._id ? OWNER : 0;
    if (type === "User") return id === user._id ? OWNER : 0;
    if (borrowed) continue;
    borrowed = "actorId" in at;
    const ownership = borrowed ? (byId(store.actors, at.actorId)?.ownership ?? {}) : at.ownership;
    if (ownership) level = ownership[user._id] ?? ownership.default ?? 0;
  }
  return level;
}
