/**
 * The difference between two JSON values. A patch is `[value]` for a new value, `[]` for one that is gone, or else an
 * object with a patch for each key or index that differs. The order of keys is no difference.
 */

/** @typedef {unknown[] | {[key: string]: unknown}} Patch */

/** @type {(value: unknown) => boolean} */
const hasParts = (value) => typeof value === "object" && value !== null;

/**
 * @param {any} old
 * @param {any} now
 * @returns {Patch | undefined} Nothing, if they are the same.
 */
export function difference(old, now) {
  if (old === now) return undefined;
  if (now === undefined) return [];
  const alike = hasParts(old) && hasParts(now) && Array.isArray(old) === Array.isArray(now);
  if (!alike || (Array.isArray(old) && now.length < old.length)) return [now];
  const parts = Object.keys({ ...old, ...now }).map((key) => [key, difference(old[key], now[key])]);
  const differing = parts.filter(([, patch]) => patch);
  return differing.length ? Object.fromEntries(differing) : undefined;
}

/** @type {(old: any, patch: any) => any} */
export function patched(old, patch) {
  if (Array.isArray(patch)) return patch[0];
  const now = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, part] of Object.entries(patch)) {
    now[key] = patched(now[key], part);
    if (now[key] === undefined) delete now[key];
  }
  return now;
}
