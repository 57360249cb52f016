/** The ways into the self-test, which is loaded only when it is needed. */

import { tell } from "../lib/dom.mjs";

export const openSelfTest = async () => (await import("./window.mjs")).openSelfTestWindow();

/** Clear up after a self-test whose tab was closed. */
export function clearAbandonedSelfTest() {
  const left = [...game.scenes, ...game.actors].filter((one) => one.getFlag("piton", "selfTest") === game.user.id);
  if (left.length) import("./stage.mjs").then(({ removeAll }) => removeAll(left)).catch(tell);
}
