"""GMs and players do anything at any time, on generated maps, and the world is checked after every step.

PITON_SOAK=1 plays 5,000 steps. A failure prints its seed and steps, and PITON_SEED=7 plays that game alone, at length.
"""

import os
from copy import copy

import pytest

from tests.browser.careless import screen
from tests.browser.careless.checks import Checks
from tests.browser.careless.ground import Shape
from tests.browser.careless.step import Step
from tests.browser.careless.steps import Game
from tests.browser.harness import uid

SEEDS, STEPS = (range(29), 100) if os.environ.get("PITON_SOAK") else (range(4), 40)
if os.environ.get("PITON_SEED"):
    SEEDS, STEPS = [int(os.environ["PITON_SEED"])], 100


def play(game, steps):
    checks = Checks(game)
    try:
        for _ in range(steps):
            step, memory = game.play(), (copy(checks.excused), copy(checks.owed))
            checks.after(step)
            if game.random.random() < 0.2 and checks.undo(step):
                checks.excused, checks.owed = memory
    except Exception as error:
        error.add_note("\n".join(game.story))
        raise
    finally:
        print("Reached:", dict(+game.reached))  # `pytest -rP` shows it.


@pytest.mark.parametrize("seed", SEEDS)
def test_a_careless_table(table, seed):
    play(Game(table, seed), STEPS)


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_a_careless_table_of_heroes(table, seed):
    play(Game(table, seed, heroes=True), STEPS)


@pytest.mark.parametrize("seed", SEEDS[::5])
@pytest.mark.parametrize("built_in", [True], ids=["built-in"])
def test_a_careless_table_with_no_service(table, seed):
    play(Game(table, seed), STEPS)


# Each check can fail. These go behind Piton's back on a plain map, as a fault of its own would.

UNNOTICED = "([name, changes]) => void token(name).update(changes, {piton: true})"


def leave_in_the_air(game):
    game.t.gm.run(UNNOTICED, ["Bo", {"elevation": 15}])


def leave_in_the_rock(game):
    game.t.gm.run(UNNOTICED, ["Bo", {"x": 700, "y": 400}])


def hurt_for_nothing(game):
    game.t.gm.run("void token('Bo').actor.applyDamage(3)")


def spend_a_slot_for_nothing(game):
    game.t.gm.run("void token('Bo').actor.update({'system.spells.spell1.value': -1})")


def lose_a_rope(game):
    game.t.gm.run("void token('Ada').actor.items.getName('Rope').delete()")


def spend_a_piton_for_nothing(game):
    game.t.gm.run("void token('Ada').actor.items.getName('Piton').update({'system.quantity': 5})")


def move_the_clock(game):
    game.t.gm.advance_time(6)


def show_another_chance(game):
    game.t.gm.set_setting("piton.rules", "in-six")
    game.t.alice.drag("Ada", (7, 2))
    game.t.alice.run("void document.querySelector('[data-option=creep] small').replaceChildren('5 in 6')")
    [button] = [one for one in screen.buttons(game.t.alice) if one["label"] == "Creep"]
    screen.press(game.t.alice, button)
    return Step("press", button=button)


def show_a_stray_icon(game):
    game.t.gm.close()
    effect = {"name": "Climbing", "statuses": ["piton-climbing"]}
    game.t.alice.run("(effect) => void token('Ada').actor.createEmbeddedDocuments('ActiveEffect', [effect])", effect)


def keep_the_trip_of_a_deleted_token(game):
    game.t.alice.drag("Ada", (7, 2))
    game.t.page.evaluate("void controls.world.store.scenes[0].tokens.shift()")


def name_a_hidden_token(game):
    game.t.gm.run("void ChatMessage.create({content: 'Assassin falls'})")


def undo_only_part(game):
    game.t.gm.shove("Bo", (2, 6))
    game.t.gm.run("void (token('Bo').actor.toggleStatusEffect('poisoned'))")
    return Step("shove", [uid("Bo")])


@pytest.mark.parametrize(
    ("fault", "told"),
    [
        (leave_in_the_air, "Footing: Bo is in the air"),
        (leave_in_the_rock, "Footing: Bo is in the rock"),
        (hurt_for_nothing, "Harm: .* lost 3 hit points"),
        (spend_a_slot_for_nothing, "Reactions: 0 spells took 1 slots"),
        (lose_a_rope, "Gear: there was"),
        (spend_a_piton_for_nothing, "Gear: 0 pitons were driven, and 1 spent"),
        (move_the_clock, "Clock: it moved by 6"),
        (show_another_chance, "Chances: Creep showed '5 in 6'"),
        (show_a_stray_icon, "Icons: Ada shows {'climbing'}"),
        (keep_the_trip_of_a_deleted_token, "Way on: something is stored"),
        (name_a_hidden_token, "Secrets: alice can read"),
        (undo_only_part, "Undo: .*poisoned"),
    ],
)
def test_each_check_can_fail(table, fault, told):
    game = Game(table, 4, {"Hill": Shape("hill", (6, 1, 3, 5), 40), "Pit": Shape("pit", (2, 6, 1, 1), 10)})
    checks = Checks(game)
    checks.after(Step("nothing"))
    step = fault(game) or Step("nothing")
    with pytest.raises(AssertionError, match=told):
        checks.after(step) or checks.undo(step)
