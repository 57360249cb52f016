"""One token's path while it is being judged, and the ways in which the walk along it can end."""

from collections.abc import Sequence
from itertools import pairwise
from math import atan2, degrees

from piton_rules.core import ground, trips
from piton_rules.core.falls import start_fall
from piton_rules.core.game import Game, same_place
from piton_rules.model.place import Spot
from piton_rules.model.state import Course, Fall, Trip
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import _

# Foundry's movement methods, by what they are evidence of. "onward" is the rest of a move that Piton stopped.
REPOSITIONING = ("undo", "paste", "config")
BY_HAND = ("hud", "dragging")
ON_FOOT = ("dragging", "keyboard", "onward")


def _touched(game: Game, spots: Sequence[Spot]) -> list[int]:
    """The indices of the spots that count. A jump clears everything on its way but a passage."""
    return [
        index
        for index, spot in enumerate(spots)
        if index in (0, len(spots) - 1)
        or not spot.action == spots[index + 1].action == "jump"
        or ground.passages_at(game, spot)
    ]


def _steep(game: Game, spots: Sequence[Spot]) -> set[int]:
    """The indices of the spots on legs that go down too steeply to be walked."""
    corners = [0, *(index for index in range(1, len(spots) - 1) if spots[index].turn), len(spots) - 1]
    steep: set[int] = set()
    for start, end in pairwise(corners):
        top, foot = spots[start], spots[end]
        run = ground.spaces_between(game, top, foot) * game.situation.scene.grid_distance
        if (
            not foot.teleport
            and degrees(atan2(top.elevation - foot.elevation, run)) > game.pack.falling.steep + EPSILON
        ):
            steep.update(range(start + 1, end + 1))
    return steep


class Walk:
    """`stop` and `fall` return True, which tells the caller that the walk is over."""

    def __init__(
        self, game: Game, token: str, spots: Sequence[Spot], method: str, reached: int, last: Trip | None = None
    ) -> None:
        self.game, self.token, self.method = game, token, method
        self.last = last
        """The trip that the token has just come out of."""
        self.still_there = same_place(game.at(token), spots[reached])
        """False if it has been moved again since."""
        kept = _touched(game, spots)
        self.spots = [spots[index] for index in kept]
        self.reached = sum(index <= reached for index in kept) - 1
        self.steep = _steep(game, self.spots)

    def skip(self, why: str) -> None:
        self.game.skip(self.token, why)

    def go_to(self, index: int) -> None:
        """Walk on to a spot, or be put back on one that was passed before anybody could stop it."""
        game, spots = self.game, self.spots
        if index < self.reached or not self.still_there:
            game.move(self.token, spots[index], "displace")
        for step in range(self.reached + 1, index + 1) if self.still_there else ():
            if step == index or spots[step].turn or spots[step].action != spots[step + 1].action:
                game.move(self.token, spots[step], walls=True)
        self.reached = index

    def carry_on(self) -> None:
        if self.still_there:
            self.go_to(len(self.spots) - 1)

    def stop(self, index: int, course: Course) -> bool:
        """Wait at an obstacle. The first stays at its edge, or is brought there; the others line up behind."""
        just_inside = self.reached == index and course.route in self.spots[index].cover
        if behind := trips.arrive(self.game, self.token, course, self.spots, self.last).behind:
            self.game.move(self.token, behind)
        elif not (self.still_there and (just_inside or self.reached == index - 1)):
            self.go_to(index - 1 if course.face else index)
        return True

    def fall(self, index: int | None, fall: Fall) -> bool:
        """Fall from a spot or, with None, from wherever the token is by now."""
        if index is not None:
            self.go_to(index)
        start_fall(self.game, fall, ask=self.game.situation.settings.falls == "ask")
        return True

    def overtaken(self) -> bool:
        """Whether the token has gone down since this move, so that it was made from ground that it had lost."""
        lowest = min(spot.elevation for spot in self.spots)
        return not self.still_there and self.game.at(self.token).elevation < lowest - ground.SLACK

    def aloft(self, spot: Spot) -> str:
        """What keeps the token off the ground here, as a line for the log."""
        character = self.game.character(self.token)
        postures = set(character.postures.values())
        if spot.action == "swim":
            return _("no fall, as it moved with the swim action.")
        if spot.action == "burrow":
            return _("no fall, as it moved with the burrow action.")
        if character.hover or postures & {"hovering", "burrowing"}:
            return _("no fall, as it hovers or burrows.")
        limp = character.hp == 0 or postures & {"out", "held", "dead"}
        flies = (spot.action == "fly" or character.fly or "flying" in postures) and not limp
        return _("no fall, as it flies.") if flies else ""

    def excused(self, spot: Spot) -> bool:
        """Whether something that looks like a fall is none. The reason goes in the log."""
        why = self.aloft(spot) or (_("no fall, as it was climbing.") if spot.action == "climb" else "")
        if not why and self.game.situation.settings.falls == "off":
            why = _("no fall, as automatic falls are off.")
        if why:
            self.skip(why)
        return bool(why)
