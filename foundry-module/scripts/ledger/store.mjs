/**
 * What Piton keeps in the world, where only GMs can write: each scene's state and ledger, and in a world setting the
 * harm that follows actors. Each has a format, and what a newer Piton stored is never read and never overwritten.
 */

import { STATE_FORMAT } from "../lib/constants.mjs";
import { helpersIn } from "../lib/helpers.mjs";
import { t } from "../lib/i18n.mjs";
import { setSetting, setting } from "../lib/settings.mjs";
import { emptyChanges, withChanges } from "./changes.mjs";
import { recordsOf, saveRecords } from "./records.mjs";

/** @import { Entry } from "../../types/ledger" */
/** @import { Changes, State } from "../../types/wire" */

const LEDGER_FORMAT = 1;
/** The ledger's size: the outcomes on one scene that can still be undone. */
const SLOTS = Array.from({ length: 60 }, (_, n) => `ledger.s${n}`);

/** @type {WeakMap<object, Map<string, {text: string, value: any}>>} */
const parsed = new WeakMap();

/**
 * @param {object} owner
 * @param {string} key
 * @param {unknown} text A newer Piton may have stored anything.
 */
function parse(owner, key, text) {
  if (!text || typeof text !== "string") return text || undefined;
  const cache = parsed.get(owner) ?? new Map();
  parsed.set(owner, cache);
  if (cache.get(key)?.text !== text) cache.set(key, { text, value: JSON.parse(text) });
  return cache.get(key).value;
}

/** @returns {Pick<State, "format" | "harm">} */
const storedHarm = () => parse(parsed, "harm", setting("harm")?.json) ?? { format: STATE_FORMAT, harm: {} };

/** @param {SceneDocument} scene */
const storedState = (scene) => parse(scene, "state", recordsOf(scene).state);

/** @param {SceneDocument} scene */
const isNewer = (scene) =>
  storedHarm().format > STATE_FORMAT ||
  storedState(scene)?.format > STATE_FORMAT ||
  recordsOf(scene)["ledger.format"] > LEDGER_FORMAT;

/**
 * A scene's state, with every actor's lasting harm. Treat it as read-only.
 * @param {SceneDocument} scene
 * @returns {State}
 */
export function stateOf(scene) {
  const stored = isNewer(scene) ? {} : { ...storedState(scene), harm: storedHarm().harm };
  return { ...emptyChanges(), format: STATE_FORMAT, revision: 0, ...stored };
}

/**
 * The scene to work on.
 * @param {string} id
 * @returns {SceneDocument}
 */
export function sceneOf(id) {
  const scene = game.scenes.get(id);
  if (!scene) throw new Error(t("Refused.gone"));
  if (isNewer(scene)) throw new Error(t("Refused.format"));
  return scene;
}

/**
 * The ledger, oldest first. Treat it as read-only.
 * @param {SceneDocument} scene
 * @returns {Entry[]}
 */
export function entriesOf(scene) {
  const records = isNewer(scene) ? {} : recordsOf(scene);
  const entries = SLOTS.flatMap((slot) => parse(scene, slot, records[slot]) ?? []);
  return entries.sort((one, other) => one.revision - other.revision);
}

/** @param {{id: string, scene: string}} intent */
export const isJudged = ({ id, scene }) =>
  game.scenes.has(scene) && entriesOf(game.scenes.get(scene)).some((entry) => entry.id === id);

/** @param {Entry} entry */
export const isUnsure = (entry) => entry.ops.some((effect) => effect.stage === "unsure");

/**
 * A free slot, or else that of the oldest entry that awaits no decision.
 * @param {SceneDocument} scene
 */
export function freeSlot(scene) {
  const [records, entries] = [recordsOf(scene), entriesOf(scene)];
  const oldest = entries.find((entry) => !isUnsure(entry)) ?? entries[0];
  return /** @type {string} */ (SLOTS.find((slot) => !records[slot]) ?? oldest?.slot);
}

/**
 * Whether the state mentions a token: it has a trip, a condition or a question, or is being climbed.
 * @param {SceneDocument} scene
 * @param {string} id
 */
export function hasState(scene, id) {
  const { climbers, questions } = stateOf(scene);
  return (
    id in climbers ||
    helpersIn(stateOf(scene)).includes(id) ||
    Object.values(climbers).some(({ trip, carrier }) => trip?.course.route === id || carrier === id) ||
    Object.values(questions).some(({ token }) => token === id)
  );
}

/**
 * What Piton holds about one token.
 * @param {TokenDocument} token
 */
export function tokenState(token) {
  const { climbers, harm, questions } = stateOf(token.parent);
  const [climber, lasting] = [climbers[token.id], harm[token.actor?.uuid]];
  const asked = Object.keys(questions).filter((key) => questions[key]?.token === token.id);
  // This bar is not stored, so that it ends with its question, however that is closed.
  const waits = asked.some((key) => questions[key]?.halts && questions[key].secret);
  const waiting = waits ? { reason: t("Refused.waiting"), sideways: true, vertical: true, firm: false } : null;
  return {
    trip: climber?.trip ?? null,
    conditions: [...(climber?.conditions ?? []), ...(lasting?.conditions ?? [])],
    bars: [waiting, lasting?.bar, climber?.bar].filter((bar) => bar != null),
    questions: asked,
  };
}

/**
 * Write entries and, in the same update, the changes to the scene's state. Lasting harm is left to `saveHarm`.
 * @param {SceneDocument} scene
 * @param {Entry[]} entries
 * @param {Changes[]} changes
 */
export function save(scene, entries, changes) {
  const { harm: _, ...state } = changes.reduce(withChanges, stateOf(scene));
  return saveRecords(scene, {
    "ledger.format": LEDGER_FORMAT,
    ...Object.fromEntries(entries.map((entry) => [entry.slot, JSON.stringify(entry)])),
    ...(changes.length ? { state: JSON.stringify({ ...state, revision: state.revision + 1 }) } : {}),
  });
}

/**
 * @param {SceneDocument} scene
 * @param {Changes["harm"]} changes
 */
export function saveHarm(scene, changes) {
  const { format, harm } = withChanges(stateOf(scene), { harm: changes });
  return setSetting("harm", { json: JSON.stringify({ format, harm }) });
}
