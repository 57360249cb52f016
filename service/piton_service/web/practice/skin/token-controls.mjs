/** What the HUD has in place of a character sheet and Foundry's palettes: hit points, movement, statuses and items. */

/** @import { Data } from "../common/objects.mjs" */
import { button, el } from "../client/dom.mjs";
import { Hooks } from "../client/hooks.mjs";
import { CONFIG, ui } from "../client/session.mjs";
import { getProperty } from "../common/objects.mjs";

const HIT_POINTS = ["system.attributes.hp", "system.hp"];
const MOVES = { walk: "Walk", jump: "Jump", fly: "Fly" };
/** @type {Record<string, string>} */
const STATUSES = { prone: "Prone", unconscious: "Knocked out", flying: "Flying", fly: "Flying" };

/** @param {Data | null} actor @returns {{path: string, value: number, max: number} | undefined} */
export function hitPointsOf(actor) {
  const path = actor && HIT_POINTS.find((one) => getProperty(actor, one));
  return path ? { ...getProperty(actor, path), path } : undefined;
}

/**
 * A box that takes a number, or a change such as -5.
 * @param {Data} props @param {number} value @param {(value: number) => unknown} set
 */
export function numberBox(props, value, set) {
  const input = el("input", { type: "text", value, ...props });
  input.onfocus = () => input.select();
  // In WebKit, the click that gives the focus would go on to place the caret, and so undo the selection.
  input.onmousedown = (/** @type {MouseEvent} */ event) => {
    if (document.activeElement === input) return;
    event.preventDefault();
    input.focus();
  };
  input.onchange = () => {
    const typed = Number(input.value.replace(/^=/, ""));
    if (input.value.trim() && Number.isFinite(typed)) set(/^[+-]/.test(input.value) ? value + typed : typed);
    else input.value = String(value);
  };
  return input;
}

/** @param {Data} actor */
function hitPoints(actor) {
  const hp = hitPointsOf(actor);
  if (!hp) return null;
  const set = (/** @type {number} */ value) =>
    actor.update({ [`${hp.path}.value`]: Math.max(0, Math.min(Math.round(value), hp.max)) });
  const props = { ariaLabel: "Current HP", title: "Type a number, or a change such as -10" };
  return el("label", { className: "hit-points" }, "HP", numberBox(props, hp.value, set));
}

/** @param {Data} token */
function movement(token) {
  const options = Object.entries(MOVES).map(([value, name]) =>
    el("option", { value, selected: value === token.movementAction }, name),
  );
  const onchange = () => token.update({ movementAction: select.value });
  const select = el("select", { ariaLabel: "Movement action", title: "How a drag moves it", onchange }, ...options);
  return select;
}

/** @param {Data} actor */
function items(actor) {
  const usable = actor.items.filter((/** @type {Data} */ item) => item.system.activities?.size);
  const options = usable.map((/** @type {Data} */ { id, name }) => el("option", { value: id }, name));
  async function onchange() {
    const [activity] = actor.items.get(select.value).system.activities;
    select.value = "";
    await activity.use({ announce: true }, { configure: false });
  }
  const heading = el("option", { value: "", hidden: true }, "Use item");
  const select = el("select", { ariaLabel: "Use item", onchange }, heading, ...options);
  return usable.length > 0 && select;
}

/** @param {string} label @param {boolean} active @param {() => unknown} act */
export const toggle = (label, active, act) =>
  button(label, act, { className: `control-icon core${active ? " active" : ""}`, ariaPressed: String(active) });

/** @param {Data} token */
export function tokenControls(token) {
  const { actor } = token;
  if (!actor) return [movement(token)];
  const known = new Set(Object.values(CONFIG.statusEffects).map(({ id }) => id));
  const statuses = Object.keys(STATUSES)
    .filter((id) => known.has(id))
    .map((id) =>
      toggle(STATUSES[id], actor.statuses.has(id) || hasCondition(actor, id), () => actor.toggleStatusEffect(id)),
    );
  return [hitPoints(actor), movement(token), ...statuses, items(actor)];
}

/** In pf2e a condition is an item. @param {Data} actor @param {string} slug */
const hasCondition = (actor, slug) =>
  actor.items.some((/** @type {Data} */ { type, system }) => type === "condition" && system.slug === slug);

Hooks.on("dnd5e.postUseActivity", ({ item }, { announce }) => {
  if (announce) ui.notifications.info(`${item.actor.name} uses ${item.name}.`);
});
