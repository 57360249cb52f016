/** Runs the checks one after another, and always clears up. */

import { callEngine } from "../engine/connection.mjs";
import { t } from "../lib/i18n.mjs";
import { setting } from "../lib/settings.mjs";
import { within } from "../lib/wait.mjs";
import { UNVIEWED, VIEWED } from "./assumptions.mjs";
import { expect, obstacle, Skipped } from "./expect.mjs";
import { GAME_ROLLS } from "./game-rolls.mjs";
import { OPEN_POINTS } from "./open-points.mjs";
import { PLAYS } from "./plays.mjs";
import { clearTokens, Stage } from "./stage.mjs";

/** @typedef {{id: string, mark: "passed" | "failed" | "skipped", remark: string}} Result */

const CHECK_MS = 60000;

/**
 * @param {string} id
 * @param {() => Promise<string | void>} check
 * @returns {Promise<Result>}
 */
async function attempt(id, check) {
  try {
    const done = await within(CHECK_MS, Promise.all([check()]));
    if (!done) throw new Error(t("SelfTest.Wait.foundry"));
    return { id, mark: "passed", remark: done[0] || "" };
  } catch (error) {
    const remark = error instanceof Error ? error.message : String(error);
    return { id, mark: error instanceof Skipped ? "skipped" : "failed", remark };
  }
}

/** Why no further check could pass, if none could. */
const lostService = () =>
  callEngine("ping", {}).then(obstacle, (/** @type {Error} */ error) => obstacle() || error.message);

/**
 * A failure that the service's loss explains is the last one.
 * @param {Stage} stage
 * @param {(result: Result) => void} report
 */
async function runChecks(stage, report) {
  for (const [id, check] of Object.entries({ ...UNVIEWED, ...PLAYS, ...VIEWED, ...GAME_ROLLS, ...OPEN_POINTS })) {
    const result = await attempt(id, () => check(stage).finally(() => clearTokens(stage.scene)));
    const lost = result.mark === "failed" && (await lostService());
    if (lost) return report({ ...result, remark: t("SelfTest.Stopped", { why: lost }) });
    const housed = result.mark === "failed" && id in PLAYS && setting("house");
    report(housed ? { ...result, remark: t("SelfTest.HouseRules", { failure: result.remark }) } : result);
  }
}

/** @param {(result: Result) => void} report Told each result as it comes. */
export async function runSelfTest(report) {
  const stage = new Stage();
  try {
    const built = await attempt("stage", () => stage.build());
    report(built);
    if (built.mark === "passed") await runChecks(stage, report);
  } finally {
    const left = async () => (await stage.remove()).map(({ uuid }) => uuid);
    report(await attempt("tidy", async () => expect(await left(), [])));
  }
}
