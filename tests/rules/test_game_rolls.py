"""Checks that the game system rolls, and the in-six rules' use of the game's own saves and climbing skill."""

from dataclasses import replace
from fractions import Fraction

import pytest

from piton_engine.packs import core_pack
from piton_engine.planner.forecast import forecast
from piton_engine.planner.plan import Plan, PlanMember, PlanStretch
from piton_rules import play, solo
from piton_rules.core.action.checks import Degree, chances_for, roll_check
from piton_rules.core.action.game import Game
from piton_rules.core.rolls.dice import Dice, NeedDiceError
from piton_rules.model.character import STATS, Character, Target
from piton_rules.model.forms import Action
from piton_rules.model.outcome import CheckNeed, DiceSource, GameRoll
from piton_rules.model.place import Face
from piton_rules.model.skill import Degrees
from tests.rules.world import SCORES

PACK, ADA = core_pack(), solo.TOKEN
PATHFINDER = Degrees(10, 10, naturals=True)
HERO = Character(scores=SCORES, assumed=(), hp=4, checks=dict.fromkeys(STATS, 5))
THIEF = replace(
    HERO,
    checks={},
    targets={"climbing": Target("Climb Wall", 5, 6), **dict.fromkeys(STATS, Target("Doom", 7, under=True))},
)


def before(angle, *, game_saves=True):
    situation = solo.at_face("Ada", Face(angle=angle, top=10))
    return replace(situation, settings=replace(situation.settings, game_saves=game_saves))


def check(dc=15, hero=HERO, name="dex", **dice):
    game = Game(play.RULE_SETS, PACK, before("wall"), {ADA: hero}, Action("open"), Dice(DiceSource(**dice)))
    return roll_check(game, CheckNeed(ADA, "Save", name, dc), PATHFINDER), tuple(roll for _, roll in game.rolls)


def test_the_game_is_asked_only_for_a_check_that_it_has():
    with pytest.raises(NeedDiceError):
        check(ask_game=True)
    assert check(name="athletics", values=(9,), ask_game=True)[0].total == 9
    assert check(hero=THIEF, values=(7,), ask_game=True)[0].degree == Degree.SUCCESS


@pytest.mark.parametrize(("dc", "degree"), [(15, Degree.SUCCESS), (16, Degree.CRITICAL), (30, Degree.SUCCESS)])
def test_a_redo_keeps_the_roll_and_grades_it_afresh_only_for_another_dc(dc, degree):
    _, rolls = check(game_rolls=(GameRoll(ADA, "dex", 25, degree=2, die=20, dc=15),))
    again, _ = check(dc, again=rolls, ask_game=True)
    assert (again.total, again.degree) == (25, degree)


def test_a_redo_keeps_pitons_die_where_the_game_could_not_roll():
    first, rolls = check(game_rolls=(GameRoll(ADA, "dex", None),), values=(8,))
    assert (first.total, "Piton did" in first.working) == (13, True)
    assert check(again=rolls, ask_game=True)[0] == first


@pytest.mark.parametrize(("hero", "name", "faces"), [(HERO, "dex", 20), (THIEF, "dex", 20), (THIEF, "climbing", 6)])
def test_a_checks_odds_agree_with_every_face(hero, name, faces):
    degrees = [check(15, hero, name, values=(die,))[0].degree for die in range(1, faces + 1)]
    assert chances_for(hero, name, PATHFINDER, 15) == {one: Fraction(degrees.count(one), faces) for one in Degree}


def played(hero, situation, action, counts, values=()):
    """The chance that a game, with every save rolled, comes to something that `counts`. Damage dice show 1."""
    outcome = play.act(PACK, situation, {ADA: hero}, action, DiceSource(values=values, ask=True))
    if need := outcome.need_dice:
        decides = need.faces == 20 or need.label in ("Chance", "Climbing skill")
        faces = range(1, need.faces + 1) if decides else [1]
        thrown = [played(hero, situation, action, counts, (*values, *[face] * need.count)) for face in faces]
        return Fraction(sum(thrown), len(thrown))
    now = solo.after(situation, outcome)
    save = next((key for key, one in now.state.questions.items() if one.kind == "save"), None)
    if save and not counts(outcome, now):
        return played(hero, now, Action("answer", f"after-{save}", (ADA,), "roll", save), counts)
    return int(counts(outcome, now))


def shown(hero, situation, key):
    offer = play.offer(PACK, situation, {ADA: hero}, Action("open", tokens=(ADA,)))
    (button,) = [one for one in offer.buttons if one.option == "double"]
    return {one.key: Fraction(one.exact) for one in button.odds}[key]


GO = Action("go", tokens=(ADA,), option="double")


@pytest.mark.parametrize("hero", [HERO, replace(HERO, degree_steps=10, checks={"con": 12}), THIEF])
def test_the_odds_of_death_go_by_the_games_own_save(hero):
    def dies(_outcome, now):
        return any(one.kind == "death" for one in now.state.questions.values())

    own = shown(hero, before("ceiling"), "death")
    assert own == played(hero, before("ceiling"), GO, dies) != shown(hero, before("ceiling", game_saves=False), "death")


@pytest.mark.parametrize(("angle", "chance"), [("wall", Fraction(1, 6) + Fraction(5, 6) / 3), ("overhang", 0)])
def test_a_thiefs_skill_makes_good_a_failure_on_a_wall_but_not_beyond(angle, chance):
    def succeeds(outcome, _now):
        return outcome.results[0].values["success"]

    assert shown(THIEF, before(angle), "success") == played(THIEF, before(angle), GO, succeeds) == chance


def test_by_the_games_own_rules_a_thief_climbs_with_the_skill_on_the_sheet():
    situation = solo.at_face("Ada", Face(angle="wall", top=10, rules="skill"))
    offer = play.offer(PACK, situation, {ADA: THIEF}, Action("open", tokens=(ADA,)))
    go = next(one for one in offer.buttons if one.option == "check")
    action = Action("go", tokens=(ADA,), option="check")
    passed = [play.act(PACK, situation, {ADA: THIEF}, action, DiceSource(values=(die,))) for die in range(1, 7)]
    assert [one.results[0].values["success"] for one in passed] == [False] * 4 + [True] * 2
    assert Fraction(go.odds[0].exact) == Fraction(1, 3)


def test_the_planner_follows_the_setting():
    plan = Plan((PlanStretch("climb", pace="double"),), (PlanMember("Ada", THIEF), PlanMember("Bo", THIEF)))
    assert forecast(PACK, replace(plan, game_saves=True)) != forecast(PACK, plan)
