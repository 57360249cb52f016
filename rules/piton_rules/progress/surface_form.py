"""The forms that describe a surface: a region's, and the dialog's where there is no region."""

from collections.abc import Iterator

from piton_rules.core.action.bad_settings import BadSetting, checked
from piton_rules.core.action.form import Form
from piton_rules.core.action.game import Game
from piton_rules.model.forms import Group, Line
from piton_rules.model.pack import Pack
from piton_rules.model.place import Face, Passage, Region
from piton_rules.model.record import replace
from piton_rules.progress.surface import Surface, as_ruled, parse_traits, show_traits, surface_for, type_traits
from piton_rules.text.messages import _, as_sentence, listed, with_note

NAME = "progress"
GROUP = "traits"


def _read_traits(game: Game, form: Form, typed: str, *, explained: bool) -> str:
    """Offer a tick for each trait, or a count for one that repeats."""
    rules = game.pack.progress
    stored, traits = parse_traits(rules, typed), {}
    for name, trait in sorted(rules.traits.items(), key=lambda entry: entry[1].most > 1):
        if trait.most == 1:
            count = int(form.check(f"trait.{name}", _(trait.label), name in stored, group=GROUP))
        else:
            counts = {str(count): f"\N{MULTIPLICATION SIGN}{count}" for count in range(trait.most + 1)} | {"0": _("No")}
            count = int(form.select(f"trait.{name}", _(trait.label), counts, str(stored.get(name, 0)), GROUP))
        if explained:
            form.fields[-1] = replace(form.fields[-1], hint=_(trait.text))
        if count:
            traits[name] = count
    return typed if traits == stored else type_traits(traits)


def in_words(game: Game, face: Face, surface: Surface) -> str:
    """A surface's DC or dice, and what makes them."""
    notes = [
        show_traits(game.pack.progress, surface.traits),
        _("overhang") * face.overhang,
        _("rigging") * face.rigging,
    ]
    return with_note(str(surface), listed(notes))


def describe_face(game: Game, form: Form, face: Face) -> tuple[Face, str]:
    """Let the dialog describe a face, starting from this one. Returns the face, and the same in words."""
    blank, face = face == Face(), as_ruled(game.pack.progress, face)
    face = replace(face, rules=NAME, traits=_read_traits(game, form, face.traits, explained=False))
    face = replace(
        face,
        overhang=form.check("overhang", _("Overhang"), face.overhang, group=GROUP),
        rigging=form.check("rigging", _("Ship's rigging"), face.rigging, group=GROUP),
        opposed=form.check("opposed", _("Opposed"), face.opposed, group=GROUP),
    )
    if surface_for(game.pack.progress, face).opposed:
        face = replace(face, base=form.whole_number("base", _("Base modifier"), face.base, "", GROUP) or 0)
    surface = surface_for(game.pack.progress, face)
    form.groups.append(Group(GROUP, _("The surface"), str(surface), open=blank))
    return face, in_words(game, face, surface)


def describe_creature(game: Game, form: Form, known: Face | None, height: float) -> tuple[Face, str]:
    rules = game.pack.progress
    known = known if known and known.rules in ("", NAME) else None
    usual = known or Face(traits="motion" * ("motion" in rules.traits), opposed=True)
    face, words = describe_face(game, form, replace(usual, top=height))
    return face, "" if known and face == as_ruled(rules, known) else words


def bad_settings(pack: Pack, obstacle: Face | Passage) -> Iterator[BadSetting]:
    if isinstance(obstacle, Face):
        rules = pack.progress
        yield from checked(
            "traits", lambda: parse_traits(rules, obstacle.traits), lambda: as_ruled(rules, obstacle).traits
        )


def describe_region(game: Game, form: Form, region: Region, _as_typed: Face | Passage) -> None:
    """Show a region's DC or dice, and keep the ticks and the typed list of traits in step."""
    face = region.climb or Face()
    form.groups.append(Group(GROUP, _("Traits")))
    traits = _read_traits(game, form, face.traits, explained=True)
    if form.values:
        traits = form.text("system.traits", "", traits)
    face = replace(face, traits=traits)
    form.lines.append(Line(as_sentence(in_words(game, face, surface_for(game.pack.progress, face)))))
    if face.overhang:
        form.lines.append(Line(_("Only a climber with the Underpass power may try it."), tone="note"))
