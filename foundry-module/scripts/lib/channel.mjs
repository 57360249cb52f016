/** Messages between the module's tabs, over Foundry's socket. The sender's id is the server's, so it can be trusted. */

/** @import { Sender } from "../../types/ledger" */
/** @typedef {{user?: string, tab?: string}} Address Empty means every tab. */

const CHANNEL = "module.piton";

/** This tab. One user may have several. */
export const TAB = foundry.utils.randomID();

/** @type {Map<string, (data: any, sender: Sender) => unknown>} */
const listeners = new Map();

/** @type {(value: unknown) => boolean} */
export const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @type {(value: unknown) => boolean} */
export const isId = (value) => typeof value === "string" && /^\w{1,40}$/.test(value);

/**
 * @param {string} type
 * @param {(data: any, sender: Sender) => unknown} listener Its data is an object, of which nothing else is known.
 */
export function listen(type, listener) {
  listeners.set(type, listener);
}

/**
 * @param {any} message
 * @param {string} senderId
 */
function receive(message, senderId) {
  const user = game.users.get(senderId);
  if (!user || !isId(message?.tab) || !isRecord(message.data)) return;
  const forMe = (message.to?.user ?? game.user.id) === game.user.id && (message.to?.tab ?? TAB) === TAB;
  if (forMe) listeners.get(message.type)?.(message.data, { user, tab: message.tab });
}

/**
 * Send a message. Unlike Foundry's socket, it reaches this tab too.
 * @param {string} type
 * @param {object} data
 * @param {Address} [to]
 */
export function post(type, data, to = {}) {
  const message = { type, data, to, tab: TAB };
  if (to.tab !== TAB) game.socket.emit(CHANNEL, message);
  receive(JSON.parse(JSON.stringify(message)), game.user.id);
}

export function openChannel() {
  game.socket.on(CHANNEL, receive);
}
