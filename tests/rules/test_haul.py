"""Raising and lowering loads."""

from dataclasses import replace
from fractions import Fraction

import pytest

from piton_engine.packs import core_pack
from piton_engine.planner.forecast import forecast
from piton_engine.planner.plan import Plan, PlanMember, PlanStretch
from piton_rules.core.action.game import Game
from piton_rules.core.rolls.dice import Dice
from piton_rules.core.world.footing import footing
from piton_rules.model.character import Character, Gear
from piton_rules.model.forms import Action
from piton_rules.model.outcome import DiceSource
from piton_rules.model.place import Drop, Face
from piton_rules.model.situation import Scene, Settings
from piton_rules.play import RULE_SETS
from piton_rules.text.errors import BadInputError, RefusedError
from piton_rules.text.weights import parse_pounds
from tests.rules.world import World

ROPE = (Gear("rope", "Rope (50 ft)"),)
PLACES = {"Ada": (4, 4), "Bob": (4, 5), "Cy": (3, 5), "Di": (3, 6), "Ed": (4, 6)}
RULES = ["in-six", "progress", "skill"]


def brink(haulers=2, shape="drop", rules="in-six", ropes=2, **facts):
    """Characters of STR 10 at the top of 90 ft, whose edge is east of column 4. Returns the world and the top."""
    w, top = World(settings=Settings(rules=rules, clock=True), **facts), 0 if shape in ("drop", "ledge") else 90
    if shape == "drop":
        w.region("Shaft", 5, 0, 6, 10, drop=Drop(90, found=True))
    elif shape == "ledge":
        w.region("Ledge", 5, 0, 1, 10, drop=Drop(40, found=True))
        w.region("Shaft", 6, 0, 6, 10, drop=Drop(90, rim=0, found=True))
    elif shape == "hill":
        w.region("Shaft", 0, 0, 5, 10, high_ground=Face(top=90))
    else:
        w.region("Shaft", 5, 0, 1, 10, climb=Face(top=90), top_side="west")
    for number, (name, place) in enumerate(list(PLACES.items())[:haulers]):
        w.token(name, *place, top, gear=ROPE * (number < ropes))
    return w, top


def mule(w, top=0):
    w.token("Mule", 2, 2, top, squares=2, size=1, handless=True)


def offered(w, *tokens, **details):
    buttons = w.offer(*tokens or ("Ada",), **details).buttons
    return {one.label: one for one in buttons if one.label.startswith(("Lower", "Haul"))}


def hold(w, token):
    game = Game(RULE_SETS, w.pack, w.facts(), w.characters, Action("open"), Dice(DiceSource()))
    return footing(game, token, game.at(token)).hold


def thing(w, name, *place):
    w.token(name, *place)
    w.change(tokens=w.situation.tokens | {name: replace(w.situation.tokens[name], actor="", npc=True, disposition=-1)})


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("shape", ["drop", "ledge", "hill", "climb"])
def test_four_lower_a_mule_and_two_raise_a_friend_with_no_roll(shape, rules):
    w, top = brink(4, shape, rules)
    mule(w, top)
    w.act("lower", "Ada", option="Mule")
    assert (w.at("Mule")[2], hold(w, "Mule"), w.rolled(), w.hurt) == (top - 90, "standing", [], {})
    assert w.last.seconds == 60
    w, top = brink(2, shape, rules)
    w.token("Fay", 6, 4, top - 90, hp=0)
    w.act("haul", "Ada", option="Fay")
    assert (w.at("Fay")[2], hold(w, "Fay"), w.rolled(), w.trip("Fay")) == (top, "standing", [], None)
    assert w.at("Fay") not in (w.at("Ada"), w.at("Bob"))


def test_a_mule_that_is_hauled_up_stands_clear_of_the_edge_and_of_the_haulers():
    w, _top = brink(5)
    w.token("Mule", 5, 4, -90, squares=2, size=1, handless=True)
    w.act("haul", "Ada", option="Mule", dice=[1])
    x, y, elevation = w.at("Mule")
    assert (elevation, hold(w, "Mule")) == (0, "standing")
    assert not {(x + dx, y + dy) for dx in (0, 1) for dy in (0, 1)} & set(PLACES.values())


@pytest.mark.parametrize("rules", RULES)
def test_the_odds_shown_are_those_of_the_save_and_a_failure_falls_from_halfway(rules):
    dropped = 0
    for die in range(1, 21):
        w, _top = brink(2, rules=rules)
        mule(w)
        shown = Fraction(offered(w)["Lower Mule"].odds[0].exact)
        w.act("lower", "Ada", option="Mule", dice=[die])
        assert (w.at("Mule")[2], w.trip("Mule"), w.conditions("Mule")) == (-90, None, [])
        assert ("Falls 45 ft" in w.text()) == bool(w.hurt)
        dropped += bool(w.hurt)
    assert 0 < shown == 1 - Fraction(dropped, 20) < 1


@pytest.mark.parametrize(
    ("haulers", "ropes", "why"),
    [
        (1, 1, "It takes 90 ft of rope, and there is 50 ft."),
        (4, 0, "Nobody at the top has a rope."),
    ],
)
def test_what_cannot_be_done_is_refused_and_the_gm_may_overrule_that(haulers, ropes, why):
    w, _top = brink(haulers, ropes=ropes)
    mule(w)
    with pytest.raises(RefusedError, match=why):
        w.act("lower", "Ada", option="Mule", gm=False, form={"overrule": True})
    w.act("lower", "Ada", option="Mule", form={"overrule": True})
    assert (w.at("Mule")[2], w.hurt) == (-90, {})


def test_too_few_are_told_the_weights():
    w, _top = brink(2)
    w.token("Mule", 5, 4, -90, squares=2, size=1, handless=True)
    assert "Too heavy. The load is 900 lb, and the haulers manage 300 lb." in offered(w)["Haul up Mule"].refused


def test_a_rope_that_hangs_there_counts():
    w, _top = brink(4)
    w.act("rope", "Ada", option="Shaft")
    mule(w)
    assert not offered(w)["Lower Mule"].refused


def test_a_friend_who_can_climb_is_offered_only_when_targeted_and_a_foe_is_unwilling():
    w, _top = brink(3)
    w.token("Orc", 4, 3, npc=True)
    assert offered(w) == {}
    w.change(targets=("Cy", "Orc"))
    assert {label: one.refused[:19] for label, one in offered(w).items()} == {
        "Lower Cy": "",
        "Lower Orc": "Orc is not willing.",
    }


def test_a_hidden_load_is_not_shown_to_players():
    w, _top = brink()
    w.token("Fay", 3, 4, hp=0, hidden=True)
    assert (list(offered(w)), offered(w, gm=False)) == (["Lower Fay"], {})


def test_a_party_is_offered_each_load_once_and_lowers_it_once():
    w, _top = brink(4, "ledge")
    w.token("Fay", 3, 4, hp=0)
    labels = [one.label for one in w.offer("Ada", "Bob", "Cy").buttons if one.kind == "lower"]
    assert labels == ["Lower Fay", "Lower Fay to the ledge"]
    w.act("lower", "Ada", "Bob", "Cy", option="Fay:ledge")
    assert w.at("Fay") == (5, 4, -40)
    assert list(offered(w)) == ["Haul up Fay", "Lower Fay"]


def test_a_short_rope_goes_as_far_as_the_ledge():
    w, _top = brink(2, "ledge", ropes=1)
    w.token("Fay", 3, 4, hp=0)
    w.act("lower", "Ada", option="Fay")
    assert w.at("Fay")[2] == -40


@pytest.mark.parametrize("die", [1, 20])
def test_a_thing_with_no_actor_takes_no_damage(die):
    w, _top = brink()
    thing(w, "Chest", 3, 4)
    w.act("lower", "Ada", option="Chest", form={"weight.Chest": "400 kg"}, dice=[die])
    assert (w.at("Chest")[2], w.hurt, w.trip("Chest"), "Falls 45 ft" in w.text()) == (-90, {}, None, die == 20)


def test_a_lighter_weight_is_a_claim_and_is_then_remembered():
    w, _top = brink()
    mule(w)
    w.act("lower", "Ada", option="Mule", form={"weight.Mule": "300"}, gm=False)
    assert (w.asked(), w.at("Mule")[2]) == ([("approve", "Ada")], 0)
    w.answer("approve", "yes")
    assert (w.at("Mule")[2], w.rolled()) == (-90, [])
    assert [one.value for one in w.offer("Ada").fields if one.name == "weight.Mule"] == ["300 lb"]


def test_a_weight_that_cannot_be_read_is_flagged_and_moves_nothing():
    w, _top = brink()
    mule(w)
    assert "weight.Mule" in w.offer("Ada", form={"weight.Mule": "lots"}).problems
    with pytest.raises(BadInputError):
        w.act("lower", "Ada", option="Mule", form={"weight.Mule": "lots"})


@pytest.mark.parametrize(
    ("typed", "metric", "pounds"),
    [("1,200 lbs.", False, 1200), ("90KG", False, 198), ("90", True, 198), ("0,5 t", True, 1102), ("12 st", True, 168)],
)
def test_weights_as_people_type_them(typed, metric, pounds):
    assert round(parse_pounds(typed, "Weight", metric=metric)) == pounds


@pytest.mark.parametrize("typed", ["0", "-5", "5 ft", "kg", "1e9", "99999999999 lb"])
def test_other_weights_are_refused(typed):
    with pytest.raises(BadInputError):
        parse_pounds(typed, "Weight", metric=False)


def test_a_metric_map_shows_kilograms():
    w = World(scene=Scene("m", 100, 1.5))
    w.region("Shaft", 5, 0, 6, 10, drop=Drop(12, found=True))
    w.token("Ada", 4, 4, gear=(Gear("rope", "Rope (15 m)"),))
    w.token("Fay", 3, 4, hp=0)
    assert offered(w)["Lower Fay"].hint == "12 m in 42 s. The load is 91 kg, and the haulers manage 113 kg."


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("shape", ["drop", "ledge", "hill", "climb"])
def test_in_combat_the_load_hangs_between_rounds_and_only_those_needed_spend_their_turn(shape, rules):
    w, top = brink(3, shape, rules)
    w.token("Fay", 6, 4, top - 90, hp=0)
    for number in range(1, 10):
        w.fight(number)
        w.act("haul", "Ada", option="Fay")
        assert (w.at("Fay")[2], set(w.state.turns), w.last.seconds) == (top - 90 + 10 * number, {"Ada", "Bob"}, 0)
        w.act("changed", "Fay")
        assert hold(w, "Fay") in ("hanging", "standing")
    assert (w.trip("Fay"), w.conditions("Fay"), w.hurt) == (None, [], {})


def test_in_combat_one_save_covers_the_way():
    w, _top = brink(2)
    mule(w)
    w.fight()
    w.act("lower", "Ada", option="Mule", dice=[1])
    assert "have moved this round" in offered(w)["Lower Mule"].refused
    w.fight(2)
    w.act("lower", "Ada", option="Mule")
    assert (w.at("Mule")[2], w.rolled()) == (-40, [])


def test_cutting_the_rope_drops_a_limp_load():
    w, _top = brink(3)
    w.act("rope", "Ada", option="Shaft")
    w.token("Fay", 3, 4, hp=0)
    w.fight()
    w.act("lower", "Ada", option="Fay")
    w.fight(2)
    w.act("cut-rope", "Ada", option="Shaft")
    assert (w.at("Fay")[2], list(w.hurt)) == (-90, ["Fay"])


def test_a_climber_who_was_knocked_out_while_stuck_comes_up_only_if_the_gm_says_so():
    w, _top = brink(2)
    w.token("Fay", 3, 4)
    w.fight()
    w.act("lower", "Ada", option="Fay")
    climber = w.state.climbers["Fay"]
    stuck = replace(climber, conditions=(replace(climber.conditions[0], id="stuck"),))
    w.change(combat=None, state=replace(w.state, climbers={"Fay": stuck}))
    w.characters["Fay"] = replace(w.characters["Fay"], hp=0)
    assert "must be freed first" in offered(w)["Haul up Fay"].refused
    w.act("haul", "Ada", option="Fay", form={"overrule": True})
    assert (w.at("Fay")[2], w.conditions("Fay"), w.hurt) == (0, [], {})


@pytest.mark.parametrize("found", [True, False])
@pytest.mark.parametrize("sheet", [{"hp": 0}, {"handless": True}])
def test_dragged_over_a_roped_edge_the_helpless_wait_to_be_lowered(sheet, found):
    w, _top = brink()
    w.act("rope", "Ada", option="Shaft")
    w.region("Shaft", 5, 0, 6, 10, drop=Drop(90, found=found))
    w.token("Fay", 3, 3, **sheet)
    assert (w.move({"Fay": (6, 3)}).prompts, w.asked(), w.hurt) == (("Fay",), [], {})
    w.act("lower", "Fay", option="Fay")
    assert (w.at("Fay")[2], w.trip("Fay"), w.hurt) == (-90, None, {})


def test_with_no_rope_there_the_fall_is_applied_at_once():
    w, _top = brink()
    w.region("Shaft", 5, 0, 6, 10, drop=Drop(90))
    w.token("Fay", 3, 3, hp=0)
    w.move({"Fay": (6, 3)})
    assert list(w.hurt) == ["Fay"]


@pytest.mark.parametrize(("haulers", "clean"), [(4, "100%"), (2, "45%"), (1, None)])
def test_the_planner_has_the_party_lower_its_mule(haulers, clean):
    members = [PlanMember("Mule", Character(handless=True)), *[PlanMember("", Character(climb=True))] * haulers]
    plan = Plan(stretches=(PlanStretch("climb", height="90 ft", descending=True),), party=tuple(members))
    rows = str(forecast(core_pack(), plan).stretches[0].tables[0].rows[0])
    assert ("too heavy to haul" in rows) == (clean is None)
    assert clean is None or f"'{clean}'" in rows


@pytest.mark.parametrize(("option", "elevation"), [("Fay", -90), ("Fay:ledge", -40)])
def test_a_ledge_may_be_high_ground_inside_the_shaft(option, elevation):
    w, _top = brink(2)
    w.region("Ledge", 5, 3, 1, 3, high_ground=Face(top=-40))
    w.token("Fay", 3, 4, hp=0)
    w.act("lower", "Ada", option=option)
    assert (w.at("Fay")[2], hold(w, "Fay")) == (elevation, "standing")


def test_a_large_load_passes_a_ledge_that_is_too_small_for_it():
    w, _top = brink(4)
    w.region("Ledge", 5, 4, 1, 1, high_ground=Face(top=-40))
    mule(w)
    w.act("lower", "Ada", option="Mule")
    assert (w.at("Mule")[2], hold(w, "Mule")) == (-90, "standing")


@pytest.mark.parametrize("angle", ["wall", "overhang"])
def test_a_beast_is_not_told_of_a_wall_where_there_is_none(angle):
    world = World()
    world.region("rock", 2, climb=Face(top=30, angle=angle))
    world.token("Mule", 1, handless=True)
    world.move({"Mule": (3, 0)})
    assert [one.text for one in world.state.questions.values()] == [
        "Has no hands and no climb speed, so cannot climb here."
    ]


@pytest.mark.parametrize("rules", RULES)
def test_a_beast_whose_rope_is_cut_has_no_save(rules):
    w, _top = brink(4, rules=rules)
    mule(w)
    w.fight()
    w.act("lower", "Ada", option="Mule")
    [cut] = [one for one in w.offer("Ada").buttons if one.kind == "cut-rope"]
    w.act("cut-rope", "Ada", option="Shaft")
    assert (cut.odds[0].shown, w.at("Mule")[2], w.rolled()[0].endswith("d20")) == ("100%", -90, False)


@pytest.mark.parametrize(("who", "column", "fixed"), [("Ada", 3, 0), ("Cy", -3, 0), ("Ada", -3, 2)])
def test_the_rope_that_holds_a_load_stays_when_its_owner_walks_off(who, column, fixed):
    w, _top = brink(3)
    w.token("Fay", 3, 4, hp=0)
    w.fight()
    w.act("lower", "Ada", option="Fay")
    outcome = w.move({who: (column, PLACES[who][1])})
    assert (len(outcome.losses), [bool(one.tied) for one in w.state.items.values()]) == (fixed, [True] * fixed)
    w.fight(2)
    w.act("lower", "Bob", option="Fay")
    assert w.at("Fay")[2] == -40
