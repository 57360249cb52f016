/** The module's own strings, from lang/*.json. */

import { host } from "./host.mjs";

/**
 * A string by its key under PITON, with its `{placeholders}` filled in.
 * @param {string} key
 * @param {Record<string, unknown>} [data]
 */
export const t = (key, data = {}) =>
  host.localize(`PITON.${key}`).replace(/\{(\w+)\}/g, (whole, name) => (name in data ? String(data[name]) : whole));

/**
 * A string that depends on a number, which fills `{count}`. Its key may hold a text for each plural form of the
 * language (`one`, `few` and so on), with `other` for any that it leaves out.
 * @param {string} key
 * @param {number} count
 * @param {Record<string, unknown>} [data]
 */
export function plural(key, count, data = {}) {
  const forms = [new Intl.PluralRules(host.language()).select(count), "other"].map((form) => `${key}.${form}`);
  return t(forms.find((form) => !t(form).endsWith(form)) ?? key, { ...data, count });
}
