/** Undo, and the other ways to put right what is in the ledger. None of them needs the service. */

import { t } from "../lib/i18n.mjs";
import { changed, emptyChanges, stillAsLeft } from "./changes.mjs";
import { enact, inTurn } from "./commit.mjs";
import { finishOp } from "./effects.mjs";
import { entryFor } from "./entries.mjs";
import { entriesOf, stateOf } from "./store.mjs";
import { iconsOf, reverse, skip, takeBack, withDependents } from "./undo.mjs";

/** @typedef {import("../../types/ledger").Entry} Entry */
/** @typedef {import("../../types/ledger").Op} Op */
/** @typedef {import("../../types/ledger").Amendment} Amendment */
/** @typedef {(scene: SceneDocument, data: Amendment, user: UserDocument) => Promise<void>} Mend */

/**
 * Whether a user may take back an entry, or with `op`, lessen a fall.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {UserDocument} user
 * @param {Op} [op]
 */
export function mayMend(scene, entry, user, op) {
  const owns = (/** @type {string} */ id) => scene.tokens.get(id)?.testUserPermission(user, "OWNER");
  return user.isGM || (op ? owns(op.token) : entry.ownerUndo && entry.tokens.every(owns));
}

/** @param {unknown} allowed */
function allow(allowed) {
  if (!allowed) throw new Error(t("Refused.gm"));
}

/**
 * A working copy of an entry, and of one of its effects.
 * @param {SceneDocument} scene
 * @param {Amendment} data
 * @param {(entry: Entry, op: Op | undefined) => unknown} open Whether it can still be done.
 */
function take(scene, data, open) {
  const entry = structuredClone(entriesOf(scene).find(({ id }) => id === data.entry));
  const op = entry?.ops.find((_, index) => index === data.op);
  if (!entry || !open(entry, op)) throw new Error(t("Refused.stale"));
  return { entry, op: /** @type {Op} */ (op) };
}

/** @type {(entry: Entry, op: Op | undefined) => unknown} */
const standing = (entry, op) => !entry.undone && op?.stage === "done" && op.result && !op.reversed && !op.input;

/** @type {Mend} */
async function undo(scene, data, user) {
  const chain = withDependents(scene, take(scene, data, ({ undone }) => !undone).entry);
  allow(chain.every((entry) => mayMend(scene, entry, user)));
  await enact(scene, chain, takeBack(scene, chain, t("Card.Undone", { user: user.name })), chain.at(-1));
}

/**
 * Not a fall: take back the harm and keep the position.
 * @type {Mend}
 */
async function spare(scene, data, user) {
  const { entry, op } = take(scene, data, standing);
  allow(mayMend(scene, entry, user) && op.fall);
  reverse(entry, op);
  const { harm } = stillAsLeft(stateOf(scene), entry.before, entry.after);
  entry.harm = Object.fromEntries(Object.entries(harm).filter(([actor]) => actor === op.actor));
  Object.assign(entry.after.harm, entry.harm);
  for (const status of entry.statuses) status.revert ||= status.token === op.token && status.active;
  entry.notes.push({ token: op.token, text: t("Card.Spared", { user: user.name }) });
  await enact(scene, [entry], [emptyChanges()]);
}

/**
 * Lessen a fall. The new damage is worked out from the roll, not from what was left to lose.
 * @type {Mend}
 */
async function reduce(scene, data, user) {
  const { entry, op } = take(scene, data, standing);
  allow(mayMend(scene, entry, user, op) && op.fall);
  if (!Number.isInteger(data.by) || data.by < 1) throw new Error(t("Refused.reduce"));
  const { token, actor, type } = op;
  const amount = Math.max(0, (op.amount ?? 0) - data.by);
  reverse(entry, op);
  if (amount) entry.ops.push({ op: "hurt", stage: "due", token, actor, amount, type, fall: true });
  entry.notes.push({ token, text: t("Card.Reduced", { user: user.name, by: data.by, amount }) });
  await enact(scene, [entry]);
}

/** @type {Mend} */
async function giveBack(scene, data, user) {
  const { entry, op } = take(scene, data, standing);
  allow(user.isGM && op.op === "take");
  reverse(entry, op);
  entry.notes.push({ token: op.token, text: t("Card.GivenBack", { name: op.name }) });
  await enact(scene, [entry]);
}

/**
 * The GM's word on an effect that may or may not have landed.
 * @type {Mend}
 */
async function decide(scene, data, user) {
  const { entry, op } = take(scene, data, (_, one) => one?.stage === "unsure");
  allow(user.isGM);
  if (data.apply) op.stage = "due";
  else skip(op);
  await enact(scene, [entry]);
}

/**
 * The last referee's word that an effect did land. If the GM has since applied it again, or undone it, it goes back.
 * @type {Mend}
 */
async function vouch(scene, data, user) {
  const known = (/** @type {Op} */ { run, stage }) => run === data.run && stage === "done";
  const { entry, op } = take(scene, data, ({ ops }, one) => one && !ops.some(known));
  allow(user.isGM);
  const landed = op.run === data.run ? op : { ...op, run: data.run, reversed: true };
  finishOp(landed, data.result);
  if (landed !== op) entry.ops.push(landed);
  if (landed.reversed && !landed.input) reverse(entry, landed);
  await enact(scene, [entry]);
}

/**
 * Drop one question or, with a token, all that Piton holds about it.
 * @type {Mend}
 */
async function dismiss(scene, { token: id, question: key }, user) {
  allow(user.isGM);
  const [state, changes, token] = [stateOf(scene), emptyChanges(), scene.tokens.get(id)];
  for (const [one, question] of Object.entries(state.questions))
    if (one === key || question.token === id) changes.questions[one] = null;
  if (state.climbers[id]) changes.climbers[id] = null;
  if (state.harm[token?.actor?.uuid]) changes.harm[token.actor.uuid] = null;
  if (!changed(changes)) throw new Error(t("Refused.stale"));
  const shown = entriesOf(scene).flatMap(({ statuses }) => statuses);
  const statuses = iconsOf(state, token).map((condition) => {
    const { label = condition, icon = "warning" } = shown.findLast((one) => one.condition === condition) ?? {};
    return { token: id, condition, active: false, label, icon };
  });
  const intent = { id: foundry.utils.randomID(), action: { kind: "dismiss", tokens: id ? [id] : [] } };
  await enact(scene, [entryFor(scene, intent, { changes, statuses })], [changes]);
}

/** The desk's handlers. One whose sender has given up waiting is not done. */
export const MENDING = Object.fromEntries(
  Object.entries({ undo, spare, reduce, giveBack, decide, vouch, dismiss }).map(([name, mend]) => [
    name,
    /** @type {import("../../types/ledger").Handler} */
    (data, { user }, wanted) => inTurn(data.scene, async (scene) => wanted() && mend(scene, data, user)),
  ]),
);
