"""The socket methods of the house rules window. The world stores the result; the service keeps nothing."""

from piton_engine.house.accept import Accepted, accept, accept_stored
from piton_engine.house.editor.edits import edited, refusal
from piton_engine.house.editor.model import HouseEdit, HouseExport, HouseFile, HousePage
from piton_engine.house.editor.pages import FILES, PAGES, add_files, add_page, preset_overlay
from piton_engine.house.game_rules import HouseTurn, HouseTurned, turn_house
from piton_engine.house.mistakes import one_of
from piton_engine.house.model import HouseRules
from piton_engine.house.own_rules import with_preset
from piton_engine.house.regions_in_use import warning_for
from piton_engine.house.toml_file import write_text
from piton_engine.protocol.rpc import Method, Session
from piton_rules.core.action.form import Form
from piton_rules.play import rules_chosen_by
from piton_rules.text.errors import BadInputError
from piton_rules.text.messages import _


def _rules_after(edit: HouseEdit, after: Accepted) -> str:
    """A game's preset, whether it is pressed or comes in a file, also chooses the rule set."""
    brought = accept(preset_overlay(str(edit.value))) if edit.do == "preset" else after
    return rules_chosen_by(brought.pack) if edit.do in ("preset", "import") else ""


def edit_house(session: Session, edit: HouseEdit) -> HousePage:
    """Make one change to house rules, and describe a page of the window that edits them."""
    tab = one_of(edit.tab or next(iter(PAGES)), PAGES, ("tab",))
    house, problem, refused, warning, rules = edit.house, "", "", "", ""
    try:
        now = with_preset(accept_stored(house), session.system, edit.rules)
    except BadInputError as error:
        now, problem = accept({}), str(error)
    # House rules that cannot be read are only ever replaced on purpose, never by a stray edit.
    if edit.do != "view" and (not problem or edit.do == "import"):
        try:
            after = edited(now, edit)
            if not (warning := warning_for(edit, now.pack, after.pack)):
                house, problem = HouseRules(overlay=after.overlay) if after.overlay else None, ""
                now = with_preset(after, session.system, edit.rules)
                rules = _rules_after(edit, after)
        except BadInputError as error:
            refused = refusal(error, edit)
    form = Form({})
    form.title = _("House rules")
    if problem:
        form.problems[""] = _(
            "These house rules cannot be read, so the core rules apply. Export them to mend them, or reset them. "
            "{problem}",
            problem=problem,
        )
        form.group("tab", _(PAGES[FILES].label), id=FILES)
        add_files(form)
    else:
        add_page(form, now, tab)
    return HousePage(house, form.offer(gm=True), refused, warning, rules)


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
        "house.turn",
        HouseTurn,
        HouseTurned,
        turn_house,
        HouseTurn("dnd5e", True, HouseRules(overlay={"falling": {"die": 8}})),
    ),
    Method(
        "house.export",
        HouseExport,
        HouseFile,
        export_house,
        HouseExport(HouseRules(overlay={"in_six": {"equal_passes": True}})),
    ),
)
