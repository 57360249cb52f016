/** pf2e's own damage message has a button that reverts the damage. Only one of that and Undo may heal. */

/** @param {Foundry} message */
const appliedDamage = (message) => message?.flags.pf2e?.appliedDamage;

/**
 * Deal damage, and find the system's message about it.
 * @template T
 * @param {Foundry} actor
 * @param {() => Promise<T>} deal
 * @returns {Promise<{result: T, message: string | undefined}>}
 */
export async function withDamageMessage(actor, deal) {
  let message;
  const hook = Hooks.on("createChatMessage", (/** @type {Foundry} */ one) => {
    if (one.author?.isSelf && appliedDamage(one)?.uuid === actor.uuid) message = one.id;
  });
  const result = await deal().finally(() => Hooks.off("createChatMessage", hook));
  return { result, message };
}

/** @param {string | undefined} id The message's. */
export const isReverted = (id) => Boolean(appliedDamage(game.messages.get(id))?.isReverted);

/**
 * Mark a message as the system does when its button is pressed.
 * @param {string | undefined} id
 */
export async function markReverted(id) {
  const message = game.messages.get(id);
  if (!message || isReverted(id)) return;
  const { body } = new DOMParser().parseFromString(message.content, "text/html");
  for (const button of body.querySelectorAll("button[data-action^=revert]")) button.remove();
  await message.update({ "flags.pf2e.appliedDamage.isReverted": true, content: body.innerHTML });
}
