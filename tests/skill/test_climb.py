"""Climbing by the rules of each game."""

from dataclasses import replace

import pytest

from piton_rules.model.features import Owned
from piton_rules.model.situation import Scene, Settings
from piton_rules.text.errors import RefusedError
from tests.skill.towers import buttons, by_the_game, check, go, height, hero, keep, pack_of, tower

GAMES = ("dnd5e", "pf2e")


def dc_of(world, **details):
    go(world, 10, **details)
    return world.last.results[0].values.get("against", 0)


@pytest.mark.parametrize(
    ("game", "face", "dc"),
    [
        ("dnd5e", {"angle": "slope"}, 0),
        ("dnd5e", {"angle": "slope", "modifiers": "slick"}, 0),
        ("dnd5e", {}, 10),
        ("dnd5e", {"modifiers": "slick"}, 15),
        ("dnd5e", {"modifiers": "rope"}, 0),
        ("dnd5e", {"modifiers": "Handholds"}, 0),
        ("dnd5e", {"angle": "120"}, 20),
        ("dnd5e", {"angle": "ceiling"}, 25),
        ("dnd5e", {"modifiers": "high wind -1"}, 12),
        ("dnd5e", {"dc": " DC 17 ", "modifiers": "slick, rope"}, 17),
        ("dnd5e", {"dc": "0"}, 0),
        ("pf2e", {"angle": "slope"}, 10),
        ("pf2e", {"angle": "20"}, 0),
        ("pf2e", {"dc": "ladder"}, 10),
        ("pf2e", {"modifiers": "rope"}, 15),
        ("pf2e", {"dc": "Tree"}, 15),
        ("pf2e", {}, 20),
        ("pf2e", {"modifiers": "handholds"}, 20),
        ("pf2e", {"dc": "rock wall"}, 30),
        ("pf2e", {"angle": "ceiling"}, 30),
        ("pf2e", {"modifiers": "slick"}, 40),
        ("pf2e", {"dc": "smooth"}, 40),
    ],
)
def test_dcs(game, face, dc):
    assert dc_of(tower(game, face=face)) == dc


def test_a_fixed_rope_eases_a_typed_dc():
    world = tower("pf2e", face={"dc": "32"}, tokens="ab")
    world.token("c", 2, elevation=30)
    world.act("rope", "c", option="tower", form={"overrule": True})
    assert dc_of(world) == 15


@pytest.mark.parametrize(
    ("game", "speed", "die", "feet"),
    [
        ("dnd5e", 30, 5, 15),
        ("dnd5e", 25, 20, 12.5),
        ("pf2e", 25, 10, 5),
        ("pf2e", 25, 20, 10),
        ("pf2e", 35, 19, 5),
        ("pf2e", 40, 10, 10),
        ("pf2e", 60, 20, 20),
    ],
)
def test_climb_covers(game, speed, die, feet):
    world = tower(game, speed=speed)
    go(world, die)
    assert height(world) == feet


@pytest.mark.parametrize(("game", "bonus", "stays", "falls"), [("dnd5e", 0, 6, 5), ("pf2e", 5, 6, 5)])
def test_failure_gains_nothing_and_a_bad_one_falls(game, bonus, stays, falls):
    world = tower(game, top=60, bonus=bonus)
    go(world, 20)
    reached = height(world)
    go(world, stays)
    assert height(world) == reached > 0
    go(world, falls, 3)
    assert (height(world), world.trip("a")) == (0, None)
    assert world.hurt == {"a": 3 if game == "dnd5e" else 5}
    assert world.text().endswith("Is now prone.")
    assert ("prone", True) in [(status.condition, status.active) for status in world.last.statuses]


def test_failure_at_the_foot_costs_nothing_and_the_dialog_comes_back():
    world = tower("dnd5e", bonus=0)
    go(world, 1, way="keep")
    assert (world.at("a"), world.hurt, world.last.prompts) == ((0, 0, 0), {}, ("a",))
    go(world, 10, 10, way="keep")
    assert height(world) == 30


@pytest.mark.parametrize(
    ("game", "angle", "sheet", "checked"),
    [
        ("dnd5e", "wall", {}, False),
        ("dnd5e", "overhang", {}, True),
        ("dnd5e", "ceiling", {"ceilings": True}, False),
        ("pf2e", "overhang", {}, False),
        ("pf2e", "ceiling", {}, True),
        ("pf2e", "ceiling", {"ceilings": True}, False),
    ],
)
def test_climb_speed(game, angle, sheet, checked):
    assert bool(dc_of(tower(game, face={"angle": angle}, climb=True, **sheet))) is checked


@pytest.mark.parametrize(("sheet", "face", "feet"), [({"climb": True}, {}, 30), ({}, {"modifiers": "rope"}, 15)])
def test_climb_speed_is_full_speed_and_a_rope_half(sheet, face, feet):
    world = tower("dnd5e", top=100, face=face, **sheet)
    world.fight(1, "a")
    go(world)
    assert height(world) == feet


def test_a_tall_tower_takes_one_press_and_one_line():
    world = tower("pf2e", top=100)
    go(world, *[10] * 20, 20, way="keep")
    assert (world.at("a"), world.last.dice_used) == ((2, 0, 100), 20)
    assert world.text() == "a: Climbs 100 ft in 20 checks. Reaches the top in 40 s."


@pytest.mark.parametrize(("game", "checks"), [("dnd5e", 1), ("pf2e", 3)])
def test_checks_in_a_turn(game, checks):
    world = tower(game, top=100)
    world.fight(1, "a")
    for _check in range(checks):
        go(world, 10)
    with pytest.raises(RefusedError, match="this round already"):
        go(world, 10)
    world.fight(2, "a")
    assert ("The rest of the turn" in buttons(world)) is (checks > 1)
    go(world, 10, 10, 10, 10, way="keep")
    assert (height(world), world.last.dice_used) == (30, checks)


def test_two_free_hands():
    world = tower("pf2e", free_hands=1, holding="Longsword")
    world.fight(1, "a")
    assert not [button for button in buttons(world).values() if button.main]
    with pytest.raises(RefusedError, match="Needs 2 free hands"):
        go(world, 10)
    go(world, 10, form={"mod.a.stowed": True}, gm=False)
    go(world, 10, gm=False)
    assert height(world) == 10


def test_outside_combat_what_is_in_hand_is_put_away():
    world = tower("pf2e", free_hands=0)
    go(world, 10)
    assert "Puts away what is in hand" in world.text()
    assert height(world) == 5


def test_darkness_help_and_carrying_change_the_dc():
    world = tower("dnd5e", top=100, tokens="ab")
    world.change(tokens={key: replace(one, darkness=1) for key, one in world.situation.tokens.items()})
    world.act("help", "b", option="a")
    assert check(world) == "Athletics +5 against DC 7 (darkness +2, helped -5)"
    assert [dc_of(world), dc_of(world)] == [7, 12]
    loaded = tower("dnd5e", tokens="ab")
    loaded.characters["b"] = replace(loaded.characters["b"], hp=0)
    lift = next(button for button in buttons(loaded).values() if button.option == "b" and button.kind != "help")
    loaded.act(lift.kind, "a", option="b")
    assert dc_of(loaded) == 15
    assert height(loaded, "b") == height(loaded) == 15


def test_a_claimed_rope_waits_for_the_gm():
    world = tower("dnd5e")
    go(world, way="keep", form={"mod.a.rope": True}, gm=False)
    assert (world.asked(), height(world)) == ([("approve", "a")], 0)
    world.answer("approve", "yes")
    assert (height(world), world.rolled()) == (30, [])


def test_a_press_on_a_dc_that_has_changed_rolls_nothing():
    world = tower("pf2e")
    digest = world.offer("a").digest
    world.region("tower", 1, 0, 1, 4, climb=replace(world.situation.regions["tower"].climb, dc="21"))
    with pytest.raises(RefusedError, match="Things have changed"):
        go(world, 10, digest=digest)


def test_heading_back_down_is_climbed_too():
    world = tower("dnd5e", top=60)
    go(world, 10)
    go(world, 10)
    world.act("turn-round", "a")
    go(world, 10)
    assert height(world) == 15
    go(world, 10)
    assert (world.at("a"), world.trip("a")) == ((0, 0, 0), None)


def test_a_slip_at_the_very_top_falls_all_the_way():
    world = tower("pf2e", top=40, elevation=40)
    go(world, 1)
    assert (height(world), world.hurt) == (0, {"a": 20})


def test_a_metric_map():
    world = tower("pf2e", top=9)
    world.change(scene=Scene("m", 100, 1.5))
    go(world, 20)
    assert (height(world), world.text()) == (3, "a: Climbs 3 m with a critical success.")
    go(world, 1)
    assert world.hurt == {"a": 5}


def test_a_trip_keeps_its_rules_when_the_world_changes_its_own():
    world = tower("dnd5e")
    go(world, 10)
    world.change(settings=Settings("in-six"))
    go(world, 10)
    assert height(world) == 30


def test_the_first_up_fixes_a_rope():
    world = tower("dnd5e", tokens="abc")
    go(world, 10, 10, way="keep", tokens="abc", form={"give_rope": True})
    assert ([height(world, token) for token in "abc"], len(world.rolled())) == ([30] * 3, 2)


def test_the_game_rolls_one_check_at_a_time_in_marching_order():
    world = tower("pf2e", top=10, tokens="ab")
    action, asked = keep("a", "b", **{"give_rope": True, "order.b": 1}), []
    while action:
        need = by_the_game(world, action).need_check
        asked.append((need.token, need.name, need.dc, need.purpose))
        outcome = by_the_game(world, action, (need.token, need.name, 21))
        assert not outcome.need_check
        assert not outcome.prompts
        action = outcome.next_action
    assert asked == [("b", "athletics", 20, "climb")] * 2 + [("a", "athletics", 15, "climb")] * 2
    assert (height(world, "a"), height(world, "b")) == (10, 10)


def test_an_angle_that_house_rules_add_takes_the_dcs_of_the_next_steeper():
    chance = {"creep": 4, "half": 3, "full": 2, "double": 1}
    pack = pack_of("dnd5e", climb={"terrains": {"bulge": {"label": "Bulge", "up_to": 110, "chance": chance}}})
    assert dc_of(tower("dnd5e", face={"angle": "105"}, pack=pack)) == 20


def test_house_rules_change_the_numbers():
    pack = pack_of("pf2e", skill={"pf2e": {"climb": {"feet": "3 m", "angles": {"wall": {"plain": 18}}}}})
    world = tower("pf2e", pack=pack)
    assert (dc_of(world), height(world)) == (18, 10)


def test_a_dc_that_cannot_be_read_is_left_out_and_the_gm_told():
    world = tower("pf2e", face={"dc": "rok wall"})
    assert "did you mean rock-wall" in world.offer("a", kind="region", option="tower").problems["system.dc"]
    assert dc_of(world) == 20
    assert "cannot read" in world.text(secret=True)


@pytest.mark.parametrize("game", GAMES)
def test_the_region_sheet_shows_the_dc_and_hides_it_under_other_rules(game):
    world = tower(game, face={"modifiers": "slick"})
    sheet = world.offer("a", kind="region", option="tower")
    assert sheet.lines[0].text == f"Wall: DC {15 if game == 'dnd5e' else 40} (slick)."
    assert "system.dc" not in sheet.hidden
    world.change(settings=Settings("in-six"))
    assert "system.dc" in world.offer("a", kind="region", option="tower").hidden


def test_an_npcs_fall_is_told_on_one_card():
    world = tower("dnd5e", npc=True)
    world.act("fall", "a", form={"distance": "20"})
    assert [card.secret for card in world.last.cards] == [False]


def test_players_are_not_told_an_npcs_bonus():
    world = tower("dnd5e", npc=True)
    go(world, 10)
    public, private = world.last.cards
    assert [line.working for line in public.lines] == [""]
    assert "1d20+5" in private.lines[0].working


def test_a_creature_is_climbed_by_the_same_checks_and_carries_its_climber():
    world = tower("dnd5e")
    world.token("a", 5, 5, **hero("dnd5e"))
    world.token("giant", 6, 5, squares=4, npc=True)
    world.change(targets=("giant",))
    go(world, 9, 9, way="keep", form={"dc": "14"}, gm=False)
    world.answer("approve", "yes", dice=(9, 9))
    assert ([one.values["against"] for one in world.last.results], world.last.prompts) == ([14, 14], ())
    assert "Holds on there" in world.text()
    world.move({"giant": (9, 5)})
    assert world.at("a") == (9, 5, 20)
    world.act("turn-round", "a")
    go(world, 9, 9, way="keep")
    assert (height(world), world.trip("a")) == (0, None)


def lines_of(outcome):
    return [line for card in outcome.cards for line in card.lines]


def test_each_of_the_games_rolls_is_told_in_a_line_that_replaces_the_last():
    world = tower("pf2e", top=15)
    action, told = keep("a"), []
    for total in (19, 20, 30):
        outcome = by_the_game(world, action, ("a", "athletics", total))
        action, told = outcome.next_action, [*told, *lines_of(outcome)]
    assert [line.text for line in told] == [
        "Makes no progress.",
        "Climbs 5 ft in 2 checks.",
        "Climbs 15 ft in 3 checks. Reaches the top in 6 s.",
    ]
    assert (told[-1].working, {line.key for line in told}) == ("Athletics +10 against DC 20: 19, 20, 30", {"a1 a"})


def test_a_new_press_has_a_line_of_its_own():
    world = tower("pf2e")
    first, second = (lines_of(go(world, 10))[0] for _press in range(2))
    assert (second.text, second.key == first.key) == ("Climbs 5 ft.", False)


def test_checks_that_are_in_hand_are_played_without_a_pause():
    world = tower("pf2e", top=15)
    outcome = by_the_game(world, keep("a"), ("a", "athletics", 20), ("a", "athletics", 20))
    assert (height(world), outcome.next_action.tokens) == (10, ("a",))


GRAB = {"grab-an-edge": Owned()}


def test_hands_that_were_freed_for_the_climb_can_grab_an_edge():
    world = tower("pf2e", free_hands=0, features=GRAB)
    go(world, 20, 20, 1, way="keep")
    world.answer("reaction", "use:grab-an-edge", dice=(10,))
    assert (height(world), world.hurt) == (20, {})


def test_what_was_put_away_stays_away_when_a_fight_starts():
    world = tower("pf2e", free_hands=0)
    go(world, 10)
    world.fight(1, "a")
    go(world, 10, gm=False)
    assert (height(world), world.text()) == (10, "a: Climbs 5 ft.")


def test_who_has_grabbed_an_edge_must_climb_down_by_checks():
    world = tower("pf2e", features=GRAB)
    go(world, 20, 20, 1, way="keep")
    world.answer("reaction", "use:grab-an-edge", dice=(10,))
    assert {"Head back down", "Climb back"} & buttons(world).keys() == {"Head back down"}


def test_nobody_sets_out_while_their_fall_waits_for_a_reaction():
    world = tower("pf2e", features=GRAB)
    go(world, 20, 20, 1, way="keep")
    with pytest.raises(RefusedError, match="still falling"):
        go(world, 10)
    world.answer("reaction", "no")
    go(world, 10)
    assert height(world) == 5


@pytest.mark.parametrize(("dice", "prone"), [((10,), [False]), ((20, 1), [True])], ids=["climbs", "falls again"])
def test_the_prone_stand_up_to_climb(dice, prone):
    world = tower("pf2e", postures={"prone": "held"})
    go(world, *dice, way="keep" if len(dice) > 1 else "check")
    assert world.text().startswith("a: Stands up.")
    assert [status.active for status in world.last.statuses if status.condition == "prone"] == prone


def test_in_combat_the_prone_must_stand_up_first():
    world = tower("pf2e", postures={"prone": "held"})
    world.fight(1, "a")
    with pytest.raises(RefusedError, match="must stand up first"):
        go(world, 10)
