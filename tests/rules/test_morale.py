"""Morale: whose is read, its odds, and the GM's one press."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from piton_rules.core.travel.morale import chance_to_break
from piton_rules.model.character import Morale
from piton_rules.model.place import Face
from piton_rules.model.situation import Settings
from piton_rules.text.errors import RefusedError
from tests.rules.world import World, only_fails

SEVEN = Morale(2, 6, 7)


def camp(morale=SEVEN, **facts):
    world = World(**facts)
    world.token("a", 0, scores=only_fails("cha"))
    world.token("goblin", 0, 3, npc=True, morale=morale)
    world.token("lurker", 0, 4, npc=True, hidden=True, morale=morale)
    world.token("corpse", 0, 5, npc=True, hp=0, morale=morale)
    world.token("golem", 0, 6, npc=True)
    world.token("far", 0, 200, npc=True, morale=morale)
    return world


def listed(world):
    (question,) = world.state.questions.values()
    return {tick.name: tick.hint for tick in question.fields}


@pytest.mark.parametrize("rules", ["in-six", "progress", "skill"])
def test_one_press_rolls_for_all_who_can_and_tells_only_the_gm(rules):
    world = camp(settings=Settings(rules=rules))
    world.act("morale", "a")
    assert listed(world) == dict.fromkeys(("goblin", "lurker"), "42% to break (2d6, holds on 7 or less)")
    with pytest.raises(RefusedError):
        world.answer("morale", "roll", gm=False)
    world.answer("morale", "roll", dice=(3, 4, 4, 4))
    assert world.text(secret=True) == "goblin: Stands firm. lurker: Breaks."
    assert [card.secret for card in world.last.cards] == [True]


@pytest.mark.parametrize("morale", [SEVEN, Morale(2, 6, 12), Morale(1, 20, 15, under=False, bonus=-2)])
def test_the_odds_are_those_of_the_roll(morale):
    broken = []
    for dice in product(range(1, morale.faces + 1), repeat=morale.count):
        world = camp(morale)
        world.act("morale", "a")
        (result,) = world.answer("morale", "roll", dice=dice, form={"lurker": False}).results
        broken.append(not result.values["success"])
    assert Fraction(sum(broken), len(broken)) == chance_to_break(morale)


def test_a_scream_asks_and_the_screamer_plays_on():
    world = camp()
    world.region("roof", 1, 0, 1, 2, climb=Face(angle="ceiling", top=10))
    world.act("go", "a", option="double", dice=(10,))
    assert list(listed(world)) == ["goblin", "lurker"]
    world.token("a", 0)
    assert world.move({"a": (3, 0)}).prompts == ("a",)
    assert not world.offer("a", gm=False).questions


def test_a_changed_score_is_shown_before_it_is_rolled_and_the_deleted_are_left_out():
    world = camp()
    world.act("morale", "a")
    world.characters["goblin"] = replace(world.characters["goblin"], morale=Morale(2, 6, 2))
    world.change(tokens={key: one for key, one in world.situation.tokens.items() if key != "lurker"})
    assert not world.answer("morale", "roll").results
    assert listed(world) == {"goblin": "97% to break (2d6, holds on 2 or less)"}


def test_with_no_score_there_is_nothing_to_call_for():
    with pytest.raises(RefusedError, match="has a morale score"):
        camp(None).act("morale", "a")


def test_the_offer_is_in_the_gms_dialog_too():
    world = camp()
    world.act("morale", "a")
    assert (world.offer("a").questions, world.offer("a", gm=False).questions) == (tuple(world.state.questions), ())
