"""Known answers for the in-six roll and the falling chart."""

import pytest

from piton_engine.packs import core_pack
from piton_rules import play, solo
from piton_rules.core.action.terrain import angle_for, size_for
from piton_rules.core.rolls.falling_chart import fall_formula
from piton_rules.model.character import Character
from piton_rules.model.forms import Action
from piton_rules.model.outcome import DiceSource
from piton_rules.model.place import Face, Passage
from piton_rules.text.errors import BadInputError
from tests.rules.world import SCORES

PACK = core_pack()


def attempt(situation, pace, dice):
    action = Action("go", tokens=(solo.TOKEN,), option=pace, gm=True)
    outcome = play.act(PACK, situation, {solo.TOKEN: Character(scores=SCORES)}, action, DiceSource(1, dice))
    return outcome.results[0].values, [roll.formula for card in outcome.cards for roll in card.rolls]


@pytest.mark.parametrize(
    ("dice", "success", "rows"),
    [
        ((3,), True, ()),
        ((4, 11), False, ("squeeze.str",)),
        ((4, 12), False, ("squeeze.str", "squeeze.int", "squeeze.wis")),
        ((4, 7), False, ()),
    ],
)
def test_a_squeeze_at_half_pace(dice, success, rows):
    values, _ = attempt(solo.at_passage("A", Passage("squeeze", modifiers="backpack, rope"), 10), "half", dice)
    assert (values["chance"], values["success"], values["rows"]) == (3, success, rows)


def test_a_chance_of_0_rolls_no_d6_and_13_of_20_fall():
    ceiling = solo.at_face("A", Face(angle="ceiling", modifiers="rope, helped, trained"))
    results = [attempt(ceiling, "double", (d20,)) for d20 in range(1, 21)]
    assert {values["chance"] for values, _ in results} == {0}
    assert {formulas[0] for _, formulas in results} == {"1d20"}
    assert sum(bool(values["rows"]) for values, _ in results) == 13


def test_a_chance_of_6_rolls_nothing():
    values, formulas = attempt(solo.at_passage("A", Passage("crawl", modifiers="backpack"), 10), "creep", ())
    assert (values["chance"], values["success"], formulas) == (6, True, [])


def test_the_raw_chance_is_kept():
    assert attempt(solo.at_passage("A", Passage("crawl"), 10), "creep", ())[0]["chance"] == 7
    assert attempt(solo.at_face("A", Face(angle="ceiling")), "double", (1,))[0]["chance"] == -3


@pytest.mark.parametrize(
    ("feet", "formula"),
    [(0, ""), (9.9, ""), (10, "1d6"), (19, "1d6"), (20, "1d12"), (30, "1d20"), (40, "1d20+1d6"), (50, "1d20+1d12"),
     (60, "2d20"), (70, "2d20+1d6"), (110, "3d20+1d12"), (100_000, "3333d20+1d6")],
)  # fmt: skip
def test_the_falling_chart(feet, formula):
    assert str(fall_formula(PACK.falling, feet)) == formula


def test_landings_shorten_a_fall():
    assert [str(fall_formula(PACK.falling, 50, landing)) for landing in ("soft", "water")] == ["1d20+1d6", "1d20"]


@pytest.mark.parametrize(
    ("width", "size"),
    [("29.9", "choke"), ("30", "squeeze"), ("59,5 cm", "squeeze"), ("0.6 m", "crawl"), ("90", "crawl"), ("91", ""),
     ("3 ft", ""), ("12 in", "squeeze")],
)  # fmt: skip
def test_passage_sizes(width, size):
    assert size_for(PACK, width) == size


@pytest.mark.parametrize(
    ("angle", "terrain"),
    [("29", ""), ("30", "slope"), ("80°", "slope"), ("80,5", "wall"), ("100", "wall"), ("100.1", "overhang"),
     ("170", "overhang"), ("171", "ceiling"), ("190", "ceiling"), (" Wall ", "wall")],
)  # fmt: skip
def test_angles(angle, terrain):
    assert angle_for(PACK, angle) == terrain


@pytest.mark.parametrize("angle", ["191", "-1", "walll"])
def test_bad_angles_are_refused(angle):
    with pytest.raises(BadInputError, match="Angle"):
        angle_for(PACK, angle)


def test_the_tables_and_rows_are_whole():
    cells = {
        name: list(terrain.chance.values())
        for table in (PACK.cave, PACK.climb)
        for name, terrain in table.terrains.items()
    }
    assert cells == {
        "crawl": [7, 5, 3, 1], "squeeze": [4, 3, 1, 0], "choke": [3, 1, 0, -1], "slope": [7, 6, 5, 4],
        "wall": [4, 3, 2, 1], "overhang": [3, 2, 0, -2], "ceiling": [1, 0, -2, -3],
    }  # fmt: skip
    assert set(PACK.rows) == {f"{name}.{stat}" for name in cells for stat in SCORES if stat != "con"}
    assert len(PACK.cave.modifiers) + len(PACK.climb.modifiers) == 18
