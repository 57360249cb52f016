/** What this client is viewing: one scene, its placed tokens, and which of them are selected or targeted. */

/** @import { Data } from "../common/objects.mjs" */
import { pick } from "../common/objects.mjs";
import { undo } from "./gestures.mjs";
import { Hooks } from "./hooks.mjs";
import { POSITION } from "./movement.mjs";
import { constrain } from "./path.mjs";
import { CONFIG, canvas, game, v14 } from "./session.mjs";
import { Strict, strict } from "./strict.mjs";
import { isVisible } from "./vision.mjs";
import { testCollision } from "./walls.mjs";

/** @type {Map<Data, Token>} */
const placed = new Map();
/** @type {Set<Token>} */
const selected = new Set();

export class Token extends Strict {
  /** @param {Data} document */
  constructor(document) {
    super();
    this.document = document;
    this.mesh = strict("Token#mesh", { elevation: document.elevation });
  }

  get id() {
    return this.document.id;
  }
  get name() {
    return this.document.name;
  }
  get actor() {
    return this.document.actor;
  }
  get isOwner() {
    return this.document.isOwner;
  }
  get controlled() {
    return selected.has(this);
  }
  get isTargeted() {
    return game.user.targets.has(this);
  }
  get movementAnimationPromise() {
    return this.document.mover.animation;
  }

  get isVisible() {
    return isVisible(this);
  }
  get visible() {
    return this.isVisible;
  }
  get center() {
    return this.document.getCenterPoint();
  }

  /** @param {{x: number, y: number}} destination */
  checkCollision(destination, { origin = this.center, type = "move", mode = "any" } = {}) {
    return testCollision(origin, destination, { type, mode });
  }

  /** @param {Data[]} waypoints The first is where the path begins. @param {Data} options @returns {[Data[], boolean]} */
  constrainMovementPath(waypoints, options = {}) {
    let last = { ...pick(this.document._source, POSITION), action: this.document.movementAction };
    const [origin, ...rest] = waypoints.map((waypoint) => {
      last = { ...last, ...waypoint };
      return last;
    });
    const shorter = constrain(this.document, origin, rest, options);
    return [[origin, ...(shorter ?? rest)], shorter !== null];
  }

  control({ releaseOthers = true } = {}) {
    if (releaseOthers) for (const other of selected) if (other !== this) other.release();
    if (this.isOwner && !this.controlled) {
      selected.add(this);
      Hooks.callAll("controlToken", this, true);
    }
    return this.controlled;
  }

  release() {
    if (selected.delete(this)) Hooks.callAll("controlToken", this, false);
  }

  setTarget(targeted = true, { releaseOthers = true } = {}) {
    if (releaseOthers)
      for (const other of game.user.targets) if (other !== this) other.setTarget(false, { releaseOthers: false });
    game.user.targets[targeted ? "add" : "delete"](this);
    Hooks.callAll("targetToken", game.user, this, targeted);
  }

  refresh() {
    this.mesh.elevation = this.document.elevation;
    Hooks.callAll("refreshToken", this);
  }
}

/** A token's object, which exists only while its scene is viewed. @param {Data} document */
export function placeable(document) {
  if (canvas.scene?.tokens.get(document.id) !== document) return null;
  if (!placed.has(document)) placed.set(document, new CONFIG.Token.objectClass(document));
  return /** @type {Token} */ (placed.get(document));
}

/** @param {Data} document */
function forget(document) {
  const token = placed.get(document);
  token?.release();
  game.user.targets.delete(token);
  placed.delete(document);
}

/** @param {Data | null} scene @param {{level?: string, controlledTokens?: string[], redraw?: boolean}} options */
export function view(scene, { level, controlledTokens = [], redraw = false } = {}) {
  const viewed = scene === canvas.scene ? canvas.level?.id : undefined;
  if (scene === canvas.scene && (level ?? viewed) === viewed && !redraw) return;
  for (const document of placed.keys()) forget(document);
  Object.assign(canvas, { scene, ready: scene !== null, grid: scene?.grid ?? null });
  if (v14) canvas.level = scene?.levels.get(level ?? viewed) ?? scene?.levels.contents[0] ?? null;
  for (const token of canvas.tokens.placeables) token.refresh();
  for (const id of controlledTokens) canvas.tokens.get(id)?.control({ releaseOthers: false });
  Hooks.callAll(scene ? "canvasReady" : "canvasTearDown", canvas);
}

canvas.tokens = strict("canvas.tokens", {
  get controlled() {
    return [...selected];
  },
  get placeables() {
    return canvas.scene?.tokens.map(placeable) ?? [];
  },
  get: (/** @type {string} */ id) => canvas.scene?.tokens.get(id)?.object,
  /** No other layer exists here. */
  activate: () => canvas.tokens,
  undoHistory: undo,
  releaseAll() {
    for (const token of selected) token.release();
  },
});

for (const hook of ["createToken", "updateToken"]) Hooks.on(hook, (document) => void document.object?.refresh());
Hooks.on("deleteToken", forget);
