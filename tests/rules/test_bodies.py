"""Holding on, shaking off, landing on somebody, and being upside down."""

from copy import deepcopy
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from piton_engine.packs import core_pack
from piton_rules.model.features import Owned
from piton_rules.model.place import Drop, Face, Stairs
from piton_rules.model.situation import Settings
from piton_rules.model.state import Condition
from piton_rules.text.errors import RefusedError
from tests.rules.world import World

RULES = ["in-six", "progress", "skill"]
PASS = {"in-six": 1, "progress": 20, "skill": 20}
FAIL = {"in-six": 20, "progress": 1, "skill": 1}
HEAVY = {"lost": 10, "most": 40}


def world_of(rules, game="", **settings):
    pack = core_pack()
    return World(replace(pack, skill=replace(pack.skill, game=game)), settings=Settings(rules=rules, **settings))


def change_sheet(world, token, **facts):
    world.characters[token] = replace(world.characters[token], **facts)


def change_climber(world, token, **facts):
    climbers = world.state.climbers | {token: replace(world.state.climbers[token], **facts)}
    world.change(state=replace(world.state, climbers=climbers))


def set_out(world, token, **form):
    """One round's climbing that goes well."""
    rules = world.situation.settings.rules
    option, dice = {"in-six": ("creep", [1]), "progress": ("check", [18, 1, 1, 1]), "skill": ("check", [20])}[rules]
    world.act("go", token, option=option, dice=dice[: 4 if world.situation.targets else 1], form=form)
    assert world.trip(token).done >= 10


def on_a_cliff(rules="in-six", game="", **settings):
    world = world_of(rules, game, **settings)
    world.region("cliff", 1, height=3, climb=Face(top=60))
    world.token("ada", 0, speed=60)
    world.fight(token="ada")
    set_out(world, "ada")
    return world


def on_a_giant(rules="in-six", climbers=("ada",), **settings):
    world = world_of(rules, **settings)
    world.token("giant", 1, squares=3, npc=True, bonuses={"str": 6})
    for row, name in enumerate(climbers):
        world.token(name, 0, row, speed=60)
    world.change(targets=("giant",))
    world.fight(token="ada")
    for name in climbers:
        set_out(world, name, by="in-six", height="30")
    world.change(targets=())
    world.fight(token="giant")
    return world


def button(world, kind, *tokens, **details):
    return next((one for one in world.offer(*tokens, **details).buttons if one.kind == kind), None)


def exact(offered):
    return [Fraction(one.exact) for one in offered.odds]


def share_still_on(world, kind, actor, throws):
    """Play an action once for each throw."""
    kept = 0
    for dice in throws:
        played = deepcopy(world)
        played.act(kind, actor, dice=dice)
        kept += bool(played.trip("ada"))
    return Fraction(kept, len(throws))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("option", "form"), [("", HEAVY), ("prone", {})])
def test_a_heavy_blow_or_being_knocked_prone_calls_for_a_save(rules, option, form):
    world = on_a_cliff(rules)
    world.act("jolted", "ada", option=option, form=form, dice=[PASS[rules]])
    assert ("Holds on." in world.text(), world.hurt) == (True, {})
    world.act("jolted", "ada", option=option, form=form, dice=[FAIL[rules]])
    assert (world.trip("ada"), world.at("ada")[2], list(world.hurt)) == (None, 0, ["ada"])


@pytest.mark.parametrize(
    ("form", "rolls"),
    [({"lost": 9, "most": 40}, False), ({"lost": -20, "most": 40}, False), ({"lost": 9}, False), ({"lost": 10}, True)],
)
def test_a_blow_is_measured_against_the_maximum_or_else_what_they_had(form, rolls):
    world = on_a_cliff()
    world.act("jolted", "ada", form=form, dice=[1])
    assert bool(world.rolled()) == rolls


def test_catching_up_with_a_prone_climber_rolls_nothing():
    world = on_a_cliff()
    change_sheet(world, "ada", postures={"prone": "held"})
    assert not world.act("changed", "ada", option="prone").cards


def test_a_light_blow_that_knocks_a_climber_out_drops_them_with_no_save():
    world = on_a_cliff()
    change_sheet(world, "ada", hp=0)
    world.act("jolted", "ada", form={"lost": 1, "most": 40})
    assert (world.rolled(), "knocked out" in world.text()) == (["1d6"], True)


def test_in_pathfinder_prone_is_a_fall():
    world = on_a_cliff("skill", "pf2e")
    world.act("jolted", "ada", option="prone")
    assert (world.trip("ada"), [one.kind for one in world.last.results]) == (None, ["fall"])


def test_nothing_knocks_off_the_stuck_or_anybody_while_falls_are_off():
    stuck, off = on_a_cliff(), on_a_cliff(falls="off")
    change_climber(stuck, "ada", conditions=(Condition("stuck", "Stuck"),))
    assert [world.act("jolted", "ada", form=HEAVY).cards for world in (stuck, off)] == [(), ()]
    assert button(stuck, "hold-on", "ada") is None


def test_a_second_blow_adds_nothing_while_the_gm_is_asked_about_the_fall():
    world = on_a_cliff(falls="ask")
    world.act("jolted", "ada", form=HEAVY, dice=[20])
    assert not world.act("jolted", "ada", form=HEAVY, dice=[20]).cards
    assert world.asked() == [("fall", "ada")]


def test_a_flier_who_loses_hold_stays_in_the_air():
    world = on_a_cliff()
    change_sheet(world, "ada", fly=True)
    world.act("hold-on", "ada", dice=[20])
    assert (world.trip("ada"), world.at("ada")[2], world.hurt) == (None, 15, {})


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("climb", "easier"), [(False, 0), (True, 4)])
def test_the_odds_of_holding_on_are_those_of_its_die(rules, climb, easier):
    world = on_a_cliff(rules)
    change_sheet(world, "ada", climb=climb)
    played = share_still_on(world, "hold-on", "ada", [[die] for die in range(1, 21)])
    assert (
        exact(button(world, "hold-on", "ada")) == [played] == [Fraction((9 if rules == "in-six" else 11) + easier, 20)]
    )


def test_a_ladder_is_easier_to_hold_by_the_worlds_own_save():
    world = world_of("skill")
    world.region("ladder", 1, stairs=Stairs(0, 100, ladder=True))
    world.token("ada", 0, speed=30)
    world.fight(token="ada")
    world.move({"ada": (2, 0)})
    assert exact(button(world, "hold-on", "ada")) == [Fraction(15, 20)]
    world.act("jolted", "ada", form=HEAVY, dice=[5])
    assert (world.trip("ada"), world.at("ada")[2]) == (None, 0)


def test_only_the_gm_calls_for_a_hold_and_one_press_does_for_a_party():
    world = on_a_giant(climbers=("ada", "bob"))
    assert button(world, "hold-on", "ada", gm=False) is None
    assert [len(one.odds) for one in world.offer("ada", "bob").buttons if one.kind == "hold-on"] == [2]
    world.act("hold-on", "ada", "bob", dice=[20, 3, 1], digest=button(world, "hold-on", "ada", "bob").digest)
    assert (world.trip("ada"), bool(world.trip("bob")), world.hurt) == (None, True, {"ada": 3})


@pytest.mark.parametrize("rules", RULES)
def test_the_odds_of_shaking_off_are_those_of_both_dice(rules):
    world = on_a_giant(rules)
    played = share_still_on(world, "shake-off", "giant", list(product(range(1, 21), repeat=2)))
    assert exact(button(world, "shake-off", "giant")) == [1 - played]
    assert played == {"in-six": Fraction(78, 400), "progress": Fraction(105, 400), "skill": Fraction(105, 400)}[rules]


def test_one_roll_is_against_every_climber_and_the_creatures_bonus_is_the_gms():
    world = on_a_giant("skill", ("ada", "bob"))
    world.act("shake-off", "giant", dice=[8, 14, 13, 4])
    assert (bool(world.trip("ada")), world.at("bob"), world.hurt) == (True, (0, 1, 0), {"bob": 4})
    assert "+6" not in repr([card for card in world.last.cards if not card.secret])


def test_a_climbed_creature_is_shown_no_climb_until_it_asks_for_one():
    world = on_a_giant()
    offer = world.offer("giant")
    assert ([one.kind for one in offer.buttons if one.main], len(offer.fields)) == (["shake-off"], 1)
    own = world.offer("giant", form={"own_climb": True})
    assert {one.kind for one in own.buttons if one.main} == {"go"}
    assert "shake-off" in [one.kind for one in own.buttons]
    world.act("shake-off", "giant", digest=offer.digest, dice=[20, 20])
    assert world.trip("ada") is None


def test_it_shakes_once_on_its_own_turn_unless_the_gm_overrules():
    world = on_a_giant()
    world.act("shake-off", "giant", dice=[1, 1])
    with pytest.raises(RefusedError, match="this turn already"):
        world.act("shake-off", "giant")
    world.fight(2, "ada")
    with pytest.raises(RefusedError, match="its own turn"):
        world.act("shake-off", "giant")
    world.act("shake-off", "giant", form={"overrule": True}, dice=[20, 20])
    assert (world.trip("ada"), button(world, "shake-off", "giant")) == (None, None)


def test_a_player_is_not_shown_the_odds_of_an_npc():
    world = on_a_giant()
    tokens = world.situation.tokens
    world.change(tokens=tokens | {"ada": replace(tokens["ada"], npc=True)})
    assert button(world, "shake-off", "giant", gm=False).odds == ()


def begin_turn(world, round_number, token):
    world.fight(round_number, token)
    world.act("turn")
    return world.asked()


def test_the_reminder_lasts_a_turn_and_stops_once_it_is_passed_over():
    world, reminded = on_a_giant(), [("shake-off", "giant")]
    assert begin_turn(world, 1, "giant") == reminded
    world.answer("shake-off", "shake", dice=[1, 1])
    assert begin_turn(world, 2, "giant") == reminded
    assert begin_turn(world, 3, "ada") == begin_turn(world, 3, "giant") == []
    world.act("shake-off", "giant", dice=[1, 1])
    assert begin_turn(world, 4, "giant") == reminded
    world.act("let-go", "ada")
    assert world.asked() == []


def test_a_reminder_whose_odds_have_changed_rolls_nothing():
    world = on_a_giant()
    begin_turn(world, 1, "giant")
    change_sheet(world, "ada", climb=True)
    world.answer("shake-off", "shake")
    assert (world.rolled(), world.asked()) == ([], [("shake-off", "giant")])


@pytest.mark.parametrize("rules", RULES)
def test_a_climber_moves_about_on_the_creature_but_not_off_it(rules):
    world = on_a_giant(rules)
    height = world.at("ada")[2]
    world.move({"ada": (3, 2)}, gm=False)
    world.move({"ada": (4, 2)}, gm=False)
    assert world.at("ada") == (3, 2, height)
    assert world.last.notices == ("ada: There is nothing to hold there. Use the Climb button to go on or let go.",)
    world.move({"giant": (5, 0)})
    assert world.at("ada") == (7, 2, height)


@pytest.mark.parametrize(
    ("sheet", "status"),
    [({"hp": 0}, ""), ({"postures": {"sleep": "out"}}, "sleep"), ({"postures": {"prone": "held"}}, "prone")],
)
@pytest.mark.parametrize(("catch", "formula"), [(1, "1d6"), (20, "1d20")])
def test_a_catch_halves_the_fall_from_a_creature_that_goes_down(sheet, status, catch, formula):
    world = on_a_giant()
    world.fight(2, "ada")
    world.act("go", "ada", option="creep")
    assert (world.at("ada")[2], button(world, "go", "ada")) == (30, None)
    change_sheet(world, "giant", **sheet)
    world.act("changed", "giant", option=status, dice=[catch, 4])
    assert (world.rolled(), world.hurt, world.trip("ada")) == (["1d20", formula], {"ada": 4}, None)


def test_in_six_climbs_a_creature_there_and_back_and_remembers_how():
    world = World(targets=("giant",))
    world.token("giant", 1, squares=3, npc=True)
    world.token("ada", 0)
    world.act("go", "ada", option="creep", form={"by": "in-six"}, dice=[1])
    assert world.at("ada") == (1, 0, 15)
    world.act("turn-round", "ada")
    world.act("go", "ada", option="creep")
    assert (world.at("ada"), world.trip("ada")) == ((0, 0, 0), None)
    assert button(world, "go", "ada").label == "Creep"


def over_a_pit(rules="in-six", faller=None, landing="hard", **under):
    world = world_of(rules)
    world.region("pit", 3, width=6, height=5, drop=Drop(depth=20, landing=landing))
    world.token("ada", **{"x": 1, "y": 1, **(faller or {})})
    world.token("bob", 3, 1, -20, **under)
    return world


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("dice", "hurt"), [(PASS, {"ada": 9}), (FAIL, {"ada": 5, "bob": 4})])
def test_whoever_is_underneath_saves_or_takes_half(rules, dice, hurt):
    world = over_a_pit(rules)
    world.move({"ada": (3, 1)}, dice=[9, dice[rules]])
    assert (world.hurt, world.at("ada"), world.at("bob")) == (hurt, (3, 2, -20), (3, 1, -20))


@pytest.mark.parametrize(
    ("facts", "hurt"),
    [
        ({"hidden": True}, {"ada": 8}),
        ({"creature": False}, {"ada": 8}),
        ({"postures": {"dead": "dead"}}, {"ada": 8}),
        ({"squares": 3}, {"ada": 8}),
        ({"faller": {"size": -1}}, {"ada": 8}),
        ({"squares": 2}, {"ada": 4, "bob": 4}),
        ({"faller": {"size": 2}}, {"ada": 8, "bob": 4}),
        ({"hp": 0}, {"ada": 4, "bob": 4}),
        ({"faller": {"feather_fall": True}}, {}),
    ],
)
def test_who_can_be_landed_on(facts, hurt):
    world = over_a_pit(**facts)
    world.move({"ada": (3, 1)}, dice=[8, 20])
    assert world.hurt == hurt


def test_a_fall_beside_somebody_or_in_place_does_not_touch_them():
    world = over_a_pit(faller={"y": 2})
    world.move({"ada": (3, 2)}, dice=[8])
    world.put("ada", world.situation.tokens["bob"].at)
    world.act("fall", "ada", form={"distance": "20", "lower": False}, dice=[8])
    assert (world.hurt, world.rolled()) == ({"ada": 16}, ["1d12"])


def test_those_who_fall_together_do_not_land_on_each_other():
    world = over_a_pit()
    world.token("bob", 0, 1)
    world.move({"ada": (3, 1), "bob": (3, 1)}, dice=[8, 6])
    assert (world.hurt, world.rolled()) == ({"ada": 8, "bob": 6}, ["1d12", "1d12"])


def test_those_under_a_large_faller_split_the_half_and_its_rider_hits_nobody():
    world = over_a_pit(faller={"x": 3, "elevation": 0, "squares": 2})
    world.token("cat", 4, 2, -20)
    world.token("rider", 3, 1, 5)
    assert sum("65% " in line.text for line in world.offer("ada", kind="fall").lines) == 2
    world.act("fall", "ada", dice=[12, 20, 20, 7])
    assert world.hurt == {"ada": 6, "bob": 3, "cat": 3, "rider": 7}


@pytest.mark.parametrize(("option", "hurt"), [("use:feather-fall", {}), ("no", {"ada": 4, "bob": 4})])
def test_the_save_waits_with_the_damage_for_a_reaction(option, hurt):
    world = over_a_pit(faller={"features": {"feather-fall": Owned()}})
    world.move({"ada": (3, 1)})
    assert (world.hurt, world.rolled()) == ({}, [])
    world.answer("reaction", option, dice=[8, 20])
    assert world.hurt == hurt


def test_players_are_told_nothing_of_somebody_unseen_underneath():
    world = over_a_pit(npc=True)
    tokens = world.situation.tokens
    world.change(tokens=tokens | {"bob": replace(tokens["bob"], unseen=True)})
    world.move({"ada": (3, 1)}, dice=[8, 20])
    assert ("bob" in repr(world.last.cards[0]), "bob: Is landed on" in world.text(secret=True)) == (False, True)


def test_being_upside_down_costs_one_whether_ticked_or_forced_or_both():
    world = world_of("in-six")
    world.region("cliff", 1, climb=Face(top=60))
    world.token("ada", 0)
    world.move({"ada": (2, 0)})
    ticked = {"mod.ada.inverted": True}
    chances = [button(world, "go", "ada", form=form).hint[:6] for form in ({}, ticked)]
    change_climber(world, "ada", conditions=(Condition("inverted", "Upside down"),))
    chances += [button(world, "go", "ada", form=form).hint[:6] for form in ({}, ticked)]
    assert chances == ["4 in 6", "3 in 6", "3 in 6", "3 in 6"]
    tick = next(one for one in world.offer("ada").fields if one.name in ticked)
    assert (tick.value, tick.locked) == (True, True)
