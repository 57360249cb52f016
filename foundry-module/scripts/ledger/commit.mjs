/** Writes an outcome down, then applies it. Whatever a crash leaves half done is finished or put to the GM. */

import { TAB } from "../lib/channel.mjs";
import { note } from "../lib/log.mjs";
import { setting } from "../lib/settings.mjs";
import { patiently, sleep } from "../lib/wait.mjs";
import { confirming, Deposed, hold } from "../referee/election.mjs";
import { ask } from "../referee/requests.mjs";
import { writeCards } from "../write/cards.mjs";
import { arrival, moveToken, resumeMove } from "../write/moves.mjs";
import { setStatus } from "../write/statuses.mjs";
import { changed } from "./changes.mjs";
import { doubtOp, runOp, startOps } from "./effects.mjs";
import { entryFor } from "./entries.mjs";
import { enqueue } from "./queue.mjs";
import { spoiled } from "./records.mjs";
import { entriesOf, save, saveHarm, sceneOf } from "./store.mjs";

/** @typedef {import("../../types/ledger").Entry} Entry */
/** @typedef {import("../../types/wire").Changes} Changes */

/** Time for the last referee's last writes to arrive. */
const SETTLE_MS = 200;

/** @param {Error} error */
export function report(error) {
  if (!(error instanceof Deposed)) note([error.message]);
}

/**
 * Do a job in its turn, as the referee, on a scene where nothing is half done.
 * @template T
 * @param {string} id The scene's.
 * @param {(scene: SceneDocument) => Promise<T>} job
 */
export const inTurn = (id, job) =>
  enqueue(async () => {
    await hold();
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
async function write(scene, entries, changes = []) {
  await hold();
  await confirming(() => save(scene, entries, changes));
  await hold();
}

/**
 * @param {SceneDocument} scene
 * @param {import("../../types/ledger").Intent} intent
 * @param {import("../../types/wire").Outcome} outcome
 */
export async function commit(scene, intent, outcome) {
  const entry = entryFor(scene, intent, outcome);
  const { after, cards, statuses, ops, moves } = entry;
  if (changed(after) || cards.length || statuses.length || ops.length) await enact(scene, [entry], [after], entry);
  else for (const move of moves) moveToken(scene, move);
}

/**
 * Write new or amended entries and the changes to the state, all at once, and then apply them in order.
 * @param {SceneDocument} scene
 * @param {Entry[]} entries
 * @param {Changes[]} [changes]
 * @param {Entry} [mover] The one whose moves are to be made.
 */
export async function enact(scene, entries, changes = [], mover = undefined) {
  for (const entry of entries) entry.busy = true;
  if (mover?.moves.length) mover.moving = TAB;
  startOps(scene, entries[0]?.ops ?? []);
  await write(scene, entries, changes);
  if (mover?.moves.length) {
    Promise.all(mover.moves.map((move) => moveToken(scene, move)))
      .then(() => inTurn(scene.id, () => markArrived(scene, mover)))
      .catch(report);
  }
  for (const entry of entries) await carryOut(scene, entry);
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
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {boolean} resumed Whether another tab may have set some of them already.
 */
async function setStatuses(scene, { statuses }, resumed) {
  for (const status of statuses) {
    const token = scene.tokens.get(status.token);
    if (!token || (status.revert ? status.changed === false : status.changed !== undefined)) continue;
    await hold();
    const wanted = { ...status, active: status.active !== Boolean(status.revert) };
    const shown = await patiently(setStatus(token, wanted, setting("reading"))).catch(report);
    status.changed = !status.revert && (resumed || Boolean(shown));
  }
}

/**
 * Run an entry's effects, each after a write that says that it is started.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 */
async function runOps(scene, entry) {
  for (;;) {
    for (const op of entry.ops.filter(({ stage }) => stage === "started")) {
      await hold();
      await runOp(scene, op);
    }
    if (!startOps(scene, entry.ops)) return;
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
async function carryOut(scene, entry, resumed = false) {
  const unrun = entry.ops.filter(({ stage }) => stage !== "done");
  const shown = showCards(scene, entry);
  try {
    if (Object.keys(entry.harm).length) await confirming(() => saveHarm(scene, entry.harm));
    await runOps(scene, Object.assign(entry, { harm: {} }));
    await setStatuses(scene, entry, resumed);
    await shown;
    await hold();
    await showCards(scene, entry);
    await write(scene, [{ ...entry, busy: false }]);
  } catch (error) {
    for (const op of unrun.filter(({ stage }) => stage === "done")) {
      const word = { scene: scene.id, entry: entry.id, op: entry.ops.indexOf(op), run: op.run, result: op.result };
      ask("vouch", word).catch(() => {}); // It is refused if the ledger has it already.
    }
    await shown;
    throw error;
  }
}

/**
 * @param {SceneDocument} scene
 * @param {Entry} entry
 */
export const showCards = (scene, entry) => patiently(writeCards(scene, entry)).catch(report);

/**
 * Take up the moves of an entry, for each token that nothing has moved since.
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
  const adrift = (/** @type {Entry} */ { moving }) => moving && moving !== TAB;
  const unfinished = () => entriesOf(scene).filter((entry) => entry.busy || adrift(entry));
  if (unfinished().length) await sleep(SETTLE_MS);
  if (Object.keys(spoiled(scene)).length) await write(scene, []);
  // Only an Undo leaves several busy, and that goes newest first.
  for (const stored of unfinished().reverse()) {
    await hold();
    const entry = { ...structuredClone(stored), moving: adrift(stored) ? "" : stored.moving };
    if (adrift(stored)) resumeMoves(scene, entry);
    for (const op of entry.ops) if (op.stage === "started") doubtOp(scene, op);
    await (entry.busy ? carryOut(scene, entry, true) : write(scene, [entry]));
  }
}
