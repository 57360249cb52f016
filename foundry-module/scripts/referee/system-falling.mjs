/** Keeps dnd5e 6's own falling off while Piton's is on. It knows nothing of Piton's cliffs, and would drop tokens through them. */

import { ruleSettings, setSetting, setting } from "../lib/settings.mjs";

const KEY = "dnd5e.disableFalling";

/** A choice that the GM has made, before or since, is left alone. */
export async function switchSystemFalling() {
  if (!game.settings.settings.has(KEY)) return;
  const [disabled, wanted] = [game.settings.get("dnd5e", "disableFalling"), ruleSettings().falls !== "off"];
  const stored = game.settings.storage.get("world").some((/** @type {Foundry} */ { key }) => key === KEY);
  const chosen = stored && setting("systemFalling")?.disabled !== disabled;
  if (chosen || disabled === wanted) return;
  await setSetting("systemFalling", { disabled: wanted });
  await game.settings.set("dnd5e", "disableFalling", wanted);
}
