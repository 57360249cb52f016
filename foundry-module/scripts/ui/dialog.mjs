/** The Climb dialog and the GM's Fall form. The engine says what is on them. */

import { entriesOf, stateOf } from "../ledger/store.mjs";
import { listen } from "../lib/channel.mjs";
import { button, el, tell } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { drawLine } from "../lib/lines.mjs";
import { act, intend, offer } from "../referee/requests.mjs";
import { openForm } from "./form-window.mjs";
import { drawAnswers } from "./questions.mjs";
import { openClimberForm, openOverrides } from "./sheet-forms.mjs";

/**
 * @typedef {object} Open
 * @property {SceneDocument} scene
 * @property {string[]} tokens
 * @property {boolean} [prompted]
 * @property {number} seen The revision of the scene's state that it shows.
 * @property {ReturnType<typeof openForm>} form
 */

/** @type {Set<Open>} */
const dialogs = new Set();

/**
 * @param {SceneDocument} scene
 * @param {string} key
 */
function drawQuestion(scene, key) {
  const [question, answers] = [stateOf(scene).questions[key], drawAnswers(scene, key)];
  return answers && el("div", { class: "piton-question", "data-key": key }, drawLine(question), answers);
}

/** @param {Open} dialog */
async function shut(dialog) {
  dialogs.delete(dialog);
  await (await dialog.form)?.close();
}

/**
 * @typedef {object} DialogOptions
 * @property {string} [kind]
 * @property {string} [option] The button to mark as the usual one.
 * @property {import("../../types/ledger").Values} [values]
 * @property {import("../../types/wire").Roll[]} [again] Dice to use again.
 * @property {boolean} [prompted] Piton opened it, so closing it is an answer. Somebody who only looks changes nothing.
 */

/**
 * Open the dialog, in place of any that is open for one of the same tokens.
 * @param {SceneDocument} scene
 * @param {string[]} tokens
 * @param {DialogOptions} [options]
 */
export async function openDialog(scene, tokens, { kind = "open", option: usual, values, again, prompted } = {}) {
  for (const other of dialogs) if (other.scene === scene && other.tokens.some((id) => tokens.includes(id))) shut(other);
  const first = scene.tokens.get(tokens[0]);
  const form = openForm({
    id: `piton-dialog-${foundry.utils.randomID()}`,
    values,
    async load(entered) {
      const reply = await offer(intend(scene, { kind, tokens, option: usual, form: entered }));
      dialog.seen = reply.seen;
      return reply.offer;
    },
    async press({ kind: pressed, option }, entered) {
      if (pressed === "climber-form") return Boolean(await openClimberForm(first));
      await act(intend(scene, { kind: pressed, tokens, option, form: entered }, { seen: dialog.seen, again }));
      return true;
    },
    extras: ({ questions }) => ({
      above: [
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
  const dialog = { scene, tokens, prompted, seen: Infinity, form };
  dialogs.add(dialog);
  if (!(await form)) dialogs.delete(dialog);
}

/**
 * Open one dialog for each obstacle that some tokens wait at. Latecomers join a dialog that is open for the same one.
 * @param {SceneDocument} scene
 * @param {string[]} tokens
 */
function prompt(scene, tokens) {
  const place = (/** @type {string} */ id) => {
    const trip = stateOf(scene).climbers[id]?.trip;
    return trip?.stage === "waiting" ? trip.course.route : id;
  };
  const earlier = [...dialogs].flatMap((dialog) => (dialog.prompted && dialog.scene === scene ? dialog.tokens : []));
  for (const [route, ids] of Map.groupBy(tokens, place))
    openDialog(scene, [...new Set([...earlier.filter((id) => place(id) === route), ...ids])], { prompted: true });
}

/**
 * A dialog whose tokens have since moved on, or gone, closes. Any other change to them redraws it.
 * @param {SceneDocument} scene
 */
export function refreshDialogs(scene) {
  for (const dialog of dialogs) {
    if (dialog.scene !== scene) continue;
    const { tokens, seen } = dialog;
    const since = entriesOf(scene).filter(
      (entry) => entry.revision > seen && entry.tokens.some((id) => tokens.includes(id)),
    );
    if (tokens.some((id) => !scene.tokens.has(id) || since.some((entry) => id in entry.places))) shut(dialog);
    else if (stateOf(scene).revision > seen) dialog.form.then((form) => form?.reload());
  }
}

/** The odds on an open dialog follow the house rules, and its states follow an actor's lasting harm. */
export function reloadDialogs() {
  for (const { form } of dialogs) form.then((open) => open?.reload());
}

listen("prompt", ({ scene, tokens }, { user }) => user.isGM && prompt(game.scenes.get(scene), tokens));
