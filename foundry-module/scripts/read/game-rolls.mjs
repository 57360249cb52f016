/** Reads the rolls that a game system made for Piton: from the roll, from its chat message, or from the roller's notes. */

import { isRecord } from "../lib/channel.mjs";
import { setting } from "../lib/settings.mjs";
import { at, numberAt } from "./data-paths.mjs";
import { owns } from "./tokens.mjs";

/** @import { GameRoll, RollCall } from "../../types/wire" */
/** @typedef {Pick<GameRoll, "id" | "total" | "degree" | "die">} Result */

const LARGEST = 1000;
/** A roll's id: the scene, intent, token and check that it was asked for, and then the user who rolled. */
const ROLL_ID = /^(?:piton:)?(\w+(?:-\w+){4})$/;
/** How far back in the chat a roll is looked for. */
const RECENT = 100;

/** @type {(name: string) => RollCall | undefined} */
export const callFor = (name) => setting("reading")?.rolls?.[name];

/** @type {(value: any, least: number, most: number) => number | null} */
const whole = (value, least, most) => (Number.isInteger(value) && value >= least && value <= most ? value : null);

/** @type {(sent: Foundry) => Result} Only what makes sense of a result, since it may come from a player's tab. */
export const sound = ({ id, total, degree, die }) => ({
  id: String(id),
  total: whole(total, -LARGEST, LARGEST),
  degree: whole(degree, 0, 3),
  die: whole(die, 1, LARGEST),
});

/**
 * @param {Foundry} roll
 * @param {string} name The check's.
 * @param {string} id
 */
export function resultOf(roll, name, id) {
  const counted = at(roll, "dice.0.results")?.find((/** @type {Foundry} */ die) => die.active);
  const [total, degree] = [Math.floor(at(roll, "total")), numberAt(roll, callFor(name)?.degree ?? [])];
  return sound({ id, total, degree, die: counted?.result });
}

/**
 * The id of the roll that a chat message shows, if Piton asked for it and the message's author may roll for that token.
 * @param {Foundry} message
 */
export function markOn(message) {
  if (!message.rolls.length || !message.author) return undefined;
  /** @type {RollCall[]} */
  const calls = Object.values(setting("reading")?.rolls ?? {});
  const marks = [...new Set(calls.flatMap(({ mark }) => mark))].flatMap((path) => at(message, path) ?? []);
  const id = marks.flatMap((mark) => ROLL_ID.exec(String(mark))?.[1] ?? [])[0];
  const [scene, , token = ""] = id?.split("-") ?? [];
  return game.scenes.has(scene) && owns(game.scenes.get(scene), message.author, token) ? id : undefined;
}

/** @type {(user: UserDocument) => Result[]} The last few of a user's rolls that have no chat message to show for them. */
export function notedBy(user) {
  const noted = user.getFlag("piton", "rolled");
  return Array.isArray(noted) ? noted.filter(isRecord).map(sound) : [];
}

/**
 * A roll that has been made already, by anybody who may make it.
 * @param {string} turn Its id, less the roller's.
 * @param {TokenDocument} token
 * @param {string} name
 */
export function alreadyRolled(turn, token, name) {
  for (const message of game.messages.contents.slice(-RECENT).reverse()) {
    const id = markOn(message);
    if (id?.startsWith(`${turn}-`)) return resultOf(message.rolls[0], name, id);
  }
  const rollers = game.users.filter((/** @type {UserDocument} */ user) => owns(token.parent, user, token.id));
  return /** @type {Result[]} */ (rollers.flatMap(notedBy)).find(({ id }) => id.startsWith(`${turn}-`));
}
