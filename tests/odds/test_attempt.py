"""The odds of an attempt, against playing the real attempt with every throw of the dice."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from piton_engine.packs import core_pack
from piton_rules import play, solo
from piton_rules.core.rolls.dice import parse_formula
from piton_rules.in_six.odds import attempt_odds
from piton_rules.model.character import Character
from piton_rules.model.forms import Action
from piton_rules.model.outcome import DiceSource
from piton_rules.model.pack import Row, Step
from piton_rules.model.place import Face, Passage

CORE = core_pack()
HERO = Character(scores={"con": 12, "str": 10, "dex": 14, "int": 8, "wis": 11, "cha": 16}, hp=4)
FALL, STOP = Step("fall"), Step("stop")
STICK, FAINT = Step("apply", condition="stuck"), Step("apply", condition="unconscious")


def hurt(amount):
    return Step("damage", amount=amount)


def choose(*options):
    return Step("choose", steps=tuple(Step("option", steps=steps) for steps in options))


def housed(terrain, **rows):
    """The core pack, with these rows alone on one terrain."""
    changed = {f"{terrain}.{stat}": Row("", rows.get(stat, ())) for stat in CORE.in_six.order[1:]}
    return replace(CORE, rows=CORE.rows | changed)


def before(terrain):
    if terrain in CORE.cave.terrains:
        return solo.at_passage("Hero", Passage(terrain), 30)
    return solo.at_face("Hero", Face(angle=terrain, top=10 if terrain == "ceiling" else 20))


def throws(pack, situation, action, values=(), share=Fraction(1)):
    """Every outcome of an action, with its probability. Dice that only time or name something are thrown once."""
    outcome = play.act(pack, situation, {solo.TOKEN: HERO}, action, DiceSource(values=values, ask=True))
    need = outcome.need_dice
    if not need:
        yield outcome, share
        return
    timing = need.label in {rule.label for rule in pack.conditions.values()}
    faces = list(product(range(1, 2 if timing else need.faces + 1), repeat=need.count))
    for thrown in faces:
        yield from throws(pack, situation, action, values + thrown, share / len(faces))


def games(pack, situation, action):
    """Every game, as its outcomes and last state. The player rolls each save and takes the last option."""
    for outcome, share in throws(pack, situation, action):
        now = solo.after(situation, outcome)
        asked = [
            (key, question) for key, question in now.state.questions.items() if question.kind in ("save", "choose")
        ]
        if not asked:
            yield [outcome], now.state, share
            continue
        key, question = asked[0]
        option = "roll" if question.kind == "save" else question.buttons[-1].option
        answer = Action("answer", f"after-{key}", (solo.TOKEN,), option, key)
        for later, state, part in games(pack, now, answer):
            yield [outcome, *later], state, share * part


def played(pack, terrain, pace):
    seen = Counter()
    for outcomes, state, share in games(pack, before(terrain), Action("go", tokens=(solo.TOKEN,), option=pace)):
        roll = outcomes[0].results[0].values
        falls = [result for outcome in outcomes for result in outcome.results if result.kind == "fall"]
        damage = sum(hit.amount for outcome in outcomes for hit in outcome.damage)
        stuck = any(one.id == "stuck" for climber in state.climbers.values() for one in climber.conditions)
        facts = {
            "success": roll["success"],
            "clean": not roll["rows"],
            "fall": any(result.kind == "fall" for result in outcomes[0].results),
            "stuck": stuck,
            "death": any(question.kind == "death" for question in state.questions.values()),
            "down": damage >= HERO.hp,
            "grief": falls or stuck or damage,
        }
        seen.update({fact: share for fact in (*roll["rows"], *filter(facts.get, facts))})
    return seen


def computed(pack, terrain, pace):
    table = pack.cave if terrain in pack.cave.terrains else pack.climb
    chance = table.terrains[terrain].chance[pace]
    odds = attempt_odds(pack, terrain, chance, HERO, parse_formula("1d6"), slowest=pace == "creep")
    facts = ("success", "clean", "fall", "stuck", "death", "down", "grief")
    return +Counter({**odds.rows, **{fact: getattr(odds, fact) for fact in facts}})


@pytest.mark.parametrize("pace", ["creep", "double"])
@pytest.mark.parametrize("terrain", ["crawl", "squeeze", "choke", "slope", "wall", "ceiling"])
def test_the_odds_are_those_of_the_real_roll(terrain, pace):
    assert computed(CORE, terrain, pace) == played(CORE, terrain, pace)


def test_a_choice_between_a_fall_and_being_stuck_is_grief_but_forces_neither():
    real = played(CORE, "overhang", "half")
    assert real.pop("stuck") == real["grief"] == real["overhang.dex"]
    assert computed(CORE, "overhang", "half") == real


HOUSES = {
    "equal passes": replace(CORE, in_six=replace(CORE.in_six, equal_passes=True)),
    "another order": replace(CORE, in_six=replace(CORE.in_six, order=("con", "cha", "wis", "int", "dex", "str"))),
    "damage adds to the one fall": housed("wall", str=(hurt("1d2"), FALL), dex=(FALL,), wis=(hurt("1d3-2"),)),
    "stop drops later rows": housed("wall", dex=(STOP,), wis=(FALL,)),
    "a save or a fall": housed("wall", dex=(Step("save", stat="dex", steps=(FALL,)),)),
    "a save or stuck": housed("wall", dex=(Step("save", stat="str", steps=(STICK, hurt("1d4"))),)),
    "the milder of two hurts": housed("wall", int=(choose((hurt("1d12"),), (hurt("1d4"),)),)),
    "falling when already slowest": housed("wall", int=(Step("slow", condition="slowed", steps=(FALL,)),)),
    "fainting, unless wedged": housed("wall", str=(FAINT,), cha=(STICK,)),
    "nobody sticks after falling": housed("wall", dex=(FALL,), wis=(STICK,)),
}


@pytest.mark.parametrize("house", HOUSES)
def test_house_rules_change_the_odds_as_they_change_the_roll(house):
    odds = computed(HOUSES[house], "wall", "creep")
    assert odds == played(HOUSES[house], "wall", "creep")
    assert house == "another order" or odds != computed(CORE, "wall", "creep")


def test_the_worked_answer_for_a_ceiling():
    assert attempt_odds(CORE, "ceiling", 0, HERO, None).fall == Fraction(13, 20)


def test_a_choice_or_a_failed_save_may_be_a_fall():
    assert attempt_odds(CORE, "overhang", 0, HERO, None).may_fall == Fraction(13, 20)
    odds = attempt_odds(HOUSES["a save or a fall"], "wall", 0, HERO, None)
    assert (odds.fall, odds.may_fall) == (0, Fraction(7, 20) ** 2)


def test_dropping_to_0_is_unknown_without_the_hit_points_or_the_fall():
    assert attempt_odds(CORE, "crawl", 0, replace(HERO, hp=None), None).down is None
    assert attempt_odds(CORE, "ceiling", 0, HERO, None).down is None
    assert attempt_odds(CORE, "crawl", 0, HERO, None).down == Fraction(9, 20) / 2


def test_the_landing_adds_its_own_damage():
    odds = attempt_odds(CORE, "ceiling", 0, HERO, parse_formula("1d6"), extra=parse_formula("2"))
    assert odds.down == Fraction(13, 20) * Fraction(5, 6)


def test_a_row_with_a_million_endings_still_has_odds():
    saves = tuple(Step("save", stat="dex", steps=(hurt(f"1d{faces}"),)) for faces in range(2, 22))
    odds = attempt_odds(housed("wall", int=saves), "wall", 0, HERO, None)
    assert odds.grief == odds.rows["wall.int"] * (1 - Fraction(13, 20) ** 20)
    assert odds.down is None
