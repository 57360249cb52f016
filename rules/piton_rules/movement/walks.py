"""One token's path while it is being judged, and the ways in which the walk along it can end."""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise, takewhile
from math import atan2, degrees

from piton_rules.core.action.game import Game, same_place
from piton_rules.core.falling import edges
from piton_rules.core.falling.falls import start_fall
from piton_rules.core.jump import roped_jumps
from piton_rules.core.travel import trips
from piton_rules.core.world import ground
from piton_rules.core.world.courses import last_on_grid, show_sides
from piton_rules.core.world.floors import Ground, drop_at, ground_at, rest_on
from piton_rules.core.world.footing import Footing, footing, kept_aloft
from piton_rules.model.place import Region, Spot
from piton_rules.model.record import replace
from piton_rules.model.state import Course, Fall, Trip
from piton_rules.text.lengths import EPSILON
from piton_rules.text.messages import _

# Foundry's movement methods, by what they are evidence of. "onward" is the rest of a move that Piton stopped.
REPOSITIONING = ("undo", "paste", "config")
BY_HAND = ("hud", "dragging")
ON_FOOT = ("dragging", "keyboard", "onward")
PUSHED = "pushed"


def _touched(game: Game, token: str, spots: Sequence[Spot]) -> list[int]:
    """The indices of the spots that count. A jump clears everything on its way but a passage and solid rock, and comes
    down on the last space before the rock if there is ground there."""
    start = ground_at(game, token, spots[0])
    pit = start if drop_at(game, start) else None
    leapt = {index for index in range(1, len(spots)) if spots[index].action == "jump"}
    rock = {
        one for one in leapt if (spots[one].cover or pit) and footing(game, token, spots[one], pit).hold == "buried"
    }
    foot = next((index for index in range(min(rock, default=0) - 1, 0, -1) if spots[index].snapped), 0)
    foot = foot if foot and footing(game, token, spots[foot], pit or start).hold == "standing" else 0
    return [
        index
        for index, spot in enumerate(spots)
        if index not in leapt
        or index + 1 not in leapt
        or index in rock
        or index == foot
        or ground.passages_at(game, spot)
    ]


def _without_dips(game: Game, spots: Sequence[Spot]) -> Sequence[Spot]:
    """A waypoint that is lower than both ends of a move was only passed, and is no evidence of a fall."""
    lowest = min(spots[0].elevation, spots[-1].elevation)
    return [ground.at_height(game, spot, lowest) if spot.elevation < lowest - ground.SLACK else spot for spot in spots]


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
        kept = _touched(game, token, spots)
        self._path, self._kept = spots, kept
        self.spots = list(_without_dips(game, [spots[index] for index in kept]))
        self.reached = sum(index <= reached for index in kept) - 1
        self.steep = _steep(game, self.spots)
        self.under = footing(game, token, self.spots[0])
        """Its footing at the last spot that was judged."""
        self.clinging = False
        """Only the climb action kept it from falling."""
        self.began_on = self.under.ground
        move = next((move for move in game.action.moves if move.spots is spots), None)
        self.space_ahead, self.room_behind = (move.space_ahead, move.behind) if move else (None, ())

    def path_to(self, index: int) -> Sequence[Spot]:
        """All of the path before a spot, with what a jump passes over."""
        return self._path[: self._kept[index]]

    def path_from(self, index: int) -> Sequence[Spot]:
        return self._path[self._kept[index] :]

    def stepped(self, index: int) -> Sequence[Spot]:
        """The step to a spot, with both of its ends and all that a jump passes between them."""
        return (self.spots[index - 1], *self._path[self._kept[index - 1] + 1 : self._kept[index] + 1])

    def look_ahead(self, index: int) -> None:
        """Learn the sides of each Climb or Stairs that the step to a spot enters, even in the middle of a jump."""
        for before, spot in pairwise(self._path[self._kept[index - 1] : self._kept[index] + 1]):
            for route, _region in ground.regions_at(self.game, spot) if not spot.teleport else ():
                if route not in before.cover:
                    outside = replace(before, elevation=self.spots[index - 1].elevation)
                    show_sides(self.game, self.token, route, outside)

    def crosses(self, index: int, route: str) -> bool:
        """Whether the step to a spot, or the jump to it, passes over a region."""
        return any(route in spot.cover for spot in self._path[self._kept[index - 1] : self._kept[index] + 1])

    def sets_out_aloft(self, index: int) -> bool:
        """Whether the step to a spot is the first of a token that was left in the air."""
        left = self.game.climber(self.token).left_aloft
        return left and not any(spot.snapped or spot.turn for spot in self.spots[1:index])

    def footing_at(self, index: int) -> Footing:
        """A teleport may lead anywhere, but a creature that blinks out of a Drop comes to the ground round it."""
        spot, was = self.spots[index], self.under.ground
        nearby = not spot.teleport or (spot.action == "blink" and drop_at(self.game, was))
        return footing(self.game, self.token, spot, was if nearby else None)

    def follow_ground(self, index: int, floor: Ground, action: str = "") -> None:
        """From a spot on, walk at the height of some ground. The token goes up before that step, or down after it."""
        game, spots, was = self.game, self.spots, self.spots[index].elevation
        walking = index > self.reached and self.still_there
        if walking:
            self.go_to(index - (floor.elevation > was))
        for later in range(index, len(spots)):
            if not ground.level_with(spots[later].elevation, was):
                break
            spots[later] = rest_on(game, spots[later], floor)
        if walking:
            game.move(self.token, rest_on(game, spots[self.reached], floor), action)
            spots[self.reached] = game.at(self.token)
        self.under = Footing("standing", floor)

    def keep_level(self, index: int) -> None:
        """From a spot on, stay at the height of the one before."""
        start, first, reached = self.spots[index - 1], self._kept[index - 1], self._kept[self.reached]
        rest = [start, *[replace(one, elevation=start.elevation, level=start.level) for one in self._path[first + 1 :]]]
        kept = _touched(self.game, self.token, rest)  # A jump no longer touches the rock that it sank into.
        self._path, self._kept[index - 1 :] = [*self._path[:first], *rest], [first + one for one in kept]
        self.spots[index - 1 :] = [rest[one] for one in kept]
        self.reached, self.steep = sum(one <= reached for one in self._kept) - 1, set()

    def steps(self) -> Iterator[int]:
        """The index of each spot after the first. Their number may change on the way."""
        return takewhile(lambda index: index < len(self.spots), count(1))

    def surface(self, index: int, water: Ground) -> None:
        """Come up to the surface on the last grid space before a spot, and go on from there no lower than that."""
        game, spots = self.game, self.spots
        first = next((before for before in range(index - 1, 0, -1) if spots[before].snapped), 0)
        if first > self.reached and self.still_there:
            self.go_to(first)
        for later in range(first, len(spots)):
            if spots[later].elevation < water.elevation:
                spots[later] = rest_on(game, spots[later], water)
        self.steep = _steep(game, spots)
        self.under, self.began_on = Footing("swimming", water), water

    def skip(self, why: str) -> None:
        self.game.skip(self.token, why)

    def go_to(self, index: int) -> None:
        """Walk on to a spot, or be put back on one that was passed before anybody could stop it."""
        game, spots = self.game, self.spots
        if index < self.reached or not self.still_there:
            game.move(self.token, spots[index], "displace")
        else:
            game.move(self.token, spots[self.reached])  # The ground may have led it up or down on the way here.
        for step in range(self.reached + 1, index + 1) if self.still_there else ():
            if step == index or spots[step].turn or spots[step].action != spots[step + 1].action:
                game.move(self.token, spots[step], walls=True)
        self.reached = index

    def carry_on(self) -> None:
        if self.still_there:
            self.go_to(len(self.spots) - 1)

    def stop(self, index: int, course: Course) -> bool:
        """Wait at an obstacle. The first stays at its edge, or is brought there; the others line up behind."""
        region = self.game.situation.regions.get(course.route, Region())
        just_inside = self.reached == index and course.route in self.spots[index].cover
        no_room = course.face and self.footing_at(index).hold in ("buried", "unsupported")
        if behind := trips.arrive(self.game, self.token, course, self.spots, self.last).behind:
            self.game.move(self.token, behind)
        elif region.solid or no_room:  # On the very edge, it would be in the rock or in the air.
            self.go_to(next(before for before in range(index - 1, -1, -1) if self.spots[before] == course.back))
        elif not (self.still_there and (just_inside or self.reached == index - 1)):
            self.go_to(index - 1 if course.face else index)
        else:
            self.go_to(self.reached)
        return True

    def fall(self, index: int | None, fall: Fall) -> bool:
        """Fall from a spot or, with None, from wherever the token is by now."""
        if index is not None:
            self.go_to(index)
            fall = edges.over_edge(self.game, fall, last_on_grid(self.spots, index))
        if self.method == PUSHED:
            self.game.say(self.token, _("Is pushed over the edge."), "bad")
        if index is None or not roped_jumps.over_the_edge(self.game, fall, last_on_grid(self.spots, index)):
            start_fall(self.game, fall)
        return True

    def overtaken(self) -> bool:
        """Whether the token has gone down since this move, so that it was made from ground that it had lost."""
        lowest = min(spot.elevation for spot in self.spots)
        return not self.still_there and self.game.at(self.token).elevation < lowest - ground.SLACK

    def excused(self, spot: Spot) -> bool:
        """Whether something that looks like a fall is none. The reason goes in the log."""
        why = kept_aloft(self.game, self.token, spot)
        if not why and spot.action == "climb":
            why, self.clinging = _("no fall, as it was climbing."), True
        if not why and self.game.situation.settings.falls == "off" and self.method != PUSHED:
            why = _("no fall, as automatic falls are off.")
        if why:
            self.skip(why)
        return bool(why)
