/** The settings window, and the sheet of a region behaviour. */

/** @import { Data } from "../common/objects.mjs" */
import { button } from "../client/dom.mjs";
import { FormWindow, formGroup, formRow } from "../client/form.mjs";
import { Hooks } from "../client/hooks.mjs";
import { CONFIG, game } from "../client/session.mjs";

export class SettingsConfig extends FormWindow {
  static DEFAULT_OPTIONS = { id: "settings-config", window: { title: "Settings" } };

  rows() {
    const { menus, settings, get } = game.settings;
    const openers = [...menus.values()]
      .filter((menu) => game.user.isGM || !menu.restricted)
      .map((menu) => {
        const label = game.i18n.localize(menu.label);
        return formGroup(
          menu.name,
          button(label, () => new menu.type().render({ force: true }), { ariaLabel: label }),
          menu.hint,
        );
      });
    const fields = [...settings]
      .filter(([, { config, scope }]) => config && (game.user.isGM || scope === "client"))
      .map(([name, setting]) => {
        const { namespace, key, type, hint } = setting;
        return formRow({
          name,
          hint,
          label: setting.name,
          kind: type?.kind ?? type,
          choices: setting.choices ?? type?.options,
          value: get(namespace, key),
        });
      });
    return [...openers, ...fields];
  }

  /** @param {Data} values */
  async save(values) {
    for (const [name, value] of Object.entries(values)) {
      const { namespace, key } = game.settings.settings.get(name);
      if (value !== game.settings.get(namespace, key)) await game.settings.set(namespace, key, value);
    }
  }
}

class RegionBehaviorConfig extends FormWindow {
  static DEFAULT_OPTIONS = { classes: ["sheet", "region-behavior-config"] };

  get document() {
    return this.options.document;
  }

  get title() {
    const { type, region } = this.document;
    return `${game.i18n.localize(CONFIG.RegionBehavior.typeLabels[type])}: ${region.name}`;
  }

  rows() {
    const { model, system, disabled } = this.document;
    return [
      ...Object.entries(model.schema.fields).map(([name, { label, hint, kind, options, range }]) =>
        formRow({
          name: `system.${name}`,
          label: label || name,
          hint,
          kind,
          choices: options,
          range,
          value: system[name],
        }),
      ),
      formRow({ name: "disabled", label: "Disabled", kind: Boolean, value: disabled }),
    ];
  }

  /** @param {Data} values */
  async save(values) {
    await this.document.update(values);
  }
}

Hooks.once("init", () => {
  CONFIG.RegionBehavior.sheetClass = RegionBehaviorConfig;
});
