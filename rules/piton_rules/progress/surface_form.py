"""The forms that describe a surface: a region's, and the dialog's where there is no region."""

from dataclasses import replace

from piton_rules.core.form import Form
from piton_rules.core.game import Game
from piton_rules.model.forms import Group, Line
from piton_rules.model.place import Face
from piton_rules.progress.surface import Surface, as_ruled, parse_traits, show_traits, surface_for, type_traits

GROUP = "traits"


def _read_traits(game: Game, form: Form, typed: str, *, explained: bool) -> str:
    """Offer a tick for each trait, or a count for one that repeats."""
    rules = game.pack.progress
    listed, traits = parse_traits(rules, typed), {}
    for name, trait in sorted(rules.traits.items(), key=lambda entry: entry[1].most > 1):
        if trait.most == 1:
            count = int(form.check(f"trait.{name}", trait.label, name in listed, group=GROUP))
        else:
            counts = {str(count): f"\N{MULTIPLICATION SIGN}{count}" for count in range(trait.most + 1)} | {"0": "No"}
            count = int(form.select(f"trait.{name}", trait.label, counts, str(listed.get(name, 0)), GROUP))
        if explained:
            form.fields[-1] = replace(form.fields[-1], hint=trait.text)
        if count:
            traits[name] = count
    return typed if traits == listed else type_traits(traits)


def in_words(game: Game, face: Face, surface: Surface) -> str:
    """A surface's DC or dice, and what makes them."""
    notes = [show_traits(game.pack.progress, surface.traits), "overhang" * face.overhang, "rigging" * face.rigging]
    return f"{surface} ({', '.join(filter(None, notes))})" if any(notes) else str(surface)


def describe(game: Game, form: Form, face: Face) -> tuple[Face, str]:
    """Let the dialog describe a face, starting from this one. Returns the face, and the same in words."""
    blank, face = face == Face(), as_ruled(game.pack.progress, face)
    face = replace(face, rules="progress", traits=_read_traits(game, form, face.traits, explained=False))
    face = replace(
        face,
        overhang=form.check("overhang", "Overhang", face.overhang, group=GROUP),
        rigging=form.check("rigging", "Ship's rigging", face.rigging, group=GROUP),
        opposed=form.check("opposed", "Opposed", face.opposed, group=GROUP),
    )
    if surface_for(game.pack.progress, face).opposed:
        face = replace(face, base=form.whole_number("base", "Base modifier", face.base, "", GROUP) or 0)
    surface = surface_for(game.pack.progress, face)
    form.groups.append(Group(GROUP, "The surface", str(surface), open=blank))
    return face, in_words(game, face, surface)


def describe_region(game: Game, form: Form, face: Face) -> None:
    """Show a region's DC or dice, and keep the ticks and the typed list of traits in step."""
    form.groups.append(Group(GROUP, "Traits"))
    traits = _read_traits(game, form, as_ruled(game.pack.progress, face).traits, explained=True)
    if form.values:
        traits = form.text("system.traits", "", traits)
    else:
        parse_traits(game.pack.progress, face.traits)  # A mistake is named beside the ticks that can mend it.
    face = replace(face, traits=traits)
    form.lines.append(Line(f"{in_words(game, face, surface_for(game.pack.progress, face))}."))
    if face.overhang:
        form.lines.append(Line("Only a climber with the Underpass power may try it.", tone="note"))
