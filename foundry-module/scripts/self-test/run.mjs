/** Runs the checks one after another, and always clears up. */

import { t } from "../lib/i18n.mjs";
import { within } from "../lib/wait.mjs";
import { UNVIEWED, VIEWED } from "./assumptions.mjs";
import { expect, Skipped } from "./expect.mjs";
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

/** @param {(result: Result) => void} report Told each result as it comes. */
export async function runSelfTest(report) {
  const stage = new Stage();
  try {
    const built = await attempt("stage", () => stage.build());
    report(built);
    for (const [id, check] of built.mark === "passed" ? Object.entries({ ...UNVIEWED, ...PLAYS, ...VIEWED }) : []) {
      report(await attempt(id, () => check(stage).finally(() => clearTokens(stage.scene))));
    }
  } finally {
    const left = async () => (await stage.remove()).map(({ uuid }) => uuid);
    report(await attempt("tidy", async () => expect(await left(), [])));
  }
}
