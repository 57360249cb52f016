/** Tells the rules when the sheet of a token that may be in the air changes, and how the sheet was before. */

import { tokenState } from "../ledger/store.mjs";
import { isWatched } from "../lib/audience.mjs";
import { isReferee } from "../lib/current-referee.mjs";
import { changes, setting } from "../lib/settings.mjs";
import { readSheet } from "../read/sheet.mjs";
import { tokenInPlay, tokensOf } from "./in-play.mjs";
import { isLanding, mayBeOffGround } from "./sheet-events.mjs";
import { judgeEvent } from "./world-events.mjs";

/** A spell that ends may change an actor several times in a row. */
const TOGETHER_MS = 30;

/**
 * The sheet of each token that has moved or was off the ground, as it last stood.
 * @type {WeakMap<TokenDocument, import("../../types/wire").Sheet>}
 */
const sheets = new WeakMap();
/** The actors whose changes are still to be looked at. */
const changed = new Set();

/** @param {TokenDocument} token */
function remember(token) {
  if (token.actor && setting("reading")) sheets.set(token, readSheet(token.actor, setting("reading"), 2));
}

function rememberAll() {
  const inUse = game.scenes.filter((/** @type {SceneDocument} */ scene) => scene.active || isWatched(scene));
  for (const { tokens } of inUse) for (const token of tokens) if (mayBeOffGround(token)) remember(token);
}

/** @param {Foundry} actor */
function compare(actor) {
  changed.delete(actor);
  const token = tokenInPlay(actor);
  if (!token) return;
  const was = sheets.get(token);
  sheets.delete(token);
  if (!mayBeOffGround(token)) return;
  remember(token);
  if (!was || !isReferee() || tokenState(token).trip || JSON.stringify(was) === JSON.stringify(sheets.get(token)))
    return;
  const key = `${token.id}-before`;
  const earlier = { sheets: { [token.id]: key } };
  judgeEvent(token.parent, "sheet-edited", [token.id], "", { earlier, sheets: { [key]: was } });
}

/** @param {Foundry} document An actor, or an item or effect that may be on one. */
function noteChange(document) {
  const actor = [document, document.parent, document.parent?.parent].find((one) => one?.documentName === "Actor");
  if (!actor || changed.has(actor)) return;
  changed.add(actor);
  for (const token of tokensOf(actor).filter(isLanding)) sheets.delete(token);
  setTimeout(() => compare(actor), TOGETHER_MS);
}

/** Every GM's tab keeps track, since any of them may become the referee. */
export function watchFlight() {
  rememberAll();
  for (const key of ["reading", "viewing"]) changes.addEventListener(key, rememberAll);
  for (const hook of ["createToken", "moveToken"])
    Hooks.on(hook, (/** @type {TokenDocument} */ token) => void (sheets.has(token) || setTimeout(remember, 0, token)));
  Hooks.on("updateActor", noteChange);
  for (const verb of ["create", "update", "delete"])
    for (const kind of ["Item", "ActiveEffect"]) Hooks.on(`${verb}${kind}`, noteChange);
}
