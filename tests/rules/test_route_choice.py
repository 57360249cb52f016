"""Which routes the Climb dialog offers, and which buttons go with each."""

import pytest

from piton_rules.model.place import Drop, Face, Stairs
from piton_rules.model.situation import Border, Scene
from tests.rules.world import World


def routes(offer):
    return [choice.value for one in offer.fields if one.name == "route" for choice in one.choices]


def plateau(columns=10):
    """High ground over columns 4 to 9, with a shaft one space in from its east side."""
    world = World(scene=Scene(border=Border(0, 0, columns * 100, 1000)))
    world.region("Plateau", 4, 0, 6, 10, high_ground=Face(top=30))
    world.region("Shaft", 7, 4, 2, 2, drop=Drop(depth=90, found=True))
    return world


@pytest.mark.parametrize(("columns", "offered"), [(10, ["Shaft"]), (11, ["Plateau", "Shaft"])])
def test_the_border_is_not_a_cliff(columns, offered):
    world = plateau(columns)
    world.token("ada", 9, 5, 30)
    assert routes(world.offer("ada")) == [*offered, "elsewhere"]


def test_a_token_in_the_padding_climbs_what_is_there():
    world = plateau(columns=6)
    world.token("ada", 9, 8, 30)
    assert routes(world.offer("ada")) == ["Plateau", "elsewhere"]


@pytest.mark.parametrize(("columns", "offered"), [(4, False), (5, True)])
def test_no_jump_lands_beyond_the_border(columns, offered):
    world = World(scene=Scene(border=Border(0, 0, columns * 100, 1000)))
    world.looks_for_gaps = True
    world.region("Chasm", 2, 0, 2, 10, drop=Drop(depth=30, found=True))
    world.token("ada", 1, 5)
    assert any(one.kind == "jump-across" for one in world.offer("ada").buttons) == offered


def test_nobody_makes_room_by_stepping_off_the_map():
    world = World(scene=Scene(border=Border(0, 0, 1000, 1000)))
    world.token("ada", 3, 9)
    world.token("bo", 3, 9, 30)
    world.act("go", "ada", option="creep", dice=[1])
    assert world.at("ada") == (3, 8, 30)


def cliff_and_ladder(**sheet):
    world = World()
    world.region("Cliff", 4, 5, climb=Face(top=30), top_side="east")
    world.region("Ladder", 5, 4, stairs=Stairs(top=30, ladder=True), top_side="south")
    world.token("ada", 5, 5, 30, **sheet)
    return world


@pytest.mark.parametrize(("form", "route"), [({}, "Cliff"), ({"route": "Ladder"}, "Ladder")])
def test_only_the_chosen_route_has_buttons(form, route):
    buttons = cliff_and_ladder().offer("ada", form=form).buttons
    shown = [(one.kind, one.option) for one in buttons if one.option in ("Cliff", "Ladder")]
    assert shown == [("jump", route), ("plunge", route), ("rope", route)]


def test_a_macro_presses_a_button_of_another_route():
    world = cliff_and_ladder()
    world.act("jump", "ada", option="Ladder")
    assert (world.at("ada")[0], world.at("ada")[2]) == (5, 0)


def test_wave_through_takes_the_chosen_route():
    buttons = cliff_and_ladder(hp=0).offer("ada", form={"route": "Ladder"}).buttons
    assert [one.option for one in buttons if one.kind == "wave"] == ["Ladder"]
