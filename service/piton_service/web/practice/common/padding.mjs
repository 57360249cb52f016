/** A scene's padding lies before its picture, so changing it shifts everything that is placed on the scene. */

/** @import { Data } from "./objects.mjs" */

/** Where the picture begins. Padding is a share of its size, rounded up to whole spaces. @param {Data} scene */
export function corner({ padding, width, height, grid: { size } }) {
  return { x: Math.ceil((padding * width) / size) * size, y: Math.ceil((padding * height) / size) * size };
}

/** The changes to a scene's placeables, by collection. @param {Data} scene Its source. @param {number} padding */
export function repositioned(scene, padding) {
  const [before, after] = [corner(scene), corner({ ...scene, padding })];
  const [dx, dy] = [after.x - before.x, after.y - before.y];
  const point = (/** @type {Data} */ { x, y }) => ({ x: x + dx, y: y + dy });
  const points = (/** @type {number[]} */ list) => list.map((value, index) => value + (index % 2 ? dy : dx));
  const shape = (/** @type {Data} */ one) => ({
    ...one,
    ...(one.points ? { points: points(one.points) } : point(one)),
  });
  /** @type {(sources: Data[], change: (source: Data) => Data) => Data[]} */
  const each = (sources, change) => sources.map((source) => ({ _id: source._id, ...change(source) }));
  return {
    tokens: each(scene.tokens, point),
    lights: each(scene.lights, point),
    walls: each(scene.walls, ({ c }) => ({ c: points(c) })),
    regions: each(scene.regions, ({ shapes }) => ({ shapes: shapes.map(shape) })),
  };
}
