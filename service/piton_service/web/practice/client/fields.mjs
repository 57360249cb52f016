// biome-ignore-all lint/complexity/noThisInStatic: these static methods act on the subclass that they are called on
/** Data fields, and the data model that region behaviour types extend. */

/** @import { Data } from "../common/objects.mjs" */
import { mapValues } from "../common/objects.mjs";

/** @type {new () => Data} */
const Open = class {};

class DataField extends Open {
  /** @param {Data} defaults @param {Data} options */
  constructor(defaults, options) {
    super();
    Object.assign(this, { required: false, nullable: false, label: "", hint: "" }, defaults, options);
  }

  /** The allowed values, each with its label. @returns {Data | undefined} */
  get options() {
    const choices = typeof this.choices === "function" ? this.choices() : this.choices;
    const labels = Array.isArray(choices) ? Object.fromEntries(choices.map((choice) => [choice, choice])) : choices;
    return labels && this.blank ? { "": "", ...labels } : labels;
  }

  /** @param {unknown} value */
  clean(value) {
    if (value === null && this.nullable) return null;
    if (value !== undefined && value !== null) return this.kind(typeof value === "string" ? value.trim() : value);
    if (this.initial !== undefined) return typeof this.initial === "function" ? this.initial() : this.initial;
    return this.required ? (this.blank ? "" : this.nullable ? null : undefined) : undefined;
  }

  /** What is wrong with a cleaned value, if anything. @param {any} value @returns {string | undefined} */
  fault(value) {
    if (value === undefined) return this.required ? "may not be undefined" : undefined;
    if (value === null) return undefined;
    if (value === "") return this.blank ? undefined : "may not be a blank string";
    if (this.options && !(value in this.options)) return `${value} is not a valid choice`;
    if (this.kind === Number && !Number.isFinite(value)) return "must be a finite number";
    if (this.integer && !Number.isInteger(value)) return "must be an integer";
    if (value < this.min || value > this.max || (this.positive && value <= 0)) return "is out of range";
    if (this.validate?.(value) === false) return this.validationError;
  }
}

export class StringField extends DataField {
  /** @param {Data} options */
  constructor(options = {}) {
    super({ kind: String, blank: !options.choices }, options);
  }
}

export class NumberField extends DataField {
  /** @param {Data} options */
  constructor(options = {}) {
    super({ kind: Number, nullable: !options.choices }, options);
  }

  /** A field with both bounds and a step is drawn as a slider. `integer` implies a step. */
  get range() {
    const { min, max, step = this.integer ? 1 : undefined } = this;
    return [min, max, step].includes(undefined) ? undefined : { min, max, step };
  }
}

export class BooleanField extends DataField {
  /** @param {Data} options */
  constructor(options = {}) {
    super({ kind: Boolean, required: true, initial: false }, options);
  }
}

/** @type {WeakMap<object, {fields: Record<string, DataField>}>} */
const schemas = new WeakMap();

export class RegionBehaviorType extends Open {
  /** @type {string[]} */
  static LOCALIZATION_PREFIXES = [];
  /** @type {Record<string, (this: any, event: Data) => unknown>} */
  static events = {};

  /** @returns {Record<string, DataField>} */
  static defineSchema() {
    return {};
  }

  static get schema() {
    const schema = schemas.get(this) ?? { fields: this.defineSchema() };
    schemas.set(this, schema);
    return schema;
  }

  /** Fill in and cast the schema's fields, and throw if one is not valid. @param {Data} source */
  static cleanData(source) {
    return mapValues(this.schema.fields, (field, name) => {
      const value = field.clean(source[name]);
      const fault = field.fault(value);
      if (fault) throw new Error(`${this.name} validation error: ${name} ${fault}`);
      return value;
    });
  }

  /** @param {Data} source @param {{parent: Data}} context */
  constructor(source, { parent }) {
    super();
    this._source = new.target.cleanData(source);
    this.parent = parent;
    Object.assign(this, this._source);
  }

  get behavior() {
    return this.parent;
  }
  get region() {
    return this.parent.parent;
  }
  get scene() {
    return this.region.parent;
  }
  toObject() {
    return { ...this._source };
  }
  toJSON() {
    return this.toObject();
  }
}
