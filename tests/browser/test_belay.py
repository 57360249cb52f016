"""Belays, roped parties and pitons, with real clicks."""

from playwright.sync_api import expect

from tests.browser.climbers import open_dialog
from tests.browser.harness import item, region, token
from tests.naming import named

ROOF = region("Roof", (5, 0, 1, 8), "piton.climb", angle="ceiling", top=40)
ROPE, PITONS = item("Rope (100 ft)"), item("Piton", quantity=10)
# A d20 of 10 fails only STR, whose row on a ceiling is a fall and a broken limb.
WEAK = dict.fromkeys(("con", "dex", "int", "wis", "cha"), 18) | {"str": 9}


def pitons_of(t, name):
    return next(one["system"]["quantity"] for one in t.actor(name)["items"] if one["name"] == "Piton")


@named("belay")
def test_a_belayer_holds_a_fall_and_the_climber_goes_on(table):
    pair = [token("Ada", (4, 2), scores=WEAK), token("Bob", (4, 3), owner="bob", items=[ROPE], scores={"str": 15})]
    t = table(tokens=pair, regions=[ROOF], seats=("gm", "alice", "bob"))
    t.alice.drag("Ada", (7, 2))
    expect(t.alice.buttons("Creep")).to_contain_text("50% fall")
    expect(t.bob.buttons("Belay Ada", open_dialog(t.bob, "Bob"))).to_contain_text("70% holds a fall")
    t.bob.press("Belay Ada", t.bob.dialog)
    assert t.statuses("Ada") == {"piton-belayed"}
    expect(t.alice.buttons("Creep")).to_contain_text("12% fall")
    expect(t.alice.buttons("Creep")).to_contain_text("28% held by the rope")
    t.dice(6, 10, 14)
    t.alice.press("Creep", t.alice.dialog)
    expect(t.alice.card).to_contain_text("Drops 10 ft and hangs on the rope, unhurt.")
    assert (t.position("Ada")[2], t.hp("Ada"), t.statuses("Ada")) == (30, 20, {"piton-belayed", "piton-climbing"})
    t.alice.click(t.alice.dialog.locator("[data-option=creep]"))
    assert (t.position("Ada"), t.statuses("Ada")) == ((7, 2, 40), set())


@named("belay-rope-together")
def test_a_party_ropes_together_with_one_tick(table):
    names = ["Ada", "Bram", "Cora"]
    party = [token(name, (4, 2 + n), scores=WEAK, items=[ROPE][n:]) for n, name in enumerate(names)]
    t = table(
        tokens=party, regions=[region("Shaft", (5, 1, 3, 5), "piton.drop", depth=60, angle="ceiling", found=True)]
    )
    t.alice.select(*names)
    t.alice.click(open_dialog(t.alice, "Ada").get_by_label("Rope together"))
    expect(t.alice.dialog).to_contain_text("Bram belays Ada, Cora belays Bram, Bram belays Cora")
    t.dice(1, 6, 10, 3)
    t.alice.press("Creep", t.alice.dialog)
    assert [t.position(name)[2] for name in names] == [-60, -10, 0]
    t.dice(1)
    t.alice.click(t.alice.dialog.locator("[data-option=creep]"))
    assert [(t.position(name)[2], t.hp(name), t.statuses(name)) for name in names] == [(-60, 20, set())] * 3


@named("belay-lapses")
def test_a_belay_lapses_when_the_belayer_walks_off_and_undo_brings_back_a_fall(table):
    t = table(tokens=[token("Ada", (4, 2), scores=WEAK), token("Bob", (4, 3), items=[ROPE])], regions=[ROOF])
    t.alice.target("Ada")
    t.alice.press("Belay Ada", open_dialog(t.alice, "Bob"))
    t.alice.drag("Ada", (7, 2))
    t.dice(6, 10, 20, 5, 2, 1)
    t.alice.press("Creep", t.alice.dialog)
    assert (t.position("Ada")[2], t.hp("Ada")) == (0, 13)
    t.gm.press("Undo", t.gm.card)
    assert (t.hp("Ada"), t.statuses("Ada")) == (20, {"piton-belayed"})
    t.alice.drag("Bob", (0, 9))
    assert t.statuses("Ada") == set()


@named("drive-a-piton")
def test_pitons_are_driven_on_the_way_and_stop_a_fall(table):
    ada = token("Ada", (4, 2), scores=WEAK, items=[ROPE, PITONS])
    t = table(tokens=[ada, token("Orc", (1, 6), owner=None)], regions=[ROOF])
    t.alice.drag("Ada", (7, 2))
    t.alice.press("Use pitons", t.alice.dialog)
    expect(t.alice.buttons("Creep")).to_contain_text("50% held by the rope")
    t.dice(6, 10, 4)
    t.alice.press("Creep", t.alice.dialog)
    expect(t.alice.card).to_contain_text("The piton holds. Drops 20 ft, takes 4 damage and hangs on the rope.")
    expect(t.gm.cards.filter(has_text="The hammering carries")).to_contain_text("Orc")
    assert (t.position("Ada")[2], t.hp("Ada"), pitons_of(t, "Ada")) == (20, 16, 7)
    t.gm.press("Undo", t.gm.cards.filter(has_text="The piton holds"))
    assert (t.position("Ada")[2], t.hp("Ada"), pitons_of(t, "Ada")) == (0, 20, 10)


@named("drive-a-piton-in-combat")
def test_a_piton_takes_a_turn(table):
    wall = region("Wall", (5, 0, 1, 8), "piton.climb", top=60)
    t = table(tokens=[token("Ada", (4, 2), items=[ROPE, PITONS])], regions=[wall])
    t.gm.start_combat("Ada")
    t.alice.drag("Ada", (7, 2))
    t.dice(1)
    t.alice.press("Half", t.alice.dialog)
    t.gm.next_round()
    t.alice.press("Drive a piton", t.alice.dialog)
    expect(open_dialog(t.alice, "Ada")).to_contain_text("Has moved this round already.")
    t.alice.press("Let go", t.alice.dialog)
    assert (t.position("Ada")[2], t.hp("Ada"), pitons_of(t, "Ada")) == (15, 20, 9)


def test_ropes_and_pitons_make_a_plain_climbs_dialog_no_taller(table):
    pair = [token("Ada", (4, 0)), token("Bob", (4, 7), owner="bob", items=[ROPE, PITONS])]
    t = table(tokens=pair, regions=[region("Wall", (5, 0, 1, 8), "piton.climb", top=40)], seats=("gm", "alice", "bob"))
    t.alice.drag("Ada", (7, 0))
    bare = t.alice.dialog.bounding_box()["height"]
    t.alice.press("Step back", t.alice.dialog)
    t.bob.drag("Bob", (7, 7))
    assert t.bob.dialog.bounding_box()["height"] == bare
    t.bob.press("Use pitons", t.bob.dialog)
    expect(t.bob.dialog.get_by_label("Drive pitons as I go")).to_be_checked()
    t.dice(1)
    t.bob.press("Creep", t.bob.dialog)
    assert (t.position("Bob")[2], pitons_of(t, "Bob")) == (40, 7)


def test_a_belay_goes_on_with_the_rope_that_the_belayer_pulls_up(table):
    t = table(tokens=[token("Ada", (4, 2)), token("Bob", (6, 3, 40), items=[ROPE])], regions=[ROOF])
    t.alice.press("Fix a rope", open_dialog(t.alice, "Bob"))
    t.alice.drag("Ada", (7, 2))
    t.alice.press("Belay Ada", open_dialog(t.alice, "Bob"))
    t.alice.press("Pull up the rope", open_dialog(t.alice, "Bob"))
    assert (t.items("Bob"), t.statuses("Ada")) == ({"Rope (100 ft)": 1}, {"piton-belayed"})


def test_an_edit_takes_the_climb_and_the_belay_from_a_climber_and_the_next_gives_them_back(table):
    t = table(tokens=[token("Ada", (4, 2), scores=WEAK), token("Bob", (4, 3), items=[ROPE])], regions=[ROOF])
    t.alice.drag("Ada", (7, 2))
    t.alice.press("Belay Ada", open_dialog(t.alice, "Bob"))
    t.dice(6, 10, 1)
    t.alice.press("Creep", open_dialog(t.alice, "Ada"))
    t.gm.run("void region('Roof').behaviors.contents[0].update({'system.top': 20})")
    expect(t.gm.cards.filter(has_text="Nothing holds them up")).to_have_count(1)
    assert t.statuses("Ada") == set()
    t.gm.run("void region('Roof').behaviors.contents[0].update({'system.top': 40})")
    expect(t.gm.buttons("Leave them")).to_have_count(0)
    assert (t.position("Ada")[2], t.statuses("Ada")) == (30, {"piton-belayed", "piton-climbing"})
    t.alice.click(open_dialog(t.alice, "Ada").locator("[data-option=creep]"))
    assert t.position("Ada") == (7, 2, 40)


def test_undo_brings_back_no_belay_by_somebody_who_has_been_deleted(table):
    t = table(tokens=[token("Ada", (4, 2)), token("Bob", (4, 3), items=[ROPE])], regions=[ROOF])
    t.alice.drag("Ada", (7, 2))
    t.alice.press("Belay Ada", open_dialog(t.alice, "Bob"))
    t.gm.run("void token('Bob').delete()")
    t.gm.press("Undo", t.gm.card)
    expect(t.gm.cards.filter(has_text="Undone")).to_have_count(1)
    assert t.statuses("Ada") == set()


@named("belay-jump-across")
def test_a_belay_holds_a_jumper_who_falls_short(table):
    pair = [token("Ada", (3, 2)), token("Bob", (4, 3), items=[ROPE])]
    t = table(tokens=pair, regions=[region("Chasm", (5, 0, 3, 8), "piton.drop", depth=200, found=True)])
    t.alice.drag("Ada", {"x": 1000, "y": 200, "action": "jump"})
    t.gm.press("Belay Ada", open_dialog(t.gm, "Bob"))
    expect(t.alice.buttons("Jump 15 ft across")).to_contain_text("12% held by the rope")
    t.dice(6, 20, 1)
    t.alice.press("Jump 15 ft across")
    assert (t.position("Ada"), t.hp("Ada")) == ((5, 2, -10), 20)
    t.dice(1)
    t.alice.press("Creep", t.alice.dialog)
    assert (t.position("Ada"), t.statuses("Ada")) == ((4, 2, 0), set())
