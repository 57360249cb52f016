/**
 * Each route has one side view in the chat: the latest that stands in the ledger, on the latest card about the route.
 * It is drawn as the card is shown, so it follows Undo, and the message holds none of it.
 */

import { showsUndone, viewIn } from "../../ledger/kept-views.mjs";
import { stateOf } from "../../ledger/store.mjs";
import { showSideView, sidePanel } from "./panel.mjs";

/** @import { Entry } from "../../../types/ledger" */
/** @import { SideView } from "../../../types/wire" */

/** @type {(entry: Entry) => Foundry} The last message that tells this user of an entry. */
function messageOf({ id, cards }) {
  const tells = (/** @type {Foundry} */ one) =>
    one.flags.piton?.thread &&
    one.author?.isGM &&
    one.content.includes(`data-entry="${id}"`) &&
    one.visible &&
    one.isContentVisible;
  return cards.length ? game.messages.contents.findLast(tells) : undefined;
}

/**
 * A view without whoever has been hidden or deleted since, and with those whose falls still wait in the air.
 * @param {SceneDocument} scene
 * @param {SideView} view
 * @returns {SideView}
 */
function asItStands(scene, view) {
  const isHidden = (/** @type {string} */ id) => scene.tokens.get(id).hidden;
  const mayShow = (/** @type {string} */ id) => scene.tokens.has(id) && (game.user.isGM || !isHidden(id));
  const waiting = Object.values(stateOf(scene).questions).flatMap(({ falls }) => falls);
  const inTheAir = view.falling.filter(({ token, moment }) =>
    waiting.some((fall) => fall.token === token && fall.moment === moment),
  );
  const figures = view.figures
    .filter(({ token }) => mayShow(token))
    .map((one) => inTheAir.find(({ token }) => token === one.token) ?? one)
    .map((one) => ({ ...one, hidden: one.hidden || isHidden(one.token) }));
  return { ...view, figures, body: mayShow(view.body) ? view.body : "" };
}

/**
 * The view of a route that belongs on a card, if one does.
 * @param {SceneDocument} scene
 * @param {Foundry} message
 * @param {Entry[]} entries
 * @param {string} route
 */
function viewFor(scene, message, entries, route) {
  const about = entries.filter((entry) => viewIn(entry, route)).reverse();
  // An entry does not count until its card is there, so that the picture never runs ahead of the words.
  const standing = about.filter((entry) => !entry.undone && !(entry.busy && entry.cards.length && !messageOf(entry)));
  const [latest, told] = [standing[0], standing.find(messageOf)];
  const view = latest && told && messageOf(told) === message && viewIn(latest, route);
  // The referee has such a view drawn again. Until then, none is better than a wrong one.
  const now = view && !showsUndone(entries, latest, view) && asItStands(scene, view);
  return now && now.figures.length > 0 ? now : null;
}

/**
 * Give a card the side views that are now its own, and take away any other.
 * @param {HTMLElement} card
 * @param {Foundry} message
 * @param {SceneDocument} scene
 * @param {Entry[]} entries
 */
export function showSideViews(card, message, scene, entries) {
  const told = new Set([...card.querySelectorAll("section")].map(({ dataset }) => dataset.entry));
  const own = entries.filter(({ id }) => told.has(id));
  const routes = new Set(own.flatMap(({ sideViews }) => sideViews.map(({ route }) => route)));
  /** @type {(within: ParentNode) => HTMLElement[]} */
  const panelsIn = (within) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(".piton-card > .piton-side")]);
  const stale = new Set(panelsIn(card));
  for (const route of routes) {
    const [view, key] = [viewFor(scene, message, entries, route), `${scene.id} ${route}`];
    if (!view) continue;
    const panel = [...stale].find(({ dataset }) => dataset.route === key) ?? sidePanel();
    if (!stale.delete(panel)) {
      panel.dataset.route = key;
      // In v14 the chat may be in a detached window, which has a document of its own.
      for (const other of panelsIn(foundry.applications.detached ?? document))
        if (other.dataset.route === key && other.parentElement?.dataset.message !== message.id) other.remove();
    }
    card.insertBefore(showSideView(panel, scene, view), card.querySelector(".piton-earlier, section"));
  }
  for (const panel of stale) panel.remove();
}
