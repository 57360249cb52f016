"""Jumping a gap and shoving, with Foundry's own moves and keys."""

import pytest
from playwright.sync_api import expect

from tests.browser.climbers import open_dialog
from tests.browser.harness import level, region, token, wall
from tests.naming import named

JUMPING = {"movementAction": "jump"}


def chasm(spaces=2, **fields):
    return region("Chasm", (6, 0, spaces, 12), "piton.drop", **{"depth": 30, "found": True, **fields})


def jump_button(seat):
    return seat.dialog.locator("[data-kind=jump-across]")


@named("jump-across")
def test_a_drag_with_the_jump_action_is_rolled_and_can_be_undone(table):
    t = table(tokens=[token("Ada", (2, 3), data=JUMPING)], regions=[chasm(found=False)])
    t.alice.drag("Ada", (10, 3))
    assert t.position("Ada") == (5, 3, 0)
    expect(jump_button(t.alice)).to_contain_text("83% clear8% hang9% fall1d20 damage")
    t.dice(5)
    t.alice.click(jump_button(t.alice))
    assert t.position("Ada") == (10, 3, 0)
    expect(t.gm.card).to_contain_text("Jumps 10 ft across.")
    t.gm.press("Undo", t.gm.card)
    assert t.position("Ada") == (5, 3, 0)


@named("jump-across")
def test_a_party_that_walks_up_to_a_chasm_jumps_in_one_press(table):
    names = ["Ada", "Bo", "Cy"]
    t = table(tokens=[token(name, (3 - place, 3)) for place, name in enumerate(names)], regions=[chasm()])
    t.alice.drag(names, (12, 3))
    t.dice(1, 6, 1, 6, 20, 7)
    t.alice.click(jump_button(t.alice))
    assert [t.position(name) for name in names] == [(12, 3, 0), (7, 3, -5), (7, 3, -30)]
    assert t.hp("Cy") == 13
    t.dice(1)
    t.alice.press("Creep", t.alice.dialog)
    assert t.position("Bo") == (8, 3, 0)


def test_too_far_is_refused_until_the_gm_overrules(table):
    t = table(tokens=[token("Ada", (2, 3), data=JUMPING)], regions=[chasm(8)])
    t.alice.drag("Ada", (15, 3))
    expect(t.alice.dialog.locator(".piton-refused")).to_be_disabled()
    expect(t.alice.dialog).to_contain_text("Too far: can jump 20 ft at most.")
    open_dialog(t.gm, "Ada")
    t.gm.click(jump_button(t.gm))
    assert t.position("Ada") == (15, 3, 0)


def test_walls_block_the_jump_and_the_run_up(table):
    walls = [wall((8, 0), (8, 3)), wall((5, 5), (5, 8))]
    t = table(tokens=[token("Ada", (5, 1)), token("Bo", (5, 6))], regions=[chasm()], walls=walls)
    expect(open_dialog(t.alice, "Ada")).not_to_contain_text("across")
    open_dialog(t.alice, "Bo")
    expect(jump_button(t.alice)).to_contain_text("50% clear")


def test_a_sure_jump_from_the_very_edge_takes_the_room_behind(table):
    t = table(tokens=[token("Ada", (5, 3), data=JUMPING)], regions=[chasm(1)])
    t.alice.drag("Ada", (8, 3))
    assert (t.position("Ada"), t.alice.dialogs.count(), t.gm.cards.count()) == ((8, 3, 0), 0, 0)


@pytest.mark.parametrize("squares", [1, 2])
@pytest.mark.parametrize("grid", ["gridless", "hex", "hex-columns"])
def test_on_other_grids(table, grid, squares):
    t = table(grid=grid, tokens=[token("Ada", (2, 3), squares=squares, data=JUMPING)], regions=[chasm(3)])
    t.alice.drag("Ada", (11, 3))
    expect(jump_button(t.alice)).to_contain_text("Jump 15 ft" if squares == 1 else " ft across")
    t.alice.press("Stay here", t.alice.dialog)
    open_dialog(t.alice, "Ada")
    t.dice(6, 1)
    t.alice.click(jump_button(t.alice))
    t.dice(1)
    t.alice.press("Creep", t.alice.dialog)
    assert (t.position("Ada")[0] > 7, t.position("Ada")[2], t.hp("Ada")) == (True, 0, 20)


def test_between_two_surfaces(table):
    both = ["Upper", "Ground"]
    decks = [region(f"Deck {x}", (x, 0, 5, 8), "defineSurface", heights=(20, 40), on=both) for x in (1, 8)]
    t = table(
        levels=[level("Ground", 0, 20), level("Upper", 20, 40)],
        tokens=[token("Ada", (2, 3, 20), on="Upper", data=JUMPING)],
        regions=decks,
    )
    t.alice.drag("Ada", (10, 3))
    t.dice(6, 1)
    t.alice.click(jump_button(t.alice))
    assert t.position("Ada") == (7, 3, 15)
    t.dice(1)
    t.alice.press("Creep", t.alice.dialog)
    assert t.position("Ada") == (8, 3, 20)


@named("shove")
def test_a_token_that_is_dragged_with_the_shove_key_falls_with_no_dialog(table):
    goblins = [token(name, (4, row), owner=None) for name, row in (("Snag", 2), ("Grub", 5))]
    t = table(tokens=goblins, regions=[chasm(3)])
    t.gm.run("() => { document.activeElement.blur(); window.focus(); }")
    t.page.keyboard.down("KeyO")
    t.dice(11)
    t.gm.drag("Snag", (7, 2))
    t.page.keyboard.up("KeyO")
    assert (t.position("Snag"), t.hp("Snag"), t.gm.dialogs.count()) == ((6, 2, -30), 9, 0)
    expect(t.gm.card).to_contain_text("Is pushed over the edge.")
    t.gm.drag("Grub", (7, 5))
    t.dice(4)
    t.gm.click(t.gm.dialog.locator("[data-kind=plunge]"))
    assert (t.position("Grub"), t.hp("Grub")) == ((6, 5, -30), 16)
