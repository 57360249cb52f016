/** A climb, a passage and falls, played through the referee and the service as at the table. */

import { t } from "../lib/i18n.mjs";
import { foundryRoll, hasDiceSoNice } from "../lib/rolls.mjs";
import { ruleSettings } from "../lib/settings.mjs";
import { numberAt } from "../read/data-paths.mjs";
import { expect, hearing, needs, until } from "./expect.mjs";
import { hitPoints } from "./stage.mjs";

const FALL_FEET = 20;
/** @type {typeof import("../api.mjs").api} */
const api = game.modules.get("piton").api;

/**
 * @param {TokenDocument} token
 * @param {Record<string, number>} place
 */
const arrives = (token, place) =>
  until(t("SelfTest.Wait.move"), () => Object.entries(place).every(([axis, value]) => token[axis] === value));

/**
 * Do something, and give the card that it posts.
 * @param {SceneDocument} scene
 * @param {() => unknown} work
 */
async function cardFor(scene, work) {
  const cards = () => game.messages.filter((/** @type {Foundry} */ one) => one.getFlag("piton", "scene") === scene.id);
  const before = cards().length;
  await work();
  return until(t("SelfTest.Wait.card"), () => cards()[before]);
}

/**
 * Press the first pace, if a pace is wanted.
 * @param {TokenDocument} token
 */
async function setOut(token) {
  const pace = (await api.offer(token)).buttons.find(({ main }) => main);
  if (pace) await api.climb(token, pace.option);
}

/**
 * @param {TokenDocument} token
 * @returns {Promise<HTMLElement>}
 */
async function openHud(token) {
  const { hud } = canvas.tokens;
  canvas.tokens.activate();
  (await until(t("SelfTest.Wait.view"), () => token.object?.mesh && token.object)).control();
  await hud.bind(token.object);
  return until(t("SelfTest.Wait.hud"), () => hud.rendered && hud.element);
}

const needsFalls = () => needs(ruleSettings().falls !== "off", t("SelfTest.Skip.falls"));

/** @type {import("./assumptions.mjs").Checks} */
export const PLAYS = {
  async climb(stage) {
    const token = await stage.token(stage.beside("cliff", -1));
    await cardFor(stage.scene, () => setOut(token));
    await arrives(token, { ...stage.beside("cliff", 1), elevation: 30 });
  },

  async card(stage) {
    const token = await stage.token({ elevation: FALL_FEET });
    /** @type {Map<unknown, string[]>} The readers that Piton gave each card, which depend on the GM's roll mode. */
    const readers = new Map();
    const hook = Hooks.on("preCreateChatMessage", (/** @type {Foundry[]} */ ...[, data]) => {
      readers.set(data.flags?.piton?.thread, data.whisper ?? []);
    });
    let formula = "";
    const posted = cardFor(stage.scene, async () => {
      const played = await api.fall(token, FALL_FEET);
      formula = /** @type {Foundry} */ (played.results.find(({ kind }) => kind === "fall")).formula;
      return played;
    });
    const { content, rolls, whisper, flags } = await posted.finally(() => Hooks.off("preCreateChatMessage", hook));
    const stored = new DOMParser().parseFromString(content, "text/html");
    expect(
      [stored.querySelectorAll(".piton-card > section[data-entry]").length, whisper],
      [1, readers.get(flags.piton.thread)],
    );
    needs(!/^\d+$/.test(formula), t("SelfTest.Skip.dice"));
    // With Dice So Nice a card holds no rolls, but the dice that are thrown before it are made in the same way.
    const roll = hasDiceSoNice() ? foundryRoll({ label: "", terms: [{ faces: 6, values: [3] }] }) : rolls[0];
    const [{ result }] = roll.dice[0].results;
    expect([roll.total >= result, (await roll.render()).includes(roll.total)], [true, true]);
  },

  async damage(stage) {
    const token = await stage.token({ elevation: FALL_FEET });
    const pool = hitPoints();
    const left = () => numberAt(token.actor, pool ? [pool.path] : []);
    const before = left();
    needs(before !== null, t("SelfTest.Skip.hp"));
    const played = await api.fall(token, FALL_FEET);
    await arrives(token, { elevation: 0 });
    const { damage } = /** @type {Foundry} */ (played.results.find(({ kind }) => kind === "fall"));
    expect(left(), Number(before) + (pool?.rises ? damage : -damage));
    await api.undo(played);
    await arrives(token, { elevation: FALL_FEET });
    expect(left(), before);
  },

  async passage(stage) {
    await stage.view();
    const [mouth, end] = [stage.beside("crawl", 0), stage.beside("crawl", 2)];
    const token = await stage.token(stage.beside("crawl", -2));
    const drag = () => token.move(end, { method: "dragging" });
    const stop = await hearing("stopToken", token, drag, () => token._source.x);
    const spacesOff = Math.floor(Math.abs(stop - mouth.x) / stage.scene.grid.size);
    expect(spacesOff, 0);
    await until(t("SelfTest.Wait.move"), () => token.x === end.x || api.state(token).trip);
    if (token._source.x === stop) await setOut(token);
    await arrives(token, end);
  },

  async pit(stage) {
    needsFalls();
    await stage.view();
    const token = await stage.token();
    await cardFor(stage.scene, () => token.move(stage.beside("pit", 3), { method: "dragging" }));
    await arrives(token, { ...stage.beside("pit", 0), elevation: -20 });
    await until(t("SelfTest.Wait.sight"), () => token.object.mesh.elevation >= 0);
  },

  async hud(stage) {
    await stage.view();
    const hud = await openHud(await stage.token());
    expect(hud.querySelector('.col [data-piton="climb"]')?.checkVisibility(), true);
  },

  async lowering(stage) {
    needsFalls();
    await stage.view();
    const token = await stage.token({ elevation: FALL_FEET });
    const box = /** @type {HTMLInputElement} */ ((await openHud(token)).querySelector('[name="elevation"]'));
    expect(Boolean(box), true);
    box.value = "0";
    await cardFor(stage.scene, () => box.dispatchEvent(new Event("change", { bubbles: true })));
    await arrives(token, { elevation: 0 });
  },
};
