/** One token's share of an entry, so that it can be taken back while the rest of its party keep theirs. */

import { emptyChanges } from "./changes.mjs";
import { stateOf } from "./store.mjs";

/** @import { Entry } from "../../types/ledger" */
/** @import { Changes } from "../../types/wire" */

/**
 * The parts of an entry that are about some tokens. Effects and statuses are the entry's own objects.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {(token: string | undefined) => boolean} wanted What is about no token is asked for as undefined.
 * @returns {Entry}
 */
function narrowed(scene, entry, wanted) {
  const { before, after } = entry;
  /** @type {(test: (token: TokenDocument) => boolean) => string | undefined} */
  const whose = (test) => entry.tokens.find((id) => scene.tokens.has(id) && test(scene.tokens.get(id)));
  /** @type {Record<string, (key: string) => string | undefined>} */
  const owners = {
    climbers: (key) => key,
    turns: (key) => key.split("-")[0],
    harm: (key) => whose(({ actor }) => actor?.uuid === key),
    items: (key) => (after.items[key] ?? before.items[key])?.owner,
    questions(key) {
      const question = after.questions[key] ?? before.questions[key];
      return question?.falls[0]?.token ?? question?.token;
    },
  };
  /** @type {<T>(table: Record<string, T>, owner?: (key: string) => string | undefined) => Record<string, T>} */
  const pick = (table, owner) => Object.fromEntries(Object.entries(table).filter(([key]) => wanted(owner?.(key))));
  /** @type {(changes: Changes) => Changes} */
  const rows = (changes) => ({
    ...emptyChanges(),
    ...Object.fromEntries(Object.entries(changes).map(([name, table]) => [name, pick(table, owners[name])])),
  });
  /** @type {<T extends {token: string}>(list: readonly T[]) => T[]} */
  const about = (list) => list.filter(({ token }) => wanted(token));
  return {
    ...entry,
    action: { ...entry.action, tokens: entry.action.tokens.filter(wanted) },
    tokens: entry.tokens.filter(wanted),
    before: rows(before),
    after: rows(after),
    places: pick(entry.places, (key) => key),
    paths: entry.paths && about(entry.paths),
    statuses: about(entry.statuses),
    ops: about(entry.ops),
    clock: wanted(undefined) ? entry.clock : undefined,
    cards: entry.cards.map((card) => ({
      ...card,
      lines: card.lines.filter((line) => wanted(line.token || whose(({ name }) => name === line.who))),
      leads: about(card.leads),
      rolls: about(card.rolls),
      meters: about(card.meters),
    })),
  };
}

/**
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {string} token
 * @returns {Entry | null} Null where it cannot be told apart: somebody was landed on or is carried, or one question is
 *   about the falls of several.
 */
export function shareOf(scene, entry, token) {
  const asked = [...Object.values(entry.before.questions), ...Object.values(entry.after.questions)];
  const fallers = asked.map((question) => question?.falls.map((fall) => fall.token) ?? []);
  const entangled =
    fallers.some((some) => some.includes(token) && some.length > 1) ||
    entry.ops.some((one) => one.op === "hurt" && !one.fall && one.token !== token) ||
    Object.keys(entry.places).some((id) => stateOf(scene).climbers[id]?.carrier === token);
  return entangled ? null : narrowed(scene, entry, (id) => id === token);
}

/**
 * What is left of an entry, with all that is still to be done to take back one token's share.
 * @param {SceneDocument} scene
 * @param {Entry} entry
 * @param {Entry} share As `takeBack` has left it.
 * @returns {Entry}
 */
export function withoutShare(scene, entry, share) {
  const rest = narrowed(scene, entry, (id) => !share.tokens.includes(id ?? ""));
  const [token = ""] = share.tokens;
  return {
    ...rest,
    harm: share.harm,
    moves: share.moves,
    statuses: entry.statuses,
    ops: [...new Set([...entry.ops, ...share.ops])],
    notes: [...entry.notes, ...share.notes.slice(entry.notes.length).map((note) => ({ ...note, token }))],
  };
}
