"""Browser tests drive the unchanged module, on the Foundry stand-in, with a real service or the built-in engine.

    def test_pit(table):
        t = table(tokens=[token("Ada", (2, 2))], regions=[region("Pit", (4, 2, 2, 2), "piton.drop", depth=20)])
        t.dice(7)
        t.alice.drag("Ada", (4, 2))
        assert t.hp("Ada") == 13
        t.gm.press("Undo")

`Table` is the world and the test's controls; a `Seat` is one browser tab; `token`, `region` and the rest build scenes.
A test that is marked `both_engines` is run a second time, with no tab paired.
Places are (column, row) or (column, row, elevation), in squares of 100 pixels from the top left.
"""

from tests.process import Service

from .builders import actor, item, level, light, region, token, uid, wall
from .seat import Seat
from .table import Table

__all__ = ["Seat", "Service", "Table", "actor", "item", "level", "light", "region", "token", "uid", "wall"]
