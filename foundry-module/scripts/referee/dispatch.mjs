/** Receives requests from every tab, this one included, and runs each one's handler once. */

import { callEngine } from "../engine/connection.mjs";
import { AMENDMENTS } from "../ledger/amend.mjs";
import { heardFrom, ReplacedError } from "../ledger/lock.mjs";
import { isId, isRecord, listen, post, TAB } from "../lib/channel.mjs";
import { MAX_BYTES, PLAYER_METHODS } from "../lib/constants.mjs";
import { isReferee } from "../lib/current-referee.mjs";
import { t } from "../lib/i18n.mjs";
import { elect } from "./election.mjs";
import { judge, offerFor } from "./judge.mjs";
import { judgeAmended, judgeUndone } from "./map-edits.mjs";
import { useReroll } from "./rerolls.mjs";
import { resolveMissed } from "./resolve.mjs";
import { sheetChangeReported } from "./sheet-events.mjs";
import { resumeWaiting } from "./world-events.mjs";

/** @import { Handler, Sender } from "../../types/ledger" */

/** How many requests are kept with their replies, so that a repeat is answered and not done again. */
const REMEMBERED = 200;
/** A player's request leaves half of a message for the facts that the referee adds. */
const MAX_PLAYER_BYTES = MAX_BYTES / 2;

/** @type {Record<string, Handler>} */
const HANDLERS = {
  act: judge,
  offer: offerFor,
  resolve: resolveMissed,
  reroll: useReroll,
  sheetChanged: sheetChangeReported,
  async consult({ method, params }, { user }) {
    const allowed = user.isGM ? !["hello", "act"].includes(method) : PLAYER_METHODS.includes(method);
    if (!allowed) throw new Error(t("Refused.gm"));
    return callEngine(method, params);
  },
  ...AMENDMENTS,
  async undo(data, sender, wanted) {
    await AMENDMENTS.undo?.(data, sender, wanted);
    judgeUndone(game.scenes.get(data.scene), data.entry);
  },
  async giveBack(data, sender, wanted) {
    await AMENDMENTS.giveBack?.(data, sender, wanted);
    judgeAmended(game.scenes.get(data.scene));
  },
  async dismiss(data, sender, wanted) {
    await AMENDMENTS.dismiss?.(data, sender, wanted);
    resumeWaiting(game.scenes.get(data.scene));
  },
};

/** @typedef {{withdrawn: boolean, reply: object}} Request */
/** @type {Map<string, Request>} */
const requests = new Map();

/**
 * @param {unknown} name
 * @param {unknown} data
 * @param {Sender} sender
 * @param {() => boolean} wanted
 */
function handle(name, data, sender, wanted) {
  const handler = Object.entries(HANDLERS).find(([known]) => known === name)?.[1];
  const tooLong = !sender.user.isGM && new Blob([JSON.stringify(data)]).size > MAX_PLAYER_BYTES;
  if (!handler || !isRecord(data) || tooLong) throw new Error(t("Refused.malformed"));
  return handler(data, sender, wanted);
}

/** @type {(request: Request, to: Sender) => void} The time lets that tab date its next request by this one's clock. */
const answer = ({ reply }, { tab }) => post("reply", { ...reply, time: Date.now() }, { tab });

/**
 * A repeat means that somebody has had no answer, so the other GM tabs check that the referee is still there.
 * @param {{id: string, name: unknown, data: unknown, repeat: unknown, sent?: Foundry}} request
 * @param {Sender} sender
 */
async function receive({ id, name, data, repeat, sent }, sender) {
  if (!isId(id)) return;
  if (!isReferee()) return void (repeat && elect(true));
  if (sender.tab !== TAB && sent?.by === TAB && Number.isFinite(sent.time)) heardFrom(sent.time);
  const key = `${sender.user.id}.${id}`;
  const known = requests.get(key);
  const request = known ?? { withdrawn: false, reply: { id, working: true } };
  if (known || repeat) answer(request, sender);
  if (known) return;
  requests.set(key, request);
  if (requests.size > REMEMBERED) requests.delete(requests.keys().next().value ?? "");
  try {
    request.reply = { id, result: await handle(name, data, sender, () => !request.withdrawn) };
  } catch (error) {
    if (error instanceof ReplacedError || !isReferee()) return void requests.delete(key);
    if (error instanceof TypeError) console.error(error);
    request.reply = { id, error: error instanceof Error ? error.message : String(error) };
  }
  answer(request, sender);
}

export function serveRequests() {
  listen("request", receive);
  listen("withdraw", ({ id }, { user }) => {
    const request = isId(id) && requests.get(`${user.id}.${id}`);
    if (request) request.withdrawn = true;
  });
}
