/** Reads plain values from a live document by the paths of a Reading. */

const STEP = /\[([^=\]]+)=([^\]]*)\]|([^.[\]]+)/g;
/** @type {Map<string, RegExpExecArray[]>} The same few paths are read from every item of every sheet. */
const parsed = new Map();

/**
 * Whatever is at a path. Each step is read by name, since live data may keep its values in private fields.
 * @param {any} node
 * @param {string} path
 * @returns {any}
 */
export function at(node, path) {
  if (!parsed.has(path)) parsed.set(path, [...path.matchAll(STEP)]);
  for (const [, key = "", end = "", name] of parsed.get(path) ?? []) {
    if (node === null || typeof node !== "object" || (name && !(name in node))) return undefined;
    node = name ? node[name] : entries(node).find((entry) => String(entry?.[key]).endsWith(end));
  }
  return node;
}

/**
 * @param {any} node
 * @returns {any[]}
 */
function entries(node) {
  return typeof node[Symbol.iterator] === "function" ? [...node] : [];
}

/**
 * A value as the wire can carry it, or null.
 * @param {unknown} value
 * @param {number} longest
 * @returns {boolean | number | string | null}
 */
export function plain(value, longest) {
  if (Array.isArray(value) || value instanceof Set) {
    return plain([...value].filter((entry) => typeof entry === "string").join(), longest);
  }
  if (typeof value === "string") return value.slice(0, longest).toWellFormed().trim() || null;
  return typeof value === "boolean" || Number.isFinite(value) ? /** @type {boolean | number} */ (value) : null;
}

/**
 * The first plain value that is at one of the paths.
 * @param {object} document
 * @param {readonly string[]} paths
 * @param {number} longest
 */
export function first(document, paths, longest = 200) {
  for (const path of paths) {
    const value = plain(at(document, path), longest);
    if (value !== null) return value;
  }
  return null;
}

/**
 * The number at the first of the paths that holds anything. Some sheets keep numbers as text.
 * @param {object} document
 * @param {readonly string[]} paths
 */
export function numberAt(document, paths) {
  const value = first(document, paths);
  return value === null || typeof value === "boolean" || !Number.isFinite(Number(value)) ? null : Number(value);
}
