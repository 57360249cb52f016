/**
 * An actor's owner can write its flags, so the world keeps a copy of Piton's two as a GM last wrote or approved them.
 * Overrides are read from that copy alone. The climber's form is sent both ways, and the rules compare them.
 */

import { addToLog } from "../lib/log.mjs";
import { setSetting, setting } from "../lib/settings.mjs";
import { at, plain } from "./data-paths.mjs";

/** @typedef {{form: string, overrides: Record<string, boolean | number>}} Flags */
/** @typedef {Record<string, Partial<Flags>>} Copies By actor UUID. */

const LONGEST_FORM = 2000;
const MOST_OVERRIDES = 40;
/** @type {(keyof Flags)[]} */
const NAMES = ["form", "overrides"];

/** @type {Copies} What this tab has approved, until it is stored. */
const unsaved = {};
/** @type {{json?: string, copies: Copies}} */
let parsed = { copies: {} };
let lastSave = Promise.resolve();

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * The flags as they are on the actor. Only short names with plain values are taken from the overrides.
 * @param {Foundry} actor
 * @returns {Flags}
 */
export function writtenFlags(actor) {
  const form = JSON.stringify(at(actor, "flags.piton.form") || undefined) ?? "";
  const overrides = Object.entries(at(actor, "flags.piton.overrides") ?? {}).filter(
    ([name, value]) => /^[a-z_]{1,20}$/.test(name) && ["boolean", "number"].includes(typeof plain(value, 1)),
  );
  return {
    form: new TextEncoder().encode(form).length <= LONGEST_FORM ? form : "",
    overrides: Object.fromEntries(overrides.slice(0, MOST_OVERRIDES)),
  };
}

function stored() {
  const json = setting("approved")?.json;
  if (json !== parsed.json) parsed = { json, copies: json ? JSON.parse(json) : {} };
  return parsed.copies;
}

/** @param {string} uuid */
const copyOf = (uuid) => ({ ...stored()[uuid], ...unsaved[uuid] });

/**
 * An unlinked token's actor has those of its base actor, except where it has its own.
 * @param {Foundry} actor
 * @returns {Flags}
 */
export function approvedFlags(actor) {
  if (!setting("approved")) return writtenFlags(actor);
  return { form: "", overrides: {}, ...copyOf(`Actor.${actor.id}`), ...copyOf(actor.uuid) };
}

/** @param {string} uuid */
function exists(uuid) {
  const [kind, id, , token] = uuid.split(".");
  return kind === "Actor" ? game.actors.has(id) : game.scenes.get(id)?.tokens.has(token);
}

/** Store what is unsaved, and drop the copies of actors that are gone. */
function save() {
  const write = async () => {
    const saving = { ...unsaved };
    const uuids = Object.keys({ ...stored(), ...saving }).filter(exists);
    const json = JSON.stringify(Object.fromEntries(uuids.map((uuid) => [uuid, copyOf(uuid)])));
    if (json !== setting("approved")?.json) await setSetting("approved", { json });
    for (const uuid in saving) if (unsaved[uuid] === saving[uuid]) delete unsaved[uuid];
  };
  lastSave = lastSave.then(write).catch((error) => addToLog([error.message]));
  return lastSave;
}

/**
 * For a GM's tab. It counts here at once, so nothing need wait for it to be stored.
 * @param {Foundry} actor
 * @param {Partial<Flags>} flags
 */
export function approve(actor, flags) {
  unsaved[actor.uuid] = { ...unsaved[actor.uuid], ...flags };
  return save();
}

/**
 * Approve the flags that some actors came with. An unlinked token's are its own only where they differ from its base's.
 * @param {Foundry[]} actors
 */
function adopt(actors) {
  for (const actor of actors) {
    const [own, base] = [writtenFlags(actor), writtenFlags(actor.isToken ? (game.actors.get(actor.id) ?? {}) : {})];
    for (const name of NAMES) if (!same(own[name], base[name])) approve(actor, { [name]: own[name] });
  }
}

/** @param {Iterable<TokenDocument>} tokens */
const unlinkedActors = (tokens) => [...tokens].flatMap((token) => (!token.actorLink && token.actor) || []);

/**
 * Momentum is the player's own counter, which the referee also adds to. Writing it approves nothing else.
 * @param {Foundry} actor
 * @param {Foundry} update
 */
function updated(actor, update) {
  if (!Object.keys(update.flags ?? {}).some((key) => key.endsWith("piton"))) return;
  const [changed, written] = [update.flags.piton ?? {}, writtenFlags(actor)];
  const named = NAMES.filter((name) => name in changed || `-=${name}` in changed);
  for (const name of Object.keys(changed).length ? named : NAMES)
    if (!same(Object.keys(changed[name] ?? {}), ["momentum"])) approve(actor, { [name]: written[name] });
}

/** For a GM's tab. A world that has no copies yet, such as one from release 0.1, keeps all that its actors have. */
export function watchFlags() {
  /** @type {(hook: string, handler: (...args: Foundry[]) => unknown) => void} */
  const onOwn = (hook, handler) =>
    Hooks.on(hook, (/** @type {Foundry[]} */ ...args) => void (args.at(-1) === game.user.id && handler(...args)));
  onOwn("updateActor", updated);
  onOwn("createActor", (actor) => adopt([actor]));
  onOwn("createToken", (token) => adopt(unlinkedActors([token])));
  onOwn("createScene", (scene) => adopt(unlinkedActors(scene.tokens)));
  onOwn("deleteActor", save);
  if (setting("approved")) return;
  adopt([...game.actors, ...unlinkedActors([...game.scenes].flatMap((scene) => [...scene.tokens]))]);
  save();
}
