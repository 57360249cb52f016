/** The engine as the planner's window has it: whichever this tab is using, told of the world as it is now. */

/** @import { Engine } from "./kept-plan.mjs" */
/** @import { Edit } from "./plan-store.mjs" */
import { RefusedError } from "../../engine/client.mjs";
import { callEngine } from "../../engine/connection.mjs";
import { setting } from "../../lib/settings.mjs";
import { sheetsFor } from "./scene-facts.mjs";

const LONGEST_UNITS = 100;

/** @returns {Engine} */
export function worldEngine() {
  /** @type {Engine} */
  const engine = {
    closed: false,
    // The connection has said hello already, and has told the GM of any problem.
    hello: () => engine.call("ping", {}).then(() => ({ problems: [] })),
    async call(method, params) {
      const live = method === "planner.edit" && {
        rules: setting("rules"),
        game_saves: setting("gameSaves"),
        units: canvas.scene?.grid.units.slice(0, LONGEST_UNITS),
        sheets: sheetsFor(/** @type {Edit} */ (params).plan),
      };
      try {
        return await callEngine(method, { ...params, ...live });
      } catch (error) {
        engine.closed = !(error instanceof RefusedError);
        throw error;
      }
    },
  };
  return engine;
}
