/** Runs the effects that cannot safely run twice, such as damage. It records the change that each really made. */

import { setting } from "../lib/settings.mjs";
import { patiently } from "../lib/wait.mjs";
import { beforeDamage, hurt, unhurt } from "../write/damage.mjs";
import { douse, relight } from "../write/flames.mjs";
import { giveBackUse, useItem } from "../write/item-use.mjs";
import { gainItem, giveBack, takeAway, takeItem } from "../write/items.mjs";
import { isReverted, markReverted, withDamageMessage } from "../write/revert-button.mjs";
import { inWhispers } from "../write/system-messages.mjs";
import { sheetNumbers, whatLanded } from "./interrupted-effects.mjs";
import { keptItem } from "./store.mjs";

/** @import { Effect } from "../../types/ledger" */

/** @type {Record<Effect["op"], (token: TokenDocument, effect: Effect) => Promise<unknown>>} */
const EFFECTS = {
  async hurt(token, effect) {
    const deal = () => hurt(token, effect.amount ?? 0, effect.type ?? "", setting("reading"), effect.fall);
    const { result, message } = await withDamageMessage(token.actor, deal);
    effect.message = message;
    return result;
  },
  async unhurt(token, { input, prior, message }) {
    await unhurt(token, input, setting("reading"), { prior, healed: isReverted(message) });
    await markReverted(message);
    return true;
  },
  take: (token, { item = "" }) => takeItem(token, item, setting("reading")),
  give: (token, { input }) => giveBack(token, input).then(() => true),
  async gain({ actor, parent }, { stack }) {
    const kept = keptItem(parent, stack);
    return kept ? gainItem(actor, kept, setting("reading")) : null;
  },
  ungain: (token, { input }) => takeAway(token, input, setting("reading")),
  use: ({ actor }, { item = "" }) => useItem(actor, item, setting("reading")),
  unuse: ({ actor }, { input }) => giveBackUse(actor, input),
  douse: (token, { items = [] }) => douse(token, items, setting("reading")),
  relight: (token, { input }) => relight(token, input).then(() => true),
  async initiative(token, { amount, input }) {
    // A token's own `combatant` looks only in the combat that this tab is viewing.
    const combatant = game.combats.contents
      .flatMap((/** @type {Foundry} */ combat) => combat.combatants.contents)
      .find((/** @type {Foundry} */ one) => one.token?.id === token.id && one.token.parent === token.parent);
    if (!combatant || (input && combatant.initiative !== amount)) return null;
    const result = { was: combatant.initiative };
    await combatant.update({ initiative: input ? input.was : amount });
    return result;
  },
  async momentum({ actor }, { amount = 0, input }) {
    const now = Number(actor.getFlag("piton", "form")?.momentum) || 0;
    const momentum = Math.max(0, now + (input ? -input.gained : amount));
    await actor.setFlag("piton", "form", { momentum });
    return { gained: momentum - now };
  },
};

/** @type {Partial<Record<Effect["op"], Effect["op"]>>} Any other is taken back by one of its own kind. */
const REVERSES = { hurt: "unhurt", take: "give", gain: "ungain", use: "unuse", douse: "relight" };

/**
 * The token that an effect or a status is for. Once it has been applied it is addressed to an actor, whose token may
 * since have been deleted or have taken another shape. That actor then comes in a stand-in for the token.
 * @param {SceneDocument} scene
 * @param {{token: string, actor?: string}} address
 * @returns {TokenDocument}
 */
export function subjectOf(scene, { token: id, actor: uuid }) {
  const token = scene.tokens.get(id);
  if (token && (!uuid || token.actor?.uuid === uuid)) return token;
  return { id, parent: scene, actor: uuid && foundry.utils.fromUuidSync(uuid) };
}

/**
 * Mark as started each actor's next effect, noting how the sheet stands. With one at a time, a crash leaves no more
 * than one in doubt for each actor.
 * @param {SceneDocument} scene
 * @param {Effect[]} effects
 * @returns {boolean} Whether there was any.
 */
export function startEffects(scene, effects) {
  const next = new Map();
  for (const effect of effects.filter(({ stage }) => stage === "unsure" || stage === "due")) {
    const { actor } = subjectOf(scene, effect);
    if (next.has(actor)) continue;
    next.set(actor, effect.stage === "due");
    if (effect.stage !== "due") continue;
    const was = sheetNumbers(scene, actor, effect);
    Object.assign(effect, { stage: "started", run: foundry.utils.randomID(), actor: actor?.uuid ?? effect.actor, was });
    if (actor && effect.op === "hurt") effect.prior ??= beforeDamage(actor, setting("reading"));
  }
  return [...next.values()].includes(true);
}

/**
 * Run an effect and record its result on it. If it throws, nobody knows how far it got, so the GM is asked.
 * @param {SceneDocument} scene
 * @param {Effect} effect
 */
export async function runEffect(scene, effect) {
  const token = subjectOf(scene, effect);
  const run = () => patiently(EFFECTS[effect.op](token, effect));
  try {
    finishEffect(effect, token.actor ? await (effect.secret ? inWhispers(token, run) : run()) : null);
  } catch (error) {
    console.warn("Piton:", error);
    markUnsure(scene, effect);
  }
}

/**
 * @param {Effect} effect
 * @param {unknown} result
 */
export function finishEffect(effect, result) {
  Object.assign(effect, { stage: "done", result, was: undefined, found: undefined });
}

/**
 * Leave an effect for the GM to decide, with what the sheet shows of it.
 * @param {SceneDocument} scene
 * @param {Effect} effect
 */
export function markUnsure(scene, effect) {
  Object.assign(effect, {
    stage: "unsure",
    found: whatLanded(scene, subjectOf(scene, effect).actor, effect),
    was: undefined,
  });
}

/**
 * The effect that takes back another, if that one changed anything.
 * @param {Effect} effect
 * @returns {Effect | null}
 */
export function reverseOf({ op: kind, token, actor, amount, name, stage, result, prior, message }) {
  if (stage !== "done" || !result) return null;
  return { op: REVERSES[kind] ?? kind, token, actor, amount, name, stage: "due", input: result, prior, message };
}
