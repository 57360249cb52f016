/** Scenes and, in version 14, their levels and surfaces. */

/** @import { Data } from "../../common/objects.mjs" */
import { corner, repositioned } from "../../common/padding.mjs";
import { view } from "../canvas.mjs";
import { Grid } from "../grid.mjs";
import { canvas, game, v14 } from "../session.mjs";
import { Document } from "./document.mjs";
import { unbounded } from "./region.mjs";

export class Level extends Document {
  static documentName = "Level";

  prepareBaseData() {
    const { bottom, top } = unbounded(this._source.elevation);
    this.elevation = { bottom, top, base: Number.isFinite(bottom) ? bottom : Math.min(0, top) };
  }
}

export class WallDocument extends Document {
  static documentName = "Wall";
}

export class AmbientLightDocument extends Document {
  static documentName = "AmbientLight";
}

export class Scene extends Document {
  static documentName = "Scene";
  static absent = ["levels", "initialLevel", "getSurfaces", "background"];

  get isView() {
    return canvas.scene === this;
  }

  prepareBaseData() {
    this.grid = new Grid(this._source.grid);
    const [{ x, y }, { width, height }] = [corner(this._source), this._source];
    this.dimensions = {
      sceneX: x,
      sceneY: y,
      sceneWidth: width,
      sceneHeight: height,
      width: width + 2 * x,
      height: height + 2 * y,
    };
    if (v14) this.getSurfaces = this.#surfaces;
  }

  /** @param {Data} options Version 14 takes `level` and `controlledTokens`. */
  async view(options = {}) {
    view(this, v14 ? options : {});
    return this;
  }

  async activate() {
    const others = game.scenes.filter((/** @type {Scene} */ scene) => scene.active && scene !== this);
    await Scene.updateDocuments([this, ...others].map((scene) => ({ _id: scene.id, active: scene === this })));
    return this;
  }

  /** @param {Data} data */
  _preCreate(data) {
    if (!("active" in data) && !game.scenes.active) this.updateSource({ active: true });
  }

  /** The placeables shift within the scene's own update, so none of them has a hook called. @param {Data} changes */
  _preUpdate(changes) {
    if ((changes.padding ?? this.padding) !== this.padding)
      Object.assign(changes, repositioned(this._source, changes.padding));
  }

  /** @param {string} action @param {unknown} _context @param {Data} [changes] */
  _onWrite(action, _context, changes) {
    if (changes && "padding" in changes) {
      for (const placed of [...this.regions, ...this.tokens, ...this.walls, ...this.lights]) placed.reset();
      if (this.isView) view(this, { redraw: true });
    }
    if (action === "delete" && this.isView) view(null);
    else if (action !== "delete" && (changes ?? this).active) view(this);
    if (action === "create") for (const token of this.tokens) token.findRegions();
  }

  /** @param {{type?: string, level?: any}} filter @returns {Data[]} Lowest first. */
  #surfaces({ type, level } = {}) {
    const id = level?.id ?? level;
    const surfaces = [];
    for (const region of this.regions) {
      if (id && region.levels.size && !region.levels.has(id)) continue;
      for (const { type: kind, active, system } of region.behaviors) {
        if (kind !== "defineSurface" || !active || (type && !system[type])) continue;
        for (const side of system.placement === "both" ? ["bottom", "top"] : [system.placement]) {
          const { move, light, sight, sound } = system;
          const elevation = region.elevation[side];
          surfaces.push(Object.freeze({ key: `${region.id}.${side}`, region, elevation, move, light, sight, sound }));
        }
      }
    }
    return surfaces.sort((a, b) => a.elevation - b.elevation);
  }
}
