/** Writes: pre-hooks on the client that asks, then the server, then the change and its hooks on every client. */

/** @import { Data } from "../common/objects.mjs" */
/** @import { Operation } from "../common/store.mjs" */
import { diffObject, expandObject, pick } from "../common/objects.mjs";
import { COLLECTIONS, complete, defaults } from "../common/schema.mjs";
import { apply, steps } from "../common/store.mjs";
import { Hooks } from "./hooks.mjs";
import { CONFIG, game, handlers, send, setup, store } from "./session.mjs";

/** @type {Map<number, {resolve: (documents: any[]) => void, reject: (error: Error) => void}>} */
const waiting = new Map();
let lastRequest = 0;

/** The world's own collections, by type. @type {Data} */
export const world = {};

/** @param {string} type @param {Data} source @param {Data | null} parent @returns {any} */
export function build(type, source, parent) {
  const document = new CONFIG[type].documentClass(source, { parent });
  document.reset();
  return document;
}

/** @param {Data | null} parent @param {string} type @param {string} id @returns {any} */
function child(parent, type, id) {
  if (parent?.documentName === "Token") return parent.actor;
  return (parent ? parent[COLLECTIONS[type]] : world[type])?.get(id);
}

/** @param {string | null} uuid @returns {any} */
export function fromUuidSync(uuid) {
  /** @type {Data | null} */
  let at = null;
  for (const [type, id] of uuid ? steps(uuid) : []) {
    at = child(at, type, id);
    if (!at) return null;
  }
  return at;
}

/** @param {Operation["action"]} action @param {string} type @param {Data | null} parent @param {Data[]} entries
 * @param {Data} options @returns {Promise<any[]>} */
function request(action, type, parent, entries, options) {
  if (!entries.length) return Promise.resolve([]);
  const operation = { action, type, parent: parent?.uuid ?? null, entries, options: { ...options, parent: undefined } };
  return new Promise((resolve, reject) => {
    waiting.set(++lastRequest, { resolve, reject });
    send({ kind: "write", request: lastRequest, operation });
  });
}

/** @param {Data | null} parent @param {string} type @param {string} id */
function existing(parent, type, id) {
  const document = child(parent, type, id);
  if (!document) throw new Error(`${type} "${id}" does not exist`);
  return document;
}

/** @param {string} type @param {Data | null} parent @param {Data[]} list @param {Data} given */
export async function createDocuments(type, parent, list, given) {
  const options = { ...given };
  const entries = list.flatMap((item) => {
    const data = JSON.parse(JSON.stringify(item));
    if (!options.keepId) data._id = null;
    else if (data._id && type !== "Setting" && !/^[A-Za-z0-9]{16}$/.test(data._id)) {
      throw new Error(`${type} validation error: _id must be 16 letters or digits, not "${data._id}"`);
    }
    const document = build(type, complete(type, data, setup.generation), parent);
    if (document._preCreate(data, options) === false) return [];
    return Hooks.call(`preCreate${type}`, document, data, options, game.user.id) ? [document._source] : [];
  });
  return request("create", type, parent, entries, options);
}

/** @param {string} type @param {Data | null} parent @param {Data[]} list @param {Data} given */
export async function updateDocuments(type, parent, list, given) {
  const options = { diff: true, recursive: true, ...given };
  const fields = Object.keys(defaults(type, setup.generation));
  const entries = list.flatMap((item) => {
    const document = existing(parent, type, item._id);
    const changes = expandObject(JSON.parse(JSON.stringify(item)));
    const embedded = Object.keys(changes).find((key) => key in document._source && !fields.includes(key));
    if (embedded) throw new Error(`The stand-in updates ${type}.${embedded} only through updateEmbeddedDocuments`);
    if (document._preUpdate(changes, options) === false) return [];
    if (!Hooks.call(`preUpdate${type}`, document, changes, options, game.user.id)) return [];
    const known = pick(changes, Object.keys(document._source).concat(fields));
    const diff = options.diff && options.recursive ? diffObject(document._source, known) : known;
    return Object.keys(diff).length ? [{ ...diff, _id: document.id }] : [];
  });
  return request("update", type, parent, entries, options);
}

/** @param {string} type @param {Data | null} parent @param {string[]} ids @param {Data} given */
export async function deleteDocuments(type, parent, ids, given) {
  const options = { ...given };
  const all = options.deleteAll ? [...(parent ? parent[COLLECTIONS[type]] : world[type]).keys()] : ids;
  const allowed = all.filter((id) => Hooks.call(`preDelete${type}`, existing(parent, type, id), options, game.user.id));
  return request(
    "delete",
    type,
    parent,
    allowed.map((_id) => ({ _id })),
    options,
  );
}

/** Bring this client's documents up to date, then tell the hooks.
 * @param {Operation} operation @param {string} userId @param {boolean} mine Whether this very tab asked. */
function enact(operation, userId, mine) {
  const { action, type, entries } = operation;
  const parent = fromUuidSync(operation.parent);
  const collection = parent?.documentName === "Token" ? null : parent ? parent[COLLECTIONS[type]] : world[type];
  const options = { ...operation.options, parent };
  apply(store, operation);
  const documents = entries.map((entry) => {
    const document = action === "create" ? build(type, entry, parent) : child(parent, type, entry._id);
    if (action === "create") collection.set(entry._id, document);
    else if (action === "delete") collection.delete(entry._id);
    else document.reset();
    return document;
  });
  for (let above = parent; above && above.documentName !== "Scene"; above = above.parent) above.reset();
  const delta = operation.options.worldTime?.delta;
  if (delta) {
    game.time.worldTime += delta;
    Hooks.callAll("updateWorldTime", game.time.worldTime, delta, options, userId);
  }
  const context = { options, user: game.users.get(userId), mine };
  documents.forEach((document, index) => {
    const changes = action === "update" ? [entries[index]] : [];
    document._onWrite(action, context, ...changes);
    Hooks.callAll(`${action}${type}`, document, ...changes, options, userId);
  });
  for (const document of documents) document._afterWrite(action, context);
  return documents;
}

handlers.write = ({ operation, userId, request, error }) => {
  const asker = waiting.get(request);
  waiting.delete(request);
  if (error) return asker?.reject(new Error(error));
  const documents = enact(operation, userId, Boolean(asker));
  asker?.resolve(documents);
};
