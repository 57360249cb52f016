/** Keeps requests small, by leaving out what the service fills in by itself. */

/**
 * Leave out what is false, zero or empty. Use it only on fields for which the service fills in just that.
 * @template {object} T
 * @param {T} fields
 * @returns {Partial<T>}
 */
export function sparse(fields) {
  const given = Object.entries(fields).filter(([, one]) => one && (typeof one !== "object" || Object.keys(one).length));
  return /** @type {Partial<T>} */ (Object.fromEntries(given));
}

/** @param {import("../../types/wire").Spot} spot */
export const sentSpot = ({ x, y, action, snapped, ...rest }) => ({
  x,
  y,
  ...sparse(rest),
  ...(action !== "walk" && { action }),
  ...(!snapped && { snapped }),
});
