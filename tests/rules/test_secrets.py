"""What the rules tell players, and what they keep for the GM."""

from dataclasses import replace

import pytest

from piton_rules.model.place import Drop, Face
from tests.progress.cliffs import form
from tests.rules.world import World, only_fails


def mark(world, key, **facts):
    world.change(tokens={**world.situation.tokens, key: replace(world.situation.tokens[key], **facts)})


def at_a_wall(**facts):
    world = World()
    world.region("wall", 1, top=-2, height=5, climb=Face(top=60), **facts)
    world.token("ada", 0)
    return world


@pytest.mark.parametrize("how", ["hidden", "unseen", "nameless"], ids="names-in-earshot-{}".format)
def test_help_is_offered_by_the_name_that_the_player_is_shown(how):
    world = at_a_wall()
    world.token("doppelganger", 0, 1, npc=True)
    mark(world, "doppelganger", disposition=0, **{how: True})

    def labels(gm):
        return [button.label for button in world.offer("ada", gm=gm).buttons if button.kind == "help"]

    assert (labels(gm=False), labels(gm=True)) == (["Help a creature"] * (how == "nameless"), ["Help doppelganger"])
    world.act("help", "ada", option="doppelganger")
    assert world.text() == "ada: Helps a creature with their next roll." * (how == "nameless")


def test_an_npc_that_climbs_keeps_its_numbers():
    world = at_a_wall()
    world.token("orc", 0, 1, npc=True, scores=only_fails("con"))
    world.act("go", "orc", option="half", dice=(6, 10))
    shown, kept = world.last.cards
    assert "orc: Fails." in world.text()
    assert {line.working for line in shown.lines} == {""}
    assert "CON 1" in kept.lines[0].working


def test_dice_that_would_give_away_an_npcs_skill_are_the_gms():
    world = World()
    world.region("wall", 1, climb=Face("progress", traits="natural-rock, slippery", top=60))
    world.token("orc", 0, npc=True, form=form())
    world.act("go", "orc", option="check", dice=(15,))
    assert [[roll.total for roll in card.rolls] for card in world.last.cards] == [[], [20]]


@pytest.mark.parametrize(("fallers", "public"), [(["orc"], False), (["orc", "ada"], True), (["ada"], True)])
def test_private_rolls_cover_the_gms_creatures_alone(fallers, public):
    world = World(private_rolls=True)
    world.token("ada", 0, 0, 20)
    world.token("orc", 0, 1, 20, npc=True)
    world.act("fall", *fallers)
    assert [card.secret for card in world.last.cards] == [not public]
    assert {damage.secret for damage in world.last.damage} == {not public}


@pytest.mark.parametrize("chance", [50, 100])
def test_a_trap_is_known_only_once_somebody_is_seen_to_fall_in(chance):
    world = World()
    world.region("oubliette", 1, height=3, drop=Drop(20, chance=chance))
    for row, name in enumerate(("ada", "bo", "spy")):
        world.token(name, 0, row, hidden=name == "spy")
    before = world.offer("ada", gm=False)
    world.move({"spy": (1, 2)}, dice=(1, 1))
    assert world.offer("ada", gm=False) == before
    world.move({"bo": (1, 1)}, dice=(7,), gm=False)
    assert world.hurt["bo"] == 7
    assert "oubliette" in world.offer("ada", gm=False).title


def test_the_climb_action_finds_no_covered_trap():
    world = World()
    world.region("oubliette", 1, drop=Drop(20, chance=50))
    world.token("ada", 0)
    outcome = world.move({"ada": (2, 0)}, action="climb", dice=(100,), gm=False)
    assert (outcome.prompts, outcome.cards, world.at("ada")) == ((), (), (2, 0, 0))


def test_a_players_odds_leave_out_a_covered_trap_under_the_climb():
    def odds(world, gm):
        return [button.odds for button in world.offer("ada", gm=gm).buttons if button.kind == "go"]

    plain, trapped = World(), World()
    for world in (plain, trapped):
        world.region("wall", 1, climb=Face(angle="ceiling", top=20))
        world.token("ada", 1, 0, 10)
    trapped.region("oubliette", 0, width=3, drop=Drop(100, rim=0, chance=50))
    assert odds(trapped, gm=False) == odds(plain, gm=False)
    assert odds(trapped, gm=True) != odds(plain, gm=True)


def test_a_region_for_gms_only_is_not_named():
    world = at_a_wall(gm_only=True)
    assert world.offer("ada", gm=False).title == "Climb"
    world.act("go", "ada", option="half", dice=(1,), gm=False)
    assert [card.title for card in world.last.cards] == ["Climb"]
