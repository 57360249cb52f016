/** The Shove key. While a GM holds it, the tokens that they move are pushed. */

let held = "";

/** @type {(method: string) => string} The method to report for a move that this tab is starting. */
export const shoved = (method) => (held && ["dragging", "keyboard"].includes(method) ? "pushed" : method);

export function registerShoveKey() {
  game.keybindings.register("piton", "shove", {
    name: "PITON.Hud.Shove",
    hint: "PITON.Hud.ShoveHint",
    editable: [{ key: "KeyO" }],
    restricted: true,
    onDown(/** @type {{key: string}} */ { key }) {
      held = key;
    },
  });
  // Foundry would not hear of the release once a field had the focus, and every later move would be a push.
  const release = (/** @type {KeyboardEvent} */ { code }) => {
    if (code === held) held = "";
  };
  window.addEventListener("keyup", release, { capture: true });
  window.addEventListener("blur", () => {
    held = "";
  });
}
