/** Pathfinder's spells and spellcasting entries, as far as casting spends slots and uses. */

/** @import { Data } from "../common/objects.mjs" */
import { Item } from "../client/documents/actor.mjs";

export class ItemPf2e extends Item {
  /** Uses that have never been spent are not stored. */
  prepareDerivedData() {
    const { frequency, location } = this.system;
    if (frequency) frequency.value ??= frequency.max;
    const entry = this.actor?._source.items.find((/** @type {Data} */ item) => item._id === location?.value);
    if (entry?.system.prepared?.value === "innate") location.uses = { value: 1, max: 1, ...location.uses };
  }

  get spellcasting() {
    return this.actor.items.get(this.system.location.value) ?? null;
  }
  get baseRank() {
    return this.system.level.value;
  }
  get rank() {
    return this.system.location.heightenedLevel ?? this.baseRank;
  }
  get atWill() {
    return Boolean(this.system.traits?.value.includes("cantrip"));
  }
  get isPrepared() {
    return this.system.prepared.value === "prepared";
  }
  get isFlexible() {
    return this.isPrepared && Boolean(this.system.prepared.flexible);
  }
  get isInnate() {
    return this.system.prepared.value === "innate";
  }

  /** It says nothing of whether there was a slot. @param {Data} spell @param {Data} options */
  async cast(spell, { rank = spell.rank, slotId } = {}) {
    if (spell.atWill) return;
    const path = `system.slots.slot${rank}`;
    const { value, prepared } = this._source.system.slots?.[`slot${rank}`] ?? {};
    if (this.isInnate) {
      const left = spell.system.location.uses?.value;
      if (left > 0) await spell.update({ "system.location.uses.value": left - 1 });
    } else if (this.isPrepared && !this.isFlexible) {
      const index = slotId ?? prepared.findIndex((/** @type {Data} */ slot) => slot.id === spell.id && !slot.expended);
      if (index < 0) throw new Error("The spell is not prepared at that rank");
      await this.update({ [`${path}.prepared`]: prepared.with(index, { ...prepared[index], expended: true }) });
    } else if (value > 0) {
      await this.update({ [`${path}.value`]: value - 1 });
    }
  }
}
