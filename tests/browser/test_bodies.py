"""Holding on, shaking off and landing on somebody, at the table."""

import pytest
from playwright.sync_api import expect

from tests.browser.climbers import field, height, open_dialog, tick
from tests.browser.harness import item, region, token
from tests.browser.test_table_dice import by_hand, roll
from tests.naming import named

CLIFF = region("Cliff", (5, 0, 1, 10), "piton.climb", bottom=0, top=60)
PIT = region("Pit", (6, 1, 3, 4), "piton.drop", depth=20)
HP = "system.attributes.hp"


def write(seat, name, **values):
    script = (
        "([name, values]) => canvas.scene.tokens.find((one) => one.name === name).actor.update(values).then(() => {})"
    )
    seat.run(script, [name, {f"{HP}.{key}": value for key, value in values.items()}])


def saves(t):
    return sum(message["content"].count("Takes a heavy blow") for message in t.messages)


def halfway_up(table, **options):
    t = table(
        tokens=[token("Ada", (4, 2), hp=40, speeds={"walk": 60}), token("Bo", (2, 6))], regions=[CLIFF], **options
    )
    t.gm.start_combat("Ada", "Bo")
    t.alice.drag("Ada", (6, 2))
    t.dice(1)
    t.alice.press("Half")
    assert height(t, "Ada") == 30
    return t


@named("hold-on")
@pytest.mark.parametrize("dealer", ["gm", "gm2", "alice"])
def test_one_heavy_blow_is_one_save_whoever_deals_it(table, dealer):
    t = halfway_up(table, seats=("gm", "gm2", "alice"))
    t.dice(3)
    write(t[dealer], "Ada", value=30)
    expect(t.alice.card).to_contain_text("Takes a heavy blow. Holds on.")
    t.dice(15, 12)
    write(t[dealer], "Ada", value=20)
    assert (height(t, "Ada"), t.hp("Ada"), saves(t)) == (0, 8, 2)
    t.gm.press("Undo", t.gm.card)
    assert (height(t, "Ada"), t.hp("Ada"), saves(t)) == (30, 20, 2)


def test_only_a_heavy_blow_to_a_climber_calls_for_a_save(table):
    t = halfway_up(table)
    for values in ({"value": 31}, {"value": 40}, {"temp": 20}, {"temp": 0}, {"value": 20, "max": 20}):
        write(t.alice, "Ada", **values)
    assert (saves(t), height(t, "Ada")) == (0, 30)
    calls = len(t.calls())
    write(t.alice, "Bo", value=2)
    assert len(t.calls()) == calls


def test_a_knock_out_that_comes_while_the_save_is_rolled_is_not_lost(table):
    t = halfway_up(table)
    by_hand(t, t.alice)
    write(t.gm, "Ada", value=20)
    write(t.gm, "Ada", value=0)
    roll(t.alice, 20, 1)
    roll(t.alice, 20, 5)
    assert (height(t, "Ada"), saves(t), t.gm.buttons("Resolve").count()) == (0, 1, 0)


def test_being_knocked_prone_is_one_save_even_after_a_reload(table):
    t = halfway_up(table)
    t.dice(3)
    t.alice.set_status("Ada", "prone")
    expect(t.alice.card).to_contain_text("Is knocked prone. Holds on.")
    t.gm.next_round()
    t.dice(1)
    t.alice.press("Creep")
    cards = len(t.messages)
    t.gm.reload()
    assert (len(t.messages), height(t, "Ada")) == (cards, 45)


@named("hold-on")
def test_the_gm_calls_for_a_hold(table):
    t = halfway_up(table)
    expect(t.gm.buttons("Hold on!", open_dialog(t.gm, "Ada"))).to_contain_text("45%")
    t.dice(10, 7)
    t.gm.press("Hold on!")
    assert (height(t, "Ada"), t.hp("Ada")) == (0, 33)


def on_the_giant(table):
    giant = token("Giant", (5, 2), squares=3, owner=None, hp=100, size="huge", scores={"str": 22})
    t = table(tokens=[token("Ada", (4, 2), hp=40), giant])
    t.gm.target("Giant")
    open_dialog(t.gm, "Ada")
    field(t.gm, "Climbed by").select_option("in-six")
    t.settle()
    t.dice(1)
    t.gm.press("Creep")
    assert t.position("Ada") == (5, 2, 15)
    return t


@named("shake-off")
def test_a_giant_is_reminded_on_its_turn_and_shakes_its_climber_off(table):
    t = on_the_giant(table)
    t.alice.drag("Ada", (7, 3))
    assert t.position("Ada") == (7, 3, 15)
    t.gm.start_combat("Ada", "Giant")
    t.gm.next_turn()
    expect(t.gm.buttons("Shake them off", t.gm.card)).to_contain_text("80%")
    assert t.alice.buttons("Shake them off").count() == 0
    t.dice(10, 4, 5)
    t.gm.press("Shake them off", t.gm.card)
    assert (t.position("Ada"), t.hp("Ada")) == ((8, 3, 0), 35)
    t.gm.click(t.gm.buttons("Undo").last)
    assert (t.position("Ada"), t.hp("Ada")) == ((7, 3, 15), 40)


@named("shake-off")
def test_a_giant_shakes_from_its_dialog_and_is_ridden_down_when_it_dies(table):
    t = on_the_giant(table)
    t.dice(1, 1)
    t.gm.press("Shake them off", open_dialog(t.gm, "Giant"))
    assert height(t, "Ada") == 15
    t.dice(2)
    write(t.gm, "Giant", value=0)
    expect(t.alice.card).to_contain_text("Rides it part of the way down.")
    assert (height(t, "Ada"), t.hp("Ada")) == (0, 40)


@named("land-on")
def test_a_faller_lands_on_whoever_is_in_the_pit(table):
    t = table(tokens=[token("Ada", (4, 2)), token("Bo", (6, 2, -20))], regions=[PIT])
    t.dice(9, 15)
    t.alice.drag("Ada", (6, 2))
    expect(t.alice.card).to_contain_text("Is landed on by Ada, and takes 4 damage.")
    assert (t.hp("Ada"), t.hp("Bo"), t.position("Ada")) == (15, 16, (6, 3, -20))
    t.gm.press("Undo", t.gm.card)
    assert (t.hp("Ada"), t.hp("Bo"), t.position("Ada")) == (20, 20, (4, 2, 0))


def test_not_a_fall_also_spares_whoever_was_landed_on(table):
    t = table(tokens=[token("Ada", (4, 2)), token("Bo", (6, 2, -20))], regions=[PIT])
    t.dice(9, 15)
    t.alice.drag("Ada", (6, 2))
    t.gm.press("Not a fall", t.gm.card)
    assert (t.hp("Ada"), t.hp("Bo")) == (20, 20)


@named("inverted")
@named("upside-down")
def test_the_tick_for_being_upside_down_costs_one(table):
    t = table(tokens=[token("Ada", (4, 2))], regions=[CLIFF])
    t.alice.drag("Ada", (6, 2))
    tick(t.alice, "Upside down")
    t.dice(3)
    t.alice.press("Creep")
    expect(t.alice.card).to_contain_text("3 against 3 in 6")


@pytest.mark.parametrize("meanwhile", ["her-turn", "end-of-combat"])
def test_a_climber_cannot_outrun_the_save_for_a_cut_rope(table, meanwhile):
    party = [token("Ada", (4, 2), hp=40, speeds={"walk": 60}), token("Bo", (6, 2, 60), items=[item("Rope (100 ft)")])]
    t = table(tokens=party, regions=[CLIFF])
    t.alice.press("Fix a rope", open_dialog(t.alice, "Bo"))
    t.gm.start_combat("Ada", "Bo")
    t.alice.drag("Ada", (6, 3))
    t.dice(1)
    t.alice.press("Half")
    t.gm.next_turn()
    by_hand(t, t.alice)
    t.alice.press("Cut the rope", open_dialog(t.alice, "Bo"))
    t.gm.next_turn() if meanwhile == "her-turn" else t.gm.end_combat()
    refusal = t.alice.run("game.modules.get('piton').api.climb(token('Ada'), 'half').then(() => '', String)")
    assert ("roll" in refusal, height(t, "Ada")) == (True, 30)
    roll(t.alice, 20, 20)
    roll(t.alice, 20, 5)
    assert (height(t, "Ada"), t.hp("Ada") < 40) == (0, True)
