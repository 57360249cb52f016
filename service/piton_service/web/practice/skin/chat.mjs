/** The chat log. A message is drawn afresh after every change to it. */

/** @import { Data } from "../common/objects.mjs" */
import { el, part } from "../client/dom.mjs";
import { Hooks } from "../client/hooks.mjs";
import { game } from "../client/session.mjs";

const MARGIN = 8;
const log = part("chat-log");
const ENRICHED = /(\[\[.+?\]\]|@\w+\[[^\]]+\](?:\{[^}]+\})?)/;

/** As Foundry does, turn inline rolls and links found in any one text node into buttons.
 * @param {string} className @param {string} innerHTML Already sanitised by the server. */
function enriched(className, innerHTML) {
  const block = el("div", { className, innerHTML });
  const texts = [block, ...block.querySelectorAll("*")].flatMap((node) => [...node.childNodes]);
  for (const text of texts) {
    if (!(text instanceof Text)) continue;
    const link = (/** @type {string} */ code) =>
      code.startsWith("@")
        ? el("a", { className: "content-link" }, "Unknown")
        : el("a", { className: "inline-roll" }, code.slice(2, -2));
    text.replaceWith(...text.data.split(ENRICHED).map((piece, index) => (index % 2 ? link(piece) : piece)));
  }
  return block;
}

/** @param {Data} message */
function body(message) {
  if (!message.isContentVisible)
    return [el("div", { className: "message-content" }, `${message.author?.name} privately rolled some dice`)];
  const content = enriched("message-content", message.content);
  for (const roll of content.children.length ? [] : message.rolls) {
    content.append(el("div", { className: "dice-roll" }, `${roll.formula} = ${roll.total}`));
  }
  return [message.flavor && enriched("flavor-text", message.flavor), content];
}

/** @param {Data} message */
const drawn = (message) => log.querySelector(`:scope > [data-message-id="${message.id}"]`);

/** The log is short, and a card's buttons are at its end, so that is kept in sight as the card grows. */
const newest = new ResizeObserver(([{ target }]) => {
  if (target.isConnected)
    log.scrollBy(0, target.getBoundingClientRect().bottom - log.getBoundingClientRect().bottom + MARGIN);
});

/** @param {Data} message */
function draw(message) {
  const old = drawn(message);
  if (!message.visible) return old?.remove();
  const whispered = message.whisper.length > 0;
  const header = el(
    "header",
    { className: "message-header" },
    el("h4", { className: "message-sender" }, message.isContentVisible ? message.alias : message.author?.name),
    whispered && el("span", { className: "whisper-to" }, "whisper"),
  );
  const className = `chat-message message${whispered ? " whisper" : ""}`;
  const html = el("li", { className, dataset: { messageId: message.id } }, header, ...body(message));
  Hooks.callAll("renderChatMessageHTML", message, html, {});
  if (old) old.replaceWith(html);
  else log.append(html);
  newest.disconnect();
  newest.observe(html);
}

Hooks.once("ready", () => game.messages.forEach(draw));
Hooks.on("createChatMessage", draw);
Hooks.on("updateChatMessage", draw);
Hooks.on("deleteChatMessage", (message) => drawn(message)?.remove());
