"""Features whose worth depends on when they were last used, on other features, on a level or on a wall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from piton_engine.house.accept import accept
from piton_engine.house.mistakes import PackError
from piton_rules.core.action.game import Game
from piton_rules.core.odds.damage_spread import Spreads
from piton_rules.core.odds.fall_risk import peril_of
from piton_rules.core.rolls.dice import Dice
from piton_rules.core.rolls.distribution import mean
from piton_rules.model.features import Owned
from piton_rules.model.forms import Action
from piton_rules.model.outcome import DiceSource
from piton_rules.model.place import Face
from piton_rules.model.situation import Settings
from piton_rules.play import RULE_SETS
from piton_rules.text.errors import RefusedError
from piton_service.cli.files import load_pack
from tests.rules.test_softening import D6, GRAB, SLOW_FALL, at_a_pit, options, over_an_edge, step_in, with_wizard
from tests.rules.world import World

DAY = 24 * 3600


def pathfinder(*keys, rank=1, **sheet):
    world = World(load_pack("pf2e"), settings=Settings(rules="skill"))
    world.token("ada", 1, features={key: Owned(key, rank=rank) for key in keys}, **sheet)
    return world


def fall(world, feet, **details):
    """The damage that lands at once."""
    return sum(one.amount for one in world.act("fall", "ada", form={"distance": str(feet)}, **details).damage)


def test_winged_sandals_work_once_in_ten_minutes_and_the_odds_know():
    world = pathfinder("winged-sandals")
    assert fall(world, 40) == 0
    assert "Winged Sandals: ready again in 10 min." in world.text()
    world.change(time=599)
    assert world.offer("ada", kind="fall", form={"distance": "40"}).buttons[0].hint == "20"
    assert fall(world, 40) == 20
    world.change(time=600)
    assert fall(world, 40) == 0


@pytest.mark.parametrize(("others", "feet"), [((), 5), (("cat-fall",), 15), (("skyborn-tengu",), 100)])
def test_the_sandals_are_not_spent_on_a_fall_that_could_not_hurt(others, feet):
    world = pathfinder("winged-sandals", *others)
    assert (fall(world, feet), world.conditions("ada")) == (0, [])


@pytest.mark.parametrize(
    ("key", "damage", "wait"),
    [
        ("aerial-cloak", 55, DAY), ("tumblers-belt", 10, DAY), ("soft-landing-activation", 0, DAY),
        ("dragonauts-wingsuit", 0, 600),
    ],
)  # fmt: skip
def test_a_reaction_is_not_offered_until_it_has_recharged(key, damage, wait):
    world = pathfinder(key)
    fall(world, 140)
    world.answer("reaction", f"use:{key}")
    assert world.hurt.get("ada", 0) == damage
    world.change(time=wait - 1)
    assert (fall(world, 140), world.asked()) == (70, [])
    world.change(time=wait)
    world.act("tick")
    assert (world.conditions("ada"), fall(world, 140), options(world)) == ([], 0, [f"use:{key}"])


def test_each_item_has_its_own_wait_and_declining_spends_none():
    world = pathfinder("aerial-cloak", "tumblers-belt")
    for answer in ("no", "use:aerial-cloak"):
        fall(world, 140)
        world.answer("reaction", answer)
    assert "Aerial Cloak: ready again in 24 h." in world.text()
    fall(world, 140)
    assert options(world) == ["use:tumblers-belt"]


@pytest.mark.parametrize(("minutes", "damage"), [(1440, 0), (1441, 7)])
def test_a_night_s_rest_is_enough_for_a_day_or_less(minutes, damage):
    world = World(accept({"features": {"winged-sandals": {"recharge": minutes}}}).pack)
    world.token("ada", 1, features={"winged-sandals": Owned()})
    fall(world, 30)
    world.act("rested", "ada", gm=False)
    assert fall(world, 30, dice=(7,)) == damage


@pytest.mark.parametrize(
    ("feats", "rank", "damage"),
    [((), 3, 45), (("cat-fall",), 1, 37), (("cat-fall",), 2, 25), (("cat-fall",), 3, 0), (("cat-fall",), 4, 0)],
)
def test_daredevil_boots_raise_cat_fall_or_else_take_off_ten_feet(feats, rank, damage):
    world = pathfinder("daredevil-boots", *feats, rank=rank)
    assert fall(world, 100) == damage
    assert "Daredevil Boots" in world.text()


def test_daredevil_boots_grab_an_edge_with_full_hands():
    world, _top = over_an_edge("pit", free_hands=0, checks={"dex": 10}, features=GRAB | {"daredevil-boots": Owned()})
    world.answer("reaction", "use:grab-an-edge", dice=(10,))
    assert world.trip("ada")


@pytest.mark.parametrize("other", ["cat-fal", "wind-pillow"])
def test_a_feature_can_raise_only_another_that_there_is(other):
    with pytest.raises(PackError, match="raises"):
        accept({"features": {"wind-pillow": {"raises": other}}})


@pytest.mark.parametrize("less", [0, 3])
def test_half_the_damage_halves_the_dice_and_the_odds_agree_with_enumeration(less):
    pack = accept({"features": {"plumekith": {"less": less}}}).pack
    world = World(pack)
    world.token("ada", 1, hp=5, features={"plumekith": Owned()})
    throws = list(product(range(1, 21), range(1, 7)))
    dealt = [fall(world, 40, dice=dice) for dice in throws]
    assert dealt == [max(0, sum(dice) // 2 - less) for dice in throws]
    odds = world.offer("ada", kind="fall", form={"distance": "40"}).buttons[0].odds
    counted = [Fraction(sum(dealt), 120), Fraction(sum(amount >= 5 for amount in dealt), 120)]
    assert [Fraction(chance.exact) for chance in odds] == counted
    peril = peril_of(pack, world.characters["ada"], 40)
    shares = [Counter(dealt)[amount] / 120 for amount in range(max(dealt) + 1)]
    assert Spreads().of({peril.amounts: Fraction(1)}) == pytest.approx(shares)
    assert less or mean(peril.formula) == counted[0]


def test_the_card_shows_the_dice_that_were_halved():
    world = World()
    world.token("ada", 1, features={"plumekith": Owned()})
    fall(world, 40, dice=(14, 3))
    assert world.last.cards[0].lines[0].working == "(1d20+1d6)/2: 14 + 3"


@pytest.mark.parametrize(("level", "x", "asked"), [(7, -10, True), (7, -11, False), (8, -22, True), (8, -23, False)])
def test_air_cushion_reaches_twice_as_far_from_level_8(level, x, asked):
    world = with_wizard(x=x, features={"air-cushion": Owned(level=level)})
    step_in(world, "ada")
    assert bool(world.asked()) == asked


@pytest.mark.parametrize(("level", "most"), [(7, 1), (8, 5)])
def test_air_cushion_catches_five_from_level_8(level, most):
    world, fallers = at_a_pit(), [f"hero{row}" for row in range(6)]
    for row, name in enumerate(fallers):
        world.token(name, 1, row)
    world.token("kineticist", 0, features={"air-cushion": Owned(level=level)})
    step_in(world, *fallers)
    with pytest.raises(RefusedError, match=f"at most {most}"):
        world.answer("reaction", "use:air-cushion", form=dict.fromkeys(fallers, True))
    world.answer("reaction", "use:air-cushion")
    assert sorted(world.hurt) == fallers[most:]


@pytest.mark.parametrize(("edition", "asked"), [(2014, True), (2024, False), (0, False)])
def test_only_the_2014_feather_fall_needs_no_sight(edition, asked):
    world = with_wizard(blind=True, features={"feather-fall": Owned("spell", edition=edition)})
    step_in(world, "ada")
    assert bool(world.asked()) == asked


def into_water(**sheet):
    world = at_a_pit(30, {"falling": D6["falling"] | {"water_dc": 15, "landings": {"water": 0}}}, "water")
    world.token("ada", 1, **sheet)
    return world


@pytest.mark.parametrize(("option", "dice", "damage"), [("use:slow-fall", (6, 6, 6), 8), ("no", (20, 6, 6, 6), 9)])
def test_a_monk_has_one_reaction_for_slow_fall_or_the_water(option, dice, damage):
    world = into_water(features=SLOW_FALL)
    step_in(world, "ada")
    outcome = world.answer("reaction", option, dice=dice)
    assert (world.hurt, outcome.dice_used) == ({"ada": damage}, len(dice))


def test_entering_the_water_takes_the_round_s_reaction():
    world = into_water()
    world.fight()
    step_in(world, "ada", dice=(20, 6, 6, 6))
    world.act("fall", "ada", form={"distance": "30", "landing": "water"}, dice=(6, 6, 6))
    assert world.hurt == {"ada": 9 + 18}


@pytest.mark.parametrize(("die", "prone"), [(10, False), (9, True)])
def test_gliding_membranes_allow_a_check_to_land_upright(die, prone):
    world = pathfinder("gliding-membranes-lesser", checks={"acrobatics": 5})
    assert fall(world, 45, dice=(die,)) == 10
    assert bool(world.last.statuses) == prone


@pytest.mark.parametrize("kind", ["pit", "hill", "cliff"])
def test_dancing_leaf_is_unhurt_over_an_edge(kind):
    world, top = over_an_edge(kind, features={"dancing-leaf": Owned()})
    assert (world.hurt, world.at("ada")[2]) == ({}, top - 30)


@pytest.mark.parametrize(("angle", "damage"), [("wall", 0), ("overhang", 5)])
def test_dancing_leaf_needs_a_wall_beside_the_fall_and_the_odds_know(angle, damage):
    world = pathfinder("dancing-leaf")
    world.region("cliff", 2, 0, 1, 2, climb=Face(top=30, angle=angle, dc="10"))
    world.move({"ada": (3, 0)})
    trip = world.trip("ada")
    game = Game(RULE_SETS, world.pack, world.facts(), world.characters, Action("open"), Dice(DiceSource()))
    (outlook,) = game.rules(trip).forecast(game, "ada", trip).outlooks.values()
    assert any(outlook.wounds) == bool(damage)
    world.act("go", "ada", option="keep", dice=(20, 1))
    assert (world.hurt.get("ada", 0), world.at("ada")[2]) == (damage, 0)
    assert fall(world, 20) == 10
