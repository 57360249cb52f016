"""What the rules put in a side view."""

from copy import copy
from dataclasses import replace
from random import Random

import pytest

from piton_rules import play
from piton_rules.model.outcome import Outcome
from piton_rules.model.place import Drop, Face, Passage, Stairs
from piton_rules.model.protection import Piton
from piton_rules.model.side_view import Plunge
from piton_rules.model.situation import Scene
from piton_rules.model.state import Route
from piton_rules.side_view.routes import MOST_FIGURES
from tests.progress import cliffs, test_random_climbs
from tests.rules import test_random_games
from tests.rules.test_belay import PITONS, ROPE, RULES, cliff, lift
from tests.rules.test_softening import over_an_edge
from tests.rules.world import World, only_fails


def shown(world, *tokens, **details):
    return world.offer(*tokens or ["Ada"], **details).side_view


def sheet(world, key):
    return shown(world, kind="region", option=key)


def places(view):
    return [(one.token, one.stance, one.at, one.state) for one in view.figures]


def marks(view):
    return [(one.label, one.at, one.odd) for one in view.marks]


def alter(world, token, **facts):
    world.change(tokens=world.situation.tokens | {token: replace(world.situation.tokens[token], **facts)})


@pytest.mark.parametrize("rules", RULES)
def test_the_dialog_shows_the_face_and_the_longest_fall_and_then_the_climbers_own(rules):
    world = cliff(rules, belay=False, face=Face(top=60, dc="20", traits="natural-rock"))
    view = shown(world)
    assert (view.shape, view.angle, marks(view)) == ("face", 90, [("0 ft", 0, False), ("60 ft", 100, False)])
    assert (places(view), view.fall) == ([("Ada", "foot", 0, "")], Plunge("up to 60 ft", 100))
    lift(world, 45)
    view = shown(world)
    assert (places(view), view.fall, view.figures[0].fall) == ([("Ada", "on", 75, "")], None, Plunge("45 ft", 75))
    assert view.figures[0].text == "Ada: 45 ft above the foot. Would fall 45 ft."
    (after,) = world.act("let-go", "Ada").side_views
    assert (places(after), after.figures[0].fall) == ([("Ada", "foot", 0, "fallen")], Plunge("45 ft", 75))


@pytest.mark.parametrize(
    ("rules", "face", "angle"),
    [
        ("in-six", {"angle": "slope"}, 55),
        ("in-six", {"angle": "72°"}, 72),
        ("in-six", {"angle": "Overhang"}, 135),
        ("pf2e", {"angle": "110"}, 110),
        ("progress", {"overhang": True, "angle": "anything"}, 120),
        ("progress", {"length": 120}, 30),
    ],
)
def test_a_face_has_the_angle_that_its_rules_go_by(rules, face, angle):
    world = cliff(rules, belay=False, face=Face(top=60, **face))
    assert sheet(world, "cliff").angle == angle


@pytest.mark.parametrize("belay", [False, True])
@pytest.mark.parametrize("feet", [8, 22, 38, 55])
def test_the_fall_that_is_drawn_is_the_fall_that_is_played(feet, belay):
    world = cliff(belay=belay)
    world.change(state=replace(world.state, routes={"cliff": Route(pitons=(Piton(15), Piton(30)))}))
    lift(world, feet)
    view = shown(world)
    world.act("let-go", "Ada", dice=[1])
    assert (view.pitons, view.figures[0].fall.label) == ((25, 50), f"{feet - world.at('Ada')[2]:g} ft")
    assert [one.token for one in view.figures] == ["Ada", "Bob"][: 1 + belay]


def test_pitons_that_are_to_be_driven_shorten_the_longest_fall():
    view = shown(cliff(belay=False, gear=(ROPE, PITONS)), form={"pitons": True})
    assert (view.planned, view.fall) == ((17, 33, 50, 67, 83), Plunge("up to 20 ft", 100, 67, held=True))


def test_a_faller_who_may_grab_an_edge_is_drawn_where_they_came_off():
    world, _top = over_an_edge("cliff")
    world.answer("reaction", "use:grab-an-edge", dice=(20,))
    (view,) = world.act("fall", "ada").side_views
    (ada,), (question,) = view.falling, world.state.questions.values()
    assert (ada.stance, ada.at, ada.fall, ada.text) == ("on", 83, Plunge("25 ft", 83), "ada: Is falling 25 ft.")
    assert (ada.moment, places(view)) == (question.falls[0].moment, [("ada", "foot", 0, "fallen")])
    world.answer("reaction", "use:grab-an-edge", dice=(20,))
    assert world.act("let-go", "ada", dice=(6, 6)).side_views[0].falling == ()


def test_a_short_rope_ends_where_it_ends():
    world = World()
    world.region("cliff", 1, climb=Face(top=200))
    world.token("Ada", 2, elevation=200, gear=(ROPE,))
    fix = next(one for one in world.offer("Ada").buttons if "rope" in one.kind)
    world.act(fix.kind, "Ada", option=fix.option)
    assert (shown(world).rope, "A rope hangs 100 ft down it." in shown(world).text) == (50, True)


def test_distances_are_in_the_scenes_unit():
    world = World(scene=Scene("m", grid_distance=1.5))
    world.region("cliff", 1, climb=Face(bottom=3, top=12))
    world.token("Ada", 0, elevation=3)
    assert (shown(world).text, shown(world).fall.label) == (
        "A climb from 3 m up to 12 m. Wall. The longest fall on the way is 9 m.",
        "up to 9 m",
    )


def test_a_creature_that_is_climbed_is_drawn_unless_it_is_unseen():
    world = cliffs.giant()
    (view,) = world.act("go", "a", option="check", dice=[12]).side_views
    assert (view.shape, view.body, view.figures[0].stance) == ("creature", "giant", "on")
    alter(world, "giant", unseen=True)
    assert (shown(world, "a", gm=False).body, shown(world, "a").body) == ("", "giant")


@pytest.mark.parametrize(("way", "near", "far"), [(1, "left", "right"), (-1, "right", "left")])
def test_a_passage_shows_the_line_as_on_the_map_and_who_is_stuck(way, near, far):
    world = World()
    world.region("way", 1 if way > 0 else -6, 0, 6, passage=Passage("choke"))
    for place, token in enumerate("abc"):
        world.token(token, -place * way, scores=only_fails("int"))
    world.move(dict.fromkeys("abc", (9 * way, 0)))
    (view,) = world.act("go", *"abc", option="creep", dice=[1, 6, 10]).side_views
    assert places(view) == [("a", far, 0, ""), ("b", "on", 50, "stuck"), ("c", near, 0, "")]
    assert (view.label, view.figures[1].text) == ("30 ft", "b: 15 ft along. Is stuck.")


def chasm(**drop):
    world = World()
    world.looks_for_gaps = True
    world.region("pit", 1, -3, 2, 7, drop=Drop(30, **drop))
    world.token("Ada", 0)
    return world


@pytest.mark.parametrize(
    ("dice", "place"), [([1], ("right", 0, "")), ([6, 1], ("on", 83, "")), ([6, 20], ("foot", 0, "fallen"))]
)
def test_a_jump_ends_across_hanging_or_at_the_bottom(dice, place):
    world = chasm(found=True)
    assert (shown(world).shape, shown(world).label) == ("shaft", "10 ft")
    (view,) = world.act("jump-across", "Ada", dice=dice).side_views
    assert (view.shape, places(view)) == ("gap", [("Ada", *place)])


def test_a_gap_that_has_not_been_found_shows_a_player_no_depth():
    world = chasm(landing="water")
    world.move({"Ada": (3, 0)}, action="jump", gm=False)
    view = shown(world, gm=False)
    assert (view.shape, view.text, view.marks, view.fall, view.landing) == (
        "chasm",
        "A gap of 10 ft.",
        (),
        None,
        "hard",
    )
    assert shown(world).fall.label == "30 ft"


def test_the_edge_of_a_drop_that_has_not_been_found_is_drawn_for_the_gm_alone():
    world = chasm()
    world.move({"Ada": (1, 0)}, action="climb")
    assert (shown(world).shape, shown(world, gm=False)) == ("shaft", None)


@pytest.mark.parametrize("chance", [50, 100])
def test_a_pit_under_a_climb_lengthens_only_the_gms_fall(chance):
    world = cliff(belay=False)
    lift(world, 30)
    world.region("pit", 0, 0, 3, 3, drop=Drop(20, rim=0, chance=chance))
    climber = world.state.climbers["Ada"]
    course = replace(climber.trip.course, back=world.covered("Ada", climber.trip.course.back))
    climber = replace(climber, trip=replace(climber.trip, course=course))
    world.change(state=replace(world.state, climbers={"Ada": climber}))
    assert shown(world, gm=False).figures[0].fall == Plunge("30 ft", 50)
    assert shown(world).figures[0].fall == Plunge("50 ft", 50, -10)


def two_climbers(**facts):
    world = cliffs.cliff(top=100)
    world.token("Lurker", 0, 1, npc=True, form=cliffs.form())
    alter(world, "Lurker", **facts)
    return world


@pytest.mark.parametrize("secret", ["hidden", "unseen"])
def test_a_secret_climber_is_in_the_gms_view_alone(secret):
    world = two_climbers(**{secret: True})
    assert [view.secret for view in cliffs.go(world, 15, token="Lurker").side_views] == [True]
    players, gms = cliffs.go(world, 15).side_views
    assert "Lurker" not in repr([players, shown(world, "a", gm=False)])
    assert (gms.secret, [(one.token, one.hidden) for one in gms.figures]) == (True, [("Lurker", True), ("a", False)])


def test_a_redraw_changes_nothing_and_keeps_the_secrets_of_the_moment():
    world = two_climbers(hidden=True)
    cliffs.go(world, 15, token="Lurker")
    assert [view.secret for view in world.act("redraw", "Lurker").side_views] == [True]
    alter(world, "Lurker", hidden=False, nameless=True)
    outcome = world.act("redraw", "Lurker")
    assert outcome == Outcome(side_views=outcome.side_views)
    assert [(view.secret, view.figures[0].text[:11]) for view in outcome.side_views] == [(False, "A creature:")]


def test_a_nameless_climber_is_not_named():
    (view,) = cliffs.go(two_climbers(nameless=True), 15, token="Lurker").side_views
    assert view.figures[0].text.startswith("A creature: ")


def test_a_hidden_belayer_is_not_drawn_and_holds_no_fall():
    world = cliff()
    lift(world, 40)
    alter(world, "Bob", hidden=True)
    (ada,) = shown(world, gm=False).figures
    assert (ada.belayer, ada.fall.label) == ("", "40 ft")


def test_a_crowd_is_cut_short_and_counted():
    world, names = World(), [f"t{n}" for n in range(MOST_FIGURES + 3)]
    world.region("cliff", 1, 0, 1, len(names), climb=Face())
    for row, name in enumerate(names):
        world.token(name, 0, row)
    world.move({name: (3, row) for row, name in enumerate(names)})
    view = shown(world, *names)
    assert (len(view.figures), "3 more are not drawn." in view.text) == (MOST_FIGURES, True)


def test_nothing_is_worked_out_for_an_arrival_a_fall_or_the_check_of_a_digest(monkeypatch):
    world = cliff(belay=False)
    digest = world.offer("Ada").digest
    assert (world.last.side_views, copy(world).act("fall", "Bob", form={"distance": "20"}).side_views) == ((), ())
    monkeypatch.setattr("piton_rules.dialogs.climb_dialog.for_dialog", None)
    assert world.act("go", "Ada", option="creep", dice=[1], digest=digest).side_views


def test_somebody_elses_progress_changes_the_picture_and_not_the_digest():
    world = two_climbers()
    cliffs.go(world, 15, token="Lurker")
    before = world.offer("a")
    cliffs.go(world, 15, token="Lurker")
    after = world.offer("a")
    assert (after.side_view != before.side_view, after.digest) == (True, before.digest)


def test_a_sheet_shows_each_behaviour_and_the_ground_that_it_misses():
    world = World()
    world.region("hill", 2, 0, 6, 6, high_ground=Face(top=40))
    world.region("short", 1, 0, 1, 6, climb=Face(top=30))
    world.region("right", 8, 0, 1, 6, climb=Face(top=40))
    world.region("sunk", 4, 2, drop=Drop(20, rim=0, chance=50))
    world.region("dug", 6, 2, drop=Drop(20))
    world.region("backwards", 20, climb=Face(bottom=30, top=10))
    world.region("ladder", 30, stairs=Stairs(0, 20, ladder=True))
    world.region("safe", 40, heights=(0, 20), safe=True)
    world.region("way", 50, 0, 4, passage=Passage("squeeze", flooded=True))
    views = {key: sheet(world, key) for key in world.situation.regions}
    assert {key: (view.shape, marks(view)[1:]) for key, view in views.items()} == {
        "hill": ("face", [("40 ft", 100, False)]),
        "short": ("face", [("30 ft", 100, False), ("hill: 40 ft", 133, True)]),
        "right": ("face", [("40 ft", 100, False)]),
        "sunk": ("trap", [("0 ft", 100, False), ("The ground round it: 40 ft", 250, True)]),
        "dug": ("shaft", [("40 ft", 100, False)]),
        "backwards": ("flat", [("10 ft", -100, True)]),
        "ladder": ("ladder", [("20 ft", 100, False)]),
        "safe": ("safe", [("20 ft", 100, False)]),
        "way": ("passage", []),
    }
    assert (views["short"].person, views["way"].text) == (20, "A passage. Squeeze. It is flooded.")


@pytest.mark.parametrize(
    ("depth", "landing", "text"),
    [
        (0, "water", "Deep water, with its surface at 0 ft."),
        (0, "soft", "Something soft to land on, at 0 ft."),
        (20, "water", "A drop from a rim at 0 ft to a floor at -20 ft. Wall. Deep water lies below."),
    ],
)
def test_a_lake_is_no_mistake_and_a_landing_is_told(depth, landing, text):
    world = World()
    world.region("lake", 1, drop=Drop(depth, landing=landing))
    view = sheet(world, "lake")
    assert (view.text, view.landing, any(one.odd for one in view.marks)) == (text, landing, False)


@pytest.mark.parametrize(("rim", "odd"), [(0, []), (40, []), (10, ["The ground round it: 0 ft"])])
def test_beside_a_climb_whose_sides_are_not_known_a_rim_may_be_at_either_end(rim, odd):
    world = World()
    world.region("cliff", 1, 0, 1, 6, climb=Face(top=40))
    world.region("pit", 9, 2, drop=Drop(30, rim=rim))
    assert [one.label for one in sheet(world, "pit").marks if one.odd] == odd


@pytest.mark.parametrize("games", [test_random_games, test_random_climbs], ids=["in-six", "progress"])
@pytest.mark.parametrize("seed", range(3))
def test_in_a_random_game_the_latest_view_has_every_climber_where_they_are(games, seed, monkeypatch):
    random, latest, act, checked = Random(seed), {}, play.act, 0
    world = games.build(random)

    def watched(*request):
        outcome = act(*request)
        latest.update({view.route: view for view in outcome.side_views})
        return outcome

    monkeypatch.setattr(play, "act", watched)
    for _ in range(200):
        games.play_one(world, random)
        for token, climber in world.state.climbers.items():
            trip = climber.trip
            if trip and trip.stage in ("going", "paused") and not trip.course.face:
                (figure,) = [one for one in latest[trip.course.route].figures if one.token == token]
                assert figure.text.startswith(f"{token}: {round(trip.done, 2):g} ft along.")
                checked += 1
            elif trip and trip.stage in ("going", "paused") and trip.course.route in latest:
                figures = [one for one in latest[trip.course.route].figures if one.token == token]
                assert all(one.stance == "on" for one in figures)
                checked += len(figures)
    assert checked


@pytest.mark.parametrize(("column", "place"), [(1, ("a", "on", 100, "")), (8, ("a", "right", 0, ""))])
def test_somebody_whose_move_ends_in_a_passage_is_drawn_in_it(column, place):
    world = World()
    world.region("way", 1, 0, 6, passage=Passage("crawl", flooded=True))
    world.token("a", 0)
    world.move({"a": (column, 0)})
    (view,) = world.act("go", "a", option="creep").side_views
    assert places(view) == [place]


def test_a_jumper_who_is_held_is_drawn_below_the_belayer():
    world = chasm(found=True)
    world.token("Bob", 0, 1, gear=(ROPE,))
    world.change(targets=("Ada",))
    world.act("belay", "Bob", option="Ada")
    (view,) = world.act("jump-across", "Ada", dice=[6, 20, 1]).side_views
    assert (view.shape, places(view)) == ("shaft", [("Ada", "on", 67, "hanging"), ("Bob", "top", 0, "")])
