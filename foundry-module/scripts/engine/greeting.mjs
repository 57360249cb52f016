/** What either engine is told about this world. */

import { changes, setting } from "../lib/settings.mjs";

export const greeting = () => ({
  system: game.system.id,
  house: setting("house"),
  mapping: setting("mapping"),
  rules: setting("rules"),
});

/** @param {() => void} sayHello Called whenever the greeting changes. */
export function followGreeting(sayHello) {
  changes.addEventListener("house", sayHello);
  changes.addEventListener("rules", sayHello);
  changes.addEventListener("mapping", sayHello);
}
