/** The self-test's scene, actor and tokens, and their removal. The scene is a copy of the sample. */

import { ask } from "../lib/ask-referee.mjs";
import { t } from "../lib/i18n.mjs";
import { setting } from "../lib/settings.mjs";
import { sampleData } from "../ui/setup/sample.mjs";
import { needs, until } from "./expect.mjs";

const HIT_POINTS = 500;
/** Systems work out a character's maximum hit points, but let a monster's be typed in. */
const ACTOR_TYPES = ["npc", "monster", "creature", "character"];

/** @returns {import("../../types/wire").Pool | undefined} */
export const hitPoints = () =>
  setting("reading")?.pools.find((/** @type {{name: string}} */ { name }) => name === "hp");

/**
 * Take every token off a scene, with all that Piton holds about it.
 * @param {SceneDocument} scene
 */
export async function clearTokens(scene) {
  // Each request waits its turn behind whatever the referee is still doing about the token.
  const dismiss = (token = "") => ask("dismiss", { scene: scene.id, token }).catch(() => {});
  for (const token of scene.tokens.contents) {
    await dismiss(token.id);
    await token.delete();
    await dismiss();
  }
}

/**
 * Remove the test's scenes and actors, and every chat message about them.
 * @param {Foundry[]} documents
 * @returns {Promise<Foundry[]>} Whatever would not go.
 */
export async function removeAll(documents) {
  const about = (/** @type {Foundry} */ { flags, speaker }) => {
    const text = JSON.stringify([flags, speaker]);
    return documents.some(({ id }) => text.includes(id));
  };
  const scenes = documents.filter(({ documentName }) => documentName === "Scene");
  await Promise.allSettled(scenes.map(clearTokens));
  await Promise.allSettled([...documents, ...game.messages.filter(about)].map((one) => one.delete()));
  return [...documents.filter(({ uuid }) => foundry.utils.fromUuidSync(uuid)), ...game.messages.filter(about)];
}

export class Stage {
  /** @type {SceneDocument} */
  scene = null;
  /** @type {Foundry} */
  actor = null;
  #viewed = canvas.scene;

  async build() {
    const own = { name: t("SelfTest.Title"), flags: { piton: { selfTest: game.user.id } } };
    const data = await sampleData();
    for (const { system } of data.regions.flatMap((/** @type {Foundry} */ region) => region.behaviors)) {
      // No roll on a climb or in a passage can fail, so the dice cannot decide a check.
      if ("modifiers" in system) Object.assign(system, { modifiers: "+9" }, "rules" in system && { rules: "in-six" });
    }
    this.scene = await Scene.create({ ...data, ...own, navigation: false });
    /** @type {string[]} */
    const types = game.documentTypes.Actor.filter((/** @type {string} */ type) => type !== "base");
    const [type = types[0]] = ACTOR_TYPES.flatMap((name) => types.filter((one) => one.toLowerCase() === name));
    this.actor = await Actor.create({ ...own, type });
    const pool = hitPoints();
    if (!pool) return;
    const maximum = Object.fromEntries(pool.max.slice(-1).map((path) => [path, HIT_POINTS]));
    await this.actor.update({ ...maximum, [pool.path]: pool.rises ? 0 : HIT_POINTS });
  }

  /** @param {string} key As the sample scene flags it. */
  region(key) {
    return this.scene.regions.find((/** @type {Foundry} */ region) => region.getFlag("piton", "sample") === key);
  }

  /**
   * The grid space that is some spaces to the right of a region's top left one.
   * @param {string} key
   * @param {number} spaces
   */
  beside(key, spaces) {
    const [{ x, y }] = this.region(key).shapes;
    return { x: x + spaces * this.scene.grid.size, y };
  }

  /**
   * A new token, with a sheet of its own. Unless it is put somewhere, it stands on open ground.
   * @param {Record<string, number>} [place]
   * @returns {Promise<TokenDocument>}
   */
  async token(place) {
    const data = { name: this.actor.name, actorId: this.actor.id, actorLink: false, ...this.beside("pit", -2) };
    const [token] = await this.scene.createEmbeddedDocuments("Token", [{ ...data, ...place }]);
    return token;
  }

  /** Look at the scene, in this tab only. */
  async view() {
    if (canvas.scene !== this.scene) await this.scene.view();
    needs(canvas.scene, t("SelfTest.Skip.canvas"));
    await until(t("SelfTest.Wait.view"), () => canvas.ready && canvas.scene === this.scene);
  }

  /** Go back to the scene that was in view, and remove everything. */
  async remove() {
    if (this.#viewed && canvas.scene !== this.#viewed) await this.#viewed.view().catch(console.warn);
    return removeAll([this.scene, this.actor].filter(Boolean));
  }
}
