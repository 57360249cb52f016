/** Keeps from players the chat messages that a game system posts by itself, such as "Assassin takes 7 damage". */

import { sleep } from "../lib/wait.mjs";
import { gmIds } from "./cards.mjs";

/** Some game systems do not wait for their own message. */
const STRAGGLER_MS = 100;

/**
 * Do something to a token, and deal with whatever this tab posts about it meanwhile.
 * @template T
 * @param {TokenDocument} token
 * @param {() => Promise<T>} work
 * @param {(message: Foundry) => unknown} deal It stops the message by returning false.
 */
async function intercepting({ id, name, actor }, work, deal) {
  const hook = Hooks.on("preCreateChatMessage", (/** @type {Foundry} */ message) => {
    const { speaker, content, flavor, flags } = message;
    const speaks = (id && speaker.token === id) || speaker.actor === actor.id;
    const named = [name, actor.name].some((one) => one && `${speaker.alias}${flavor}${content}`.includes(one));
    return !flags.piton && (speaks || named) ? deal(message) : undefined;
  });
  return work().finally(() => Hooks.off("preCreateChatMessage", hook));
}

/** @type {<T>(token: TokenDocument, work: () => Promise<T>) => Promise<T>} */
export const inWhispers = (token, work) =>
  intercepting(token, work, (message) => void message.updateSource({ whisper: gmIds() }));

/**
 * Players are shown a placeholder for a whisper that has rolls, so a secret roll is not posted at all.
 * @type {<T>(token: TokenDocument, work: () => Promise<T>) => Promise<T>}
 */
export const inSilence = (token, work) =>
  intercepting(
    token,
    () => work().finally(() => sleep(STRAGGLER_MS)),
    () => false,
  );
