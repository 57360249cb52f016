/** The globals that a module sees. */

import { deepClone, expandObject, getProperty, mergeObject, randomID, setProperty } from "../common/objects.mjs";
import { ApplicationV2, instances } from "./application.mjs";
import { CONST, documents } from "./config.mjs";
import { fromUuidSync } from "./database.mjs";
import { detached } from "./detached.mjs";
import { Roll } from "./dice.mjs";
import { el } from "./dom.mjs";
import { BooleanField, NumberField, RegionBehaviorType, StringField } from "./fields.mjs";
import { Hooks } from "./hooks.mjs";
import { CONFIG, canvas, game, ui, v14 } from "./session.mjs";
import { strict } from "./strict.mjs";

/** The address of a path under Foundry's root, which is the folder above the practice table. @param {string} path */
export function getRoute(path) {
  return new URL(`../../${path.replace(/^\/+|\/+$/g, "")}`, import.meta.url).pathname;
}

/** @param {(...args: unknown[]) => void} callback @param {number} delay */
function debounce(callback, delay) {
  let timer = 0;
  return (/** @type {unknown[]} */ ...args) => {
    clearTimeout(timer);
    timer = window.setTimeout(() => callback(...args), delay);
  };
}

/** @param {string} data @param {string} type @param {string} download */
function saveDataToFile(data, type, download) {
  el("a", { href: URL.createObjectURL(new Blob([data], { type })), download }).click();
}

const escapeHTML = (/** @type {unknown} */ text) =>
  String(text).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
const fromUuid = async (/** @type {string} */ uuid) => fromUuidSync(uuid);
const readTextFromFile = (/** @type {File} */ file) => file.text();

const foundry = strict("foundry", {
  CONST,
  utils: strict("foundry.utils", {
    debounce,
    deepClone,
    escapeHTML,
    expandObject,
    fromUuid,
    fromUuidSync,
    getProperty,
    getRoute,
    mergeObject,
    randomID,
    readTextFromFile,
    saveDataToFile,
    setProperty,
  }),
  documents: strict("foundry.documents", { ...documents }, ["Level"]),
  dice: strict("foundry.dice", { Roll }),
  data: strict("foundry.data", {
    fields: strict("foundry.data.fields", { BooleanField, NumberField, StringField }),
    regionBehaviors: strict("foundry.data.regionBehaviors", { RegionBehaviorType }),
  }),
  applications: strict(
    "foundry.applications",
    {
      instances,
      api: strict("foundry.applications.api", { ApplicationV2 }),
      ...(v14 && { detached }),
    },
    ["detached"],
  ),
});

Object.assign(window, documents, { CONFIG, CONST, Hooks, Roll, canvas, foundry, fromUuid, fromUuidSync, game, ui });
