"""What house rules change, as lines of text."""

from piton_engine.house.accept import Accepted
from piton_engine.house.mistakes import key_path
from piton_engine.house.overlay import Place, leaves, value_at
from piton_engine.house.prose import told
from piton_engine.house.wording import shown
from piton_engine.packs import core_pack
from piton_rules.model.pack import Pack


def changes(house: Accepted) -> list[str]:
    """Each changed value beside the core pack's, so that a slip which happens to be valid still shows."""
    lines = []
    for place in sorted((place for place, _ in leaves(house.overlay)), key=key_path):
        was = "new" if value_at(core_pack(), place) is None else f"was {_words(core_pack(), place)}"
        lines.append(f"{key_path(place)}: {_words(house.pack, place)} ({was})")
    return lines


def _words(pack: Pack, place: Place) -> str:
    value = value_at(pack, place)
    return (told(pack, value) if place[::2] == ("rows", "steps") else shown(value, place)) or "none"
