/** The region behaviours. They hold what the GM sets, and stop a move at their edge for the referee. */

import { MAX_COORDINATE, MAX_SCORE, RULE_SETS } from "../lib/constants.mjs";
import { t } from "../lib/i18n.mjs";
import { ownedByPlayer, routeOf } from "../read/regions.mjs";
import { stopAtEdge } from "./tracking.mjs";
import { mayCrossUnawares } from "./traps.mjs";

/**
 * @this {Foundry}
 * @param {Foundry} event
 */
async function stop(event) {
  if (!event.user.isSelf || ownedByPlayer(this.region)) return;
  const { token, movement } = event.data;
  const drop = this.parent.type === "piton.drop" ? this : null;
  if (!mayCrossUnawares(token, routeOf(this.parent), drop, movement.passed.waypoints.at(-1)?.action))
    stopAtEdge(token, movement);
}

export function registerBehaviours() {
  const { StringField, NumberField, BooleanField } = foundry.data.fields;
  const text = (initial = "") => new StringField({ required: true, initial });
  const flag = (initial = false) => new BooleanField({ initial });
  /** @type {(initial: number | null, more?: object) => unknown} */
  const number = (initial, more) =>
    new NumberField({
      required: true,
      nullable: initial === null,
      initial,
      min: -MAX_COORDINATE,
      max: MAX_COORDINATE,
      ...more,
    });
  /** @type {(group: string, ids: string[], initial?: string) => unknown} */
  const choice = (group, ids, initial = ids[0]) => {
    const choices = Object.fromEntries(ids.map((id) => [id, `PITON.Choices.${group}.${id}`]));
    return new StringField({ required: true, blank: initial === "", initial, choices });
  };
  const topSide = (/** @type {string[]} */ ...more) => choice("side", ["north", "east", "south", "west", ...more], "");
  /** What there is to climb: a Climb, or the sides of a Drop or of High ground. */
  const surface = (traits = "") => ({
    length: number(null, { min: 0 }),
    rules: choice("rules", RULE_SETS, ""),
    angle: text("wall"),
    modifiers: text(),
    dc: text(),
    traits: text(traits),
    opposed: flag(),
    base: new NumberField({
      // Given a least and a most, Foundry would draw a slider.
      required: true,
      nullable: false,
      initial: 0,
      integer: true,
      validate: (/** @type {number} */ value) => Math.abs(value) <= MAX_SCORE,
      validationError: t("Region.BaseRange", { most: MAX_SCORE }),
    }),
    overhang: flag(),
    rigging: flag(),
  });
  const kinds = {
    passage: {
      icon: "fa-solid fa-dungeon",
      events: { tokenMoveIn: stop },
      schema: () => ({
        size: choice("size", ["crawl", "squeeze", "choke"]),
        width: text(),
        scaled: flag(true),
        flooded: flag(),
        modifiers: text(),
        dc: text(),
      }),
    },
    climb: {
      icon: "fa-solid fa-mountain",
      events: { tokenMoveIn: stop },
      schema: () => ({
        bottom: number(0),
        top: number(30),
        top_side: topSide("none"),
        ...surface(),
      }),
    },
    drop: {
      icon: "fa-solid fa-person-falling",
      events: { tokenMoveIn: stop, tokenMoveOut: stop },
      schema: () => ({
        depth: number(10, { min: 0 }),
        rim: number(null),
        landing: choice("landing", ["hard", "soft", "water"]),
        extra: text(),
        chance: number(100, { integer: true, min: 0, max: 100 }),
        found: flag(),
        ...surface("natural-rock"),
      }),
    },
    ground: {
      icon: "fa-solid fa-hill-rockslide",
      events: { tokenMoveIn: stop, tokenMoveOut: stop },
      schema: () => ({ top: number(30), hollow: flag(), ...surface("natural-rock") }),
    },
    stairs: {
      icon: "fa-solid fa-stairs",
      events: {},
      schema: () => ({ bottom: number(0), top: number(10), top_side: topSide(), ladder: flag() }),
    },
    safe: { icon: "fa-solid fa-elevator", events: {}, schema: () => ({}) },
  };
  for (const [kind, { icon, events, schema }] of Object.entries(kinds)) {
    CONFIG.RegionBehavior.typeIcons[`piton.${kind}`] = icon;
    CONFIG.RegionBehavior.dataModels[`piton.${kind}`] = class extends foundry.data.regionBehaviors.RegionBehaviorType {
      static LOCALIZATION_PREFIXES = [`PITON.Region.${kind}`];
      static events = events;
      static defineSchema = schema;
    };
  }
}
