"""A token that waits at a cliff, or stands on its strip, meets that same cliff when it is dragged on."""

import pytest

from piton_rules.model.place import Face
from tests.rules.world import World


def cliff(x, elevation):
    world = World()
    world.region("cliff", 5, climb=Face(angle="overhang", top=40), top_side="east")
    world.region("hill", 6, width=5, high_ground=Face(top=40))
    world.token("ada", x, elevation=elevation)
    return world


@pytest.mark.parametrize(
    ("x", "elevation", "to", "way"), [(4, 0, 8, "up"), (5, 0, 8, "up"), (7, 40, 2, "down"), (5, 40, 2, "down")]
)
def test_every_drag_stops_at_the_same_face_unhurt(x, elevation, to, way):
    world = cliff(x, elevation)
    for _ in range(3):
        world.move({"ada": (to, 0)})
        course = world.state.climbers["ada"].trip.course
        assert (course.route, course.direction, course.feet) == ("cliff", way, 40)
        assert (world.at("ada")[2], world.hurt) == (elevation, {})
    world.act("wave", "ada")
    assert world.at("ada") == (to, 0, 40 - elevation)
