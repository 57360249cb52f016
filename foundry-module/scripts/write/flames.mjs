/** Puts out a token's flame, and lights it again. */

import { first } from "../read/data-paths.mjs";
import { setLight } from "./items.mjs";

/** @import { Light } from "./items.mjs" */
/** @typedef {{lit: [item: string, path: string][], light?: Light}} Doused What was burning. */

/**
 * A game system that knows which item is lit also keeps the light on the actor's prototype token.
 * @param {TokenDocument} token
 * @param {Doused} doused
 * @param {boolean} burning
 */
async function setBurning(token, { lit, light }, burning) {
  for (const [item, path] of lit) await token.actor.items.get(item)?.update({ [path]: burning });
  if (!light) return;
  const shed = burning ? light : { bright: 0, dim: 0 };
  await (lit.length ? setLight(token, shed) : token.parent.tokens.get(token.id)?.update({ light: shed }));
}

/**
 * The token keeps its light if something else that it has is lit, such as a spell.
 * @param {TokenDocument} token
 * @param {readonly string[]} items The lit items to put out.
 * @param {import("../../types/wire").Reading} reading
 * @returns {Promise<Doused>}
 */
export async function douse(token, items, reading) {
  /** @type {Doused["lit"]} */
  const shining = token.actor.items.contents.flatMap((/** @type {Foundry} */ item) =>
    (reading.lit ?? []).filter((path) => first(item, [path]) === true).map((path) => [item.id, path]),
  );
  const lit = shining.filter(([item]) => items.includes(item));
  const { bright, dim } = token._source?.light ?? {};
  const doused = lit.length === shining.length && (bright || dim) ? { lit, light: { bright, dim } } : { lit };
  await setBurning(token, doused, false);
  return doused;
}

/** @type {(token: TokenDocument, doused: Doused) => Promise<void>} */
export const relight = (token, doused) => setBurning(token, doused, true);
