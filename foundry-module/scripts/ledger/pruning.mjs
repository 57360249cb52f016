/** Keeps what Piton stores from growing with the campaign: every player loads all of it. */

import { isReferee } from "../lib/current-referee.mjs";
import { confirmedWrite, enqueue, ensureReferee, logFailure } from "./lock.mjs";
import { saveRecords } from "./records.mjs";
import { changedItems, entriesOf, filled, isUnsure, lastingHarm, ledgerSize, saveHarm, sizeOf } from "./store.mjs";

/** The world's newest outcomes, which are kept however large they are. */
const ALWAYS_KEPT = 60;
/** Older ones are kept while all the ledgers fit in this many characters. */
const ROOM = 200_000;
/** They are dropped this many characters at a time, so that few actions cost a further write. */
const BATCH = 50_000;

/** The entries to drop from the world's ledgers. One that is unfinished, or awaits a decision, is kept. */
function surplusEntries() {
  /** @type {SceneDocument[]} */
  const scenes = game.scenes.contents;
  if (scenes.reduce((sum, scene) => sum + ledgerSize(scene), 0) < ROOM + BATCH) return [];
  const newestFirst = scenes
    .flatMap((scene) => entriesOf(scene).map((entry) => ({ scene, entry, size: sizeOf(scene, entry.slot) })))
    .sort(({ entry: one }, { entry: other }) => other.time - one.time || other.revision - one.revision);
  let used = 0;
  const surplus = newestFirst.filter(({ entry, size }, index) => {
    used += size;
    return index >= ALWAYS_KEPT && used > ROOM && !entry.busy && !entry.moving && !isUnsure(entry);
  });
  return surplus.reduce((sum, { size }) => sum + size, 0) < BATCH ? [] : surplus;
}

/** @param {string} uuid Of one of the world's actors, or of an unlinked token's. */
function isDeleted(uuid) {
  const [kind, id, , token] = uuid.split(".");
  return kind === "Actor" ? !game.actors.has(id) : kind === "Scene" && !game.scenes.get(id)?.tokens.has(token);
}

const deletedActors = () => Object.keys(lastingHarm()).filter(isDeleted);

async function prune() {
  for (const [scene, dropped] of Map.groupBy(surplusEntries(), (one) => one.scene)) {
    await ensureReferee();
    const slots = dropped.map(({ entry }) => entry.slot);
    const emptied = Object.assign({}, ...slots.map((slot) => filled(slot)));
    await confirmedWrite(() => saveRecords(scene, { ...emptied, ...changedItems(scene, [], [], slots) }));
  }
  if (!deletedActors().length) return;
  await ensureReferee();
  await confirmedWrite(() => saveHarm(Object.fromEntries(deletedActors().map((uuid) => [uuid, null]))));
}

function pruneIfDue() {
  if (isReferee() && (deletedActors().length || surplusEntries().length)) enqueue(prune).catch(logFailure);
}

/** A deleted token can be brought back with Ctrl+Z, so its harm is kept until the next outcome. */
export function startPruning() {
  Hooks.on("deleteActor", pruneIfDue);
  Hooks.on("updateScene", (/** @type {Foundry[]} */ ...[, , options]) => void (options.pitonWrite && pruneIfDue()));
}
