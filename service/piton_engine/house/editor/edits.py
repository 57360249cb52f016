"""What each edit does to the house rules."""

from functools import reduce
from typing import assert_never

from piton_engine.house.accept import Accepted, accept, whole
from piton_engine.house.editor.model import HouseEdit
from piton_engine.house.editor.pages import page_of, preset_overlay
from piton_engine.house.mistakes import PackError, require
from piton_engine.house.overlay import Data, KeyPath, changed, leaves, merged, parts, value_at, without
from piton_engine.house.tidy import key_for
from piton_engine.house.toml_file import read_text
from piton_engine.house.wording import about, shown
from piton_engine.packs import core_pack
from piton_rules.model.forms import Value
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import N_, _, labelled
from piton_rules.text.names import split_list


def edited(now: Accepted, edit: HouseEdit) -> Accepted:
    """The house rules after an edit. A refusal is worded for somebody who sees labels, not keys."""
    match edit.do:
        case "view":
            return now
        case "reset":
            return accept({})
        case "import":
            return read_text(edit.text, str(edit.value)[:100] or _("the file"))
        case "preset":
            return accept(merged(now.overlay, preset_overlay(str(edit.value))))
        case "set":
            return accept(_set(now.overlay, edit.place, edit.value))
        case "restore":
            core = value_at(core_pack(), edit.place)
            return accept(_set(now.overlay, edit.place, core if isinstance(core, bool) else shown(core, edit.place)))
        case "add":
            return accept(_add(now, edit))
        case "remove":
            return _taken_back(without(now.overlay, edit.place))
        case "reset-tab":
            kept = [leaf for leaf in leaves(now.overlay) if page_of(leaf[0]) != edit.tab]
            return _taken_back(reduce(lambda overlay, leaf: changed(overlay, *leaf), kept, Data()))
        case _:
            assert_never(edit.do)


def refusal(error: BadInputError, edit: HouseEdit) -> str:
    """Why an edit was refused. The window shows it beside the input, so that input needs no naming."""
    if not isinstance(error, PackError) or edit.do not in ("set", "restore", "add") or not error.place:
        return str(error)
    if edit.place[:2] != error.place[:2]:
        return str(error)
    return labelled(about(error.place).label, error.problem) if edit.do == "add" else error.problem


def _set(overlay: Data, place: KeyPath, typed: Value) -> Data:
    require(place and isinstance(place[0], str), (), _("the edit names no value"))
    # A list replaces the core pack's, so a change inside one needs all of it.
    holder: KeyPath = next((place[:n] for n, key in enumerate(place) if isinstance(key, int)), ())
    if holder:
        data = whole(overlay)
        require(value_at(data, place) is not None, place, _("is no longer there; open the page again"))
        overlay = changed(overlay, holder, value_at(data, holder))
    return parts(changed(overlay, place, _untranslated(typed, place) if isinstance(typed, str) else typed))


def _untranslated(typed: str, place: KeyPath) -> str:
    """The window shows the core pack's text translated. Whatever the GM left of that is no change, so is not stored."""
    core = value_at(core_pack(), place)
    entries = core if isinstance(core, tuple) else (core,)
    originals = {shown(entry, place): entry for entry in entries if isinstance(entry, str)}
    if isinstance(core, tuple) and originals:
        return ", ".join(originals.get(entry, entry) for entry in split_list(typed))
    return originals.get(typed.strip(), typed)


def _add(now: Accepted, edit: HouseEdit) -> Data:
    table = parts(value_at(now.pack, edit.place))
    require(table and all(isinstance(key, str) for key in edit.place), (), _("the edit names no table"))
    name = key_for(str(edit.entry.get("label", "")))
    place = (*edit.place, name)
    require(any(map(str.isalpha, name)), (*place, "label"), _("type a name with a letter in it"))
    labels = [str(value_at(entry, ("label",))) for entry in table.values()]
    taken = [*table, *map(key_for, labels), *(key_for(_(label)) for label in labels)]
    require(name not in taken, (*place, "label"), _("that name is taken; change the line that has it"))
    return parts(changed(now.overlay, place, edit.entry))


def _taken_back(overlay: Data) -> Accepted:
    try:
        return accept(overlay)
    except PackError as error:
        advice = _("change {key} first", key=error.field)
        raise BadInputError(N_("Another house rule still needs this"), advice) from None
