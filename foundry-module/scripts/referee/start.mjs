/** Makes a GM's tab ready to be the referee. */

import { connection, startConnection } from "../engine/connection.mjs";
import { recover } from "../ledger/commit.mjs";
import { noticeCtrlZ } from "../ledger/ctrl-z.mjs";
import { enqueue, ensureReferee, logFailure } from "../ledger/lock.mjs";
import { startPruning } from "../ledger/pruning.mjs";
import { startRepairs } from "../ledger/repair.mjs";
import { isReferee } from "../lib/current-referee.mjs";
import { tell } from "../lib/dom.mjs";
import { changes } from "../lib/settings.mjs";
import { catchUpWithWorld, watchForGaps } from "./catch-up.mjs";
import { serveRequests } from "./dispatch.mjs";
import { startElections } from "./election.mjs";
import { watchIcons } from "./icon-checks.mjs";
import { watchFlight } from "./lost-flight.mjs";
import { watchMapEdits } from "./map-edits.mjs";
import { postLeftCards } from "./missed-card.mjs";
import { publishReading } from "./reading.mjs";
import { redrawOvertaken, watchSideViews } from "./redrawing.mjs";
import { watchRerolls } from "./rerolls.mjs";
import { resumeChecks } from "./resolve.mjs";
import { stackPassenger } from "./stacking.mjs";
import { switchSystemFalling } from "./system-falling.mjs";
import { watchWorld } from "./world-events.mjs";

/** Publish how sheets are read, finish whatever the last referee left, see to the system's own falling, and catch up. */
async function takeOver() {
  if (!isReferee()) return;
  await ensureReferee();
  await publishReading();
  for (const scene of game.scenes) await recover(scene);
  await switchSystemFalling();
  await postLeftCards();
  catchUpWithWorld();
  game.scenes.forEach(redrawOvertaken);
  if (connection.status === "connected") resumeChecks();
}

export function startReferee() {
  serveRequests();
  startRepairs();
  startPruning();
  watchWorld();
  watchIcons();
  watchForGaps();
  watchMapEdits();
  watchFlight();
  watchRerolls();
  watchSideViews();
  Hooks.on("updateUser", () => isReferee() && enqueue(postLeftCards).catch(logFailure));
  Hooks.on("moveToken", noticeCtrlZ);
  Hooks.on("moveToken", stackPassenger);
  for (const key of ["referee", "falls"]) changes.addEventListener(key, () => enqueue(takeOver).catch(logFailure));
  connection.addEventListener("change", () => {
    if (connection.status !== "connected") return;
    connection.welcome?.problems.forEach(tell);
    enqueue(takeOver).catch(logFailure);
  });
  startConnection();
  startElections();
}
