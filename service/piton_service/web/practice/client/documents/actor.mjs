/** Actors, their items and their effects, as core has them. A game system subclasses Actor. */

/** @import { Data } from "../../common/objects.mjs" */
import { getProperty, setProperty } from "../../common/objects.mjs";
import { CHANGE_TYPES } from "../../common/schema.mjs";
import { CONFIG, canvas, game, v14 } from "../session.mjs";
import { Document } from "./document.mjs";

/** @type {Record<string, (old: number, value: number) => number>} */
const CHANGES = {
  multiply: (a, b) => a * b,
  add: (a, b) => a + b,
  downgrade: Math.min,
  upgrade: Math.max,
  override: (_, b) => b,
};

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";
  static absent = ["showIcon", "changes"];

  get active() {
    return !this.disabled;
  }

  prepareBaseData() {
    this.statuses = new Set(this._source.statuses);
  }

  /** Apply this effect's numeric changes to the prepared actor. @param {Actor} actor */
  applyTo(actor) {
    for (const { key, mode, type, value } of (v14 ? this.system.changes : this.changes) ?? []) {
      const change = CHANGES[type ?? CHANGE_TYPES[mode]];
      if (!change || !key.startsWith("system.") || Number.isNaN(Number(value))) continue;
      setProperty(actor, key, change(Number(getProperty(actor, key)) || 0, Number(value)));
    }
  }
}

export class Item extends Document {
  static documentName = "Item";

  get actor() {
    return this.parent;
  }
}

export class Actor extends Document {
  static documentName = "Actor";
  /** Methods that only some game systems add. */
  static absent = ["applyDamage", "hasCondition", "toggleCondition"];

  get isToken() {
    return this.parent !== null;
  }
  get token() {
    return this.parent;
  }

  /** @returns {ActiveEffect[]} */
  get appliedEffects() {
    const carried = this.items.contents.flatMap((/** @type {Item} */ item) => item.effects.contents);
    return [...this.effects, ...carried.filter((/** @type {Data} */ effect) => effect.transfer)].filter(
      (e) => e.active,
    );
  }

  prepareDerivedData() {
    this.statuses = new Set(this.appliedEffects.flatMap((effect) => [...(effect.statuses ?? [])]));
    for (const effect of this.appliedEffects) effect.applyTo(this);
  }

  /** This actor's tokens on the scene being viewed, and no other. */
  getActiveTokens(linked = false, document = false) {
    /** @type {Data[]} */
    const tokens = canvas.scene?.tokens.contents ?? [];
    return tokens
      .filter((token) =>
        this.isToken ? token === this.parent : token.actorId === this.id && (token.actorLink || !linked),
      )
      .map((token) => (document ? token : token.object));
  }

  /** This actor's tokens on every scene. @returns {Data[]} */
  getDependentTokens({ linked = false } = {}) {
    if (this.isToken) return [this.parent];
    const tokens = game.scenes.contents.flatMap((/** @type {Data} */ scene) => scene.tokens.contents);
    return tokens.filter((/** @type {Data} */ token) => token.actorId === this.id && (token.actorLink || !linked));
  }

  /** @param {string} id @param {{active?: boolean}} options */
  async toggleStatusEffect(id, { active } = {}) {
    const status = Object.values(CONFIG.statusEffects).find((entry) => entry.id === id);
    if (!status) throw new Error(`Invalid status ID "${id}" provided to Actor#toggleStatusEffect`);
    /** @type {Data[]} */
    const present = this.effects.filter((/** @type {Data} */ effect) =>
      status._id ? effect.id === status._id : effect.statuses.size === 1 && effect.statuses.has(id),
    );
    if (present.length) {
      if (active) return true;
      await this.deleteEmbeddedDocuments(
        "ActiveEffect",
        present.map((effect) => effect.id),
      );
      return false;
    }
    if (active === false) return undefined;
    const data = { ...status, name: game.i18n.localize(status.name), statuses: [id, ...(status.statuses ?? [])] };
    return (await this.createEmbeddedDocuments("ActiveEffect", [data], { keepId: true }))[0];
  }
}
