/** Keeps from players the chat messages that a game system posts by itself, such as "Assassin takes 7 damage". */

import { gmIds } from "./cards.mjs";

/**
 * Do something to a token, and whisper to the GMs whatever this tab posts about it meanwhile.
 * @template T
 * @param {TokenDocument} token
 * @param {() => Promise<T>} work
 */
export async function inWhispers({ id, name, actor }, work) {
  const hook = Hooks.on("preCreateChatMessage", (/** @type {Foundry} */ message) => {
    const { speaker, content, flavor, flags } = message;
    const speaks = (id && speaker.token === id) || speaker.actor === actor.id;
    const named = [name, actor.name].some((one) => one && `${speaker.alias}${flavor}${content}`.includes(one));
    if (!flags.piton && (speaks || named)) message.updateSource({ whisper: gmIds() });
  });
  return work().finally(() => Hooks.off("preCreateChatMessage", hook));
}
