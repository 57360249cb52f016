/** Start one client: load the system and the modules, then run the hooks in Foundry's order. */

/** @import { Data } from "../common/objects.mjs" */
import { mergeObject } from "../common/objects.mjs";
import "../skin/seat.mjs";
import { view } from "./canvas.mjs";
import { el } from "./dom.mjs";
import { loadCollection, loadDocuments, translations } from "./game.mjs";
import "./globals.mjs";
import { Hooks } from "./hooks.mjs";
import { CONFIG, game, listen, seat, setup } from "./session.mjs";
import { strict } from "./strict.mjs";

/** @param {URL} url */
async function readJson(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Cannot load ${url}: ${response.status}`);
  return response.json();
}

/** @param {URL} url */
async function loadModule(url) {
  const manifest = {
    documentTypes: {},
    socket: false,
    esmodules: [],
    styles: [],
    languages: [],
    ...(await readJson(url)),
  };
  game.modules.set(manifest.id, { ...manifest, active: true });
  const styles = manifest.styles.map(
    (/** @type {any} */ style) =>
      new Promise((onload, onerror) => {
        document.head.append(
          el("style", { onload, onerror }, `@import "${new URL(style.src ?? style, url)}" layer(modules);`),
        );
      }),
  );
  // English comes first, so that it fills in whatever the chosen language lacks.
  const files = [...new Set(["en", game.i18n.lang])].flatMap((wanted) =>
    manifest.languages.filter((/** @type {Data} */ { lang }) => lang === wanted),
  );
  const texts = Promise.all(files.map(({ path }) => readJson(new URL(path, url))));
  for (const path of manifest.esmodules) await import(new URL(path, url).href);
  await Promise.all(styles);
  return texts;
}

/** Give behaviour types and their fields the labels that the language files hold for them. */
function labelBehaviors() {
  const { dataModels, typeLabels } = CONFIG.RegionBehavior;
  for (const [type, model] of Object.entries(dataModels)) {
    typeLabels[type] ??= `TYPES.RegionBehavior.${type}`;
    for (const [name, field] of Object.entries(model.schema.fields)) {
      for (const part of ["label", "hint"]) {
        const key = model.LOCALIZATION_PREFIXES.map(
          (/** @type {string} */ prefix) => `${prefix}.FIELDS.${name}.${part}`,
        ).findLast(game.i18n.has);
        if (key) field[part] ||= game.i18n.localize(key);
      }
    }
  }
}

async function start() {
  const { system } = await import(`../systems/${setup.system}.mjs`);
  game.system = strict("game.system", { id: system.id, title: system.id, version: system.version, grid: system.grid });
  system.install();
  loadCollection("Setting");
  const texts = [];
  for (const address of setup.modules) texts.push(...(await loadModule(new URL(address, location.href))));
  Hooks.callAll("init");
  for (const text of texts) mergeObject(translations, text);
  labelBehaviors();
  Hooks.callAll("i18nInit");
  loadDocuments();
  Hooks.callAll("setup");
  view(game.scenes.active ?? null);
  game.ready = true;
  listen();
  Hooks.callAll("ready");
}

start().then(seat.resolve, seat.reject);
