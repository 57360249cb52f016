"""The odds that are shown agree with playing out every face of the die."""

from copy import copy
from fractions import Fraction

import pytest

from piton_engine.planner.forecast import forecast
from piton_engine.planner.legs import leg_of
from piton_engine.planner.plan import Plan, PlanMember, PlanStretch
from piton_rules.core.odds.damage_spread import Spreads, average
from piton_rules.model.character import Character, Target
from tests.skill.towers import buttons, go, hero, odds, pack_of, tower, tunnel


def each_face(world, **details):
    """The world after one check, for each face of the d20."""
    for die in range(1, 21):
        after = copy(world)
        after.hurt = {}
        go(after, die, **details)
        yield after


def ending(world):
    signals = {signal.name for signal in world.last.signals}
    if "finish" in signals:
        return "top"
    trip = world.trip("a")
    return "mishap" if not trip or trip.stage == "waiting" or "stuck" in signals else None


def enumerated(world, known=None):
    """The chance of the far end before a mishap, and that times the checks which it takes. A check that changes
    nothing is made again, which is a geometric series."""
    known = {} if known is None else known
    done = world.trip("a").done if world.trip("a") else 0
    if done not in known:
        top = checks = Fraction(0)
        deciding = 0
        for after in each_face(world):
            if not ending(after) and after.trip("a").done == done:
                continue
            deciding += 1
            on = {"top": (1, 0), "mishap": (0, 0)}.get(ending(after)) or enumerated(after, known)
            top, checks = top + on[0], checks + on[1]
        top, checks = top / deciding, checks / deciding
        known[done] = top, checks + top * Fraction(20, deciding)
    return known[done]


@pytest.mark.parametrize(
    ("game", "top", "face", "sheet"),
    [
        ("dnd5e", 40, {}, {"bonus": 1}),
        ("dnd5e", 30, {"modifiers": "slick"}, {"bonus": 7, "speed": 25}),
        ("dnd5e", 30, {}, {"bonus": 5}),
        ("pf2e", 22, {}, {"bonus": 13}),
        ("pf2e", 30, {"dc": "30"}, {"bonus": 13, "speed": 40}),
        ("pf2e", 15, {"modifiers": "rope"}, {"bonus": -2}),
    ],
)
def test_a_whole_climb(game, top, face, sheet):
    world = tower(game, top, face, **sheet)
    shown, (finishes, checks) = odds(buttons(world)["Keep climbing"]), enumerated(world)
    assert float(shown["top"]) == pytest.approx(float(finishes), rel=1e-12)
    a_round = world.pack.skill.played.climb.checks_a_round
    assert float(shown["rounds"]) == pytest.approx(float(checks / finishes / a_round), rel=1e-12)


@pytest.mark.parametrize("game", ["dnd5e", "pf2e"])
@pytest.mark.parametrize("bonus", [-5, 0, 9, 13, 31])
def test_one_check(game, bonus):
    world = tower(game, 100, bonus=bonus)
    degrees = [after.last.results[0].values["degree"] for after in each_face(world)]
    counts = {
        "success": degrees.count("success") + degrees.count("critical success"),
        "critical": degrees.count("critical success"),
        "slip": degrees.count("critical failure"),
    }
    assert odds(buttons(world)["One check"]) == {key: str(Fraction(count, 20)) for key, count in counts.items()}


@pytest.mark.parametrize(
    ("game", "size", "bonus"), [("dnd5e", "choke", 2), ("pf2e", "squeeze", 4), ("pf2e", "choke", 13)]
)
def test_a_passage(game, size, bonus):
    world = tunnel(game, size, bonus=bonus)
    through = enumerated(world)[0]
    assert odds(buttons(world)["Keep trying"]) == {"top": str(through), "stuck": str(1 - through)}


def test_help_counts_for_one_press():
    world = tower("dnd5e", 45, bonus=0, tokens="ab")
    world.act("help", "b", option="a")
    assert float(odds(buttons(world)["Keep climbing"])["top"]) == 1
    world.fight(1, "a")
    assert float(odds(buttons(world)["One check"])["top"]) == pytest.approx(
        (16 / 20) * (11 / 16) ** 2 + 0.2 * (11 / 16) ** 3
    )


def test_a_party_behind_a_rope_has_only_its_leaders_risk():
    world = tower("dnd5e", bonus=0, tokens="abc")
    alone = float(odds(buttons(world)["Keep climbing"])["top"])
    assert float(odds(buttons(world, "abc")["Keep climbing"])["top"]) == pytest.approx(alone**3)
    assert float(odds(buttons(world, "abc", form={"give_rope": True})["Keep climbing"])["top"]) == alone


def test_the_dialog_says_what_the_odds_rest_on():
    assert "use the bonus on the sheet" in tower("pf2e").offer("a").lines[0].working


def test_the_planner_has_the_dialogs_odds_and_the_games_falls():
    """At +5 against DC 20, six faces gain and five fall. The only fall that hurts is from 10 ft, for 5."""
    stretch, character = PlanStretch("climb", height="15 ft", rules="skill"), Character(**hero("pf2e", 5, hp=5))
    outlook = leg_of(pack_of("pf2e"), stretch, character, False).at_pace("")
    assert float(outlook.clean) == pytest.approx(float(enumerated(tower("pf2e", 15, bonus=5))[0]))
    hurt = (Fraction(1, 11) + Fraction(5, 11) ** 2) * Fraction(5, 11)
    assert float(outlook.grief) == pytest.approx(float(hurt))
    assert average(Spreads().of(outlook.wounds)) == pytest.approx(5 * float(hurt))


def test_a_plan_takes_a_typed_dc():
    stretches = (PlanStretch("climb", dc="tree"), PlanStretch("passage", size="choke", dc="18", length="10 ft"))
    plan = Plan(stretches, (PlanMember("Ana", Character(**hero("pf2e", 13))),), "skill")
    shown = repr(forecast(pack_of("pf2e"), plan))
    assert "Athletics +13 against DC 15" in shown
    assert "Acrobatics +13 against DC 18" in shown


def test_a_game_with_a_climbing_skill_of_its_own_has_its_odds():
    world = tower("dnd5e", targets={"athletics": Target(label="Climb walls", faces=100, number=87, under=True)})
    assert odds(buttons(world)["One check"])["success"] == "87/100"
    assert "87 or less" in world.offer("a").groups[0].summary
