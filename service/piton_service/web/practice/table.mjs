/** The practice table's page: one world, with a GM's seat and a player's. */

import { part } from "./client/dom.mjs";
import { practiceWorld, USERS } from "./party.mjs";
import { World } from "./server/world.mjs";

const MODULE = new URL("../modules/piton/", import.meta.url);
const [generation, system, rules] = ["generation", "system", "rules"].map(
  (id) => /** @type {HTMLSelectElement} */ (part(id)),
);
const dice = /** @type {HTMLInputElement} */ (part("dice"));

/** @type {World | undefined} */
let world;

/** @param {string} text */
function complain(text) {
  Object.assign(part("problem"), { hidden: false, textContent: text });
}

async function layTable() {
  const { Sample } = (await (await fetch(new URL("lang/en.json", MODULE))).json()).PITON;
  const text = await (await fetch(new URL("sample/scene.json", MODULE))).text();
  const scene = JSON.parse(text, (key, value) => (key === "name" ? Sample[value.split(".").at(-1)] : value));
  for (const tab of world?.tabs.values() ?? []) tab.close();
  const setup = {
    generation: Number(generation.value),
    system: system.value,
    modules: [new URL("module.json", MODULE).href],
  };
  const laid = new World(setup, practiceWorld(scene, setup));
  world = laid;
  const tabs = USERS.map(({ _id, name }) => laid.addTab(name, _id, part("seats")));
  if (location.hash) tabs[0].storage["piton.link"] = JSON.stringify(new URL(`../${location.hash}`, import.meta.url));
  else if ((await (await fetch(new URL("../module.json", import.meta.url))).json()).flags?.piton?.needsService)
    complain(
      "This address has no key, and the module has no up-to-date built-in engine. Open the practice link that “piton serve” printed.",
    );
  await Promise.all(tabs.map((tab) => tab.open()));
  followRules();
  await Promise.all([rules.value !== "in-six" && setRules(), dice.checked && setDice()]);
}

/** @returns {any[]} Each seat's window, the GM's first. */
const seats = () => [...document.querySelectorAll("iframe")].map((frame) => frame.contentWindow);

const setRules = () => seats()[0].game.settings.set("piton", "rules", rules.value);

/** It takes Piton's table dice, and Foundry's own dice set to manual in each seat. */
async function setDice() {
  const methods = dice.checked ? { default: "manual" } : {};
  for (const { game } of seats()) await game.settings.set("core", "diceConfiguration", methods);
  await seats()[0].game.settings.set("piton", "tableDice", dice.checked);
}

/** The GM's own settings window can change the rules too. */
function followRules() {
  const [{ Hooks, game }] = seats();
  for (const hook of ["createSetting", "updateSetting"])
    Hooks.on(hook, (/** @type {{key: string}} */ { key }) => {
      if (key === "piton.rules") rules.value = game.settings.get("piton", "rules");
    });
}

function reset() {
  part("problem").hidden = true;
  rules.disabled = dice.disabled = true;
  layTable().then(
    () => {
      rules.disabled = dice.disabled = false;
    },
    (error) => complain(`The table could not be laid: ${error.message}`),
  );
}

/** @param {boolean} light */
function setTheme(light) {
  const pages = [document, ...[...document.querySelectorAll("iframe")].map((frame) => frame.contentDocument)];
  for (const page of pages) page?.body?.setAttribute("class", light ? "theme-light" : "theme-dark");
}

setTheme(matchMedia("(prefers-color-scheme: light)").matches);
part("theme").onclick = () => setTheme(!document.body.classList.contains("theme-light"));
part("reset").onclick = generation.onchange = system.onchange = window.onhashchange = reset;
rules.onchange = setRules;
dice.onchange = setDice;
reset();
