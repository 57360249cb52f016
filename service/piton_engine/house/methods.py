"""The socket methods of the house rules window. The world stores the result; the service keeps nothing."""

from collections import Counter

from piton_engine.house.accept import Accepted, accept, accept_stored
from piton_engine.house.editor.edits import edited, preset_overlay, refusal
from piton_engine.house.editor.model import HouseEdit, HouseExport, HouseFile, HousePage, HousePreset, HouseTab
from piton_engine.house.editor.pages import FILES, PAGES, page_of
from piton_engine.house.files import write_text
from piton_engine.house.mistakes import one_of
from piton_engine.house.model import HouseRules
from piton_engine.house.overlay import merged, spots
from piton_engine.house.presets import presets
from piton_engine.packs import core_pack
from piton_engine.protocol.rpc import Method, Session
from piton_rules.text.errors import BadInputError


def edit_house(session: Session, edit: HouseEdit) -> HousePage:
    """Make one change to house rules, and describe a page of the window that edits them."""
    tab = one_of(edit.tab or next(iter(PAGES)), PAGES, ("tab",))
    house, problem, refused = edit.house, "", ""
    try:
        now = accept_stored(house)
    except BadInputError as error:
        now, problem = accept({}), str(error)
    # House rules that cannot be read are only ever replaced on purpose, never by a stray edit.
    if edit.do != "view" and (not problem or edit.do == "import"):
        try:
            now = edited(now, edit)
            house, problem = HouseRules(overlay=now.overlay) if now.overlay else None, ""
        except BadInputError as error:
            refused = refusal(error, edit)
    if problem:
        return HousePage(house, FILES, (HouseTab(FILES, PAGES[FILES].label, 0),), refusal=refused, problem=problem)
    changes = Counter(page_of(place) for place in spots(now.overlay, core_pack()))
    return HousePage(
        house,
        tab,
        tuple(HouseTab(name, page.label, changes[name]) for name, page in PAGES.items()),
        tuple(PAGES[tab].grids(now.pack)),
        PAGES[tab].preview(now.pack),
        _presets(now) if tab == FILES else (),
        refused,
    )


def _presets(now: Accepted) -> tuple[HousePreset, ...]:
    return tuple(
        HousePreset(name, preset.title, preset.summary, merged(now.overlay, preset_overlay(name)) == now.overlay)
        for name, preset in presets().items()
    )


def export_house(session: Session, params: HouseExport) -> HouseFile:
    """Write house rules as a TOML file, which the window imports and `--pack` reads."""
    return HouseFile("piton-house-rules.toml", write_text(params.house or HouseRules()))


METHODS = (
    Method(
        "house.edit",
        HouseEdit,
        HousePage,
        edit_house,
        HouseEdit(tab="falling", do="set", place=("falling", "max_dice"), value="20"),
    ),
    Method(
        "house.export",
        HouseExport,
        HouseFile,
        export_house,
        HouseExport(HouseRules(overlay={"in_six": {"equal_passes": True}})),
    ),
)
