"""The falling formulas for 10 to 200 ft, from text to a result that keeps each die, against `d20.roll`."""

from time import process_time

import d20

from piton_engine.packs import core_pack
from piton_rules.core.rolls.dice import Dice, parse_formula
from piton_rules.core.rolls.falling_chart import fall_formula
from piton_rules.model.outcome import DiceSource


def measure():
    formulas = [str(fall_formula(core_pack().falling, feet)) for feet in range(10, 210, 10)] * 25
    dice = Dice(DiceSource(1))
    # Like d20, the first has its generator ready. The second seeds one for every roll, as a whole action does once.
    rollers = {
        "dice_us": lambda text: dice.roll(parse_formula(text)),
        "dice_with_seeding_us": lambda text: Dice(DiceSource(id(text))).roll(parse_formula(text)),
        "d20_us": lambda text: d20.roll(text),
    }
    best = dict.fromkeys(rollers, float("inf"))
    for _ in range(20):
        for name, roll in rollers.items():
            start = process_time()
            for text in formulas:
                roll(text)
            best[name] = min(best[name], (process_time() - start) / len(formulas) * 1e6)
    return {"dice_vs_d20": round(best["d20_us"] / best["dice_us"], 2)} | {name: round(best[name], 1) for name in best}
