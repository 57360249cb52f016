"""Belays, roped parties, pitons and the climber's kit."""

from contextlib import suppress
from copy import copy
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from piton_engine.house.accept import accept
from piton_engine.house.presets import presets
from piton_engine.planner.forecast import forecast
from piton_engine.planner.plan import Plan, PlanMember, PlanStretch
from piton_rules import play
from piton_rules.core.rope.pitons import piton_at, place_of
from piton_rules.model.character import Character, Gear
from piton_rules.model.forms import Action
from piton_rules.model.outcome import DiceSource
from piton_rules.model.place import Drop, Face
from piton_rules.model.record import replace as changed
from piton_rules.model.situation import Scene, Settings
from piton_rules.text.errors import RefusedError
from piton_rules.text.lengths import show_seconds
from tests.rules.test_softening import GRAB
from tests.rules.world import SCORES, World, only_fails

ROPE, PITONS, KIT = Gear("r", "Rope (100 ft)"), Gear("p", "Piton", count=10), Gear("k", "Climber's Kit")
HARD = {"dc": "20", "traits": "natural-rock, slippery x2"}
PRESSED = ("go", "let-go", "belay", "stop-belay", "pay-out", "piton", "anchor-kit", "turn-round", "retreat", "cancel")
RULES = ["in-six", "progress", "dnd5e", "pf2e"]


def world_for(rules="in-six", **settings):
    if rules in ("dnd5e", "pf2e"):
        return World(accept(presets()[rules].overlay).pack, settings=Settings("skill", clock=True, **settings))
    return World(settings=Settings(rules, clock=True, **settings))


def cliff(rules="in-six", *, above=False, face=None, gear=(ROPE,), belay=True, falls="auto", **sheet):
    """Ada waits at the foot of a 60 ft cliff, and Bob stands at its foot or its top."""
    world = world_for(rules, falls=falls)
    world.region("cliff", 2, height=3, climb=face or Face(top=60, traits="natural-rock"))
    world.token("Ada", 1, gear=gear, speed=30, **sheet)
    world.token("Bob", 3 if above else 1, 1, elevation=60 if above else 0)
    world.move({"Ada": (4, 0)})
    if belay:
        world.act("belay", "Bob", option="Ada")
    return world


def lift(world, feet, token="Ada"):
    """Put a climber part of the way up, as if they had climbed there."""
    trip, rules = world.trip(token), world.situation.settings.rules
    if trip.stage == "waiting":
        game = play.Game(play.RULE_SETS, world.pack, world.facts(), world.characters, Action("open"), None)
        trip = play.RULE_SETS[rules].read_member(game, play.Form({}, drawn=False), token, trip)
    climber = changed(world.state.climbers[token], trip=changed(trip, stage="paused", done=feet, dangling=False))
    world.change(state=changed(world.state, climbers=world.state.climbers | {token: climber}))
    world.put(token, changed(trip.course.path[0], elevation=abs(trip.course.back.elevation - feet)))


def save(rules, passes):
    return (1 if passes else 20) if rules == "in-six" else (20 if passes else 1)


def odds(world, option, *tokens, **details):
    button = next(one for one in world.offer(*tokens or ["Ada"], **details).buttons if one.option == option)
    return {one.key: Fraction(one.exact) for one in button.odds}


def labels(world, token, **details):
    return [button.label for button in world.offer(token, **details).buttons]


def sheet(world, token, **facts):
    world.characters[token] = replace(world.characters[token], **facts)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("how", ["let-go", "changed"])
def test_a_belay_stops_a_fall_after_ten_feet(rules, how):
    world = cliff(rules)
    lift(world, 40)
    sheet(world, "Ada", hp=0 if how == "changed" else 30)
    world.act(how, "Ada", dice=[save(rules, True)])
    assert (world.at("Ada")[2], world.hurt, world.conditions("Ada")) == (30, {}, ["belayed"])
    assert (world.trip("Ada").done, world.trip("Ada").dangling) == (30, True)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("lets_go", [True, False])
def test_a_belayer_above_who_cannot_hold_lets_go_or_goes_too(rules, lets_go):
    world = cliff(rules, above=True)
    lift(world, 40)
    world.act("let-go", "Ada", dice=[save(rules, False), save(rules, lets_go)])
    assert (world.at("Ada")[2], world.at("Bob")[2]) == (0, 60 if lets_go else 0)
    assert set(world.hurt) == ({"Ada"} if lets_go else {"Ada", "Bob"})
    assert world.at("Ada") != world.at("Bob")
    assert "belayed" not in world.conditions("Ada")


@pytest.mark.parametrize("above", [False, True])
def test_a_belayer_below_or_tied_in_only_lets_go(above):
    world = cliff(above=above)
    sheet(world, "Bob", gear=(KIT,) * above)
    lift(world, 40)
    world.act("let-go", "Ada", dice=[20, 20])
    assert list(world.hurt) == ["Ada"]


def test_a_low_fall_is_eased_to_the_ground_and_a_harmless_one_needs_no_save():
    world = cliff()
    lift(world, 10)
    world.act("let-go", "Ada", dice=[1])
    assert (world.at("Ada")[2], world.hurt, world.trip("Ada")) == (0, {}, None)
    world = cliff()
    lift(world, 5)
    world.act("let-go", "Ada")
    assert (world.at("Ada")[2], world.rolled()) == (0, [])


def test_a_held_fall_from_a_ceiling_has_no_landing_but_keeps_its_scream():
    scores = only_fails("con", "str", "dex", "int", "wis", "cha")
    world = cliff(face=Face(angle="ceiling", top=60), scores=scores)
    world.act("go", "Ada", option="creep", dice=[6, 10, 1])
    assert (world.at("Ada")[2], world.hurt, world.conditions("Ada"), world.asked()) == (50, {}, ["belayed"], [])
    assert "noise" in [signal.name for signal in world.last.signals]
    assert world.last.prompts == ("Ada",)
    world.act("go", "Ada", option="creep")
    assert (world.at("Ada"), world.rolled(), world.conditions("Ada")) == ((4, 0, 60), [], [])


def test_a_belay_counts_as_help_for_every_check():
    world = cliff("progress", skill=3)
    for _check in range(2):
        world.act("go", "Ada", option="check", dice=[5, 2, 2])
        assert "aid d4" in world.last.cards[0].lines[0].working


@pytest.mark.parametrize("how", ["walks off", "is knocked out", "climbs", "is deleted", "loses the rope"])
def test_a_belay_lapses(how):
    world = cliff(gear=(), belay=False)
    sheet(world, "Bob", gear=(ROPE,))
    world.act("belay", "Bob", option="Ada")
    lift(world, 40)
    if how == "walks off":
        world.move({"Bob": (-6, 1)})
    elif how == "climbs":
        world.move({"Bob": (4, 1)})
        assert world.conditions("Ada") == ["belayed"]
        lift(world, 10, "Bob")
        world.act("changed", "Bob")
    elif how == "is deleted":
        world.change(tokens={"Ada": world.situation.tokens["Ada"]})
        world.act("gone", "Bob")
    else:
        sheet(world, "Bob", **({"hp": 0} if how == "is knocked out" else {"gear": ()}))
        world.act("changed", "Bob")
    assert (world.conditions("Ada"), world.at("Ada")[2]) == ([], 40)


@pytest.mark.parametrize(("puller", "after"), [("Bob", ["belayed"]), ("Cy", [])])
def test_a_belay_outlasts_pulling_up_the_rope_if_the_belayer_gets_it(puller, after):
    world = cliff(above=True, gear=(), belay=False)
    world.token("Cy", 3, 2, elevation=60)
    sheet(world, puller, gear=(ROPE,))
    world.act("rope", puller, option="cliff")
    sheet(world, puller, gear=())
    world.act("belay", "Bob", option="Ada")
    assert world.conditions("Ada") == ["belayed"]
    world.act("rope", puller, option="cliff")
    assert world.conditions("Ada") == after


@pytest.mark.parametrize("rules", RULES)
def test_a_belay_that_undo_brings_back_without_its_belayer_counts_for_nothing(rules):
    world, alone = cliff(rules), cliff(rules, belay=False)
    for one in (world, alone):
        lift(one, 40)
        one.change(tokens={"Ada": one.situation.tokens["Ada"]})
        del one.characters["Bob"]
    assert [one.odds for one in world.offer("Ada").buttons] == [one.odds for one in alone.offer("Ada").buttons]
    world.act("let-go", "Ada")
    assert world.at("Ada")[2] == 0


def test_somebody_limp_hangs_for_as_long_as_the_belay_lasts():
    world = cliff()
    lift(world, 40)
    sheet(world, "Ada", hp=0)
    world.act("changed", "Ada", dice=[1])
    assert not world.act("changed", "Ada").cards
    lowered = copy(world)
    lowered.act("pay-out", "Bob", option="Ada")
    assert (lowered.at("Ada")[2], lowered.hurt, lowered.trip("Ada")) == (0, {}, None)
    world.act("stop-belay", "Bob", option="Ada", dice=[7])
    assert (world.at("Ada")[2], world.hurt) == (0, {"Ada": 7})


def test_untying_is_a_fall():
    world = cliff()
    lift(world, 40)
    world.act("let-go", "Ada", dice=[1])
    assert "Untie and fall" in labels(world, "Ada")
    world.act("let-go", "Ada", dice=[7])
    assert world.hurt == {"Ada": 7}


@pytest.mark.parametrize(("gear", "why"), [((), "needs a rope"), ((Gear("r", "Rope"),), "50 ft of rope")])
def test_a_belay_without_enough_rope_is_refused_unless_the_gm_overrules(gear, why):
    world = cliff(gear=gear, belay=False)
    assert ("Belay Ada" in labels(world, "Bob")) == bool(gear)
    with pytest.raises(RefusedError, match=why):
        world.act("belay", "Bob", option="Ada", gm=False, form={"overrule": True})
    world.act("belay", "Bob", option="Ada", form={"overrule": True})
    lift(world, 40)
    world.act("let-go", "Ada", dice=[1])
    assert world.at("Ada")[2] == 30


def test_a_hidden_climber_is_not_offered_or_named():
    world = cliff(belay=False)
    world.change(tokens=world.situation.tokens | {"Ada": changed(world.situation.tokens["Ada"], hidden=True)})
    assert "Belay Ada" not in labels(world, "Bob", gm=False)
    world.act("belay", "Bob", option="Ada")
    lift(world, 40)
    world.act("let-go", "Ada", dice=[1])
    assert "Ada" not in world.text()


def test_in_combat_a_belay_and_a_piton_each_take_the_turn():
    world = cliff(gear=(ROPE, PITONS), belay=False)
    lift(world, 20)
    world.fight()
    world.act("belay", "Bob", option="Ada")
    world.act("piton", "Ada")
    assert {token: turn.spent for token, turn in world.state.turns.items()} == {"Ada": 1, "Bob": 1}
    assert "pitons" not in [field.name for field in world.offer("Ada").fields]


def party(rules, *, down, angle="wall", **sheet):
    world = world_for(rules)
    world.region("shaft", 2, width=2, height=3, drop=Drop(depth=60, angle=angle, found=True, **HARD))
    names = ["a", "b", "c"]
    for place, name in enumerate(names):
        gear = (ROPE, PITONS) if name == "a" else ()
        world.token(name, 1 if down else 3, place, elevation=0 if down else -60, gear=gear, speed=30, **sheet)
    return world, names


@pytest.mark.parametrize(
    ("down", "who"), [(True, "b belays a, c belays b, b belays c"), (False, "b belays a, a belays b, b belays c")]
)
def test_each_of_a_party_is_belayed_from_the_top_where_anybody_is_there(down, who):
    world, names = party("in-six", down=down)
    assert [one.hint for one in world.offer(*names, form={"roped": True}).fields if one.name == "roped"] == [who]


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("down", [True, False])
def test_a_roped_party_goes_on_after_one_is_held(rules, down):
    holds = 0
    for seed in range(6):
        checks = {"checks": {"athletics": 4}, "skill": 2}
        world, names = party(rules, down=down, angle="ceiling" if rules == "in-six" else "wall", **checks)
        option = "creep" if rules == "in-six" else "keep"
        world.act("go", *names, option=option, form={"roped": True}, seed=seed)
        for step in range(60):
            assert sum(bool(world.trip(one) and world.trip(one).stage in ("going", "paused")) for one in names) <= 1
            holds += "on the rope" in world.text()
            if any(kind == "catch" for kind, _token in world.asked()):
                world.answer("catch", "fall", seed=seed * 100 + step)
            elif world.last.prompts and not world.asked():
                world.act("go", world.last.prompts[0], option=option, seed=seed * 100 + step)
            else:
                break
        if not world.hurt and not world.asked() and down:
            assert [(world.at(one)[2], world.trip(one)) for one in names] == [(-60, None)] * 3
    assert holds


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("height", "ends"), [(20, 20), (25, 15), (35, 5), (40, 0)])
def test_a_piton_ends_a_fall_at_twice_the_height_gained(rules, height, ends):
    world = cliff(rules, gear=(ROPE, PITONS), belay=False)
    world.token("Orc", 0, 2, npc=True)
    lift(world, 20)
    world.act("piton", "Ada")
    assert [loss.name for loss in world.last.losses] == ["Piton"]
    assert "Orc" in world.text(secret=True)
    lift(world, height)
    world.act("let-go", "Ada")
    assert (world.at("Ada")[2], bool(world.hurt), bool(world.trip("Ada"))) == (ends, height > 25, ends > 0)
    if ends:
        assert (world.trip("Ada").done, world.conditions("Ada")) == (20, [])


def test_a_piton_stays_for_those_who_follow_with_a_rope():
    for gear, ends in (((ROPE,), 15), ((), 0)):
        world = cliff(gear=(ROPE, PITONS), belay=False)
        lift(world, 20)
        world.act("piton", "Ada")
        sheet(world, "Bob", gear=gear)
        world.move({"Bob": (4, 1)})
        lift(world, 25, "Bob")
        world.act("let-go", "Bob")
        assert world.at("Bob")[2] == ends


def test_a_piton_backs_up_a_belayer_who_fails():
    world = cliff(gear=(ROPE, PITONS), above=True)
    lift(world, 30)
    world.act("piton", "Ada")
    lift(world, 38)
    world.act("let-go", "Ada", dice=[20])
    assert (world.at("Ada")[2], world.at("Bob")[2], world.conditions("Ada")) == (22, 60, ["belayed"])


@pytest.mark.parametrize(("height", "ends"), [(35, 25), (50, 25), (55, 30), (56, 0)])
def test_a_kit_anchors_within_25_feet(height, ends):
    world = cliff(gear=(KIT,), belay=False)
    lift(world, 30)
    assert not world.act("anchor-kit", "Ada").losses
    lift(world, height)
    world.act("let-go", "Ada")
    assert world.at("Ada")[2] == ends


def test_the_gm_is_asked_about_a_jolt_where_falls_are_asked_about():
    world = cliff(gear=(ROPE, PITONS), belay=False, falls="ask")
    lift(world, 20)
    world.act("piton", "Ada")
    lift(world, 35)
    world.act("let-go", "Ada")
    assert (world.at("Ada")[2], world.hurt) == (35, {})
    world.answer("fall", "fall", dice=[4])
    assert (world.at("Ada")[2], world.hurt) == (5, {"Ada": 4})


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize(("count", "heights"), [(10, [10, 20, 30, 40, 50]), (2, [10, 20])])
def test_pitons_on_the_way_cost_pitons_and_time(rules, count, heights):
    def climbed(form):
        gear = (ROPE, replace(PITONS, count=count))
        world = cliff(rules, gear=gear, belay=False, skill=70, checks={"athletics": 40})
        world.act("go", "Ada", option="creep" if rules == "in-six" else "keep", form=form, dice=[2] * 20)
        assert world.at("Ada")[2] == 60
        return world

    world = climbed({"pitons": True})
    assert [piton.elevation for piton in world.state.routes["cliff"].pitons] == heights
    assert len(world.last.losses) == len(heights)
    assert world.last.seconds - climbed({}).last.seconds == 6 * len(heights)


def test_a_piton_on_a_way_across_serves_from_either_end():
    course = cliff(belay=False).trip("Ada").course
    east = changed(course, direction="across", end=changed(course.end, elevation=0), feet=40)
    west = changed(east, back=east.end, end=east.back)
    assert [place_of(one, piton_at(east, 10)) for one in (east, west)] == [10, 30]


def test_a_mule_is_left_off_the_rope_and_a_belay_does_not_follow_a_pair_who_walk_away():
    world, names = party("in-six", down=True)
    sheet(world, "b", handless=True)
    hints = [one.hint for one in world.offer(*names, form={"roped": True}).fields if one.name == "roped"]
    assert hints == ["c belays a, a belays c"]
    world = cliff()
    world.act("cancel", "Ada")
    world.move({"Ada": (-5, 0), "Bob": (-5, 1)})
    assert world.conditions("Ada") == []


def test_going_down_one_piton_holds_for_a_ropes_length():
    world, _names = party("in-six", down=True)
    world.act("go", "a", option="creep", form={"pitons": True}, dice=[1])
    assert [piton.elevation for piton in world.state.routes["shaft"].pitons] == [0, -50]


def test_a_metric_map_has_the_same_drop():
    world = cliff(face=Face(top=18), belay=False)
    world.change(scene=Scene("m", grid_distance=1.5))
    world.act("cancel", "Ada")
    world.move({"Ada": (4, 0)})
    world.act("belay", "Bob", option="Ada")
    lift(world, 12)
    world.act("let-go", "Ada", dice=[1])
    assert world.at("Ada")[2] == 9
    assert "3 m" in world.text()


def endings(world, action, dice=(), weight=Fraction(1)):
    """Every way in which the dice of one action can come up."""
    outcome = play.act(world.pack, world.facts(), world.characters, action, DiceSource(1, dice))
    terms = [term for card in outcome.cards for roll in card.rolls for term in roll.terms]
    faces = [term.faces for term in terms for _value in term.values]
    if len(faces) <= len(dice):
        yield weight, outcome
        return
    for value in range(1, faces[len(dice)] + 1):
        yield from endings(world, action, (*dice, value), weight / faces[len(dice)])


@pytest.mark.parametrize("pitons", [False, True])
def test_the_odds_of_a_pace_are_those_of_every_roll(pitons):
    scores = {**dict.fromkeys(SCORES, 21), "cha": 19}
    world = cliff(face=Face(angle="ceiling", top=25), gear=(ROPE, PITONS), scores=scores, hp=4)
    world.pack = changed(world.pack, pitons=changed(world.pack.pitons, spacing=14))
    sheet(world, "Bob", scores={**SCORES, "str": 18})
    shown = odds(world, "creep", form={"pitons": pitons})
    found = dict.fromkeys(("fall", "held", "down"), Fraction(0))
    for weight, outcome in endings(world, Action("go", "x", ("Ada",), "creep", form={"pitons": pitons}, gm=True)):
        kinds = {result.kind for result in outcome.results}
        found["fall"] += weight * ("fall" in kinds)
        found["held"] += weight * ("belay" in kinds and "fall" not in kinds)
        found["down"] += weight * (sum(one.amount for one in outcome.damage) >= 4)
    assert found == {key: shown[key] for key in found}
    assert found["down"]


@pytest.mark.parametrize("rules", ["dnd5e", "pf2e"])
@pytest.mark.parametrize("pitons", [False, True])
def test_the_odds_of_a_climb_by_checks_are_those_of_playing_it(rules, pitons):
    """Plays every die from every place that can be reached, and lets the chances settle."""
    gear, face = (ROPE, replace(PITONS, count=1)), Face(top=40 if rules == "dnd5e" else 25, dc="14")
    world = cliff(rules, face=face, gear=gear, degree_steps=10 * (rules == "pf2e"))
    shown, links = odds(world, "keep", form={"pitons": pitons}), {}

    def explore(here):
        key = here.trip("Ada").done, len(getattr(here.state.routes.get("cliff"), "pitons", ()))
        if key not in links:
            links[key] = []
            for check in range(1, 21):
                for held in range(1, 21):
                    after = copy(here)
                    after.hurt, after.characters = {}, dict(here.characters)
                    after.act("go", "Ada", option="check", form={"pitons": pitons}, dice=[check, held, 1, 1, 1])
                    if after.last.losses:
                        sheet(after, "Ada", gear=(ROPE,))
                    saved = any(result.kind == "belay" for result in after.last.results)
                    going = after.trip("Ada") and after.trip("Ada").stage != "waiting"
                    end = "fall" if after.hurt else explore(after) if going else "top" if after.at("Ada")[2] else "foot"
                    links[key].append((end, 1 / 400 if saved else 1 / 20))
                    if not saved:
                        break
        return key

    start = explore(world)
    for goal in ("top", "fall"):
        worth = {goal: 1.0}
        for _sweep in range(600):
            worth |= {key: sum(worth.get(end, 0) * share for end, share in ways) for key, ways in links.items()}
        assert float(shown[goal]) == pytest.approx(worth[start], abs=1e-9)


@pytest.mark.parametrize("rules", RULES)
def test_the_planner_says_what_a_belay_is_worth_as_the_dialog_does(rules):
    angle, facts = "ceiling" if rules == "in-six" else "wall", {"checks": {"athletics": 4}}
    world, names = party(rules, down=True, angle=angle, **facts)
    for name in names:
        sheet(world, name, gear=())
    members = [PlanMember(name, Character(scores=SCORES, assumed=(), hp=30, speed=30, **facts)) for name in names]
    stretch = PlanStretch("climb", angle=angle, height="60 ft", descending=True, pace="creep", **HARD)
    plan = Plan((stretch,), tuple(members), world.situation.settings.rules)
    table = forecast(world.pack, plan).stretches[0].tables[-1]
    assert table.columns == ("Neither", "Roped together", "Pitons", "Both")
    griefs = [next(Fraction(one.exact) for one in cell.odds if one.key == "grief") for cell in table.party.cells]
    assert griefs[0] > griefs[1] > griefs[3]
    shown = odds(world, "creep" if rules == "in-six" else "keep", *names, form={"roped": True})
    assert float(shown["grief" if rules == "in-six" else "fall"]) == pytest.approx(float(griefs[1]))


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("seed", range(8))
def test_any_buttons_that_a_roped_party_presses_leave_nobody_in_the_air(rules, seed):
    choose = Random(seed)
    world, names = party(rules, down=seed % 2 == 0, angle="ceiling" if rules == "in-six" else "wall", skill=4)
    sheet(world, "b", gear=(KIT, ROPE))
    if seed > 5:
        world.change(settings=changed(world.situation.settings, falls="ask"))
    for step in range(40):
        dice = {"seed": seed * 100 + step}
        tokens = names if step == 0 or choose.random() < 0.3 else [choose.choice(names)]
        form = {"roped": step == 0 or choose.random() < 0.7, "pitons": choose.random() < 0.4}
        if world.state.questions:
            question = next(iter(world.state.questions.values()))
            with suppress(RefusedError):
                world.answer(question.kind, choose.choice(question.buttons).option, **dice)
        elif choose.random() < 0.08:
            sheet(world, tokens[0], hp=choose.choice([0, 30]))
            world.act("changed", tokens[0], **dice)
        else:
            buttons = [one for one in world.offer(*tokens, form=form).buttons if one.kind in PRESSED]
            with suppress(RefusedError):
                for button in choose.sample(buttons, min(1, len(buttons))):
                    world.act(button.kind, *tokens, option=button.option, form=form, **dice)
        for name in names:
            waits = ("fall", name) in world.asked()
            assert world.at(name)[2] in (0, -60) or world.trip(name) or waits
            if world.characters[name].hp == 0 and world.at(name)[2] not in (0, -60) and world.trip(name):
                assert world.trip(name).stage != "waiting"


def test_somebody_who_hangs_on_the_rope_has_no_hold_to_lose():
    world = cliff()
    lift(world, 40)
    world.act("let-go", "Ada", dice=[save("in-six", True)])
    hanging = world.at("Ada")
    world.act("hold-on", "Ada")
    assert (world.at("Ada"), world.rolled(), world.hurt) == (hanging, [], {})


@pytest.mark.parametrize("roped", [False, True])
def test_a_roped_party_takes_the_time_of_one_after_another(roped):
    world, names = party("in-six", down=True, angle="slope")
    seconds = world.act("go", *names, option="creep", form={"roped": roped}).seconds
    stretch = PlanStretch("climb", angle="slope", height="60 ft", descending=True, pace="creep", belayed=roped)
    plan = Plan((stretch,), tuple(PlanMember(name, world.characters[name]) for name in names))
    planned = forecast(world.pack, plan).route.tables[0].party.cells[0].time
    assert (seconds, planned) == (48 * (len(names) if roped else 1), show_seconds(seconds))


@pytest.mark.parametrize("kind", ["plunge", "go"])
def test_a_belayer_who_jumps_or_climbs_down_holds_nobody(kind):
    world = cliff(above=True)
    lift(world, 40)
    sheet(world, "Ada", hp=0)
    world.act("changed", "Ada", dice=[1])
    [button, *_rest] = [one for one in world.offer("Bob").buttons if one.kind == kind]
    world.act(kind, "Bob", option=button.option, dice=[1])
    assert (world.at("Bob")[2], world.at("Ada")[2], "belayed" in world.conditions("Ada")) == (0, 0, False)


@pytest.mark.parametrize(
    ("option", "dice", "heights"),
    [
        ("use:grab-an-edge", [20], (30, 60)),
        ("use:grab-an-edge", [1, 1], (0, 0)),
        ("no", [20], (0, 60)),
        ("skip", [1], (0, 0)),
    ],
)
def test_a_belayer_is_dragged_only_once_the_climber_has_missed_the_edge(option, dice, heights):
    world = cliff("pf2e", above=True, face=Face(top=60, dc="15"), features=GRAB)
    lift(world, 30)
    world.act("go", "Ada", option="check", dice=[1, 1])
    assert (world.asked(), world.at("Bob")[2]) == ([("reaction", "Ada")], 60)
    world.answer("reaction", option, dice=dice)
    assert (world.at("Ada")[2], world.at("Bob")[2]) == heights


def test_the_button_the_card_and_the_clock_agree_on_the_rest_of_a_climb():
    world = cliff(above=True)
    lift(world, 50)
    world.act("let-go", "Ada", dice=[1])
    [hint] = [one.hint for one in world.offer("Ada").buttons if one.option == "creep"]
    time = show_seconds(world.act("go", "Ada", option="creep", dice=[1]).seconds)
    assert (time in hint, f"Reaches the top in {time}." in world.text()) == (True, True)


def test_a_roped_partys_button_adds_their_times_up():
    world = cliff(belay=False)
    form = {"roped": True}
    [hint] = [one.hint for one in world.offer("Ada", "Bob", form=form).buttons if one.option == "creep"]
    assert (
        show_seconds(world.act("go", "Ada", "Bob", option="creep", form=form, dice=[1, 1]).seconds)
        == hint
        == "1 min 12 s"
    )
