/** The bar above the map: who sits here, the combat, the clock and the settings. */

/** @import { Data } from "../common/objects.mjs" */
import { button, el, part } from "../client/dom.mjs";
import { startCombat } from "../client/gestures.mjs";
import { canvas, game } from "../client/session.mjs";
import { redrawOn } from "./redraw.mjs";
import { SettingsConfig } from "./sheets.mjs";

const settings = new SettingsConfig();

/** With nobody selected, all the players' tokens join. */
function beginCombat() {
  const selected = canvas.tokens.controlled.map((/** @type {Data} */ { document }) => document);
  const tokens = selected.length
    ? selected
    : canvas.scene.tokens.filter((/** @type {Data} */ token) => token.hasPlayerOwner);
  if (tokens.length) startCombat(tokens);
}

function combatControls() {
  const { combat, user } = game;
  if (!combat?.started) return [user.isGM && canvas.scene && button("Start combat", beginCombat)];
  return [
    el("span", { className: "turn" }, `Round ${combat.round}: ${combat.combatant?.name ?? ""}`),
    combat.combatant?.isOwner && button("Next turn", () => combat.nextTurn()),
    user.isGM && button("End combat", () => combat.delete()),
  ];
}

function scenePicker() {
  const options = game.scenes.map((/** @type {Data} */ { id, name, isView }) =>
    el("option", { value: id, selected: isView }, name),
  );
  const select = el("select", { ariaLabel: "Scene", onchange: () => game.scenes.get(select.value).view() }, ...options);
  return select;
}

const skipMinutes = (/** @type {number} */ count) => button(`+${count} min`, () => game.time.advance(count * 60));

function draw() {
  const { isGM, name } = game.user;
  const clock = new Date(game.time.worldTime * 1000).toISOString().slice(11, 19);
  part("toolbar").replaceChildren(
    el(
      "div",
      {},
      el("strong", { className: isGM ? "gm" : "player" }, name),
      isGM && game.scenes.size > 1 && scenePicker(),
      ...combatControls(),
      el("time", { title: "World time" }, clock),
      ...(isGM && !game.combat?.started ? [1, 10].map(skipMinutes) : []),
      isGM
        ? button(game.paused ? "Resume" : "Pause", () => game.togglePause(!game.paused, { broadcast: true }))
        : game.paused && el("span", { className: "turn" }, "Paused"),
      isGM && button("Settings", () => settings.render({ force: true })),
    ),
  );
}

redrawOn(draw, ["Combat", "Combatant"], ["updateWorldTime", "pauseGame", "canvasReady", "createScene", "deleteScene"]);
