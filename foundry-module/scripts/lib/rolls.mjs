/** The engine's dice as Foundry's own rolls. */

/** @import { Card, Roll } from "../../types/wire" */

/** A tab with no canvas has no `dice3d`, though the others at its table do. */
export const hasDiceSoNice = () => Boolean(game.dice3d || game.modules.get("dice-so-nice")?.active);

/**
 * The dice of a card that can be shown. Players get a placeholder for a whisper that has rolls, which would give a
 * hidden token away.
 * @param {Card} card
 */
export const diceOn = ({ secret, rolls }) => (secret ? [] : rolls.filter(({ terms }) => terms.length));

/** @param {Pick<Roll, "label" | "terms">} roll */
export function foundryRoll({ label, terms }) {
  const dice = terms.map(({ faces, values }) => {
    const results = values.map((result) => ({ result, active: true }));
    return { class: "Die", number: values.length, faces, modifiers: [], results, evaluated: true, options: {} };
  });
  const plus = { class: "OperatorTerm", operator: "+", evaluated: true, options: {} };
  return Roll.fromData({
    class: "Roll",
    formula: dice.map(({ number, faces }) => `${number}d${faces}`).join(" + "),
    terms: dice.flatMap((die) => [plus, die]).slice(1),
    total: terms.flatMap(({ values }) => values).reduce((sum, value) => sum + value, 0),
    evaluated: true,
    options: { piton: label },
  });
}
