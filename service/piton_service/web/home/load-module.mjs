/** Takes from the module what Foundry would: its styles and its language. */

import { el } from "../modules/piton/scripts/lib/dom.mjs";
import { useHost } from "../modules/piton/scripts/lib/host.mjs";

/** @param {string} path */
export const readJson = async (path) => (await fetch(path)).json();

/**
 * Load the module's styles, and the first of the browser's languages that it has. English fills that one's gaps.
 * @param {(text: string) => void} notify Shows what Foundry would show as a notification.
 */
export async function loadModule(notify) {
  const read = (/** @type {string} */ path) => readJson(`modules/piton/${path}`);
  /** @type {{languages: {lang: string, path: string}[], styles: {src: string}[]}} */
  const { languages, styles } = await read("module.json");
  document.head.append(...styles.map(({ src }) => el("link", { rel: "stylesheet", href: `modules/piton/${src}` })));
  const wanted = [...navigator.languages.flatMap((tag) => [tag, tag.split("-")[0]]), "en"];
  const listed = wanted.flatMap((tag) => languages.filter(({ lang }) => lang.toLowerCase() === tag.toLowerCase()));
  const files = await Promise.all([...new Set([listed[0].path, "lang/en.json"])].map(read));
  useHost(listed[0].lang, files, (_level, text) => notify(text));
  document.documentElement.lang = listed[0].lang;
}
