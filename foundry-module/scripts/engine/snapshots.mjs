/**
 * Keeps one copy of a freshly started engine's memory in this browser, from which the next start takes a fraction of the
 * time. It holds nothing of any world. Where the browser refuses storage, every start is simply a first one.
 */

import { within } from "../lib/wait.mjs";

const [DATABASE, STORE] = ["piton-engine", "snapshot"];
const READ_MS = 3000;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const done = (request) =>
  new Promise((resolve, reject) =>
    Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }),
  );

/** @param {(store: IDBObjectStore) => IDBRequest} ask */
async function inStore(ask) {
  const opening = indexedDB.open(DATABASE);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await done(opening);
  return done(ask(database.transaction(STORE, "readwrite").objectStore(STORE))).finally(() => database.close());
}

/**
 * @param {string} key Names all that the memory depends on.
 * @returns {Promise<ArrayBuffer | undefined>}
 */
export function loadSnapshot(key) {
  const reading = inStore((store) => store.get(key)).then((blob) => blob?.arrayBuffer());
  return within(READ_MS, reading).catch(() => undefined);
}

/**
 * @param {string} key
 * @param {Uint8Array<ArrayBuffer>} memory
 */
export function saveSnapshot(key, memory) {
  const replace = (/** @type {IDBObjectStore} */ store) => store.clear() && store.put(new Blob([memory]), key);
  return inStore(replace).catch(() => {});
}
