/** The ways to correct a ledger entry from its card. None of them needs the service. */

import { t } from "../lib/i18n.mjs";
import { owns } from "../read/tokens.mjs";
import { changed, emptyChanges, stillAsLeft, withChanges } from "./changes.mjs";
import { inTurn, writeAndApply } from "./commit.mjs";
import { finishEffect } from "./effects.mjs";
import { entryFor } from "./entries.mjs";
import { asLastShown, iconsOf } from "./icons.mjs";
import { entriesOf, stateOf } from "./store.mjs";
import { dependents, mayUndo, reverse, skip, takeBack, undo } from "./undo.mjs";

/** @import { Amendment, Effect, Entry, Handler } from "../../types/ledger" */
/** @typedef {(scene: SceneDocument, data: Amendment, user: UserDocument) => Promise<void>} Amend */

/** @type {(scene: SceneDocument, effect: Effect, user: UserDocument) => boolean} */
export const mayReduce = (scene, effect, user) => user.isGM || owns(scene, user, effect.token);

/** @param {unknown} allowed */
function allow(allowed) {
  if (!allowed) throw new Error(t("Refused.gm"));
}

/**
 * A working copy of an entry, and of one of its effects.
 * @param {SceneDocument} scene
 * @param {Amendment} data
 * @param {(entry: Entry, effect: Effect | undefined) => unknown} open Whether it can still be done.
 */
function workingCopy(scene, data, open) {
  const entry = structuredClone(entriesOf(scene).find(({ id }) => id === data.entry));
  const effect = entry?.ops.find((_, index) => index === data.op);
  if (!entry || !open(entry, effect)) throw new Error(t("Refused.stale"));
  return { entry, effect: /** @type {Effect} */ (effect) };
}

/** @type {(entry: Entry, effect: Effect | undefined) => unknown} */
const isApplied = (entry, effect) =>
  !entry.undone && effect?.stage === "done" && effect.result && !effect.reversed && !effect.input;

/** @type {Amend} */
const undoEntry = (scene, data, user) => undo(scene, workingCopy(scene, data, ({ undone }) => !undone).entry, user);

/**
 * Not a fall: take back the harm, to anybody underneath too, the questions that the fall raised and all that came of
 * their answers. The position is kept.
 * @type {Amend}
 */
async function spare(scene, data, user) {
  const { entry, effect } = workingCopy(scene, data, isApplied);
  const raised = Object.entries(entry.after.questions).flatMap(([key, question]) =>
    [question?.token, question?.mishap?.token].includes(effect.token) && !entry.before.questions[key] ? [key] : [],
  );
  const answers = dependents(scene, entry.revision + 1, raised);
  allow([entry, ...answers].every((one) => mayUndo(scene, one, user)) && effect.fall);
  const text = t("Card.Spared", { user: user.name });
  const undone = answers.length ? takeBack(scene, answers, text) : [];
  const closed = { ...emptyChanges(), questions: Object.fromEntries(raised.map((key) => [key, null])) };
  // A fall onto spikes has an effect for each type of damage.
  const ofTheFall = entry.ops.filter((one) => (one.fall ? one.token : one.under) === effect.token);
  for (const one of ofTheFall.filter((one) => isApplied(entry, one))) reverse(entry, one);
  const { harm } = stillAsLeft(undone.reduce(withChanges, stateOf(scene)), entry.before, entry.after);
  entry.harm = Object.fromEntries(Object.entries(harm).filter(([actor]) => actor === effect.actor));
  Object.assign(entry.after.harm, entry.harm);
  for (const status of entry.statuses) status.revert ||= status.token === effect.token && status.active;
  entry.notes.push({ token: effect.token, text });
  await writeAndApply(scene, [...answers, entry], [...undone, closed], answers.at(-1));
}

/**
 * Lessen a fall. The new damage is worked out from the roll, not from the hit points that were lost.
 * @type {Amend}
 */
async function reduce(scene, data, user) {
  const { entry, effect } = workingCopy(scene, data, isApplied);
  allow(mayReduce(scene, effect, user) && effect.fall);
  if (!Number.isInteger(data.by) || data.by < 1) throw new Error(t("Refused.reduce"));
  const { token, actor, type, prior } = effect;
  const amount = Math.max(0, (effect.amount ?? 0) - data.by);
  // It is still a fall, so the statuses that Piton gave for it stay.
  const given = entry.statuses.flatMap((one) => (one.token === token && one.active ? [one.condition] : []));
  if (prior && amount) effect.prior = { ...prior, lacked: prior.lacked.filter((id) => !given.includes(id)) };
  reverse(entry, effect);
  if (amount) entry.ops.push({ op: "hurt", stage: "due", token, actor, amount, type, prior, fall: true });
  entry.notes.push({ token, text: t("Card.Reduced", { user: user.name, by: data.by, amount }) });
  await writeAndApply(scene, [entry]);
}

/**
 * Whether an item that was taken can be given back by itself: it was used up, or still lies where it fell.
 * @type {(scene: SceneDocument, entry: Entry, effect: Effect) => boolean}
 */
export const mayGiveBack = (scene, { after }, { op, kept }) =>
  op === "take" && (!kept || (!after.items[kept]?.tied && kept in stateOf(scene).items));

/**
 * An item is in one place only. If it is not to leave a sheet after all, or not to reach one, its row goes back.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {Effect} effect
 */
function rowPutBack(scene, entry, { kept }) {
  if (!kept || entry.undone) return [];
  const only = (/** @type {Entry["after"]} */ { items }) => ({
    ...emptyChanges(),
    items: { [kept]: items[kept] ?? null },
  });
  const back = stillAsLeft(stateOf(scene), only(entry.before), only(entry.after));
  for (const { items } of changed(back) ? [entry.before, entry.after] : []) delete items[kept];
  return [back];
}

/** @type {Amend} */
async function giveBack(scene, data, user) {
  const { entry, effect } = workingCopy(scene, data, isApplied);
  allow(user.isGM);
  if (!mayGiveBack(scene, entry, effect)) throw new Error(t("Refused.stale"));
  reverse(entry, effect);
  entry.notes.push({ token: effect.token, text: t("Card.GivenBack", { name: effect.name }) });
  await writeAndApply(scene, [entry], rowPutBack(scene, entry, effect));
}

/**
 * The GM's choice, Apply or Skip, for an effect that may or may not have landed.
 * @type {Amend}
 */
async function decide(scene, data, user) {
  const { entry, effect } = workingCopy(scene, data, (_, one) => one?.stage === "unsure");
  allow(user.isGM);
  if (data.apply) effect.stage = "due";
  else skip(effect);
  await writeAndApply(
    scene,
    [entry],
    effect.stage === "skipped" && effect.found === false ? rowPutBack(scene, entry, effect) : [],
  );
}

/**
 * A replaced referee reports that an effect did land. If it has since been applied again or undone, it is reversed.
 * @type {Amend}
 */
async function vouch(scene, data, user) {
  const known = (/** @type {Effect} */ { run, stage }) => run === data.run && stage === "done";
  const { entry, effect } = workingCopy(scene, data, ({ ops }, one) => one && !ops.some(known));
  allow(user.isGM);
  const landed = effect.run === data.run ? effect : { ...effect, run: data.run, reversed: true };
  finishEffect(landed, data.result);
  if (landed !== effect) entry.ops.push(landed);
  if (landed.reversed && !landed.input) reverse(entry, landed);
  await writeAndApply(scene, [entry]);
}

/** @type {(question: import("../../types/wire").Question, id: string) => boolean} Their damage waits on it. */
const holdsOthers = ({ kind, falls }, id) => kind === "reaction" && falls.some(({ token }) => token !== id);

/**
 * Drop one question or, with a token, all that Piton holds about it.
 * @type {Amend}
 */
async function dismiss(scene, { token: id, question: key }, user) {
  allow(user.isGM);
  const [state, changes, token] = [stateOf(scene), emptyChanges(), scene.tokens.get(id)];
  for (const [one, question] of Object.entries(state.questions))
    if (one === key || (question.token === id && !holdsOthers(question, id))) changes.questions[one] = null;
  if (state.climbers[id]) changes.climbers[id] = null;
  if (state.harm[token?.actor?.uuid]) changes.harm[token.actor.uuid] = null;
  if (!changed(changes)) throw new Error(t("Refused.stale"));
  const statuses = iconsOf(state, token).map((icon) => ({
    ...asLastShown(scene, icon),
    token: id,
    active: false,
    from_sheet: false,
  }));
  const intent = { id: foundry.utils.randomID(), action: { kind: "dismiss", tokens: id ? [id] : [] } };
  await writeAndApply(scene, [entryFor(scene, intent, { changes, statuses })], [changes]);
}

/** The handlers for these requests. One whose sender has given up waiting is skipped. */
export const AMENDMENTS = Object.fromEntries(
  Object.entries({ undo: undoEntry, spare, reduce, giveBack, decide, vouch, dismiss }).map(([name, amend]) => [
    name,
    /** @type {Handler} */
    (data, { user }, wanted) => inTurn(data.scene, async (scene) => wanted() && amend(scene, data, user)),
  ]),
);
