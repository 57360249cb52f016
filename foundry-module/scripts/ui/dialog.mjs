/** The Climb dialog and the GM's Fall form. The engine says what is on them. */

import { entriesOf, stateOf, tokenState } from "../ledger/store.mjs";
import { listen } from "../lib/channel.mjs";
import { button, el, tell } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { drawLine } from "../lib/lines.mjs";
import { act, intend, offer } from "../referee/requests.mjs";
import { followWorld } from "./follow-world.mjs";
import { openForm } from "./form-window.mjs";
import { drawAnswers, wordedFor } from "./questions.mjs";
import { openClimberForm, openOverrides } from "./sheet-forms.mjs";
import { showSideView, sidePanel, widthBeside } from "./side-view/panel.mjs";

/**
 * @typedef {object} Open
 * @property {SceneDocument} scene
 * @property {string[]} tokens
 * @property {string} kind
 * @property {boolean} [prompted]
 * @property {boolean} travelling Whether any of its tokens is on a trip, or waits to start one.
 * @property {AbortController} shutting
 * @property {number} seen The revision of the scene's state that it shows.
 * @property {ReturnType<typeof openForm>} form
 */

/** What a key that opens the dialog leads to: a question, else the usual pace. Never a button such as Let go. */
const NEXT_STEP = [".piton-question :is(input, select, button)", ".piton-usual", ".piton-main"];

/** @type {(kind: string) => string[]} The Fall form begins with its distance. */
const firstFocus = (kind) => (kind === "open" ? NEXT_STEP : ["input[type=text]"]);

/** @type {Set<Open>} */
const dialogs = new Set();

/**
 * @param {SceneDocument} scene
 * @param {string} key
 */
function drawQuestion(scene, key) {
  const [question, answers] = [stateOf(scene).questions[key], drawAnswers(scene, key)];
  return answers && el("div", { class: "piton-question", "data-key": key }, drawLine(wordedFor(question)), answers);
}

/** @type {(scene: SceneDocument, tokens: string[]) => boolean} */
const anyTravels = (scene, tokens) => tokens.some((id) => stateOf(scene).climbers[id]?.trip);

/** @param {Open} dialog */
async function shut(dialog) {
  dialogs.delete(dialog);
  dialog.shutting.abort();
  await (await dialog.form)?.close();
}

/**
 * @typedef {object} DialogOptions
 * @property {string} [kind]
 * @property {string} [option] The button to mark as the usual one.
 * @property {import("../../types/ledger").Values} [values]
 * @property {import("../../types/wire").Roll[]} [again] Dice to use again.
 * @property {boolean} [prompted] Piton opened it, so closing it is an answer. Somebody who only looks changes nothing.
 * @property {boolean} [byKey] A key opened it, so the next step has the focus. Otherwise the map keeps its keys.
 */

/**
 * Open the dialog, in place of any that is open for one of the same tokens.
 * @param {SceneDocument} scene
 * @param {string[]} tokens
 * @param {DialogOptions} [options]
 */
export async function openDialog(scene, tokens, options = {}) {
  const { kind = "open", option: usual, values, again, prompted, byKey } = options;
  const shutting = new AbortController();
  for (const other of dialogs) if (other.scene === scene && other.tokens.some((id) => tokens.includes(id))) shut(other);
  const first = scene.tokens.get(tokens[0]);
  /** @type {{offer: import("../../types/wire").Offer, entered: string} | undefined} */
  let shown;
  let loads = 0;
  /** @param {import("../../types/ledger").Values} entered */
  async function load(entered) {
    const [turn, asked] = [++loads, JSON.stringify(entered)];
    const reply = await offer(intend(scene, { kind, tokens, option: usual, form: entered }));
    if (turn === loads) [shown, dialog.seen] = [{ offer: reply.offer, entered: asked }, reply.seen];
    return reply.offer;
  }
  const side = sidePanel();
  const form = openForm({
    id: `piton-dialog-${foundry.utils.randomID()}`,
    width: ({ side_view }) => 540 + widthBeside(side_view),
    first: byKey || kind !== "open" ? firstFocus(kind) : [],
    unasked: prompted,
    signal: shutting.signal,
    values,
    load,
    async press({ kind: pressed, option, refused }, entered) {
      if (pressed === "climber-form") return Boolean(await openClimberForm(first));
      // What was typed a moment ago is not drawn yet, and is meant to count.
      const offered = shown?.entered === JSON.stringify(entered) ? shown.offer : await load(entered);
      const digest =
        offered.buttons.find((one) => one.kind === pressed && one.option === option)?.digest || offered.digest;
      const action = {
        kind: pressed,
        tokens,
        option,
        form: refused ? { ...entered, overrule: true } : entered,
        digest,
      };
      await act(intend(scene, action, { seen: dialog.seen, again })).catch((error) => {
        follow(dialog);
        throw error;
      });
      return true;
    },
    extras: ({ questions, side_view }) => ({
      above: [
        side_view && showSideView(side, scene, side_view),
        again && drawLine({ text: t("Dialog.Again"), tone: "note" }),
        ...questions.map((key) => drawQuestion(scene, key)),
      ],
      footer: [
        game.user.isGM &&
          kind === "open" &&
          tokens.length === 1 &&
          button(t("Dialog.Overrides"), () => openOverrides(first), { class: "piton-quiet piton-corner" }),
      ],
    }),
    onClose({ on_close: closing }, dismissed) {
      dialogs.delete(dialog);
      if (prompted && dismissed && closing)
        act(intend(scene, { kind: closing, tokens }, { seen: dialog.seen })).catch(tell);
    },
  });
  /** @type {Open} */
  const dialog = {
    scene,
    tokens,
    kind,
    prompted,
    travelling: anyTravels(scene, tokens),
    shutting,
    seen: Infinity,
    form,
  };
  dialogs.add(dialog);
  if (!(await form)) dialogs.delete(dialog);
}

/**
 * Give the keyboard to the dialog that is open for all of some tokens or, with none, to the newest.
 * @param {SceneDocument} scene
 * @param {string[]} tokens
 * @param {string} kind
 * @returns {boolean} Whether there is one.
 */
export function focusDialog(scene, tokens, kind) {
  const dialog = [...dialogs].findLast(
    (one) => one.scene === scene && one.kind === kind && tokens.every((id) => one.tokens.includes(id)),
  );
  dialog?.form.then((form) => form?.focus(firstFocus(kind)));
  return Boolean(dialog);
}

/**
 * Open one dialog for each obstacle that some tokens wait at. Latecomers join a dialog that is open for the same one.
 * @param {SceneDocument} scene
 * @param {string[]} tokens
 */
function prompt(scene, tokens) {
  const place = (/** @type {string} */ id) => {
    const { trip, aim } = stateOf(scene).climbers[id] ?? {};
    if (aim && !trip) return "gap";
    return trip?.stage === "waiting" ? trip.course.route : id;
  };
  const earlier = [...dialogs].flatMap((dialog) => (dialog.prompted && dialog.scene === scene ? dialog.tokens : []));
  for (const [route, ids] of Map.groupBy(tokens, place))
    openDialog(scene, [...new Set([...earlier.filter((id) => place(id) === route), ...ids])], { prompted: true });
}

/**
 * Load a dialog again. If that fails it stays as it is, with no notice: a press on it would say what is wrong.
 * @param {Open} dialog
 */
async function follow(dialog) {
  (await dialog.form)?.refresh();
}

/**
 * A dialog closes when one of its tokens is gone, or has been moved by an outcome since it was drawn, or when the trips
 * that it was about have all ended, as by an Undo.
 */
function closeOvertaken() {
  for (const dialog of dialogs) {
    const { scene, tokens, seen, travelling } = dialog;
    dialog.travelling = anyTravels(scene, tokens);
    if (travelling && !dialog.travelling) shut(dialog);
    const since = entriesOf(scene).filter((entry) => entry.revision > seen);
    const gone = (/** @type {string} */ id) => !game.scenes.has(scene.id) || !scene.tokens.has(id);
    if (tokens.some((id) => gone(id) || since.some((entry) => id in entry.places))) shut(dialog);
  }
}

/**
 * It also closes when somebody walks one of them off. For a token on a trip, an outcome says whether it has left.
 * @param {TokenDocument} token
 * @param {Foundry} _movement
 * @param {Foundry} options
 */
function closeLeftBehind(token, _movement, options) {
  if (options.piton || tokenState(token).trip) return;
  for (const dialog of dialogs) if (dialog.scene === token.parent && dialog.tokens.includes(token.id)) shut(dialog);
}

export function watchDialogs() {
  for (const hook of ["updateScene", "deleteScene", "deleteToken"]) Hooks.on(hook, closeOvertaken);
  Hooks.on("moveToken", closeLeftBehind);
  followWorld(
    () => dialogs.size > 0,
    () => dialogs.forEach(follow),
  );
}

listen("prompt", ({ scene, tokens }, { user }) => user.isGM && prompt(game.scenes.get(scene), tokens));
