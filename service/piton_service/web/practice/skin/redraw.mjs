import { Hooks } from "../client/hooks.mjs";

/** Draw again, once, after any burst of these hooks or of writes to these types.
 * @param {() => void} draw @param {string[]} types @param {string[]} hooks
 * @param {(hook: string, changes: object) => boolean} [spared] Whether a write needs no drawing. */
export function redrawOn(draw, types, hooks, spared) {
  let due = false;
  const writes = types.flatMap((type) => [`create${type}`, `update${type}`, `delete${type}`]);
  for (const hook of ["ready", ...hooks, ...writes]) {
    Hooks.on(hook, (_, changes) => {
      if (due || spared?.(hook, changes)) return;
      due = true;
      setTimeout(() => {
        due = false;
        draw();
      });
    });
  }
}
