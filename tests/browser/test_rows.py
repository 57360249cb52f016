"""Each of the 35 rows changes the world, and Undo puts all of it back."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from piton_engine.packs import core_pack
from tests.browser.caves import BEYOND, FOOT, TOP, answer, before, conditions, failing, go, held, open_dialog
from tests.browser.harness import item, token

COVERED = set()
FAIL = (6, 10)
"""A d6 that misses, then the d20 with which `failing` scores fail."""
GM_ONLY = ("gm",)


def rows(*names):
    COVERED.update(name.partition("+")[0] for name in names)
    return pytest.mark.parametrize("row", names)


def snapshot(t):
    """Everything that a row could change: places, sheets, and Piton's own state."""
    world = t.world
    state = t.gm.run("async () => (await import(new URL('modules/piton/scripts/ledger/store.mjs', document.baseURI)))"
                     ".stateOf(canvas.scene)")  # fmt: skip
    names = [one["name"] for one in world["scenes"][0]["tokens"]]
    return {
        "tokens": {name: (t.position(name), t.hp(name), t.statuses(name), t.items(name)) for name in names},
        "state": json.dumps({**state, "revision": 0}, sort_keys=True),
    }


@contextmanager
def undone(t):
    """Afterwards the GM undoes what was done inside, newest first, and the world must be as it was."""
    was, cards = snapshot(t), t.gm.cards.count()
    yield
    assert snapshot(t) != was
    for index in reversed(range(cards, t.gm.cards.count())):
        if (undo := t.gm.buttons("Undo", t.gm.cards.nth(index))).count():
            t.gm.click(undo.first)
    assert snapshot(t) == was


def at_mouth(table, row, *others, fighting=False, **options):
    t = before(table, row, *others, **options)
    if fighting:
        t.gm.start_combat("Ada")
    t.alice.drag("Ada", BEYOND)
    return t


def in_combat(table, row, *others, **options):
    t = before(table, row, *others, **options)
    t.gm.start_combat("Ada", *(other["name"] for other in others))
    return t


def barred(t, place, reason, name="Ada"):
    here = t.position(name)
    t.alice.drag(name, place)
    assert t.position(name) == here
    assert reason in t.alice.notifications[-1]


def gm_card(t):
    """The newest card, which must be for GMs only."""
    assert t.messages[-1]["whisper"]
    return t.gm.card


# Crawl


@rows("crawl.str")
def test_slower_for_minutes(table, row):
    t = at_mouth(table, row)
    with undone(t):
        go(t, "half", *FAIL, 2)
        expect(t.alice.card).to_contain_text("Gets through in 24 s")
        assert (t.position("Ada"), t.statuses("Ada")) == (BEYOND, {"piton-slowed"})
        t.gm.advance_time(119 - 24)
        assert conditions(t) == ["slowed"]
        t.gm.advance_time(1)
        assert t.statuses("Ada") == set()


@rows("crawl.str")
def test_already_creeping_is_held_instead(table, row):
    t = at_mouth(table, row, fighting=True, fields={"modifiers": "darkness, mud -1"})
    with undone(t):
        go(t, "creep", *FAIL, 2)
        assert conditions(t) == ["held"]
        expect(t.alice.card).to_contain_text("Held in place for 2 min")
        barred(t, BEYOND, "Held in place")


@rows("crawl.dex")
def test_held_for_seconds(table, row):
    t = at_mouth(table, row, fighting=True)
    with undone(t):
        go(t, "half", *FAIL, 11)
        assert t.statuses("Ada") == {"piton-held", "piton-caving"}
        barred(t, BEYOND, "Held in place")
        t.gm.next_turn()
        assert conditions(t) == ["held"]
        t.gm.next_turn()
        assert conditions(t) == []


@rows("crawl.dex", "slope.str")
def test_outside_combat_a_hold_passes_at_once(table, row):
    t = at_mouth(table, row) if row == "crawl.dex" else before(table, row)
    with undone(t):
        go(t, "full", *FAIL, 5)
        expect(t.alice.card).to_contain_text("in 11 s" if row == "crawl.dex" else "in 42 s")
        assert (t.position("Ada"), t.statuses("Ada")) == (BEYOND if row == "crawl.dex" else TOP, set())


@rows("crawl.int")
def test_the_next_caving_roll_is_harder_and_uses_it_up(table, row):
    t = at_mouth(table, row)
    with undone(t):
        go(t, "half", *FAIL)
        assert t.statuses("Ada") == {"piton-muddled"}
    go(t, "half", *FAIL)
    t.alice.drag("Ada", FOOT)
    expect(t.alice.buttons("Creep")).to_contain_text("6 in 6")
    go(t, "creep")
    expect(t.alice.card).to_contain_text("-1 muddled")
    assert t.statuses("Ada") == set()


@rows("crawl.wis")
def test_a_knock_on_the_head(table, row):
    t = at_mouth(table, row)
    with undone(t):
        go(t, "half", *FAIL, 4)
        assert (t.hp("Ada"), t.position("Ada")) == (56, BEYOND)


@rows("crawl.cha")
@pytest.mark.parametrize(("label", "columns"), [("They swap", (16, 17)), ("They do not", (17, 16))])
def test_the_gm_says_whether_they_get_past(table, row, label, columns):
    t = before(table, row, token("Bo", (3, 2)))
    t.alice.drag("Bo", (17, 2))
    t.alice.drag("Ada", (16, 2))
    with undone(t):
        go(t, "half", 1, *FAIL)
        expect(t.alice.card).to_contain_text("Tries to get past Bo")
        expect(t.alice.buttons(label)).to_have_count(0)
        answer(t, t.gm, label)
        assert (t.position("Bo")[0], t.position("Ada")[0]) == columns


@rows("crawl.cha")
def test_nothing_if_nobody_is_ahead(table, row):
    t = at_mouth(table, row)
    go(t, "half", *FAIL)
    expect(t.alice.card).to_contain_text("nobody is ahead")
    assert (t.position("Ada"), held(t)["questions"]) == (BEYOND, [])


# Squeeze


@rows("squeeze.str")
def test_tighter_for_the_next_one_even_later(table, row):
    t = at_mouth(table, row, token("Bo", (3, 2)))
    with undone(t):
        go(t, "half", *FAIL)
        t.alice.drag("Bo", (14, 2))
        expect(t.alice.dialog).to_contain_text("Choke")
        t.alice.press("Step back")
        t.gm.configure("Bo", (3, 2))
    t.alice.drag("Bo", (14, 2))
    expect(t.alice.dialog).to_contain_text("Squeeze")


@rows("squeeze.str")
def test_one_already_inside_rolls_again(table, row):
    t = before(table, row, token("Bo", (3, 2)))
    t.gm.start_combat("Ada", "Bo")
    t.alice.drag(["Ada", "Bo"], (16, 2))
    go(t, "creep", 1, 1)
    t.gm.next_turn()
    t.gm.next_turn()
    go(t, "half", *FAIL)
    t.gm.next_turn()
    expect(t.alice.dialog).to_contain_text("Choke")
    expect(t.alice.buttons("Continue")).to_have_count(0)


@rows("squeeze.dex", "squeeze.wis")
def test_a_state_that_lasts_until_out_of_the_passage(table, row):
    state = {"squeeze.dex": "piton-feet-first", "squeeze.wis": "piton-no-gear"}[row]
    t = at_mouth(table, row, fighting=True)
    with undone(t):
        go(t, "half", *FAIL)
        assert (t.statuses("Ada"), t.position("Ada")) == ({state, "piton-caving"}, (7, 2, 0))
        t.gm.next_turn()
        go(t, "half")
        assert (t.statuses("Ada"), t.position("Ada")) == (set(), BEYOND)


@rows("squeeze.dex")
def test_a_second_turn_is_head_first_again(table, row):
    t = at_mouth(table, row, fighting=True)
    go(t, "half", *FAIL)
    t.gm.next_turn()
    go(t, "creep", *FAIL)
    assert t.statuses("Ada") == {"piton-caving"}


@rows("squeeze.int", "wall.wis")
def test_one_unit_of_gear_is_lost_and_can_be_given_back(table, row):
    gear = [item("Torch", quantity=3), item("Mail", "equipment", equipped=True, type={"value": "medium"})]
    t = (at_mouth if row == "squeeze.int" else before)(table, row, items=gear)
    with undone(t):
        go(t, "half", *FAIL)
        assert t.items("Ada") == {"Torch": 2, "Mail": 1}
    go(t, "half", *FAIL)
    expect(t.alice.buttons("Give back")).to_have_count(0)
    t.gm.press("Give back Torch")
    assert t.items("Ada") == {"Torch": 3, "Mail": 1}


@rows("squeeze.int")
def test_nothing_carried_nothing_lost(table, row):
    t = at_mouth(table, row)
    go(t, "half", *FAIL)
    expect(t.alice.card).to_contain_text("nothing to lose")


@rows("squeeze.cha")
def test_panic_passes_to_the_allies_that_the_player_picks(table, row):
    allies = [token(name, (3 - n, 2), scores=failing("int"), items=[item("Lamp")]) for n, name in enumerate("BCD")]
    t = at_mouth(table, row, *allies, token("Goblin", (3, 3), owner=None))
    with undone(t):
        go(t, "half", *FAIL, 2)
        picks = t.alice.card.get_by_role("checkbox")
        expect(picks).to_have_count(3)
        t.alice.click(t.alice.card.get_by_label("D"))
        answer(t, t.alice, "Pick")
        assert "Pick 2 of these" in t.alice.notifications[-1]
        t.alice.click(t.alice.card.get_by_label("B"))
        answer(t, t.alice, "Pick", 10, 10)
        assert [t.items(name) for name in "BCD"] == [{"Lamp": 1}, {}, {}]
        assert t.position("Ada") == BEYOND


# Choke


def stuck(table, row, *dice, others=()):
    t = at_mouth(table, row, *others)
    return t, lambda: go(t, "creep", *FAIL, *dice)


def get_free(t, damage=""):
    answer(t, t.alice, "Propose")
    t.gm.card.get_by_label("Damage").fill(damage)
    t.gm.press("Free them")


@rows("choke.str", "choke.dex")
def test_a_save_against_crushing(table, row):
    always, harm = {"choke.str": ([], "suffocating"), "choke.dex": (["immobile"], "paralysed")}[row]
    t, fail = stuck(table, row)
    with undone(t):
        fail()
        answer(t, t.alice, "Roll under STR", 4)
        assert conditions(t) == ["stuck", *always]
    with undone(t):
        fail()
        assert t.position("Ada") == (7, 2, 0)
        answer(t, t.alice, "Roll under STR", 15)
        assert conditions(t) == ["stuck", *always, harm]
        assert t.statuses("Ada") & {"piton-suffocating", "suffocation", "paralyzed"}
        barred(t, BEYOND, "cannot move")
        get_free(t)
        assert t.statuses("Ada") == {"piton-caving"}


@rows("choke.int")
@pytest.mark.quick
def test_stuck_has_its_whole_flow(table, row):
    t, fail = stuck(table, row)
    with undone(t):
        fail()
        assert t.statuses("Ada") == {"piton-stuck", "piton-panicking", "piton-caving"}
        barred(t, FOOT, "Stuck")
        t.alice.card.get_by_label("Or your own").fill("Breathe right out")
        answer(t, t.alice, "Propose")
        expect(t.gm.card).to_contain_text("Breathe right out")
        expect(t.alice.buttons("Free them")).to_have_count(0)
        answer(t, t.gm, "Not enough")
        t.dice()
        get_free(t, "3")
        assert (t.hp("Ada"), conditions(t)) == (57, [])
        t.alice.press("Continue")
        assert (t.position("Ada"), t.statuses("Ada")) == (BEYOND, set())


@rows("choke.wis")
def test_unconscious_after_the_countdown_even_once_freed(table, row):
    t, fail = stuck(table, row, 3)
    with undone(t):
        fail()
        t.gm.advance_time(17)
        assert conditions(t) == ["stuck", "hyperventilating"]
        t.gm.advance_time(1)
        get_free(t)
        assert (conditions(t), "unconscious" in t.statuses("Ada")) == (["unconscious"], True)
    fail()
    get_free(t)
    t.gm.advance_time(60)
    assert conditions(t) == []


@rows("choke.cha")
def test_the_gm_is_told_who_checks_morale(table, row):
    npcs = [token("Goblin", (7, 6), owner=None), token("Far troll", (29, 19, 90), owner=None)]
    t, fail = stuck(table, row, others=npcs)
    with undone(t):
        fail()
        assert conditions(t) == ["stuck"]
        note = t.gm.cards.filter(has_text="morale")
        expect(note).to_contain_text("Goblin (20 ft).")
        expect(note).not_to_contain_text("troll")
        expect(t.alice.cards.filter(has_text="Goblin")).to_have_count(0)


# Slope


@rows("slope.str")
def test_held_for_rounds(table, row):
    t = in_combat(table, row)
    with undone(t):
        go(t, "full", *FAIL, 2)
        barred(t, (4, 4), "Held in place")
        t.gm.next_turn()
        expect(t.alice.dialogs).to_have_count(0)
        t.gm.next_turn()
        go(t, "full")
        assert (t.position("Ada"), conditions(t)) == ((5, 2, 30), [])


@rows("slope.dex")
def test_slower_for_the_rest_of_the_climb(table, row):
    t = in_combat(table, row)
    with undone(t):
        go(t, "full", *FAIL)
        assert t.position("Ada") == (5, 2, 15)
        t.gm.next_turn()
        go(t, "full")
        assert t.position("Ada") == (5, 2, 30)


@rows("slope.dex")
def test_already_creeping_slides_and_stops_at_the_bottom(table, row):
    t = before(table, row, fields={"modifiers": "slick, darkness"})
    with undone(t):
        go(t, "creep", *FAIL, 2)
        assert t.position("Ada") == (5, 2, 10)
        t.alice.press("Continue")
        assert t.position("Ada") == TOP
    go(t, "creep", *FAIL, 6)
    assert (t.position("Ada"), t.hp("Ada"), t.statuses("Ada")) == (FOOT, 60, set())


@rows("slope.int")
def test_no_sideways_movement(table, row):
    t = in_combat(table, row)
    with undone(t):
        go(t, "full", *FAIL)
        barred(t, (5, 4), "No way sideways")
    go(t, "full", 1)
    t.alice.drag("Ada", (5, 4))
    assert t.position("Ada") == (5, 4, 30)


@rows("slope.wis")
def test_a_save_or_a_slide_to_the_bottom(table, row):
    t = before(table, row)
    with undone(t):
        go(t, "full", *FAIL)
        assert t.position("Ada") == (5, 2, 30)
        answer(t, t.alice, "Roll under WIS 5", 4)
        assert t.position("Ada") == TOP
    go(t, "full", *FAIL)
    expect(t.alice.buttons("Failed")).to_have_count(0)
    answer(t, t.gm, "Failed")
    assert (t.position("Ada"), t.hp("Ada")) == (FOOT, 60)


@rows("slope.cha")
def test_the_next_climbing_roll_is_harder(table, row):
    t = before(table, row)
    with undone(t):
        go(t, "full", *FAIL)
        assert t.statuses("Ada") == {"piton-shaken"}
        expect(open_dialog(t.alice).locator("[data-option=full]")).to_contain_text("4 in 6")
        go(t, "double", 3)
        assert (t.statuses("Ada"), t.position("Ada")) == (set(), FOOT)
        go(t, "creep")


# Wall


@rows("wall.str")
def test_debris_hits_the_nearest_below(table, row):
    others = [token("Under", (4, 3)), token("Hanging", (4, 5)), token("Aside", (2, 2)), token("Above", (6, 3, 60))]
    t = before(table, row, *others)
    t.gm.start_combat("Hanging")
    go(t, "half", 1, name="Hanging")
    with undone(t):
        go(t, "half", *FAIL, 4, 3, 1)
        assert [t.hp(other["name"]) for other in others] == [19, 17, 20, 20]
    go(t, "half", *FAIL, 1, 2)
    assert [t.hp(other["name"]) for other in others] == [20, 18, 20, 20]


@rows("wall.str")
def test_debris_knocks_nobody_off_however_much_it_hurts(table, row):
    t = before(table, row, token("Hanging", (4, 5), hp=8))
    t.gm.start_combat("Hanging")
    go(t, "half", 1, name="Hanging")
    go(t, "half", *FAIL, 1, 4)
    assert (t.hp("Hanging"), t.position("Hanging")[2]) == (4, 15)
    assert not any("heavy blow" in message["content"] for message in t.messages)


@rows("wall.dex")
def test_one_handed_counts_as_holding_on_later_rolls(table, row):
    t = in_combat(table, row)
    with undone(t):
        go(t, "half", *FAIL)
        assert conditions(t) == ["one-handed"]
        t.gm.next_turn()
        expect(t.alice.buttons("Continue")).to_be_visible()
        expect(t.alice.buttons("Double")).to_contain_text("d6 must fail")
        go(t, "double", 1)
        assert (t.position("Ada"), t.statuses("Ada")) == (TOP, set())


@rows("wall.int")
def test_no_gear_until_the_climb_ends(table, row):
    t = in_combat(table, row)
    with undone(t):
        go(t, "full", *FAIL)
        expect(t.alice.hud("Ada")).to_contain_text("Gear out of reach")
        t.gm.next_turn()
        go(t, "full")
        assert (t.position("Ada"), t.statuses("Ada")) == (TOP, set())


@rows("wall.cha")
def test_one_other_person_fails_on_their_own_terrain(table, row):
    t = before(table, row, token("Bo", (4, 4), scores=failing("dex")), token("Cy", (1, 2)))
    t.gm.start_combat("Bo")
    go(t, "half", 1, name="Bo")
    with undone(t):
        go(t, "half", *FAIL)
        answer(t, t.alice, "Pick", 10)
        assert (conditions(t, "Bo"), t.position("Bo"), t.position("Ada")) == (["one-handed"], (5, 4, 15), TOP)


@rows("wall.cha")
def test_a_victim_on_the_ground_skips_what_cannot_apply(table, row):
    t = before(table, row, token("Bo", (2, 2), scores=failing("con", "dex", "wis", "cha"), items=[item("Lamp")]))
    go(t, "half", *FAIL, 10)
    assert (conditions(t, "Bo"), t.items("Bo"), t.position("Ada")) == ([], {}, TOP)


# Overhang


@rows("overhang.str", "overhang.dex", "overhang.int", "overhang.cha")
def test_choosing_to_fall(table, row):
    t = before(table, row, seats=GM_ONLY)
    with undone(t):
        go(t, "half", *FAIL, seat=t.gm)
        assert t.position("Ada") == (5, 2, 30)
        answer(t, t.gm, "Fall", 13)
        assert (t.position("Ada"), t.hp("Ada"), t.statuses("Ada")) == (FOOT, 47, set())


@rows("overhang.str")
def test_a_wrecked_route_refuses_others_until_repaired(table, row):
    t = before(table, row, token("Bo", (4, 4)))
    with undone(t):
        go(t, "half", *FAIL)
        answer(t, t.alice, "Wreck")
        assert t.position("Ada") == TOP
        expect(open_dialog(t.alice, "Bo")).to_contain_text("impassable")
        expect(t.alice.buttons("Creep")).to_have_count(0)
        expect(t.alice.buttons("Repair")).to_have_count(0)
        t.gm.press("Repair", open_dialog(t.gm, "Bo"))
        go(t, "creep", 1)
        assert t.position("Bo") == (6, 4, 60)


@rows("overhang.dex")
def test_stuck_up_there(table, row):
    t = before(table, row)
    with undone(t):
        go(t, "half", *FAIL)
        answer(t, t.alice, "Be stuck")
        assert (t.position("Ada"), conditions(t)) == ((5, 2, 30), ["stuck"])
        barred(t, (5, 4), "Stuck")
        get_free(t)
        t.alice.press("Continue")
        assert t.position("Ada") == TOP


@rows("overhang.int")
def test_upside_down(table, row):
    t = in_combat(table, row)
    with undone(t):
        go(t, "half", *FAIL)
        answer(t, t.alice, "upside down")
        assert (t.position("Ada"), t.statuses("Ada")) == ((5, 2, 15), {"piton-inverted", "piton-climbing"})


@rows("overhang.wis")
def test_looking_down_means_falling(table, row):
    t = in_combat(table, row)
    with undone(t):
        go(t, "half", *FAIL)
        t.dice(5)
        t.alice.press("Looked down", open_dialog(t.alice))
        assert (t.position("Ada"), t.hp("Ada"), conditions(t)) == (FOOT, 55, [])


@rows("overhang.cha")
def test_a_scream_draws_monsters(table, row):
    t = before(table, row, token("Goblin", (3, 2), owner=None))
    with undone(t):
        go(t, "half", *FAIL)
        answer(t, t.alice, "Scream")
        expect(gm_card(t)).to_contain_text("Within earshot: Goblin")
        assert t.position("Ada") == TOP


# Ceiling. At half pace there is no d6, and the fall from 60 ft is 2d20.

DROP = (10, 7, 8)


def fell(t):
    return (t.position("Ada"), t.hp("Ada")) == (FOOT, 45)


@rows("ceiling.str")
def test_a_broken_limb(table, row):
    t = before(table, row)
    with undone(t):
        go(t, "half", *DROP, 3)
        assert fell(t)
        expect(t.alice.hud("Ada")).to_contain_text("Broken limb (left leg)")
        assert t.statuses("Ada") == {"piton-broken-limb"}


@rows("ceiling.dex")
def test_a_shattered_spine_is_a_death_that_the_gm_confirms(table, row):
    t = before(table, row)
    with undone(t):
        go(t, "half", *DROP)
        answer(t, t.alice, "Roll under CON", 15)
        assert (fell(t), t.statuses("Ada")) == (True, set())
        expect(t.alice.buttons("Confirm")).to_have_count(0)
        answer(t, t.gm, "Confirm the death")
        assert t.statuses("Ada") == {"dead"}
    go(t, "half", *DROP)
    answer(t, t.alice, "Roll under CON", 14)
    assert held(t)["questions"] == []


@rows("ceiling.int")
def test_unconscious_for_minutes(table, row):
    t = before(table, row)
    with undone(t):
        go(t, "half", *DROP, 2)
        assert (fell(t), "unconscious" in t.statuses("Ada")) == (True, True)
        barred(t, (2, 2), "Unconscious")
        t.gm.advance_time(20 * 60)
        assert "unconscious" not in t.statuses("Ada")


@rows("ceiling.wis")
def test_a_grabbed_climber_falls_from_their_own_height(table, row):
    others = [token(name, (4, row), speeds={"walk": 60}) for row, name in ((4, "Bo"), (5, "Cy"))]
    t = before(table, row, *others, token("Standing", (4, 3)))
    t.gm.start_combat("Bo", "Cy")
    for name in ("Bo", "Cy"):
        go(t, "creep", 1, name=name)
    with undone(t):
        go(t, "half", *DROP)
        assert (fell(t), held(t, "Standing")["questions"]) == (True, [])
        answer(t, t.alice, "Roll under DEX", 9)
        answer(t, t.alice, "Roll under DEX", 10, 6)
        assert (t.position("Cy"), t.hp("Cy")) == ((5, 5, 15), 20)
        assert (t.position("Bo"), t.hp("Bo")) == ((4, 4, 0), 14)
        expect(t.alice.card).to_contain_text("Falls 15 ft")


@rows("ceiling.cha")
def test_a_screaming_fall(table, row):
    t = before(table, row, token("Goblin", (3, 2), owner=None))
    with undone(t):
        go(t, "half", *DROP)
        assert fell(t)
        expect(t.gm.cards.filter(has_text="Check morale for: Goblin")).to_have_count(1)
        expect(t.alice.cards).to_have_count(1)


def test_every_row_has_a_test():
    assert set(core_pack().rows) == COVERED
    assert len(COVERED) == 35
