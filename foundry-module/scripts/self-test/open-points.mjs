/**
 * What no source settles about Foundry. Piton is written to work either way, so each check tests that it does, and
 * remarks which way this Foundry goes.
 */

import { t } from "../lib/i18n.mjs";
import { setting } from "../lib/settings.mjs";
import { spotOf } from "../read/geometry.mjs";
import { darknessAt } from "../read/light.mjs";
import { toPlace } from "../read/places.mjs";
import { giveBack, takeItem } from "../write/items.mjs";
import { moveToken } from "../write/moves.mjs";
import { expect, hearing, needs, overheard, until } from "./expect.mjs";

/** @import { Stage } from "./stage.mjs" */

const CROWD = 30;
/** An outcome makes up to three scene updates in a row. */
const SLOWEST_UPDATE_MS = 2000;

/** @type {(id: string, so: unknown) => string} */
const finding = (id, so) => t(`SelfTest.Found.${id}.${so ? "Yes" : "No"}`);

/**
 * Take a new token over the pit as an outcome would. The pit's edges split that move into legs.
 * @param {Stage} stage
 * @returns {Promise<Foundry[][]>} The arguments of each `moveToken` hook.
 */
async function crossPit(stage) {
  const [token, end] = [await stage.token(), stage.beside("pit", 3)];
  const waypoints = [{ ...toPlace(token._source), ...end, action: "fly" }];
  const cross = () => moveToken(stage.scene, { token: token.id, waypoints, walls: true });
  const calls = await overheard(["moveToken"], token, cross);
  expect([token._source.x, calls.length > 1], [end.x, true]);
  return calls.map(({ value }) => value);
}

/**
 * Drag a new token into the crawl, until Piton stops it at the mouth.
 * @param {Stage} stage
 */
async function dragToCrawl(stage) {
  await stage.view();
  const token = await stage.token(stage.beside("crawl", -2));
  const drag = () => token.move(stage.beside("crawl", 2), { method: "dragging" });
  return { token, stop: () => hearing("stopToken", token, drag, () => token.movement.pending.waypoints.at(-1).x) };
}

/** @type {import("./assumptions.mjs").Checks} */
export const OPEN_POINTS = {
  async laterLegs(stage) {
    const legs = await crossPit(stage);
    return finding(
      "laterLegs",
      legs.every(([, operation]) => operation.piton),
    );
  },

  async paused(stage) {
    const { paused } = game;
    game.togglePause(true); // In this tab only.
    const legs = await crossPit(stage).finally(() => game.togglePause(paused));
    return finding(
      "paused",
      legs.some(([{ chain }]) => chain.length),
    );
  },

  async eventOrder(stage) {
    const { token, stop } = await dragToCrawl(stage);
    const [first] = await overheard(["moveToken", "stopToken"], token, stop);
    return finding("eventOrder", first?.hook === "stopToken");
  },

  async walls(stage) {
    const { token, stop } = await dragToCrawl(stage);
    const [{ x, y }, { size }] = [stage.beside("crawl", 2), stage.scene.grid];
    const [wall] = await stage.scene.createEmbeddedDocuments("Wall", [{ c: [x, y - size, x, y + 2 * size] }]);
    try {
      const planned = await stop();
      const walker = await stage.token(stage.beside("crawl", 1));
      const waypoints = [{ ...toPlace(walker._source), x, action: "walk" }];
      await moveToken(stage.scene, { token: walker.id, waypoints, walls: true });
      expect([walker._source.x < x, token._source.x < x], [true, true]);
      return finding("walls", planned < x);
    } finally {
      await wall.delete();
    }
  },

  async belowMap(stage) {
    await stage.view();
    const { size } = stage.scene.grid;
    const { x, y } = stage.beside("pit", 0);
    await stage.scene.update({ tokenVision: true });
    const token = await stage.token({ x, y, elevation: -20 });
    try {
      const unlit = darknessAt(token, spotOf(token)).darkness;
      const [light] = await stage.scene.createEmbeddedDocuments("AmbientLight", [{ x, y, config: { bright: 15 } }]);
      await until(t("SelfTest.Wait.light"), () => darknessAt(token, spotOf(token)).darkness === 0);
      const reaches = canvas.effects.testInsideLight({ x: x + size / 2, y: y + size / 2, elevation: -20 });
      await light.delete();
      expect(unlit, 1);
      return finding("belowMap", reaches);
    } finally {
      await stage.scene.update({ tokenVision: false });
    }
  },

  async inheritedItem(stage) {
    /** @type {string[]} */
    const types = game.documentTypes.Item;
    const type = ["loot", "equipment", "item", "weapon"].find((name) => types.includes(name));
    needs(type, t("SelfTest.Skip.items"));
    const [item] = await stage.actor.createEmbeddedDocuments("Item", [{ name: stage.actor.name, type }]);
    const token = await stage.token();
    const taken = await takeItem(token, item.id, setting("reading"));
    expect(token.actor.items.has(item.id), false);
    if (taken) await giveBack(token, taken);
    expect([token.actor.items.get(item.id)?.name, stage.actor.items.has(item.id)], [item.name, true]);
  },

  async crowd({ scene, actor }) {
    const data = Array.from({ length: CROWD }, () => ({ name: actor.name, actorId: actor.id, actorLink: false }));
    /** @type {TokenDocument[]} */
    const tokens = await scene.createEmbeddedDocuments("Token", data);
    try {
      // Foundry builds a token's own actor only when it is first read.
      expect(tokens.filter((token) => token.actor).length, CROWD);
      const start = performance.now();
      await scene.update({ "flags.piton.selfTest": game.user.id }, { diff: false });
      const ms = Math.round(performance.now() - start);
      const remark = t("SelfTest.Found.crowd", { ms, count: CROWD });
      if (ms > SLOWEST_UPDATE_MS) throw new Error(remark);
      return remark;
    } finally {
      await scene.deleteEmbeddedDocuments(
        "Token",
        tokens.map(({ id }) => id),
      );
    }
  },
};
