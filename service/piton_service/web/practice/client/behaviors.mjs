/** Core's own region behaviours that bear on height, or stop a move. */

import { fromUuidSync } from "./database.mjs";
/** @import { Data } from "../common/objects.mjs" */
import { BooleanField, RegionBehaviorType, StringField } from "./fields.mjs";
import { teleport } from "./gestures.mjs";
import { game, v14 } from "./session.mjs";

/** Whether this user has just walked a token in; if so, it stops. @param {Data} event */
function halted({ user, data: { token, movement } }) {
  if (!user.isSelf || movement.passed.waypoints.at(-1).action === "displace") return false;
  token.stopMovement();
  return true;
}

class DefineSurface extends RegionBehaviorType {
  static defineSchema() {
    const blocks = ["move", "light", "sight", "sound"].map((name) => [name, new BooleanField({ initial: true })]);
    return {
      placement: new StringField({ choices: ["bottom", "top", "both"], initial: "bottom" }),
      ...Object.fromEntries(blocks),
    };
  }
}

/** Foundry asks which level; here the answer is always the region's first other one. */
class ChangeLevel extends RegionBehaviorType {
  static events = {
    /** @this {ChangeLevel} @param {Data} event */
    async tokenMoveIn(event) {
      const { token } = event.data;
      const { levels } = this.region;
      const level = this.scene.levels.find(
        (/** @type {Data} */ { id }) => id !== token.level && (!levels.size || levels.has(id)),
      );
      if (!level || !halted(event)) return;
      await token.object?.movementAnimationPromise;
      await teleport(token, {
        ...token.getSnappedPosition(token._source),
        level: level.id,
        elevation: level.elevation.base,
      });
      if (this.scene.isView) await this.scene.view({ level: level.id, controlledTokens: [token.id] });
    },
  };
}

/** To the middle of another region of the same scene. */
class TeleportToken extends RegionBehaviorType {
  static defineSchema() {
    return { destination: new StringField({ nullable: true, initial: null }) };
  }

  static events = {
    /** @this {TeleportToken} @param {Data} event */
    async tokenMoveIn(event) {
      const { token } = event.data;
      const destination = fromUuidSync(this.destination);
      if (!destination || !halted(event)) return;
      await token.object?.movementAnimationPromise;
      const { bounds, elevation: range, levels } = destination;
      const { width, height } = token.getSize();
      const kept = token._source.elevation >= range.bottom && token._source.elevation < range.top;
      const elevation = kept ? token._source.elevation : Number.isFinite(range.bottom) ? range.bottom : range.top;
      const [level] = levels ?? [];
      await teleport(token, { x: bounds.center.x - width / 2, y: bounds.center.y - height / 2, elevation, level });
    },
  };
}

/** It ignores a GM's moves. */
class PauseGame extends RegionBehaviorType {
  static events = {
    /** @param {Data} event */
    async tokenMoveIn({ user, data: { token } }) {
      if (user.isGM) return;
      if (user.isSelf) token.stopMovement();
      if (game.user.isActiveGM) game.togglePause(true, { broadcast: true });
    },
  };
}

export const CORE_BEHAVIORS = {
  pauseGame: PauseGame,
  teleportToken: TeleportToken,
  ...(v14 && { defineSurface: DefineSurface, changeLevel: ChangeLevel }),
};
