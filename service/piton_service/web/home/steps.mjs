/** The top of the home page: how to install the module and connect it. */

import { el } from "../modules/piton/scripts/lib/dom.mjs";
import { t } from "../modules/piton/scripts/lib/i18n.mjs";

/**
 * A paragraph, in which **stars** make words bold and [brackets] link to the module's zip.
 * @param {string} marked
 */
function paragraph(marked) {
  const parts = marked.split(/\*\*(.+?)\*\*|\[(.+?)\]/);
  const zip = { href: "module.zip", download: "piton.zip" };
  return el("p", {}, ...parts.map((text, at) => text && [text, el("b", {}, text), el("a", zip, text)][at % 3]));
}

/** @param {Record<string, string>} props */
function copyBox(props) {
  const input = el("input", { ...props, readonly: true, autocomplete: "off" });
  async function onclick() {
    try {
      await navigator.clipboard.writeText(input.value);
      copy.textContent = t("Home.Copied");
    } catch {
      // A plain-http page on another machine may not use the clipboard.
      input.type = "text";
      input.select();
      copy.textContent = t("Home.PressCopy");
    }
  }
  const copy = el("button", { type: "button", class: "action", onclick }, t("Home.Copy"));
  return el("p", { class: "copy" }, input, copy);
}

/** @param {string | null} key */
export function showSteps(key) {
  const fragment = key ? `#key=${encodeURIComponent(key)}` : "";
  const [manifest, link] = ["module.json", `./${fragment}`].map((path) => new URL(path, location.href).href);
  const step = (/** @type {string} */ title, /** @type {string} */ text, /** @type {Node[]} */ ...more) =>
    el("li", {}, el("h2", {}, title), paragraph(text), more);
  const linkBox = copyBox({ id: "link", type: "password", value: link, "aria-label": t("Home.Link") });
  document
    .querySelector(".masthead")
    ?.replaceChildren(
      el("img", { src: "home/icon.svg", alt: "", width: 52, height: 52 }),
      el("div", {}, el("h1", {}, t("Home.Title")), paragraph(t("Home.About"))),
      el("a", { class: "action", id: "practice", href: `practice/${fragment}` }, t("Home.Practice")),
    );
  document
    .querySelector(".steps")
    ?.replaceChildren(
      step(t("Home.Install"), t("Home.InstallHow"), copyBox({ value: manifest, "aria-label": t("Home.Manifest") })),
      step(t("Home.Enable"), t("Home.EnableHow")),
      key ? step(t("Home.Paste"), t("Home.PasteHow"), linkBox) : step(t("Home.Paste"), t("Home.PasteWhere")),
    );
}
