"""Each thing that a party does on a wall, and a whole expedition, under every rule set."""

from dataclasses import replace

import pytest

from piton_rules.model.character import Gear, Morale
from piton_rules.model.place import Drop, Face, Passage
from tests.naming import named
from tests.rules.test_belay import PITONS, ROPE, RULES, lift, save, sheet, world_for
from tests.rules.test_lost_gear import with_items
from tests.rules.world import SCORES

HERO = {"speed": 30, "skill": 5, "checks": {"athletics": 5, "acrobatics": 5}}
FACE = {"traits": "natural-rock", "modifiers": "darkness"}


class Play:
    """Ada at the foot of a 60 ft cliff, and Bob with a rope at its top. In a fight, each press takes a round."""

    def __init__(self, rules, *, fight):
        self.rules, self.fight, self.round = rules, fight, 0
        self.world = world = world_for(rules)
        world.region("cliff", 2, height=3, climb=Face(top=60, **FACE), top_side="east")
        world.token("Ada", 1, **HERO)
        world.token("Bob", 3, 1, 60, gear=(ROPE,), **HERO)
        self.passes, self.fails = save(rules, True), save(rules, False)

    def turn(self, token):
        if self.fight:
            self.round += 1
            self.world.fight(self.round, token)

    def press(self, tokens, label, *dice, **form):
        """Press a button that is on offer, with the digest that a dialog would send."""
        tokens = tokens.split()
        self.turn(tokens[0])
        offer = self.world.offer(*tokens, form=form)
        button = next((one for one in offer.buttons if one.label.startswith(label)), None)
        assert button, [one.label for one in offer.buttons]
        assert not button.refused
        digest = button.digest or offer.digest
        self.world.act(button.kind, *tokens, option=button.option, form=form, digest=digest, dice=dice)
        return button

    def move(self, token, to, *how, **details):
        self.turn(token)
        return self.world.move({token: to}, *how, **details)

    def hang(self, feet=40):
        self.move("Ada", (4, 0))
        lift(self.world, feet)

    def height(self, token="Ada"):
        return self.world.at(token)[2]

    def odds(self, **form):
        self.turn("Ada")
        return [one.odds for one in self.world.offer("Ada", form=form).buttons if one.main]


def jump_across(play):
    play.world.looks_for_gaps = True
    play.world.region("chasm", 5, 10, 3, 5, drop=Drop(30, found=True))
    play.world.token("Cy", 4, 12, **HERO, scores=SCORES | {"str": 15})
    assert play.press("Cy", "Jump 15 ft across", *[play.passes] * (play.rules in ("in-six", "progress"))).odds
    assert play.world.at("Cy") == (8, 12, 0)


def real_rope(play):
    before = play.odds()
    play.press("Bob", "Fix a rope")
    assert ([one.name for one in play.world.last.losses], play.odds() != before) == ([ROPE.name], True)
    play.press("Bob", "Pull up the rope")
    assert ([one.token for one in play.world.last.gains], play.odds()) == (["Bob"], before)


def cut_rope(play):
    play.hang()
    play.press("Bob", "Fix a rope")
    assert play.press("Bob", "Cut the rope", play.fails).odds
    assert (play.height(), list(play.world.hurt)) == (0, ["Ada"])


def belay(play):
    play.hang()
    assert play.press("Bob", "Belay Ada").odds
    play.press("Ada", "Let go", play.passes)
    assert (play.height(), play.world.hurt) == (30, {})


def drive_a_piton(play):
    sheet(play.world, "Ada", gear=(ROPE, PITONS))
    play.hang(30)
    play.press("Ada", "Drive a piton")
    lift(play.world, 34)
    play.press("Ada", "Let go")
    assert (play.height(), play.world.hurt) == (26, {})


def haul(play):
    sheet(play.world, "Ada", hp=0)
    sheet(play.world, "Bob", scores=SCORES | {"str": 14})
    for _round in range(6 if play.fight else 1):
        assert play.press("Bob", "Haul up Ada").odds
    assert (play.height(), play.world.trip("Ada")) == (60, None)


def hold_on(play):
    play.hang()
    play.world.act("jolted", "Ada", form={"lost": 10, "most": 30}, dice=[play.passes])
    assert (play.height(), play.world.last.results[0].kind) == (40, "save")
    assert play.press("Ada", "Hold on!", play.fails).odds
    assert play.height() == 0


def shake_off(play):
    world = play.world
    world.token("Giant", 10, 10, squares=3, npc=True, size=2)
    world.token("Cy", 9, 10, **HERO)
    world.change(targets=("Giant",))
    if play.rules == "in-six":
        [by] = [one.name for one in world.offer("Cy").fields if one.label == "Climbed by"]
        play.press("Cy", "Creep", 1, **{by: "in-six"})
    else:
        play.press("Cy", "One check", 20)
    world.change(targets=())
    assert play.height("Cy") > 0
    assert play.press("Giant", "Shake them off", 20, play.fails).odds
    assert (play.height("Cy"), world.trip("Cy")) == (0, None)


def land_on(play):
    play.hang(20)
    play.world.token("Cy", 1, **HERO)
    play.press("Ada", "Let go", *{"dnd5e": (5, 5), "pf2e": ()}.get(play.rules, (10,)), play.fails)
    assert play.world.hurt == {"Ada": 5, "Cy": 5}


def shove(play):
    outcome = play.move("Bob", (1, 1), "pushed")
    assert (play.height("Bob"), list(play.world.hurt), outcome.prompts) == (0, ["Bob"], ())


def gear_lies_below(play):
    world = with_items(play.world, at=replace(play.world.situation.tokens["Ada"].at, y=900))
    play.move("Ada", (1, 8))
    assert [one.token for one in world.answer("pick-up", "yes", gm=False).gains] == ["Ada"]


def flooded(play):
    world = play.world
    world.region("sump", 2, 10, 4, passage=Passage("crawl", flooded=True))
    world.token("Cy", 1, 10, gear=(Gear("t", "Torch", lit=True),), **HERO)
    play.move("Cy", (7, 10))
    assert any("Breath lasts" in line.text for line in world.offer("Cy").lines)
    play.press("Cy", "Creep" if play.rules in ("in-six", "progress") else "Go")
    assert (len(world.last.dousings), world.conditions("Cy")) == (1, ["holding-breath"] * play.fight)


def clock(play):
    play.move("Ada", (4, 0))
    play.press("Ada", *(("Creep", 1) if play.rules == "in-six" else ("One check", 20)))
    assert (play.height() > 0, play.world.last.seconds > 0) == (True, not play.fight)


def morale(play):
    play.world.token("Orc", 0, 2, npc=True, morale=Morale(2, 6, 7))
    play.turn("Ada")
    play.world.act("morale", "Ada")
    assert [one.values["success"] for one in play.world.answer("morale", "roll", dice=[4, 4]).results] == [False]


def hands_busy(play):
    play.hang()
    assert not play.world.act("use-item", "Ada", option="Bow", gm=False).results[0].values["success"]
    play.world.answer("use-item", "item")
    assert play.world.act("use-item", "Ada", option="Bow", gm=False).results[0].values["success"]


def read_the_surface(play):
    before = play.odds()
    assert play.press("Ada", "Read the surface", play.passes).odds
    assert ("Dangers:" in play.world.text(), play.odds() != before) == (True, True)


def upside_down(play):
    play.hang(20)
    [tick] = [one.name for one in play.world.offer("Ada").fields if one.label.startswith("Upside down")]
    assert play.odds(**{tick: True}) != play.odds()
    way, die = ("Creep", 1) if play.rules == "in-six" else ("One check", 20)
    play.press("Ada", way, die, **{tick: True})
    values = play.world.last.results[0].values
    assert (
        values.get("chance", values.get("against"))
        == {"in-six": 2, "progress": 10, "dnd5e": 14, "pf2e": 24}[play.rules]
    )


FEATURES = [
    jump_across, real_rope, cut_rope, belay, drive_a_piton, haul, hold_on, shake_off, land_on, shove, gear_lies_below,
    flooded, clock, morale, hands_busy, read_the_surface, upside_down,
]  # fmt: skip


@pytest.mark.parametrize("fight", [False, True], ids=["at-leisure", "in-combat"])
@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("feature", FEATURES)
def test_it_works(feature, rules, fight):
    feature(Play(rules, fight=fight))


@named("expedition")
@pytest.mark.parametrize("rules", RULES)
def test_an_expedition(rules):
    """Down a shaft with a ledge, over a chasm and through a sump. One slips, and one is hauled back up."""
    play, names = Play(rules, fight=False), ["Ada", "Bram", "Cora", "Dov", "Edda"]
    world, party, good = play.world, " ".join(names), [play.passes] * 60
    world.change(tokens={}, regions={})
    world.region("Ledge", 7, 0, 1, 10, drop=Drop(40, found=True, dc="12"))
    world.region("Shaft", 8, 0, 22, 10, drop=Drop(90, rim=0, found=True, modifiers="rope", dc="12"))
    world.region("Chasm", 15, 0, 2, 10, drop=Drop(30, rim=-90, found=True))
    world.region("Sump", 21, 0, 2, 10, passage=Passage("crawl" if rules == "pf2e" else "squeeze", flooded=True))
    for row, name in enumerate(names, 2):
        world.token(name, 5, row, gear=(Gear("rope", "Rope (50 ft)"),), scores=dict.fromkeys(SCORES, 14), **HERO)
    world.token("Mule", 4, 4, handless=True)

    def drag(column, who=names):
        world.move({name: (column, world.at(name)[1]) for name in who})

    def go(who=party, **form):
        """All roll well. Under the progress rules a d4 may follow each d20, so their skill does it instead."""
        way = next(
            one for one in reversed(world.offer(*who.split(), form=form).buttons) if one.kind == "go" and one.main
        )
        in_six = way.option in world.pack.in_six.paces
        dice = [1] * 5 if in_six else [] if rules == "progress" else good
        world.act("go", *who.split(), option="creep" if in_six else way.option, form=form, dice=dice)

    for name in names if rules == "progress" else ():
        sheet(world, name, skill=20)
    drag(12)
    play.press(party, "Fix a rope")
    for name in {one.token for one in world.last.losses}:
        sheet(world, name, gear=())
    play.press(party, "Lower Mule")
    assert play.height("Mule") == -90
    go(roped=True)
    assert {play.height(name) for name in names} == {-40}

    drag(12)
    play.press("Dov", "Belay Edda")
    lift(world, 10, "Edda")
    world.put("Edda", replace(world.situation.tokens["Edda"].at, elevation=-50))
    play.press("Edda", "Let go", play.passes)
    assert (play.height("Edda"), world.hurt) == (-60, {})
    go("Edda")
    go(" ".join(names[:4]))
    assert {play.height(name) for name in names} == {-90}

    world.looks_for_gaps = True
    drag(18)
    play.press(party, "Jump 10 ft across", *good)
    world.looks_for_gaps = False
    drag(25)
    go()
    assert ({world.at(name)[0] for name in names}, world.state.climbers) == ({25}, {})

    for row, name in enumerate(names, 2):
        world.move({name: (9, row, -90) if name == "Edda" else (6, row, 0)}, "api", "displace")
    sheet(world, "Edda", hp=0)
    play.press("Cora", "Haul up Edda")
    play.press("Cora", "Pull up the rope")
    assert (play.height("Edda"), len(world.last.gains), world.state.items, world.hurt) == (0, 2, {}, {})


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("fight", [False, True])
def test_a_climber_steps_onto_a_top_that_was_lowered_to_them(rules, fight):
    play = Play(rules, fight=fight)
    play.hang()
    world, height = play.world, play.world.at("Ada")[2]
    world.region("cliff", 2, height=3, climb=Face(top=height, **FACE), top_side="east")
    play.turn("Ada")
    assert [one.label for one in world.offer("Ada").buttons if one.main] == ["Continue"]
    play.press("Ada", "Continue")
    assert (world.at("Ada"), world.trip("Ada"), world.rolled()) == ((4, 0, height), None, [])
    assert world.text() == "Ada: Reaches the top with no need to roll."
