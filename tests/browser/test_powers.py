"""Each of the 21 powers, from the player's seat. Ada has the power, and Bo, who is otherwise the same, has not."""

import pytest
from playwright.sync_api import expect

from piton_engine.packs import core_pack
from tests.browser.climbers import climber, face, fill, flag, height, open_dialog, press, tick
from tests.browser.harness import item, uid

BOTH = ("Ada", "Bo")
SHOWN = {}


def shows(power):
    def keep(play):
        SHOWN[power] = play
        return play

    return keep


def both_check(t, *dice):
    for name in BOTH:
        press(t, name, "One check", *dice)
    return heights(t)


def heights(t):
    return [height(t, name) for name in BOTH]


def only_ada_may(t, label):
    expect(t.alice.buttons(label, open_dialog(t.alice, "Bo"))).to_have_count(0)
    expect(t.alice.buttons(label, open_dialog(t.alice, "Ada"))).to_have_count(1)


def feat(t, label, dice, says, bonus=None):
    only_ada_may(t, label)
    if bonus:
        fill(t.alice, "Bonus for another check", bonus)
    t.dice(*dice)
    t.alice.press(label)
    expect(t.alice.card).to_contain_text(says)


@shows("brachiation")
def _(lay):
    t = lay(face("tree"), tier=2)
    only_ada_may(t, "Swing")
    press(t, "Ada", "Swing")
    assert (height(t, "Ada"), t.messages[-1]["rolls"]) == (10, [])


@shows("swing-speed")
def _(lay):
    t = lay(face("tree", top=60), shared=["brachiation"])
    for name in BOTH:
        press(t, name, "Swing")
    assert heights(t) == [30, 15]


@shows("climb-path")
def _(lay):
    t = lay(face(), others=[climber("Cy", (4, 4))])
    press(t, "Bo", "One check", 20)
    expect(t.alice.buttons("One check", open_dialog(t.alice, "Cy"))).to_contain_text("1d20+5")
    press(t, "Ada", "One check", 20)
    press(t, "Cy", "One check", 10, 4)
    assert height(t, "Cy") == 9


@shows("trickpath")
def _(lay):
    t = lay(face(), shared=["climb-path"], others=[climber("Cy", (4, 4))])
    expect(open_dialog(t.alice, "Bo")).not_to_contain_text("Trickpath")
    open_dialog(t.alice, "Ada")
    fill(t.alice, "Trickpath leaves out", uid("Cy"))
    t.dice(20)
    t.alice.press("One check")
    expect(t.alice.buttons("One check", open_dialog(t.alice, "Cy"))).to_contain_text("1d20+5")
    press(t, "Bo", "One check", 20, 1)
    expect(t.alice.buttons("One check", open_dialog(t.alice, "Cy"))).to_contain_text("1d20+1d4+5")


@shows("grazing-grip")
def _(lay):
    t = lay(face(), skill=0)
    both_check(t, 20)
    press(t, "Bo", "One check", 4)
    expect(t.alice.buttons("Take 6 damage")).to_have_count(0)
    t.dice(3)
    t.alice.press("Fall")
    press(t, "Ada", "One check", 4)
    t.alice.press("Take 6 damage")
    assert (heights(t), t.hp("Ada"), t.hp("Bo")) == ([10, 0], 14, 17)


@shows("quiet-climber")
def _(lay):
    t = lay(face())
    expect(t.alice.buttons("Stealth check", open_dialog(t.alice, "Ada"))).to_have_count(0)
    both_check(t, 10)
    for skill in ("Analysis", "Navigation", "Senses", "Stealth"):
        feat(t, f"{skill} check", [11], f"{skill}: 14.", bonus="3")
    expect(open_dialog(t.alice, "Bo")).to_contain_text("no other check that needs hands is allowed.")


@shows("rappel-line")
def _(lay):
    assert both_check(lay(face(), at=(6, 30)), 12) == [16, 23]


@shows("rigging-dodge")
def _(lay):
    t = lay(face(rigging=True))
    both_check(t, 10)
    feat(t, "Dodge in the rigging", [], "+1 to every defence roll")


@shows("underpass")
def _(lay):
    t = lay(face(overhang=True))
    expect(open_dialog(t.alice, "Bo")).to_contain_text("Only a climber with the Underpass power")
    only_ada_may(t, "One check")
    press(t, "Ada", "One check", 10)
    assert heights(t) == [5, 0]


@shows("climbing-pace")
def _(lay):
    t = lay(face())
    both_check(t, 10)
    expect(t.alice.buttons("initiative", open_dialog(t.alice, "Ada"))).to_have_count(0)
    t.gm.start_combat(*BOTH)
    feat(t, "Roll Climbing for initiative", [12], "Initiative: 17.")
    assert {one["tokenId"]: one["initiative"] for one in t.world["combats"][0]["combatants"]}[uid("Ada")] == 17


@shows("fired-piton")
def _(lay):
    t = lay(face(), at=(1, 0), items=[item("Longbow", "weapon")], others=[climber("Cy", (4, 6))])
    press(t, "Cy", "One check", 10)
    feat(t, "Fire a piton for Cy", [], "Fires a piton to aid Cy")
    press(t, "Cy", "One check", 10, 4)
    assert height(t, "Cy") == 5 + 9


@shows("free-climbing")
def _(lay):
    t = lay(face())
    press(t, "Ada", "One check", 10, 3)
    press(t, "Bo", "One check", 10)
    assert heights(t) == [8, 5]


@shows("leap-higher")
def _(lay):
    t = lay(face())
    t.gm.start_combat(*BOTH)
    assert both_check(t, 12) == [7, 7]
    expect(t.alice.buttons("Leap")).to_have_count(1)
    t.alice.press("Leap")
    assert heights(t) == [10, 7]
    for _ in BOTH:
        t.gm.next_turn()
    expect(open_dialog(t.alice, "Ada")).to_contain_text("Rests after a leap until round 3")
    press(t, "Bo", "One check", 12)
    assert heights(t) == [10, 14]


@shows("seafarers-grip")
def _(lay):
    t = lay(face("motion x2"))
    expect(open_dialog(t.alice, "Ada")).to_contain_text("Opposed: 1d20, aid d4, tool d4")
    expect(open_dialog(t.alice, "Bo")).to_contain_text("Opposed: 1d20, aid d8, tool d4")
    both_check(t, 10, 1, 1, 1)
    assert ["1d8" in str(message["rolls"]) for message in t.messages] == [False, True]


@shows("spelunking")
def _(lay):
    assert both_check(lay(face("natural-rock, wet-climber")), 10) == [10, 5]


@shows("swing-grip")
def _(lay):
    t = lay(face(), tier=2)
    both_check(t, 10)
    feat(t, "Jump check", [10], "with +2 for the tier: 16.", bonus="4")


@shows("glorious-hold")
def _(lay):
    t = lay(face())
    feat(t, "Hold against wind", [9], "Climbing against the wind: 14.")
    t.alice.drag("Ada", (1, 2))
    expect(t.alice.buttons("Hold against wind", open_dialog(t.alice, "Ada"))).to_have_count(0)


@shows("guarantee")
def _(lay):
    t = lay(face(), skill=9)
    only_ada_may(t, "Guarantee")
    tick(t.alice, "Showy")
    expect(t.alice.buttons("Guarantee")).to_have_count(0)
    press(t, "Ada", "Guarantee")
    assert (height(t, "Ada"), t.messages[-1]["rolls"]) == (5, [])


@shows("tremendous-grip")
def _(lay):
    feat(lay(face()), "Resist a disarm", [13], "Climbing against the disarm: 18.")


@shows("victorious-climber")
def _(lay):
    t = lay(face("motion", top=10), form={"momentum": 2})
    assert both_check(t, 20, 1, 1, 1) == [10, 10]
    assert [flag(t, name)["momentum"] for name in BOTH] == [3, 2]
    t.gm.press("Undo", t.gm.cards.first)
    assert (flag(t, "Ada")["momentum"], height(t, "Ada")) == (2, 0)


@shows("wall-run")
def _(lay):
    t = lay(face(), form={"outside": ["wall-kick"], "linked": {"athletics": 11}})
    only_ada_may(t, "Wall run")
    press(t, "Ada", "Wall run", 10)
    press(t, "Bo", "One check", 10)
    assert heights(t) == [11, 5]
    expect(t.alice.buttons("Wall run", open_dialog(t.alice, "Ada"))).to_have_count(0)


@pytest.mark.parametrize("power", core_pack().progress.powers)
def test_a_power_makes_its_difference(table, power):
    def lay(surface, at=(4, 0), shared=(), others=(), **sheet):
        column, elevation = at
        ada = climber("Ada", (column, 1, elevation), power, *shared, **sheet)
        return table(tokens=[ada, climber("Bo", (column, 8, elevation), *shared, **sheet), *others], regions=[surface])

    SHOWN[power](lay)
