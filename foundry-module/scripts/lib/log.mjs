/** A short log, in every GM's tab, of why nothing happened. */

import { listen, post } from "./channel.mjs";

const KEPT = 30;

/** Fires "change" when a line is added. The newest is first. */
export const log = Object.assign(new EventTarget(), { lines: /** @type {{time: Date, text: string}[]} */ ([]) });

listen("log", ({ texts }, { user }) => {
  if (!user.isGM || !game.user.isGM) return;
  for (const text of texts) log.lines.unshift({ time: new Date(), text });
  log.lines.splice(KEPT);
  log.dispatchEvent(new Event("change"));
});

/** @param {readonly string[]} texts */
export function addToLog(texts) {
  if (texts.length) post("log", { texts });
}
