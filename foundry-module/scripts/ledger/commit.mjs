/** Writes an outcome down, then applies it. What a crash leaves half done is finished, or the GM is asked. */

import { ask } from "../lib/ask-referee.mjs";
import { TAB } from "../lib/channel.mjs";
import { setting } from "../lib/settings.mjs";
import { patiently, sleep } from "../lib/wait.mjs";
import { writeCards } from "../write/cards.mjs";
import { moveClock } from "../write/clock.mjs";
import { arrival, moveToken, resumeMove } from "../write/moves.mjs";
import { lackedSideEffects, removeSideEffects } from "../write/side-effects.mjs";
import { setStatus } from "../write/statuses.mjs";
import { changed } from "./changes.mjs";
import { markUnsure, runEffect, startEffects, subjectOf } from "./effects.mjs";
import { entryFor } from "./entries.mjs";
import { confirmedWrite, enqueue, ensureReferee, logFailure } from "./lock.mjs";
import { overwritten } from "./records.mjs";
import { entriesOf, isOutdated, save, saveHarm, sceneOf } from "./store.mjs";

/** @import { Entry, Intent } from "../../types/ledger" */
/** @import { Changes, Outcome } from "../../types/wire" */

/** Time for the last referee's last writes to arrive. */
const SETTLE_MS = 200;

/**
 * Queue a job for the referee. Anything that is half done on its scene is finished first.
 * @template T
 * @param {string} id The scene's.
 * @param {(scene: SceneDocument) => Promise<T>} job
 */
export const inTurn = (id, job) =>
  enqueue(async () => {
    await ensureReferee();
    const scene = sceneOf(id);
    await recover(scene);
    return job(scene);
  });

/**
 * The only way in which the ledger and the state are written: together, and as the referee. If this returns, the
 * write came before any takeover, so the next referee will find it.
 * @param {SceneDocument} scene
 * @param {Entry[]} entries
 * @param {Changes[]} [changes]
 */
export async function write(scene, entries, changes = []) {
  await ensureReferee();
  await confirmedWrite(() => save(scene, entries, changes));
  await ensureReferee();
}

/**
 * @param {SceneDocument} scene
 * @param {Intent} intent
 * @param {Outcome} outcome
 */
export async function commit(scene, intent, outcome) {
  const entry = entryFor(scene, intent, outcome);
  const { after, cards, statuses, ops, moves } = entry;
  if (changed(after) || cards.length || statuses.length || ops.length)
    await writeAndApply(scene, [entry], [after], entry);
  else for (const move of moves) moveToken(scene, move);
}

/** @type {(entry: Entry) => boolean} Whether there is more to it than state and moves. If not, one write does. */
const hasWork = ({ cards, statuses, ops, harm, clock, before }) =>
  Object.values(before.questions).some(Boolean) ||
  Boolean(cards.length || statuses.length || ops.length || Object.keys(harm).length || clock);

/**
 * Write new or amended entries and the changes to the state, all at once, and then apply them in order.
 * @param {SceneDocument} scene
 * @param {Entry[]} entries
 * @param {Changes[]} [changes]
 * @param {Entry} [moved] The entry whose token moves are to be made.
 */
export async function writeAndApply(scene, entries, changes = [], moved = undefined) {
  for (const entry of entries) entry.busy = hasWork(entry);
  if (moved?.moves.length) moved.moving = TAB;
  startEffects(scene, entries[0]?.ops ?? []);
  await write(scene, entries, changes);
  if (moved?.moves.length) {
    Promise.all(moved.moves.map((move) => moveToken(scene, move)))
      .then(() => inTurn(scene.id, () => markArrived(scene, moved)))
      .catch(logFailure);
  }
  for (const entry of entries.filter(({ busy }) => busy)) await applyEntry(scene, entry);
}

/**
 * Walls may have cut a move short, so the place is read back.
 * @param {SceneDocument} scene
 * @param {Entry} moved
 */
async function markArrived(scene, { id, undone }) {
  const entry = structuredClone(entriesOf(scene).find((one) => one.id === id && one.undone === undone));
  if (!entry?.moving) return;
  for (const [token, place] of Object.entries(entry.places)) place.to = arrival(scene, token, place.to);
  await write(scene, [{ ...entry, moving: "" }]);
}

/**
 * @param {TokenDocument} token
 * @param {Entry["statuses"][number]} status
 * @param {boolean} resumed Whether another tab may have set it already.
 */
async function applyStatus(token, status, resumed) {
  const [reading, active] = [setting("reading"), status.active !== Boolean(status.revert)];
  const lacked = active ? lackedSideEffects(token.actor, status.condition, reading) : [];
  if (!status.revert) Object.assign(status, { actor: token.actor.uuid }, lacked.length && { lacked });
  const shown = await patiently(setStatus(token, { ...status, active }, reading)).catch(logFailure);
  if (status.revert && status.lacked) await patiently(removeSideEffects(token.actor, status.lacked)).catch(logFailure);
  status.changed = !status.revert && (resumed || Boolean(shown));
}

/**
 * One actor's statuses are set in order, and different actors' at the same time.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {boolean} resumed
 */
async function setStatuses(scene, { statuses }, resumed) {
  const tokenOf = (/** @type {Entry["statuses"][number]} */ status) =>
    status.revert ? subjectOf(scene, status) : scene.tokens.get(status.token);
  const due = statuses.filter(({ revert, changed }) => (revert ? changed !== false : changed === undefined));
  const queues = [...Map.groupBy(due, (status) => tokenOf(status)?.actor).values()];
  while (queues.some(({ length }) => length)) {
    await ensureReferee();
    const next = queues.flatMap((queue) => queue.splice(0, 1)).filter((status) => tokenOf(status)?.actor);
    await Promise.all(next.map((status) => applyStatus(tokenOf(status), status, resumed)));
  }
}

/**
 * Run an entry's effects, each after a write that says that it is started. Those are all for different actors, so they
 * run at the same time. Secret ones go apart, or a namesake's messages would be whispered with theirs.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 */
async function runEffects(scene, entry) {
  for (;;) {
    const started = entry.ops.filter(({ stage }) => stage === "started");
    for (const together of Map.groupBy(started, ({ secret }) => Boolean(secret)).values()) {
      await ensureReferee();
      await Promise.all(together.map((effect) => runEffect(scene, effect)));
    }
    if (!startEffects(scene, entry.ops)) return;
    await write(scene, [entry]);
  }
}

/**
 * Apply all that a written entry still lacks, and write down what really changed. A tab that is replaced on the way
 * tells the next referee which effects it ran.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {boolean} [resumed]
 */
async function applyEntry(scene, entry, resumed = false) {
  const unrun = entry.ops.filter(({ stage }) => stage !== "done");
  const shown = showCards(scene, entry);
  try {
    if (Object.keys(entry.harm).length) await confirmedWrite(() => saveHarm(entry.harm));
    await runEffects(scene, Object.assign(entry, { harm: {} }));
    await setStatuses(scene, entry, resumed);
    await shown;
    await ensureReferee();
    await patiently(moveClock(entry, resumed)).catch(logFailure);
    await showCards(scene, entry);
    await write(scene, [{ ...entry, busy: false }]);
  } catch (error) {
    for (const effect of unrun.filter(({ stage }) => stage === "done")) {
      const landed = {
        scene: scene.id,
        entry: entry.id,
        op: entry.ops.indexOf(effect),
        run: effect.run,
        result: effect.result,
      };
      ask("vouch", landed).catch(() => {}); // It is refused if the ledger has it already.
    }
    await shown;
    throw error;
  }
}

/**
 * @param {SceneDocument} scene
 * @param {Entry} entry
 */
export const showCards = (scene, entry) => patiently(writeCards(scene, entry)).catch(logFailure);

/**
 * Finish an entry's moves, for each token that no later entry has moved.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 */
function resumeMoves(scene, entry) {
  const later = entriesOf(scene).filter((other) => other.revision > entry.revision && !other.undone);
  for (const [token, { from }] of Object.entries(entry.places))
    if (entry.undone || !later.some(({ places }) => token in places)) resumeMove(scene, token, from, entry.moves);
}

/**
 * Finish what was left half done. An effect that was started may or may not have landed, so the GM is asked.
 * @param {SceneDocument} scene
 */
export async function recover(scene) {
  const abandoned = (/** @type {Entry} */ { moving }) => moving && moving !== TAB;
  const unfinished = () => entriesOf(scene).filter((entry) => entry.busy || abandoned(entry));
  if (unfinished().length) await sleep(SETTLE_MS);
  if (isOutdated(scene) || Object.keys(overwritten(scene)).length) await write(scene, []);
  // Only an Undo leaves several entries busy, and it works from the newest back.
  for (const stored of unfinished().reverse()) {
    await ensureReferee();
    const entry = { ...structuredClone(stored), moving: abandoned(stored) ? "" : stored.moving };
    if (abandoned(stored)) resumeMoves(scene, entry);
    for (const effect of entry.ops) if (effect.stage === "started") markUnsure(scene, effect);
    await (entry.busy ? applyEntry(scene, entry, true) : write(scene, [entry]));
  }
}
