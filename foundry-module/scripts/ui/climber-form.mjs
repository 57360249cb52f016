/** The climber's form: skill, tier, powers, tools, linked skills and momentum. The service says what is on it. */

import { setting } from "../lib/settings.mjs";
import { readSheet } from "../read/sheet.mjs";
import { consult } from "../referee/requests.mjs";
import { openForm } from "./form-window.mjs";

/**
 * Let a token's owner fill in its actor's form.
 * @param {TokenDocument} token
 * @returns {Promise<void>} Settles once the window has closed.
 */
export function openClimberForm({ id, name, actor }) {
  /**
   * @param {import("../../types/ledger").Values} values
   * @returns {Promise<import("../../types/wire").ClimberDraft>}
   */
  const draft = (values) =>
    consult("climber.form", { name: name.slice(0, 200), values, sheet: readSheet(actor, setting("reading")) });
  return new Promise((closed, failed) => {
    openForm({
      id: `piton-climber-${id}`,
      width: 560,
      load: async (values) => (await draft(values)).offer,
      async press(_button, values) {
        const { form } = await draft(values);
        if (form) await actor.setFlag("piton", "form", form);
        return Boolean(form);
      },
      onClose: () => closed(),
    }).then((opened) => opened ?? closed(), failed);
  });
}
