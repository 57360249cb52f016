/** The side views that entries keep, and whether each is still true. */

import { hasState } from "./store.mjs";

/** @import { Entry, KeptView } from "../../types/ledger" */
/** @import { SideView } from "../../types/wire" */

/** @type {(scene: SceneDocument, view: SideView) => KeptView} */
export function keptView(scene, view) {
  const hiddenTokens = [view.body, ...view.figures.map(({ token }) => token)].filter(
    (id) => scene.tokens.get(id)?.hidden,
  );
  return hiddenTokens.length ? { ...view, hiddenTokens } : view;
}

/**
 * An entry's view of a route, as this user may see it. The GM's comes after the players'.
 * @type {(entry: Entry, route: string) => KeptView | undefined}
 */
export const viewIn = ({ sideViews }, route) =>
  sideViews.findLast((view) => view.route === route && (game.user.isGM || !view.secret));

/** @type {(entry: Entry, route: string) => boolean} A rope may hang past a route that it is not tied to. */
const bearsOn = ({ sideViews, before, after }, route) =>
  sideViews.some((view) => view.route === route) ||
  route in after.routes ||
  [...Object.values(before.items), ...Object.values(after.items)].some((item) => item?.tied);

/**
 * Whether a view shows the work of an earlier entry that has been undone since.
 * @param {Entry[]} entries The whole ledger.
 * @param {Entry} entry
 * @param {KeptView} view
 */
export const showsUndone = (entries, { revision }, { route, redrawnAt = revision }) =>
  entries.some((one) => one.revision < revision && redrawnAt <= (one.stoodUntil ?? 0) && bearsOn(one, route));

/** @type {(scene: SceneDocument, view: KeptView) => boolean} Whether it hides somebody who has been revealed since. */
export const hidesRevealed = (scene, { hiddenTokens = [] }) =>
  hiddenTokens.some((id) => scene.tokens.has(id) && !scene.tokens.get(id).hidden && hasState(scene, id));
