/** The forms about sheets: the world's mapping, one actor's overrides, and the climber's form. */

import { tell } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { setSetting, setting } from "../lib/settings.mjs";
import { approve, writtenFlags } from "../read/approved-flags.mjs";
import { plain } from "../read/data-paths.mjs";
import { readSheet } from "../read/sheet.mjs";
import { surveyWorld } from "../read/sheet-survey.mjs";
import { consult } from "../referee/requests.mjs";
import { openForm } from "./form-window.mjs";
import { registerMenu } from "./window.mjs";

/** @import { Values } from "../../types/ledger" */

/** Adds the GM's two forms to the settings. */
export function register() {
  registerMenu("mappingMenu", "Sheets.Menu", "fa-solid fa-address-card", openMapping);
  registerMenu("overridesMenu", "Sheets.Overrides", "fa-solid fa-user-pen", overrideSelected);
}

/** The Climb dialog leads to the same form, but does not open for something that is not a creature. */
function overrideSelected() {
  const token = canvas.ready ? canvas.tokens.controlled[0]?.document : null;
  return token?.actor ? openOverrides(token) : tell(t("Sheets.Overrides.SelectFirst"));
}

/**
 * The preview needs the actor as the draft would read it, so the engine is asked twice.
 * @param {Values} values
 */
async function draftMapping(values) {
  const { actor, survey } = surveyWorld(values.actor);
  const form = { survey, values, mapping: setting("mapping") };
  const draft = await consult("sheet.mapping", form);
  return actor ? consult("sheet.mapping", { ...form, sheet: readSheet(actor, draft.reading) }) : draft;
}

export function openMapping() {
  return openForm({
    id: "piton-mapping",
    width: 760,
    load: async (values) => (await draftMapping(values)).offer,
    async press(button, values) {
      await setSetting("mapping", button.kind === "clear" ? null : (await draftMapping(values)).mapping);
      return true;
    },
  });
}

/** @type {(actor: Foundry, values: Values, name?: string) => import("../../types/wire").ActorForm} */
const aboutActor = (actor, values, name = actor.name) => ({
  name: String(plain(name, 200) ?? ""),
  values,
  sheet: readSheet(actor, setting("reading")),
});

/**
 * Let a GM override what Piton reads from a token's actor.
 * @param {TokenDocument} token
 */
export function openOverrides(token) {
  if (!game.user.isGM || !token.actor) return undefined;
  const draft = (/** @type {Values} */ values) => consult("sheet.overrides", aboutActor(token.actor, values));
  return openForm({
    id: `piton-overrides-${token.id}`,
    width: 640,
    load: async (values) => (await draft(values)).offer,
    async press(button, values) {
      const overrides = button.kind === "clear" ? {} : (await draft(values)).overrides;
      if (!overrides) return false;
      // Setting a flag merges with what is there, which would keep an override that has been emptied.
      await token.actor.unsetFlag("piton", "overrides");
      if (Object.keys(overrides).length) await token.actor.setFlag("piton", "overrides", overrides);
      // The flag may have been as wanted already, and then no update tells of it.
      await approve(token.actor, { overrides: writtenFlags(token.actor).overrides });
      return true;
    },
  });
}

/**
 * Let a token's owner fill in its actor's skill, tier, powers, tools, linked skills and momentum.
 * @param {TokenDocument} token
 * @returns {Promise<void>} Settles once the window has closed.
 */
export function openClimberForm({ id, name, actor }) {
  const draft = (/** @type {Values} */ values) => consult("climber.form", aboutActor(actor, values, name));
  return new Promise((closed, failed) => {
    openForm({
      id: `piton-climber-${id}`,
      width: 560,
      load: async (values) => (await draft(values)).offer,
      async press(_button, values) {
        const { form } = await draft(values);
        if (form) await actor.setFlag("piton", "form", form);
        if (form && game.user.isGM) await approve(actor, { form: writtenFlags(actor).form });
        return Boolean(form);
      },
      onClose: () => closed(),
    }).then((opened) => opened ?? closed(), failed);
  });
}
