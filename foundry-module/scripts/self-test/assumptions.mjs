/** What the module takes for granted about Foundry, where the documentation does not say or may be out of date. */

import { el } from "../lib/dom.mjs";
import { t } from "../lib/i18n.mjs";
import { setSetting, setting } from "../lib/settings.mjs";
import { toPlace } from "../read/places.mjs";
import { openWindow } from "../ui/window.mjs";
import { moveToken } from "../write/moves.mjs";
import { setStatus } from "../write/statuses.mjs";
import { expect, hearing, needs, until } from "./expect.mjs";

/**
 * A check throws if it fails, and may give a remark.
 * @typedef {Record<string, (stage: import("./stage.mjs").Stage) => Promise<string | void>>} Checks
 */

/**
 * Move a token as an outcome would.
 * @param {TokenDocument} token
 * @param {{elevation: number, level?: string, action: string}} to
 */
const send = (token, to) =>
  moveToken(token.parent, { token: token.id, waypoints: [{ ...toPlace(token._source), ...to }], walls: false });

/**
 * These run before the scene is looked at, since the referee may be on any scene.
 * @type {Checks}
 */
export const UNVIEWED = {
  async settings() {
    for (const value of [{ rows: { "wall.str": 1 } }, null]) {
      await setSetting("scratch", value);
      expect(setting("scratch"), value);
    }
  },

  async windows() {
    const [id, title] = ["piton-self-test-window", t("SelfTest.Title")];
    const shown = () => document.getElementById(id)?.querySelector(".window-title")?.textContent ?? null;
    const frame = await openWindow({ id, title: t("Name"), content: el("div"), unasked: true });
    try {
      await frame.retitle(title);
      expect(shown(), title);
    } finally {
      await frame.close();
    }
    expect(shown(), null);
  },

  async badge() {
    expect(document.querySelector(".piton-badge")?.checkVisibility(), true);
  },

  async geometry(stage) {
    const [{ bounds, polygonTree, shapes }, token] = [stage.region("pit"), await stage.token()];
    const [[{ x, y, width, height }], { size }] = [shapes, stage.scene.grid];
    expect([bounds.x, bounds.y, bounds.width, bounds.height], [x, y, width, height]);
    expect([polygonTree.testPoint({ x: x + 1, y: y + 1 }), polygonTree.testPoint({ x: x - 1, y })], [true, false]);
    const snapped = token.getSnappedPosition({ ...token._source, x: x + size / 4, y });
    expect([snapped.x, snapped.y, token.getSize(token._source).width], [x, y, size]);
  },

  async containment(stage) {
    const token = await stage.token();
    const inside = async (/** @type {number} */ bottom) => {
      const shapes = [{ type: "rectangle", ...stage.beside("pit", -2), ...token.getSize(token._source) }];
      const data = { name: token.name, shapes, elevation: { bottom, top: 20 } };
      const [region] = await stage.scene.createEmbeddedDocuments("Region", [data]);
      const found = token.testInsideRegion(region);
      await region.delete();
      return found;
    };
    expect([await inside(0), await inside(10)], [true, false]);
    const tall = await inside(1);
    return t(tall ? "SelfTest.Depth.Tall" : "SelfTest.Depth.Feet");
  },

  async tag(stage) {
    const token = await stage.token({ elevation: 20 });
    const fall = () => send(token, { elevation: 0, action: "fall" });
    const heard = await hearing("moveToken", token, fall, ({ passed, chain }, { piton }) => {
      const { action, elevation } = passed.waypoints.at(-1);
      return [Boolean(piton), action, elevation, chain];
    });
    expect(heard, [true, "piton-fall", 0, []]);
  },

  async writes({ scene }) {
    const write = () => scene.update({ "flags.piton.selfTest": game.user.id }, { pitonTest: 1, diff: false });
    expect(await hearing("updateScene", scene, write, (_, options) => options.pitonTest), 1);
  },

  async levels(stage) {
    needs(stage.scene.levels, t("SelfTest.Skip.levels"));
    const token = await stage.token();
    const data = { name: token.name, elevation: { bottom: 100, top: 120 } };
    const [level] = await stage.scene.createEmbeddedDocuments("Level", [data]);
    await send(token, { elevation: 100, level: level.id, action: "climb" });
    expect([token._source.level, token._source.elevation, level.elevation.base], [level.id, 100, 100]);
  },

  async surfaces({ scene }) {
    needs(scene.levels, t("SelfTest.Skip.levels"));
    const [region] = await scene.createEmbeddedDocuments("Region", [
      {
        name: scene.name,
        shapes: [{ type: "rectangle", x: 0, y: 0, width: 100, height: 100 }],
        elevation: { bottom: 20, top: 40 },
        behaviors: [{ type: "defineSurface", system: { placement: "bottom", move: true } }],
      },
    ]);
    try {
      const found = scene
        .getSurfaces({ type: "move" })
        .map((/** @type {Foundry} */ one) => [one.region.id, one.elevation]);
      expect(found, [[region.id, 20]]);
    } finally {
      await region.delete();
    }
  },

  async statuses(stage) {
    const token = await stage.token();
    const status = { token: token.id, condition: "self-test", label: token.name, icon: "climb" };
    const show = (/** @type {boolean} */ active) => setStatus(token, { ...status, active }, setting("reading"));
    expect([await show(true), await show(true), await show(false)], [true, false, true]);
  },

  async updates(stage) {
    const { actor } = await stage.token();
    await hearing("updateActor", actor, () => actor.setFlag("piton", "overrides", { str: 12 }));
  },

  async systemFalling(stage) {
    const marks = Object.values(CONFIG.statusEffects).some((/** @type {Foundry} */ { id }) => id === "falling");
    needs(marks && "fall" in CONFIG.Token.movement.actions, t("SelfTest.Skip.system"));
    const token = await stage.token();
    await send(token, { elevation: 20, action: "climb" });
    await token.actor.toggleStatusEffect("falling", { active: true });
    await until(t("SelfTest.Wait.status"), () => !token.actor.statuses.has("falling"));
  },

  async sheet(stage) {
    const [{ sheet }] = stage.region("cliff").behaviors;
    await sheet.render({ force: true });
    try {
      await until(t("SelfTest.Wait.sheet"), () => sheet.element.querySelector(".piton-region button"));
      expect(Number(sheet.element.querySelector('[name="system.top"]')?.value), sheet.document.system.top);
    } finally {
      await sheet.close({ animate: false });
    }
  },
};

/**
 * These need the map.
 * @type {Checks}
 */
export const VIEWED = {
  async light(stage) {
    await stage.view();
    const point = { ...stage.beside("pit", 0), elevation: 0 };
    expect([canvas.effects.getDarknessLevel(point), typeof canvas.effects.testInsideLight(point)], [0, "boolean"]);
  },

  async undo(stage) {
    await stage.view();
    const token = await stage.token();
    await token.move(stage.beside("pit", -3), { method: "dragging" });
    const undo = () => canvas.tokens.undoHistory();
    expect(await hearing("moveToken", token, undo, ({ method }) => method), "undo");
  },
};
