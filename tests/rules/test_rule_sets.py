"""What the rule sets share, and that a new one needs only to be listed."""

from dataclasses import replace

import pytest

from piton_engine.packs import core_pack
from piton_rules import play
from piton_rules.core.action.claims import Tick, read_ticks
from piton_rules.core.party.parties import read_choices, set_out_together
from piton_rules.core.rule_set import RuleSet
from piton_rules.core.travel import trips
from piton_rules.model.forms import Button
from piton_rules.model.place import Drop, Face, Passage
from piton_rules.model.situation import Settings
from piton_rules.text.errors import BadInputError, RefusedError
from tests.progress.cliffs import cliff, form
from tests.rules.world import World


class Stilts(RuleSet):
    """Whoever has stilts gets to the top, and anybody else half-way."""

    name = "stilts"

    def began(self, trip):
        return trip.pace == self.name

    def read_member(self, game, form, token, trip):
        return replace(trip, chosen=read_ticks(game, form, token, trip, [Tick("stilts", "Stilts", False, "", True)]))

    def draw(self, game, form, party, ready):
        read_choices(game, form, party)
        form.buttons.append(Button("Stride", "go", main=True))

    def choice(self, game, party):
        return self.name

    def go(self, game, party, choice):
        set_out_together(game, {token: replace(trip, pace=choice) for token, trip in party.items()})

    def roll(self, game, token):
        trip = game.trip(token)
        if trip.chosen:
            trips.finish(game, token)
        else:
            game.set_trip(token, replace(trip, stage="going"))
            trips.move_along(game, token, trip.course.feet / 2)


def test_a_new_rule_set_needs_one_line(monkeypatch):
    monkeypatch.setitem(play.RULE_SETS, "stilts", Stilts())
    world = World(settings=Settings("stilts"))
    world.region("cliff", 1, climb=Face(top=40))
    world.region("crawl", 0, 5, passage=Passage("squeeze"))
    world.token("a", 0)
    world.token("b", 1, 5)
    world.move({"a": (2, 0)})
    assert [button.label for button in world.offer("a").buttons if button.main] == ["Stride"]
    world.act("go", "a")
    assert world.at("a") == (1, 0, 20)
    world.move({"b": (-1, 5)})
    assert "Creep" in [button.label for button in world.offer("b").buttons]
    world.change(settings=Settings("in-six"))
    world.act("go", "a", form={"mod.a.stilts": True}, gm=False)
    assert world.asked() == [("approve", "a")]
    world.answer("approve", "yes")
    assert world.at("a") == (2, 0, 40)


def test_an_unknown_rule_set_is_named():
    world = World(settings=Settings("progres"))
    world.token("a", 0)
    with pytest.raises(BadInputError, match="did you mean progress"):
        world.act("go", "a")


def test_a_climber_who_waited_in_line_keeps_the_darkness_queued_in_the_dark():
    world = cliff(traits="natural-rock", top=100)
    world.token("b", 0, 1, form=world.characters["a"].form)
    world.change(tokens={key: replace(one, darkness=1) for key, one in world.situation.tokens.items()})
    world.characters["a"] = replace(world.characters["a"], form=form("leap-higher"))
    world.act("go", "a", "b", option="check", dice=(20,))
    assert world.trip("b").stage == "queued"
    world.change(tokens={key: replace(one, darkness=0) for key, one in world.situation.tokens.items()})
    world.answer("leap", "no", dice=(20,))
    assert [(one.token, one.values["against"]) for one in world.last.results] == [("b", 10)]


@pytest.mark.parametrize(("support", "offered"), [(0.5, False), (0.75, True)])
def test_the_way_into_a_pit_follows_the_house_rule_for_support(support, offered):
    pack = core_pack()
    world = World(replace(pack, falling=replace(pack.falling, support=support)))
    world.region("pit", 1, -5, 1, 12, drop=Drop(20, found=True))
    world.token("ogre", -1, squares=2)
    assert ("Jump down" in [button.label for button in world.offer("ogre").buttons]) is offered


@pytest.mark.parametrize("kind", ["fall", "region"])
def test_only_a_gm_is_shown_a_gms_form(kind):
    world = cliff()
    assert world.offer("a", kind=kind, option="cliff").title
    with pytest.raises(RefusedError, match="Only a GM"):
        world.offer("a", kind=kind, option="cliff", gm=False)
