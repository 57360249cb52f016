"""What a card says of somebody who comes to the end of a course."""

from typing import NamedTuple

from piton_rules.model.state import Course
from piton_rules.text.messages import N_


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
