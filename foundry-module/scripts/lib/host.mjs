/** What lib/ needs from the page that it runs on. That is Foundry, unless a page without it calls `useHost`. */

export const host = {
  /** @returns {string} A language tag, such as "en" or "pt-BR". */
  language: () => game.i18n.lang,
  /** @type {(key: string) => string} The text for a key of the language file, or the key itself if there is none. */
  localize: (key) => game.i18n.localize(key),
  /** @type {(level: "info" | "warn", text: string) => void} Foundry reads a notification as HTML, so it is escaped. */
  notify: (level, text) => ui.notifications[level](foundry.utils.escapeHTML(text), { console: false }),
};

/**
 * Run without Foundry.
 * @param {string} language
 * @param {object[]} files Parsed language files. The first that has a key gives its text.
 * @param {typeof host.notify} notify
 */
export function useHost(language, files, notify) {
  /** @type {(file: any, key: string) => string | undefined} */
  const find = (file, key) => key.split(".").reduce((node, name) => node?.[name], file);
  host.language = () => language;
  host.localize = (key) => files.map((file) => find(file, key)).find(Boolean) ?? key;
  host.notify = notify;
}
