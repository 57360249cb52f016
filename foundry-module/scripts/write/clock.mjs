/** Moves the world's clock for a ledger entry, once. */

/**
 * @param {import("../../types/ledger").Entry} entry
 * @param {boolean} resumed Whether another tab may have moved it already. It has, unless it stands where it stood.
 */
export async function moveClock({ clock }, resumed) {
  if (clock?.from === undefined) return;
  const due = !resumed || game.time.worldTime === clock.from;
  clock.from = undefined;
  if (due) await game.time.advance(clock.seconds);
}
