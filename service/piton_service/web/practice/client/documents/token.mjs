/** Tokens: where they are, whose they are, and which regions hold them. Their moves are in `movement.mjs`. */

/** @import { Data } from "../../common/objects.mjs" */
/** @import { WriteContext } from "./document.mjs" */
import { pick } from "../../common/objects.mjs";
import { placeable } from "../canvas.mjs";
import { build } from "../database.mjs";
import { Mover, POSITION } from "../movement.mjs";
import { CONFIG, game, v14 } from "../session.mjs";
import { Document } from "./document.mjs";

const SECRET = -2;

export class TokenDocument extends Document {
  static documentName = "Token";
  static absent = ["level", "depth", "getContainmentTestPoints", "plummet", "sight"];
  static computed = ["x", "y", "elevation", "delta", "movementAction"];

  /** @type {Set<Data>} */
  regions = new Set();
  mover = new Mover(this);
  /** @type {Data | null} */
  #synthetic = null;

  get x() {
    return this.mover.shown.x;
  }
  get y() {
    return this.mover.shown.y;
  }
  get elevation() {
    return this.mover.shown.elevation;
  }
  get movement() {
    return this.mover.movement;
  }
  get movementAction() {
    return this._source.movementAction ?? CONFIG.Token.movement.defaultAction;
  }
  get object() {
    return placeable(this);
  }
  get isLinked() {
    return this.actorLink;
  }
  get isSecret() {
    return this.disposition === SECRET && !this.testUserPermission(game.user, "OBSERVER");
  }
  get baseActor() {
    return game.actors.get(this.actorId) ?? null;
  }
  get inCombat() {
    return this.combatant !== null;
  }

  /** @returns {Data | null} */
  get actor() {
    if (this.actorLink || !this.baseActor || !this._source.delta) return this.baseActor;
    this.#synthetic ??= build("Actor", this._source.delta, this);
    return this.#synthetic;
  }

  /** As in Foundry, only the combat that this client is viewing counts. */
  get combatant() {
    return game.combat?.combatants.find((/** @type {Data} */ combatant) => combatant.tokenId === this.id) ?? null;
  }

  prepareBaseData() {
    if (v14) this.getContainmentTestPoints = this.#testPoints;
  }

  /** @param {string} id */
  hasStatusEffect(id) {
    return this.actor?.statuses.has(id) ?? false;
  }

  /** @param {Data} data */
  getSize({ width = this.width, height = this.height } = {}) {
    return { width: width * this.parent.grid.sizeX, height: height * this.parent.grid.sizeY };
  }

  /** @param {Data} data */
  getCenterPoint({ x = this.x, y = this.y, elevation = this.elevation, ...data } = {}) {
    const { width, height } = this.getSize(data);
    return { x: x + width / 2, y: y + height / 2, elevation };
  }

  /** @param {Data} data */
  getSnappedPosition({ x = this.x, y = this.y, elevation = this.elevation } = {}) {
    const { grid } = this.parent;
    if (grid.isGridless) return { x, y, elevation };
    const centre = grid.getCenterPoint({ x: x + grid.sizeX / 2, y: y + grid.sizeY / 2 });
    return {
      x: Math.round(centre.x - grid.sizeX / 2),
      y: Math.round(centre.y - grid.sizeY / 2),
      elevation: Math.round(elevation / grid.distance) * grid.distance,
    };
  }

  /** The centre of each space covered. @param {Data} data */
  #testPoints({ x = this.x, y = this.y, width = this.width, height = this.height } = {}) {
    const size = this.getSize({ width, height });
    const [columns, rows] = [Math.ceil(width), Math.ceil(height)];
    return Array.from({ length: columns * rows }, (_, index) => ({
      x: x + (((index % columns) + 0.5) * size.width) / columns,
      y: y + ((Math.floor(index / columns) + 0.5) * size.height) / rows,
    }));
  }

  /** @param {Data} region @param {Data} data @returns {boolean} */
  testInsideRegion(region, data = {}) {
    const at = { ...pick(this._source, POSITION), ...pick(data, POSITION) };
    if (v14 && region.levels.size && !region.levels.has(at.level)) return false;
    const points = v14 ? this.#testPoints(at) : [this.getCenterPoint(at)];
    return points.some(({ x, y }) => region.testPoint({ x, y, elevation: at.elevation }));
  }

  /** @param {Data | Data[]} waypoints @param {Data} options */
  move(waypoints, options = {}) {
    return this.mover.move([waypoints].flat(), options);
  }
  stopMovement() {
    return this.mover.stop();
  }
  pauseMovement() {
    return this.mover.pause();
  }

  /** An update of the position is a movement too. @param {Data} changes @param {Data} options */
  _preUpdate(changes, options) {
    return this.mover.beforeUpdate(changes, options);
  }

  /** Record whether the token is in a region. @param {Data} region @param {boolean} inside @returns {boolean} Whether that is news. */
  noteRegion(region, inside) {
    if (inside === this.regions.has(region)) return false;
    this.regions[inside ? "add" : "delete"](region);
    region.tokens[inside ? "add" : "delete"](this);
    return true;
  }

  /** @returns {Data[]} The regions just entered or left. */
  findRegions(present = true) {
    return this.parent.regions.filter((/** @type {Data} */ region) =>
      this.noteRegion(region, present && this.testInsideRegion(region)),
    );
  }

  /** @type {Data[]} */
  #crossed = [];

  /** @param {string} action @param {WriteContext} context */
  _onWrite(action, context) {
    const moved = this.mover.arrive(context);
    this.#crossed = moved || action !== "update" ? this.findRegions(action !== "delete") : [];
    if (action === "delete") this.mover.abandon();
  }

  /** @param {string} _action @param {WriteContext} context */
  _afterWrite(_action, context) {
    this.mover.announce(context, (movement) => {
      const data = { token: this, movement };
      for (const region of this.#crossed) {
        const [always, moving] = this.regions.has(region)
          ? ["tokenEnter", "tokenMoveIn"]
          : ["tokenExit", "tokenMoveOut"];
        region.trigger(always, data, context.user);
        if (movement) region.trigger(moving, data, context.user);
      }
      for (const region of movement ? this.regions : []) region.trigger("tokenMoveWithin", data, context.user);
    });
  }
}
