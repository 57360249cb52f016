"""What dialogs and cards say is true of everybody whom it names, and agrees with what stands beside it."""

from tests.progress import cliffs


def test_a_partys_heading_says_who_has_got_how_far_and_which_way():
    world = cliffs.cliff()
    for row, name in enumerate("bc", 1):
        world.token(name, 0, row, form=cliffs.form())
    world.act("go", *"abc", option="check", dice=(7, 10, 10))
    assert world.offer(*"bc").lines[0].text == "30 ft to climb, 5 ft covered."
    assert world.offer(*"abc").lines[0].text == "30 ft to climb. a: 2 ft covered. b, c: 5 ft covered."
    world.act("turn-round", "a")
    assert world.offer(*"ab").lines[0].text == "a: 30 ft to climb down, 28 ft covered. b: 30 ft to climb, 5 ft covered."
