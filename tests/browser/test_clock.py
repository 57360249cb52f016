"""The world's clock moves by the time that a stretch took."""

from tests.browser.caves import before, conditions, go
from tests.browser.harness import token
from tests.naming import named


def now(t):
    return t.alice.run("game.time.worldTime")


@named("clock")
def test_it_moves_once_for_members_who_press_in_turn_and_undo_takes_it_back(table):
    t = before(table, "wall.", token("Bob", (4, 4), speeds={"walk": 15}), token("Cy", (4, 0)))
    times = []
    for name in ("Ada", "Cy", "Bob"):
        go(t, "creep", 1, name=name)
        times.append(now(t))
    assert times == [48, 48, 96]
    t.gm.press("Undo", t.gm.card)
    assert (now(t), t.position("Bob")) == (48, (4, 4, 0))
    go(t, "creep", 1, name="Bob")
    assert now(t) == 96


def test_a_setting_turns_it_off(table):
    t = before(table, "wall.")
    t.gm.set_setting("piton.clock", False)
    go(t, "creep", 1)
    assert now(t) == 0


def test_undo_brings_back_a_countdown_that_ran_out_meanwhile(table):
    t = before(table, "ceiling.int", token("Bob", (4, 4), speeds={"walk": 1}))
    go(t, "double", 10, 1, 1, 1)
    assert "unconscious" in conditions(t)
    go(t, "creep", 1, name="Bob")
    assert "unconscious" not in conditions(t)
    t.gm.press("Undo", t.gm.cards.filter(has_text="Reaches the top"))
    assert "unconscious" in conditions(t)
