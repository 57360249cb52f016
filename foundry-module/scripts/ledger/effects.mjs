/** The effects that cannot safely run twice. Each is recorded with the change that it really made. */

import { setting } from "../lib/settings.mjs";
import { patiently } from "../lib/wait.mjs";
import { hurt, unhurt } from "../write/damage.mjs";
import { giveBack, takeItem } from "../write/items.mjs";
import { gauge, trace } from "./interrupted-effects.mjs";

/** @typedef {import("../../types/ledger").Op} Op */

/** @type {Record<Op["op"], (token: TokenDocument, op: Op) => Promise<unknown>>} */
const OPS = {
  hurt: (token, { amount = 0, type = "" }) => hurt(token, amount, type, setting("reading")),
  unhurt: (token, { input }) => unhurt(token, input, setting("reading")).then(() => true),
  take: (token, { item = "" }) => takeItem(token, item, setting("reading")),
  give: (token, { input }) => giveBack(token, input).then(() => true),
  async initiative(token, { amount, input }) {
    // A token's own `combatant` looks only in the combat that this tab is viewing.
    const combatant = game.combats.contents
      .flatMap((/** @type {Foundry} */ combat) => combat.combatants.contents)
      .find((/** @type {Foundry} */ one) => one.token === token);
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

/**
 * An effect's token. A linked actor outlives its token, and can still be given back what it lost.
 * @param {SceneDocument} scene
 * @param {Op} op
 * @returns {TokenDocument}
 */
const subjectOf = (scene, { token, actor }) =>
  scene.tokens.get(token) ?? { actor: actor && foundry.utils.fromUuidSync(actor) };

/**
 * Mark as started each actor's next effect, noting how the sheet stands. With one at a time, a crash leaves no more
 * than one in doubt for each actor.
 * @param {SceneDocument} scene
 * @param {Op[]} ops
 * @returns {boolean} Whether there was any.
 */
export function startOps(scene, ops) {
  const next = new Map();
  for (const op of ops.filter(({ stage }) => stage === "unsure" || stage === "due")) {
    const { actor } = subjectOf(scene, op);
    if (next.has(actor)) continue;
    next.set(actor, op.stage === "due");
    if (op.stage !== "due") continue;
    Object.assign(op, { stage: "started", run: foundry.utils.randomID(), actor: actor?.uuid, was: gauge(actor, op) });
  }
  return [...next.values()].includes(true);
}

/**
 * Run an effect and record its result on it. If it throws, nobody knows how far it got, so the GM is asked.
 * @param {SceneDocument} scene
 * @param {Op} op
 */
export async function runOp(scene, op) {
  const token = subjectOf(scene, op);
  try {
    finishOp(op, token.actor ? await patiently(OPS[op.op](token, op)) : null);
  } catch (error) {
    console.warn("Piton:", error);
    doubtOp(scene, op);
  }
}

/**
 * @param {Op} op
 * @param {unknown} result
 */
export function finishOp(op, result) {
  Object.assign(op, { stage: "done", result, was: undefined, found: undefined });
}

/**
 * Leave an effect for the GM to decide, with what the sheet shows of it.
 * @param {SceneDocument} scene
 * @param {Op} op
 */
export function doubtOp(scene, op) {
  Object.assign(op, { stage: "unsure", found: trace(subjectOf(scene, op).actor, op), was: undefined });
}

/**
 * The effect that takes back another, if that one changed anything.
 * @param {Op} op
 * @returns {Op | null}
 */
export function reverseOf({ op, token, actor, amount, name, stage, result }) {
  if (stage !== "done" || !result) return null;
  const reversal = op === "hurt" ? "unhurt" : op === "take" ? "give" : op;
  return { op: reversal, token, actor, amount, name, stage: "due", input: result };
}
