/** The stand-in's server: it keeps the world, checks each write, and tells every connected tab. */

/** @import { Data } from "../common/objects.mjs" */
/** @import { Operation } from "../common/store.mjs" */
import { applyChanges, deepClone } from "../common/objects.mjs";
import { COLLECTIONS, complete, WORLD_TYPES } from "../common/schema.mjs";
import { apply, byId, children, locate } from "../common/store.mjs";
import { mayWrite } from "./permissions.mjs";
import { sanitise } from "./sanitise.mjs";
import { Tab } from "./tab.mjs";

/**
 * @typedef {object} Setup
 * @property {number} generation Foundry's major version: 13 or 14.
 * @property {string} system The name of a file in `systems/`.
 * @property {string[]} modules The address of each active module's manifest.
 * @property {number} [animation] Milliseconds for any move, in place of a walking pace.
 */

export class World {
  /** @type {Map<string, Tab>} */
  tabs = new Map();
  /** @type {Data} */
  store = {};
  /** Milliseconds that the next message spends on its way. */
  delay = () => 0;
  /** What a die that a client throws shows. */
  throwDie = (/** @type {number} */ faces) => 1 + Math.floor(Math.random() * faces);
  /** Runs in each client's window before any module does. @type {(tab: Tab, window: Window) => void} */
  onBoot = () => {};
  /** Sees each message from a client, and calls `handle` to let it through.
   * @type {(tab: Tab, message: Data, depth: number, handle: () => void) => void} */
  onMessage = (_tab, _message, _depth, handle) => handle();
  /** The users whom the clients believe to be online. @type {Set<string>} */
  #online = new Set();
  /** World time, in seconds. Any write may move it, with the option `worldTime.delta`. */
  #time = 0;
  #paused = false;

  /** @param {Setup} setup @param {Data} contents Creation data by collection: `users`, `actors`, `scenes` and so on. */
  constructor(setup, contents) {
    this.setup = setup;
    for (const type of WORLD_TYPES) {
      const entries = /** @type {Data[]} */ (contents[COLLECTIONS[type]] ?? []);
      this.store[COLLECTIONS[type]] = entries.map((entry) =>
        this.#admit(type, complete(type, entry, setup.generation)),
      );
    }
  }

  /** Add a tab, not yet open. @param {string} name @param {string} userId @param {Element} container */
  addTab(name, userId, container) {
    const tab = new Tab(this, name, userId, container);
    this.tabs.set(name, tab);
    return tab;
  }

  snapshot() {
    const { setup, store } = this;
    return JSON.stringify({ setup, store, online: [...this.#online], time: this.#time, paused: this.#paused });
  }

  /** Tell the others if this tab's user has just come or gone. @param {Tab} tab */
  announce(tab) {
    const { userId } = tab;
    const active = [...this.tabs.values()].some((other) => other.userId === userId && other.receiver);
    if (active === this.#online.has(userId)) return;
    if (active) this.#online.add(userId);
    else this.#online.delete(userId);
    this.#tellOthers(tab, { kind: "presence", userId, active }, 0);
  }

  /** @param {Tab} tab @param {Data} message @param {number} heard @param {unknown} sender The page that sent it. */
  receive(tab, message, heard, sender) {
    const depth = heard + (message.kind === "write" ? 1 : 0);
    this.onMessage(tab, message, depth, () => {
      const { request, ...news } = /** @type {Data} */ ({ ...message, userId: tab.userId });
      if (message.kind === "pause") this.#paused = message.paused;
      if (message.kind !== "write") return this.#tellOthers(tab, news, depth);
      const error = this.#refusal(tab.userId, message.operation);
      if (!error) this.#write(message.operation);
      const reply = { ...news, request, error };
      if (tab.receiver === sender) tab.deliver(reply, depth);
      else if (!error) tab.deliver(news, depth);
      if (!error) this.#tellOthers(tab, news, depth);
    });
  }

  /** @param {Tab} sender @param {Data} message @param {number} depth */
  #tellOthers(sender, message, depth) {
    for (const tab of this.tabs.values()) {
      if (tab !== sender && (message.recipients?.includes(tab.userId) ?? true)) tab.deliver(message, depth);
    }
  }

  /** @param {string} userId @param {Operation} operation @returns {string | undefined} */
  #refusal(userId, operation) {
    const { action, type, parent, entries } = operation;
    const user = /** @type {Data} */ (byId(this.store.users, userId));
    const holder = locate(this.store, parent);
    if (!holder) return `The parent document ${parent} does not exist`;
    for (const entry of entries) {
      const exists = byId(children(holder, type), entry._id);
      if (action !== "create" && !exists) return `${type} "${entry._id}" does not exist`;
      if (action === "create" && exists && parent) return `The _id [${entry._id}] already exists within ${parent}`;
      if (!mayWrite(this.store, user, operation, entry)) {
        return `User ${user.name} lacks permission to ${action} ${type} [${entry._id}]`;
      }
    }
  }

  /** @param {Operation} operation */
  #write(operation) {
    for (const entry of operation.entries) this.#admit(operation.type, entry, operation.action === "create");
    apply(this.store, deepClone(operation));
    this.#time += operation.options.worldTime?.delta ?? 0;
  }

  /** Clean incoming data in place, and give a new unlinked token its own copy of its actor.
   * @param {string} type @param {Data} entry */
  #admit(type, entry, isNew = true) {
    if (type === "ChatMessage") {
      for (const field of ["content", "flavor"]) if (field in entry) entry[field] = sanitise(entry[field]);
    }
    if (type === "Scene" && isNew) for (const token of entry.tokens) this.#admit("Token", token);
    if (type === "Token" && isNew) {
      const base = entry.actorLink ? null : byId(this.store.actors, entry.actorId);
      entry.delta = base ? applyChanges(deepClone(base), entry.delta ?? {}) : null;
    }
    return entry;
  }
}
