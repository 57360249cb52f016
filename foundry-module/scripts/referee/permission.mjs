/** What a user may ask for. Nothing that a player's tab sends is taken on trust. */

import { tokenState } from "../ledger/store.mjs";
import { isId, isRecord } from "../lib/channel.mjs";
import { t } from "../lib/i18n.mjs";
import { samePlace, toPlace } from "../read/places.mjs";
import { owns } from "../read/tokens.mjs";

/** @import { Intent, Path } from "../../types/ledger" */
/** @typedef {(value: any) => boolean} Check */

/** @type {Check} */
const text = (value) => typeof value === "string";
/** @type {(check: Check) => Check} */
const optional = (check) => (value) => value === undefined || check(value);
/** @type {(check: Check) => Check} */
const listOf = (check) => (value) => Array.isArray(value) && value.every((one) => check(one));
/** @type {(fields: Record<string, Check>) => Check} */
const shaped = (fields) => (value) =>
  isRecord(value) && Object.entries(fields).every(([name, check]) => check(value[name]));

const isCorner = shaped({
  x: Number.isFinite,
  y: Number.isFinite,
  elevation: Number.isFinite,
  level: text,
  action: text,
});
/** @type {Check} */
const isPath = (path) =>
  shaped({ token: isId, method: text, corners: listOf(isCorner), reached: optional(Number.isInteger) })(path) &&
  path.corners.length > 1 &&
  (path.reached ?? 0) in path.corners;

/** Only the shape that the referee itself relies on. The service checks the rest. */
export const isIntent = shaped({
  id: isId,
  action: shaped({ kind: text, tokens: listOf(isId), form: optional(isRecord) }),
  paths: optional(listOf(isPath)),
  targets: optional(listOf(isId)),
  seen: (seen) => seen == null || Number.isFinite(seen),
});

/**
 * A player's claim that a token moved must not free it from its route, unless it has really left.
 * @param {TokenDocument} token
 * @param {Path[]} paths
 */
function believable(token, paths) {
  const { trip, bars } = tokenState(token);
  const last = paths.findLast((path) => path.token === token.id);
  const end = last?.corners.at(last.reached ?? -1);
  return !trip || (end && samePlace(end, toPlace(token._source)) && !bars.some(({ firm }) => firm));
}

/**
 * The intent as this user may make it: with their own tokens and none of a GM's extras.
 * @param {SceneDocument} scene
 * @param {Intent} intent
 * @param {UserDocument} user
 * @returns {Intent}
 */
export function permitted(scene, intent, user) {
  if (!isIntent(intent)) throw new Error(t("Refused.malformed"));
  if (user.isGM) return intent;
  const { id, paths = [], targets = [], seen } = intent;
  const { kind, tokens, option, question, digest, goes_on, form = {} } = intent.action;
  const named = [...tokens, ...paths.map(({ token }) => token)];
  if (!named.every((token) => owns(scene, user, token))) throw new Error(t("Refused.owner"));
  const values = Object.entries(form).filter(([, value]) => typeof value !== "object");
  return {
    id,
    scene: scene.id,
    seen,
    action: { kind, tokens, option, question, digest, goes_on, form: Object.fromEntries(values) },
    paths: paths.filter(({ token }) => believable(scene.tokens.get(token), paths)),
    targets,
  };
}
