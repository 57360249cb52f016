"""What is stored follows the map when that is shifted."""

import re

import pytest

from tests.browser.caves import go, held, obstacle, open_dialog
from tests.browser.climbers import climber, face, press
from tests.browser.harness import region, token

MOVE_REGION = """([name, dx, dy]) => {
  const shapes = region(name).toObject().shapes.map((one) => ({ ...one, x: one.x + dx * 100, y: one.y + dy * 100 }));
  return void region(name).update({ shapes });
}"""


@pytest.fixture(autouse=True, params=["shifted-map"])
def _named():
    """Puts the name of the fault in the id of each test."""


def test_a_climber_goes_on_up_the_cliff(table):
    t = table(tokens=[climber("Ada", (4, 2))], regions=[face()])
    press(t, "Ada", "One check", 15)
    t.gm.set_padding(0.1)
    press(t, "Ada", "One check", 15)
    assert t.position("Ada") == (8, 4, 20)
    press(t, "Ada", "One check", 15)
    assert t.position("Ada") == (9, 4, 30)


def test_a_waiting_caver_goes_through_and_on(table):
    t = table(tokens=[token("Ada", (3, 2))], regions=[obstacle("squeeze")])
    t.alice.drag("Ada", (13, 2))
    t.gm.set_padding(0.1)
    go(t, "creep", 1)
    assert t.position("Ada") == (16, 4, 0)


def test_undo_takes_a_token_back_to_the_same_ground(table):
    t = table(tokens=[climber("Ada", (4, 2))], regions=[face()])
    press(t, "Ada", "One check", 15)
    t.gm.set_padding(0.1)
    t.gm.press("Undo")
    assert (t.position("Ada"), held(t)["trip"]) == ((7, 4, 0), None)


def test_a_fall_that_was_asked_about_ends_in_the_pit(table):
    pit = region("Pit", (4, 2, 2, 2), "piton.drop", depth=20)
    t = table(tokens=[token("Ada", (3, 2))], regions=[pit], settings={"piton.falls": "ask"})
    t.alice.drag("Ada", (4, 2))
    t.gm.set_padding(0.1)
    t.dice(7)
    t.gm.press(re.compile("^Fall"), t.gm.card)
    assert (t.position("Ada"), t.hp("Ada")) == ((7, 4, -20), 13)


def test_a_course_stays_with_its_climber_when_the_cliff_slides_along_itself(table):
    t = table(tokens=[climber("Ada", (4, 6))], regions=[face()])
    press(t, "Ada", "One check", 15)
    t.gm.run(MOVE_REGION, ["Cliff", 0, 3])
    press(t, "Ada", "One check", 15)
    assert t.position("Ada") == (5, 6, 20)


def test_a_course_follows_a_passage_that_is_moved_under_its_caver(table):
    t = table(tokens=[token("Ada", (3, 2))], regions=[obstacle("squeeze")])
    t.gm.start_combat("Ada")
    t.alice.drag("Ada", (10, 2))
    go(t, "creep", 1)
    t.gm.run(MOVE_REGION, ["Way", -1, 0])
    t.gm.end_combat()
    t.alice.press("Continue", open_dialog(t.alice))
    assert t.position("Ada") == (9, 2, 0)
