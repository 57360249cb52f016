"""What each edit does to the house rules."""

from functools import reduce
from typing import assert_never

from piton_engine.house.accept import Accepted, accept, whole
from piton_engine.house.editor.model import HouseEdit
from piton_engine.house.editor.pages import page_of
from piton_engine.house.files import read_text
from piton_engine.house.mistakes import PackError, one_of, require
from piton_engine.house.overlay import Data, Place, changed, leaves, merged, parts, value_at, without
from piton_engine.house.presets import presets
from piton_engine.house.tidy import key_for
from piton_engine.house.wording import about
from piton_rules.text.errors import BadInputError


def edited(now: Accepted, edit: HouseEdit) -> Accepted:
    """The house rules after an edit. A refusal is worded for somebody who sees labels, not keys."""
    match edit.do:
        case "view":
            return now
        case "import":
            return read_text(edit.text, str(edit.value)[:100] or "the file")
        case "preset":
            return accept(merged(now.overlay, preset_overlay(str(edit.value))))
        case "set":
            return accept(_set(now.overlay, edit))
        case "add":
            return accept(_add(now, edit))
        case "remove":
            return _taken_back(without(now.overlay, edit.place))
        case "reset-tab":
            kept = [leaf for leaf in leaves(now.overlay) if page_of(leaf[0]) != edit.tab]
            return _taken_back(reduce(lambda overlay, leaf: changed(overlay, *leaf), kept, Data()))
        case _:
            assert_never(edit.do)


def preset_overlay(name: str) -> Data:
    """What a preset sets."""
    return read_text(presets()[one_of(name, presets(), ("preset",))].text, name).overlay


def refusal(error: BadInputError, edit: HouseEdit) -> str:
    """Why an edit was refused. The window shows it beside the input, so that input needs no naming."""
    if not isinstance(error, PackError) or edit.do not in ("set", "add") or not error.place:
        return str(error)
    if edit.place[:2] != error.place[:2]:
        return str(error)
    return (
        f"{about(error.place).label}: {error.problem}"
        if edit.do == "add"
        else error.problem[:1].upper() + error.problem[1:]
    )


def _set(overlay: Data, edit: HouseEdit) -> Data:
    place = edit.place
    require(place and isinstance(place[0], str), (), "the edit names no value")
    # A list replaces the core pack's, so a change inside one needs all of it.
    holder: Place = next((place[:n] for n, key in enumerate(place) if isinstance(key, int)), ())
    if holder:
        data = whole(overlay)
        require(value_at(data, place) is not None, place, "is no longer there; open the page again")
        overlay = changed(overlay, holder, value_at(data, holder))
    return parts(changed(overlay, place, edit.value))


def _add(now: Accepted, edit: HouseEdit) -> Data:
    table = parts(value_at(now.pack, edit.place))
    require(table and all(isinstance(key, str) for key in edit.place), (), "the edit names no table")
    name = key_for(str(edit.entry.get("label", "")))
    place = (*edit.place, name)
    require(any(map(str.isalpha, name)), (*place, "label"), "type a name with a letter in it")
    taken = [*table, *(key_for(str(value_at(entry, ("label",)))) for entry in table.values())]
    require(name not in taken, (*place, "label"), "that name is taken; change the line that has it")
    return parts(changed(now.overlay, place, edit.entry))


def _taken_back(overlay: Data) -> Accepted:
    try:
        return accept(overlay)
    except PackError as error:
        raise BadInputError("Another house rule still needs this", f"change {error.field} first") from None
