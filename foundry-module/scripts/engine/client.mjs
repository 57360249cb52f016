/** The JSON-RPC client of the engine. It uses nothing of Foundry's, so the planner's page has it too. */

import { MAX_BYTES, PROTOCOL } from "../lib/constants.mjs";
import { host } from "../lib/host.mjs";
import { t } from "../lib/i18n.mjs";
import { within } from "../lib/wait.mjs";

/** @import { Fault, Methods } from "../../types/wire" */

/**
 * Carries text to an engine and back.
 * @typedef {object} Transport
 * @property {(on: {opened: () => void, received: (text: string) => void, closed: () => void}) => void} listen
 * @property {(text: string) => void} send
 * @property {() => void} close
 * @property {number} [openMs] How long it may take to open.
 */

/** A socket that waits on a permission prompt, or on a host that never answers, stays unopened for minutes. */
const OPEN_MS = 10000;
const ANSWER_MS = 15000;

/** The request was refused, for the reason in the message. */
export class RefusedError extends Error {
  /** @param {{message: string, data: Partial<Fault["data"]>}} fault */
  constructor({ message, data }) {
    super(message);
    this.kind = data.kind;
    this.protocol = data.protocol;
  }
}

/** The engine gave no answer. */
export class LostError extends Error {
  message = t("Why.unreachable");
}

/** @type {(key: string, value: unknown) => unknown} A name that was cut in the middle of an emoji is not valid text. */
const wellFormed = (_key, value) => (typeof value === "string" ? value.toWellFormed() : value);

/** One connection. Once it is `closed` it stays so, and its owner makes another. */
export class Client {
  closed = false;
  /** Called if the transport closes by itself, or the engine stays silent. */
  onLost = () => {};
  #transport;
  /** @type {PromiseWithResolvers<boolean>} */
  #opening = Promise.withResolvers();
  /** @type {Map<number, PromiseWithResolvers<any>>} */
  #waiting = new Map();
  #lastId = 0;

  /** @param {Transport} transport */
  constructor(transport) {
    this.#transport = transport;
    transport.listen({
      opened: () => this.#opening.resolve(true),
      received: (text) => this.#receive(text),
      closed: () => this.#lose(),
    });
  }

  /**
   * The first call, which waits for the transport to open. It may be made again, with other house rules.
   * @param {Methods["hello"]["params"]} params
   */
  async hello(params) {
    if (!(await within(this.#transport.openMs ?? OPEN_MS, this.#opening.promise))) this.#lose();
    return this.call("hello", { ...params, protocol: PROTOCOL, language: host.language() });
  }

  /**
   * @template {keyof Methods} Name
   * @param {Name} method
   * @param {Methods[Name]["params"]} params
   * @returns {Promise<Methods[Name]["result"]>}
   */
  async call(method, params) {
    if (this.closed) throw new LostError();
    const [id, reply] = [++this.#lastId, Promise.withResolvers()];
    const text = JSON.stringify({ jsonrpc: "2.0", id, method, params }, wellFormed);
    // The service hangs up on a message that is far too big, without saying why.
    if (new Blob([text]).size > MAX_BYTES)
      throw new RefusedError({ message: t("Refused.tooBig", { limit: MAX_BYTES / 2 ** 20 }), data: { kind: "limit" } });
    this.#waiting.set(id, reply);
    this.#transport.send(text);
    const result = await within(ANSWER_MS, reply.promise);
    if (result) return result;
    this.#lose();
    throw new LostError();
  }

  close() {
    this.closed = true;
    this.#transport.close();
    this.#opening.resolve(false);
    for (const reply of this.#waiting.values()) reply.reject(new LostError());
  }

  #lose() {
    if (this.closed) return;
    this.close();
    this.onLost();
  }

  /**
   * Answers come in order, so one without an id, to a message that the engine could not read, is for the oldest call.
   * @param {string} text
   */
  #receive(text) {
    const answer = JSON.parse(text);
    const id = answer.id ?? this.#waiting.keys().next().value;
    if (answer.error) this.#waiting.get(id)?.reject(new RefusedError(answer.error));
    else this.#waiting.get(id)?.resolve(answer.result);
    this.#waiting.delete(id);
  }
}
