/** The top of the service's home page and of the static site's: how to install the module and connect it. */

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

/** @type {(title: string, text: string, ...more: Node[]) => HTMLElement} */
const step = (title, text, ...more) => el("li", {}, el("h2", {}, title), paragraph(text), more);

/** @param {string} address */
const manifestBox = (address) => copyBox({ value: address, "aria-label": t("Home.Manifest") });

/** @param {{title: string, about: string, practice: string}} top @param {HTMLElement[]} steps */
function show({ title, about, practice }, steps) {
  document
    .querySelector(".masthead")
    ?.replaceChildren(
      el("img", { src: "home/icon.svg", alt: "", width: 52, height: 52 }),
      el("div", {}, el("h1", {}, title), paragraph(about)),
      el("a", { class: "action", id: "practice", href: practice }, t("Home.Practice")),
    );
  document.querySelector(".steps")?.replaceChildren(...steps);
}

/** @param {string | null} key @param {boolean} needsService Whether the module comes without the built-in engine. */
export function showSteps(key, needsService) {
  const fragment = key ? `#key=${encodeURIComponent(key)}` : "";
  const [manifest, link] = ["module.json", `./${fragment}`].map((path) => new URL(path, location.href).href);
  const linkBox = copyBox({ id: "link", type: "password", value: link, "aria-label": t("Home.Link") });
  const why = t(needsService ? "Home.NeedsService" : "Home.HasEngine");
  show({ title: t("Home.Title"), about: t("Home.About"), practice: `practice/${fragment}` }, [
    step(t("Home.Install"), t("Home.InstallHow"), manifestBox(manifest)),
    step(t("Home.Enable"), t("Home.EnableHow")),
    step(t("Home.Paste"), why, ...(key ? [paragraph(t("Home.PasteHow")), linkBox] : [paragraph(t("Home.PasteWhere"))])),
  ]);
}

/** @param {string} [manifest] The address that Foundry can install from. Only a release has one. */
export function showSiteSteps(manifest) {
  show({ title: t("Home.Site.Title"), about: t("Home.Site.About"), practice: "practice/index.html" }, [
    step(t("Home.Site.Try"), t("Home.Site.TryHow")),
    manifest
      ? step(t("Home.Install"), t("Home.Site.ByManifest"), manifestBox(manifest))
      : step(t("Home.Install"), t("Home.Site.ByZip")),
    step(t("Home.Enable"), t("Home.EnableHow")),
  ]);
}
