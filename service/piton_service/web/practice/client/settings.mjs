/** Settings: world ones are documents that reach everybody; client ones stay in this tab's storage. */

/** @import { Data } from "../common/objects.mjs" */
import { deepClone } from "../common/objects.mjs";
import { world } from "./database.mjs";
import { Document } from "./documents/document.mjs";
import { Hooks } from "./hooks.mjs";
import { game, tab } from "./session.mjs";
import { strict } from "./strict.mjs";

/** @type {Map<string, Data>} */
const registered = new Map();
/** @type {Map<string, Data>} */
const menus = new Map();

export class Setting extends Document {
  static documentName = "Setting";

  prepareBaseData() {
    this.value = JSON.parse(this._source.value);
  }

  _onWrite() {
    const config = registered.get(this.key);
    config?.onChange?.(get(config.namespace, config.key));
  }
}

/** @param {string} id */
function lookUp(id) {
  const config = registered.get(id);
  if (!config) throw new Error(`"${id}" is not a registered game setting`);
  return config;
}

/** @param {string} id @returns {Setting | undefined} */
export function storedSetting(id) {
  return world.Setting.find((/** @type {Setting} */ setting) => setting.key === id);
}

/** @param {string} namespace @param {string} key */
function get(namespace, key) {
  const id = `${namespace}.${key}`;
  const config = lookUp(id);
  const json = config.scope === "world" ? storedSetting(id)?._source.value : tab.storage[id];
  const value = json === undefined ? deepClone(config.default) : JSON.parse(json);
  if (config.type?.clean) return config.type.clean(value);
  return value !== null && [String, Number, Boolean].includes(config.type) ? config.type(value) : value;
}

/** @param {string} namespace @param {string} key @param {unknown} value */
async function set(namespace, key, value) {
  const id = `${namespace}.${key}`;
  const config = lookUp(id);
  const json = JSON.stringify(value);
  if (config.scope === "world") {
    if (!game.ready) throw new Error("You may not set a World-level Setting before the Game is ready");
    const data = { _id: id.replaceAll(".", "-"), key: id, value: json };
    await (storedSetting(id)?.update({ value: json }) ?? Setting.create(data, { keepId: true }));
  } else if (tab.storage[id] !== json) {
    tab.storage[id] = json;
    config.onChange?.(get(namespace, key));
    Hooks.callAll("clientSettingChanged", id, value, {});
  }
  return value;
}

game.settings = strict("game.settings", {
  settings: registered,
  menus,
  storage: strict("game.settings.storage", {
    get: (/** @type {string} */ scope) => (scope === "world" ? world.Setting : undefined),
  }),
  get,
  set,
  /** @param {string} namespace @param {string} key @param {Data} config */
  register(namespace, key, { scope = "client", ...config }) {
    if (!["world", "client"].includes(scope)) throw new Error(`The Foundry stand-in has no ${scope} settings`);
    registered.set(`${namespace}.${key}`, { default: null, ...config, scope, namespace, key });
  },
  /** @param {string} namespace @param {string} key @param {Data} config */
  registerMenu(namespace, key, config) {
    menus.set(`${namespace}.${key}`, { ...config, namespace, key });
  },
});
