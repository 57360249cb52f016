/** Users, who is online, and queries between them. */

/** @import { Data } from "../../common/objects.mjs" */
import { randomID } from "../../common/objects.mjs";
import { ASSISTANT, hasPermission } from "../../common/store.mjs";
import { Collection } from "../collection.mjs";
import { Hooks } from "../hooks.mjs";
import { CONFIG, game, handlers, online, send, tab, v14 } from "../session.mjs";
import { Document } from "./document.mjs";

/** @type {Map<string, (answer: Data) => void>} */
const queries = new Map();

export class User extends Document {
  static documentName = "User";
  static computed = ["character"];

  active = online.includes(this.id);
  /** The placed tokens that this user has targeted. @type {Set<Data>} */
  targets = new Set();

  get isGM() {
    return this.role >= ASSISTANT;
  }
  get isSelf() {
    return this.id === tab.userId;
  }
  get isActiveGM() {
    return this === game.users.activeGM;
  }
  get character() {
    return game.actors.get(this._source.character) ?? null;
  }

  /** @param {string} permission */
  can(permission) {
    return this.hasPermission(permission);
  }
  /** @param {string} permission */
  hasPermission(permission) {
    return hasPermission(this, permission);
  }

  /** @param {string} name @param {unknown} data @param {{timeout?: number}} options */
  async query(name, data, { timeout } = {}) {
    if (!(name in CONFIG.queries)) throw new Error(`User query "${name}" is not registered`);
    if (!game.user.can("QUERY_USER")) throw new Error("You do not have permission to query users");
    if (!this.active) throw new Error(`User [${this.id}] is not active`);
    const id = randomID();
    /** @type {Data} */
    const answer = await new Promise((resolve) => {
      queries.set(id, resolve);
      if (timeout) setTimeout(() => resolve({ error: "The query timed out" }), timeout);
      send({ kind: "query", recipients: [this.id], id, name, data, timeout });
    });
    queries.delete(id);
    if (answer.error) throw new Error(answer.error);
    return answer.result;
  }
}

export class Users extends Collection {
  get activeGM() {
    return this.getDesignatedUser((user) => user.active && user.isGM);
  }
  get players() {
    return this.filter((user) => !user.isGM);
  }

  /** @param {(user: User) => boolean} condition @returns {User | null} */
  getDesignatedUser(condition) {
    return this.filter(condition).sort((a, b) => b.role - a.role || (a.id < b.id ? -1 : 1))[0] ?? null;
  }
}

handlers.presence = ({ userId, active }) => {
  const user = game.users.get(userId);
  user.active = active;
  Hooks.callAll("userConnected", user, active);
};

handlers.query = async ({ id, name, data, timeout, userId }) => {
  const reply = { kind: "answer", recipients: [userId], id };
  try {
    const result = await CONFIG.queries[name](data, { timeout, ...(v14 && { user: game.users.get(userId) }) });
    send({ ...reply, result });
  } catch (error) {
    send({ ...reply, error: String(error) });
  }
};

handlers.answer = (answer) => queries.get(answer.id)?.(answer);
