"""What a card says of somebody who gets on along a course, or comes to its end."""

from typing import NamedTuple

from piton_rules.core.action.game import Game
from piton_rules.model.state import Course
from piton_rules.text.messages import N_, _, ngettext


class Arrival(NamedTuple):
    """Messages that are still to be translated."""

    plain: str
    timed: str
    unrolled: str


_ARRIVALS = {
    "up": (N_("Reaches the top."), N_("Reaches the top in {time}."), N_("Reaches the top with no need to roll.")),
    "down": (
        N_("Reaches the bottom."),
        N_("Reaches the bottom in {time}."),
        N_("Reaches the bottom with no need to roll."),
    ),
    "across": (N_("Gets across."), N_("Gets across in {time}."), N_("Gets across with no need to roll.")),
    "through": (N_("Gets through."), N_("Gets through in {time}."), N_("Gets through with no need to roll.")),
    "inside": (N_("Gets there."), N_("Gets there in {time}."), N_("Gets there with no need to roll.")),
}


def arrival(course: Course) -> Arrival:
    in_passage = "through" if course.onward else "inside"
    return Arrival(*_ARRIVALS[in_passage if course.kind == "cave" else course.direction])


def checks_told(game: Game, feet: float, count: int) -> str:
    """What some checks in a row have gained."""
    if count == 1:
        return _("Climbs {distance}.", distance=game.show(feet)) if feet else _("Makes no progress.")
    if not feet:
        return ngettext("Gains nothing from {count} check.", "Gains nothing from {count} checks.", count)
    return ngettext(
        "Climbs {distance} in {count} check.", "Climbs {distance} in {count} checks.", count, distance=game.show(feet)
    )


def covered(game: Game, course: Course, done: float) -> tuple[str, str]:
    """How far along a course somebody is, in full and in brief."""
    far, whole = game.show(done), game.show(course.feet)
    return _("Has covered {done} of {whole}.", done=far, whole=whole), _("{distance} along.", distance=far)
