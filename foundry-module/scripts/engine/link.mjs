/** The connection link, as a GM pastes it. */

import { setting } from "../lib/settings.mjs";

/** @typedef {{home: URL, socket: URL, key: string}} Link */

/**
 * Words, quotes and a full stop that were copied along with the link are left out.
 * @param {string} [text]
 * @returns {Link | null} Null unless it holds a web address with a key.
 */
export function readLink(text = setting("link")) {
  const [, typed, key] = /([^\s"'<“‘(#]+)#key=([^\s"'>”’)&]*[^\s"'>”’)&.,])/i.exec(text) ?? [];
  if (!typed || !key) return null;
  const address = typed.includes("://") ? typed.replace(/^ws/i, "http") : `http://${typed}`;
  if (!/^https?:/i.test(address) || !URL.canParse(address)) return null;
  const { origin, pathname } = new URL(address);
  const home = new URL(`${origin}${pathname.replace(/(\/(practice|ws))?\/*$/, "")}/`);
  return {
    home,
    socket: new URL(`${home.href.replace(/^http/, "ws")}ws`),
    key: new URLSearchParams(`key=${key.replaceAll("+", "%2B")}`).get("key") ?? "",
  };
}

/** @param {{home: URL, key: string}} link */
export const writeLink = ({ home, key }) => `${home}#key=${encodeURIComponent(key)}`;
