/** The part of a window that says how the connection stands, gives the cure, and takes the link. */

import { builtIn as builtInEngine } from "../../engine/built-in.mjs";
import { connect } from "../../engine/connection.mjs";
import { readLink, writeLink } from "../../engine/link.mjs";
import { service } from "../../engine/service.mjs";
import { button, el } from "../../lib/dom.mjs";
import { t } from "../../lib/i18n.mjs";
import { setSetting } from "../../lib/settings.mjs";
import { redraw } from "../redraw.mjs";
import { connectionStatus, followStatus } from "./status.mjs";

/**
 * @param {string} tone
 * @param {string} cause
 * @param {string} title
 * @param {(string | false)[]} texts
 */
function finding(tone, cause, title, texts) {
  const paragraphs = texts.map((text) => text && el("p", {}, text));
  return el("div", { class: `piton-finding piton-${tone}`, "data-cause": cause }, el("strong", {}, title), paragraphs);
}

/** Two versions that speak one protocol work together, but the older one lacks something. */
function versionNote() {
  const versions = { module: game.modules.get("piton").version, service: service.welcome?.version ?? "" };
  const order = versions.module.localeCompare(versions.service, "en", { numeric: true });
  return order !== 0 && t(order < 0 ? "Connection.ModuleBehind" : "Connection.ServiceBehind", versions);
}

/** @param {ReturnType<typeof connectionStatus>} status */
function builtInFinding({ builtIn, usesBuiltIn, cause, other }) {
  if (!builtIn || (other && usesBuiltIn)) return [];
  const state = builtIn === "off" ? "starting" : builtIn;
  const tone = state === "ready" ? "good" : usesBuiltIn || other ? "note" : "bad";
  const { detail } = builtInEngine;
  const node = finding(tone, `built_in_${state}`, t(`Connection.BuiltIn.${state}.Title`), [
    t(`Connection.BuiltIn.${state}.Text`),
    usesBuiltIn && cause !== "unpaired" && t("Connection.BuiltIn.HandsBack"),
    state !== "missing" && Boolean(detail) && t("Connection.BuiltIn.Detail", { detail }),
  ]);
  return [node];
}

function findings() {
  const status = connectionStatus();
  const { cause, tone, other, usesBuiltIn } = status;
  const facts = { address: readLink()?.home, site: location.host, said: service.refusal?.message };
  const own = finding(tone, cause, t(`Connection.Cause.${cause}.Title`), [
    t(`Connection.Cause.${cause}.Cure`, facts),
    cause === "connected" && versionNote(),
  ]);
  const optional = finding("plain", "optional", t("Connection.Optional.Title"), [t("Connection.Optional.Text")]);
  const engines = [...builtInFinding(status), usesBuiltIn && cause === "unpaired" ? optional : own];
  if (!other) return engines;
  const referee = finding("good", "other", t("Connection.Other.Title"), [
    t(other.isSelf ? "Connection.Other.Yours" : "Connection.Other.Theirs", { name: other.name }),
    t(cause === "connected" || usesBuiltIn ? "Connection.Other.Ready" : "Connection.Other.NotReady"),
  ]);
  return cause === "connected" ? [referee] : [referee, ...engines];
}

/**
 * The link holds the key, so it is masked as it is typed and never put back in the page.
 * @param {AbortSignal} signal Aborted when the window closes.
 */
export function drawPairing(signal) {
  const status = el("div", { class: "piton-findings", role: "status" });
  const problem = el("p", { class: "piton-problem", role: "alert" });
  const input = el("input", {
    type: "password",
    autocomplete: "one-time-code",
    "aria-label": t("Connection.Link"),
    onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Enter" && pair(),
    oninput: (/** @type {InputEvent} */ { inputType }) => inputType === "insertFromPaste" && pair(),
  });
  const retry = button(t("Connection.Retry"), connect);
  const forget = button(t("Connection.Forget"), () => setSetting("link", ""), { class: "piton-quiet" });

  async function pair() {
    const [link, old] = [readLink(input.value), readLink()];
    problem.textContent = link ? "" : t("Connection.BadLink");
    if (!link) return input.select();
    input.value = "";
    if (link.key === old?.key && link.home.href === old.home.href) return connect();
    return setSetting("link", writeLink(link));
  }

  followStatus(() => {
    const { cause, builtIn } = connectionStatus();
    redraw(status, findings());
    input.placeholder = t(cause === "unpaired" ? "Connection.Paste" : "Connection.PasteNew");
    retry.hidden = ["unpaired", "connected"].includes(cause) && builtIn !== "failed";
    forget.hidden = cause === "unpaired";
  }, signal);
  return el(
    "div",
    { class: "piton-pairing" },
    status,
    el("div", { class: "piton-link" }, input, button(t("Connection.Connect"), pair)),
    problem,
    el("div", { class: "piton-buttons" }, retry, forget),
  );
}
