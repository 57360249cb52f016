"""Reading a surface, and landing on somebody, as the planner counts them."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from piton_engine.planner.forecast import forecast
from piton_engine.planner.plan import Plan, PlanMember, PlanStretch
from piton_rules.model.place import Drop, Face
from tests.odds.test_plan_editor import edit
from tests.rules.test_belay import RULES, world_for

FACE = {"angle": "wall", "modifiers": "slick", "traits": "natural-rock, slippery"}
SHEET = {"checks": {"athletics": 28}, "speed": 30, "skill": 2}


def figures(odds):
    return {one.key: Fraction(one.exact) for one in odds}


def planned(world, stretch):
    """The odds of each token of a world, and then of the party, at the planned pace."""
    party = tuple(PlanMember(name, one) for name, one in world.characters.items())
    view = forecast(world.pack, Plan((stretch,), party, world.situation.settings.rules)).stretches[0]
    assert not view.problem
    table = view.tables[0]
    return [figures(row.cells[table.planned].odds) for row in (*table.rows, table.party) if row]


def crag(rules, tokens="a", **face):
    world = world_for(rules)
    world.region("cliff", 1, 0, 1, 4, climb=Face(top=30, **FACE | face))
    for row, token in enumerate(tokens):
        world.token(token, 0, row, **SHEET | ({"checks": {"athletics": 2}} if rules == "dnd5e" else {}))
    return world


def read(world, token, passes):
    """Read the surface at the table, and give the chance that its button showed."""
    button = next(one for one in world.offer(token).buttons if one.label == "Read the surface")
    low = world.situation.settings.rules == "in-six"
    world.act(button.kind, token, option=button.option, dice=[1 if passes == low else 20])
    return Fraction(button.odds[0].exact)


def shown(world, *tokens):
    return figures(next(one for one in world.offer(*tokens).buttons if one.option in ("half", "keep")).odds)


@pytest.mark.parametrize("rules", RULES)
def test_reading_gives_the_odds_of_the_table_after_a_success_and_after_a_failure(rules):
    clean = Fraction(0)
    for passes in (True, False):
        world = crag(rules)
        chance = read(world, "a", passes)
        clean += (chance if passes else 1 - chance) * shown(world, "a")["clean" if rules == "in-six" else "top"]
    stretch = PlanStretch("climb", **FACE)
    with_it, without = (planned(world, replace(stretch, read=ticked))[0]["clean"] for ticked in (True, False))
    assert float(with_it) == pytest.approx(float(clean), abs=1e-12)
    assert with_it > without


def test_the_partys_grief_counts_each_members_reading():
    grief = Fraction(0)
    for first, second in product((True, False), repeat=2):
        world, share = crag("in-six", "ab", angle="overhang"), Fraction(1)
        for token, passes in (("a", first), ("b", second)):
            chance = read(world, token, passes)
            share *= chance if passes else 1 - chance
        grief += share * shown(world, "a", "b")["grief"]
    assert planned(world, PlanStretch("climb", read=True, **FACE | {"angle": "overhang"}))[-1]["grief"] == grief > 0


def test_a_plain_wall_has_nothing_to_read():
    world = crag("in-six")
    assert planned(world, PlanStretch("climb", read=True)) == planned(world, PlanStretch("climb"))


@pytest.mark.parametrize("descending", [False, True])
def test_landing_on_somebody_gives_the_odds_of_every_throw_of_a_real_fall(descending):
    world = world_for()
    world.region("pit", 1, drop=Drop(20))
    names = ["under", "faller"] if descending else ["faller", "under"]
    for name in names:
        world.token(name, *((0, 0) if name == "faller" else (1, 0, -20)), hp=8 if name == "faller" else 5)
    start, counts = world.situation, dict.fromkeys(("struck", "faller", "under"), Fraction(0))
    for dice in product(range(1, 13), range(1, 21)):
        world.situation, world.hurt = start, {}
        world.move({"faller": (1, 0)}, dice=dice)
        counts["struck"] += Fraction("under" in world.hurt, 240)
        for name in names:
            counts[name] += Fraction(world.hurt.get(name, 0) >= world.characters[name].hp, 240)
    world.characters["under"] = replace(world.characters["under"], ceilings=True)
    stretch = PlanStretch("climb", angle="ceiling", height="20 ft", descending=descending, underneath=True)
    rows = dict(zip(names, planned(world, stretch), strict=False))
    falls = rows["faller"]["fall"]
    assert rows["under"]["struck"] == rows["under"]["grief"] == 1 - rows["under"]["clean"] == falls * counts["struck"]
    assert [float(rows[name]["down"]) for name in names] == pytest.approx([falls * counts[name] for name in names])
    assert "struck" not in rows["faller"]


@pytest.mark.parametrize("rules", RULES)
def test_water_and_pitons_keep_a_faller_off_whoever_is_underneath(rules):
    world, angle = crag(rules, "ab"), "ceiling" if rules == "in-six" else "wall"
    stretch = PlanStretch("climb", height="60 ft", underneath=True, **FACE | {"angle": angle})
    cases = stretch, replace(stretch, landing="water"), replace(stretch, pitons=True)
    assert ["struck" in planned(world, one)[1] for one in cases] == [True, False, False]


def test_both_are_ticked_in_the_editor():
    added = edit(Plan(), kind="add-stretch", option="climb")
    ticked = edit(added.plan, added.open, {"read": True, "underneath": True})
    assert (
        forecast(world_for().pack, ticked.plan).stretches[0].summary.endswith("read first, the next stands underneath")
    )
