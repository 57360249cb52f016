"""The planner's forecasts, against the dialog, icepool and worked answers."""

from dataclasses import replace
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from piton_engine.packs import core_pack
from piton_engine.planner.example import example_plan
from piton_engine.planner.forecast import Forecaster, forecast
from piton_engine.planner.methods import plan_region
from piton_engine.planner.plan import Plan, PlanMember, PlanRegion, PlanStretch
from piton_engine.protocol.rpc import Session
from piton_engine.sheets.catalog import profile_for
from piton_rules import play, solo
from piton_rules.model.character import Character
from piton_rules.model.forms import Action
from piton_rules.model.place import Drop, Face, Passage, Region
from piton_rules.text.errors import BadInputError
from piton_service.cli.files import load_pack
from tests.rules.test_in_file import SQUEEZE, WALL, in_file, shown_grief

HERO = Character(scores={"con": 12, "str": 10, "dex": 14, "int": 8, "wis": 11, "cha": 16}, hp=15)
CEILING = PlanStretch("climb", angle="ceiling", height="40 ft", pace="double")


def planned(*stretches, party=(HERO,), pack=None):
    return forecast(pack or core_pack(), Plan(stretches, tuple(PlanMember("", one) for one in party)))


def cell(table, column, row=0):
    return (*table.rows, table.party)[row].cells[table.columns.index(column)]


def odds(shown):
    return {one.key: Fraction(one.exact) for one in shown.odds}


def test_a_stretch_has_the_odds_and_times_of_the_dialog():
    hero = replace(HERO, heavy_armor="Plate", trained="Athletics", speed=30)
    situation = solo.at_face("", Face(angle="ceiling", top=40, modifiers="rope, chalk +1"))
    offer = play.offer(core_pack(), situation, {solo.TOKEN: hero}, Action("open", tokens=(solo.TOKEN,)))
    table = planned(replace(CEILING, modifiers="Rope, chalk +1"), party=[hero]).stretches[0].tables[0]
    buttons = [button for button in offer.buttons if button.kind == "go"]
    assert [button.label for button in buttons] == list(table.columns)
    for button in buttons:
        shown = cell(table, button.label)
        assert shown.time in button.hint
        assert all(odds(shown)[key] == odds(button)[key] for key in ("clean", "fall", "down", "death"))


@pytest.mark.parametrize(
    ("stretch", "sure"),
    [(CEILING, True), (PlanStretch("drop", height="30 ft"), True), (PlanStretch("passage", size="choke"), False)],
    ids=["climb", "drop", "passage"],
)
def test_only_a_passage_troubles_a_flier(stretch, sure):
    table = planned(stretch, party=[replace(HERO, fly=True), HERO]).stretches[0].tables[0]
    assert [odds(row.cells[-1]).get("clean") == 1 for row in table.rows] == [sure, False]


def test_a_rope_and_a_dropped_pack_each_give_one_in_six():
    squeeze = PlanStretch("passage", size="45 CM", pace="half")
    table = planned(squeeze, party=[replace(HERO, backpack="Pack")]).stretches[0].tables[1]
    assert [one.chance for one in table.rows[0].cells] == ["2 in 6", "3 in 6", "3 in 6", "2 in 6", "4 in 6"]
    assert [one.same for one in table.rows[0].cells] == [False, False, False, True, False]


def test_damage_adds_up_along_the_route():
    pit = PlanStretch("drop", height="6 m", extra="1d4", chance=50)
    route = planned(CEILING, pit).route.tables[0]
    first = icepool.Die([icepool.d20 + icepool.d6, 0], times=[13, 7])
    second = icepool.Die([icepool.d12 + icepool.d4, 0])
    shown = odds(cell(route, "Double"))
    assert float(shown["down"]) == pytest.approx((first + second).probability(">=", 15))
    assert (shown["clean"], shown["grief"]) == (Fraction(7, 40), Fraction(33, 40))
    assert shown["death"] == Fraction(7, 20) * Fraction(9, 20)


def test_only_sure_harm_is_shown_as_certain():
    pit = PlanStretch("drop", height="300 ft")
    downs = [
        planned(pit, pit, party=[replace(HERO, hp=hp)]).route.tables[0].rows[0].cells[0] for hp in (20, 21, 400, 401)
    ]
    assert [one.odds[-1].shown for one in downs] == ["100%", ">99%", "<1%", "0%"]


def test_the_party_is_clean_only_if_all_are_and_as_slow_as_its_slowest():
    table = planned(CEILING, party=[HERO, replace(HERO, speed=5)]).route.tables[0]
    together = cell(table, "Double", row=2)
    assert (odds(together)["clean"], odds(together)["grief"]) == (Fraction(49, 400), Fraction(351, 400))
    assert (cell(table, "Double").time, together.time) == ("6 s", "24 s")


@pytest.mark.parametrize(
    ("obstacle", "stretch"),
    [(SQUEEZE, PlanStretch("passage", size="squeeze")), (WALL, PlanStretch("climb"))],
    ids=["party-odds-planner-rubble", "party-odds-planner-debris"],
)
def test_the_partys_grief_is_the_dialogs_and_adds_up_along_the_route(obstacle, stretch):
    scores = [dict.fromkeys(HERO.scores, 12) | {"str": low, "cha": 20 - low} for low in (5, 9, 14)]
    world, names = in_file(obstacle, *scores)
    view = planned(stretch, stretch, party=[Character(scores=own) for own in scores])
    for column in ("Creep", "Half", "Full", "Double"):
        grief = Fraction(shown_grief(world, names, column.lower()).exact)
        assert odds(cell(view.stretches[0].tables[0], column))["grief"] == 0 < grief
        assert odds(cell(view.stretches[0].tables[0], column, row=3))["grief"] == grief
        assert odds(cell(view.route.tables[0], column, row=3))["grief"] == 1 - (1 - grief) ** 2


def test_size_and_speeds_change_a_stretch():
    spider = replace(HERO, climb=True, ceilings=True)
    party = [replace(HERO, size=1), replace(HERO, size=2), spider, replace(HERO, feather_fall=True)]
    view = planned(PlanStretch("passage", size="squeeze"), CEILING, party=party)
    squeeze, ceiling = (stretch.tables[0] for stretch in view.stretches)
    assert [row.note for row in squeeze.rows[:2]] == ["Choke", "Too big to fit"]
    assert cell(view.route.tables[0], "Half", row=1).time == "Cannot pass"
    assert odds(cell(ceiling, "Double", row=2))["clean"] == 1
    assert odds(cell(ceiling, "Double", row=3))["down"] == 0


@pytest.mark.parametrize("feet", [10, 40, 500, 5000])
def test_a_histogram_holds_all_the_damage_and_marks_the_hit_points(feet):
    hp = feet // 3
    view = planned(PlanStretch("drop", height=str(feet)), party=[replace(HERO, hp=hp)]).stretches[0]
    (harm,) = view.fall.harms
    assert len(harm.bars) == len(view.fall.ranges) <= 48
    assert sum(bar.share for bar in harm.bars) == pytest.approx(1)
    assert sum(bar.down for bar in harm.bars) == pytest.approx(float(odds(view.tables[0].rows[0].cells[0])["down"]))
    assert harm.bars[int(harm.hp_at)].down > 0 == harm.bars[int(harm.hp_at) - 1].down


def test_house_rules_change_the_chart():
    fall = planned(CEILING, pack=load_pack("fifth-edition-falling")).stretches[0].fall
    assert fall.summary == "A fall of 40 ft: 4d6 damage."
    assert (fall.ranges[0], fall.ranges[-1]) == ("4", "24")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"height": "5001"}, "limit of 5,000 ft"),
        ({"height": ""}, "Height: give a length"),
        ({"angle": "cieling"}, "did you mean ceiling"),
        ({"modifiers": "roep"}, "did you mean rope"),
        ({"extra": "9000d1000"}, "too many dice"),
        ({"extra": "1d1000*9999"}, "limit of 20,000 damage"),
    ],
)
def test_a_mistake_is_named_and_spoils_only_its_own_stretch(change, cause):
    view = planned(replace(CEILING, **change), CEILING)
    assert cause in view.stretches[0].problem
    assert cause in view.route.problem
    assert view.stretches[1].tables


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"scores": {"con": 10}}, "no score for STR, DEX, INT, WIS, CHA"),
        ({"skill": 1001}, "limit of ±1,000"),
        ({"hp": 10**400}, "hit points past the limit"),
        ({"speed": 1e-320}, "speed under"),
    ],
)
def test_an_impossible_member_is_refused_by_name(change, cause):
    with pytest.raises(BadInputError, match=f"Member 1: .*{cause}"):
        planned(CEILING, party=[replace(HERO, **change)])


def test_the_example_and_an_empty_plan_have_no_problems():
    example = example_plan()
    for plan in (example, Plan(), Plan(example.stretches), Plan(party=example.party)):
        view = forecast(core_pack(), plan)
        assert not view.route.problem
        assert bool(view.route.tables) == (plan is example)


def from_region(units="ft", **behaviour):
    session = Session(core_pack(), profile_for("dnd5e"))
    return plan_region(session, PlanRegion(Region("Here", **behaviour), units)).stretches[0]


def test_a_region_keeps_its_scenes_units():
    assert planned(from_region("m", drop=Drop(12))).stretches[0].fall.summary == "A fall of 12 m: 1d20+1d6 damage."
    assert from_region("m", climb=Face(bottom=-500, top=1000)).height == "1500 m"
    assert planned(from_region(passage=Passage("crawl", "20 cm"))).stretches[0].tables[0].rows[0].note == "Choke"


@pytest.mark.parametrize("units", ["", "squares"])
def test_an_unknown_unit_is_never_guessed(units):
    assert "unit" in planned(from_region(units, drop=Drop(3))).stretches[0].problem


def test_a_region_with_nothing_to_plan_is_refused():
    with pytest.raises(BadInputError, match="not a Passage, a Climb or a Drop"):
        from_region(safe=True)


@pytest.mark.parametrize("descending", [False, True])
def test_a_progress_climb_weighs_the_fall_from_every_height(descending):
    def step(state, d20):
        done, ended = state
        if ended or d20 + 3 <= 10 - 5:
            return done, True
        done = min(22, done + max(0, d20 + 3 - 10))
        return done, done == 22

    def damage(done, _ended):
        height = 22 - done if descending or done == 22 else done
        return [0, icepool.d6, icepool.d12][height // 10]

    ends = icepool.Die([(0, False)]).map(step, icepool.d20, repeat="inf", star=False)
    stretch = PlanStretch("progress", height="22", traits="Natural rock, slippery", descending=descending)
    view = planned(stretch, party=[replace(HERO, skill=3, hp=5)]).stretches[0]
    shown = {key: float(value) for key, value in odds(view.tables[0].rows[0].cells[0]).items()}
    top, hurt = ends.probability((22, True)), ends.map(damage, star=True)
    assert view.tables[0].rows[0].note == "DC 10; skill +3"
    expected = {"clean": top, "grief": hurt.probability(">", 0), "death": 0, "down": hurt.probability(">=", 5)}
    assert shown == pytest.approx(expected)
    assert float(odds(view.fall.harms[0])["mean"]) == pytest.approx(hurt.mean() / (1 - top))


def test_a_rope_helps_a_progress_climb_unless_it_is_the_climb():
    rock, line = planned(
        *[PlanStretch("progress", traits=f"tree, {trait}") for trait in ("slippery", "rope")]
    ).stretches
    assert odds(cell(rock.tables[1], "With a rope"))["clean"] > odds(cell(rock.tables[1], "As planned"))["clean"]
    assert [table.title for table in line.tables] == ["Risk and time", "What a belay and pitons are worth"]


def test_an_overhang_stops_all_but_those_with_underpass():
    able = replace(HERO, form=replace(HERO.form, tier=1, powers=("underpass",)))
    rows = planned(PlanStretch("progress", overhang=True), party=[HERO, able]).stretches[0].tables[0].rows
    assert "Underpass" in rows[0].note
    assert (rows[0].cells[0].time, odds(rows[1].cells[0])["clean"]) == ("Cannot pass", 1)


@pytest.mark.parametrize(
    "stretch",
    [
        PlanStretch("drop", height="700"),
        replace(CEILING, height="5000", extra="10d20"),
        PlanStretch("progress", height="400"),
    ],
)
def test_too_much_work_is_refused_before_any_is_done(stretch, monkeypatch):
    monkeypatch.delattr(Forecaster, "survey")
    view = planned(*[stretch] * 12, party=[replace(HERO, hp=500)] * 12)
    assert "past the planner's limit" in view.route.problem


def test_a_large_but_likely_plan_is_not():
    stretches = [
        replace(CEILING, height="100"),
        PlanStretch("drop", height="200"),
        PlanStretch("progress", height="100"),
    ]
    assert planned(*stretches * 4, party=[replace(HERO, hp=90)] * 12).route.tables


def test_progress_climbs_share_the_limit():
    view = planned(*[PlanStretch("progress", height="3,000 ft")] * 2)
    assert not view.stretches[0].problem
    assert "6,000 ft is past the limit of 5,000 ft" in view.stretches[1].problem


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.builds(
            PlanStretch,
            kind=st.sampled_from(["passage", "climb", "progress", "drop"]),
            size=st.sampled_from(["crawl", "choke", "2 m"]),
            angle=st.sampled_from(["10", "slope", "overhang", "ceiling"]),
            height=st.sampled_from(["0", "0,5 m", "10", "95 ft"]),
            length=st.sampled_from(["", "0", "7 yd"]),
            descending=st.booleans(),
            traits=st.sampled_from(["", "tree, slippery x2", "motion, weather x4"]),
            landing=st.sampled_from(["hard", "water"]),
            extra=st.sampled_from(["", "3", "1d4-2", "-5"]),
            chance=st.sampled_from([0, 40, 100]),
        ),
        min_size=1,
        max_size=3,
    ),
    st.builds(
        Character,
        hp=st.sampled_from([None, -3, 0, 8, 10**6]),
        skill=st.sampled_from([-1000, -3, 5, 1000]),
        speed=st.sampled_from([None, 0.0, 25.0]),
        size=st.integers(-1, 3),
        feather_fall=st.booleans(),
    ),
)
def test_any_plan_has_bars_that_add_up(stretches, character):
    view = planned(*stretches, party=[character, HERO])
    for each in (view.route, *view.stretches):
        assert not each.problem
        for shown in [one for table in each.tables for row in (*table.rows, table.party) for one in row.cells]:
            assert min(shown.shares) >= 0
            assert sum(shown.shares) == pytest.approx(0 if shown.time == "Cannot pass" else 1)
        for harm in each.fall.harms if each.fall else ():
            assert sum(bar.share for bar in harm.bars) == pytest.approx(1)


@pytest.mark.parametrize("down", [False, True])
@pytest.mark.parametrize("rules", ["in-six", "skill"])
def test_a_rope_counts_as_far_as_it_reaches(rules, down):
    def clean(rope, column="With a rope"):
        wall = PlanStretch("climb", height="90 ft", rules=rules, rope=rope, descending=down)
        forecaster = Forecaster(core_pack(), [PlanMember("", HERO)])
        leg = forecaster.survey(wall).legs[0][column == "With a rope"]
        return leg.at_pace("half").clean

    bare, short, enough = clean("", "As planned"), clean("15 m"), clean("100 ft")
    assert bare < enough == clean("")
    assert short == bare if rules == "in-six" else bare < short < enough
