"""What `make messages` finds."""

from piton_rules.text.messages import MID_SENTENCE
from tools.messages import extracted, python_messages

SOURCE = b"""
_("outer {x}", x=listed(_("nested") for y in z), y=f"{N_('in an f-string')}")
_("this" if x else "that"), _(labels["a key"]), print("no message")
ngettext("{count} ft", "{count} ft", len(x)), pgettext("verb", "Climb")
"""


def test_every_way_to_write_a_message_is_found_and_nothing_else():
    plain = [(text, None) for text in ("outer {x}", "nested", "in an f-string", "this", "that")]
    assert list(python_messages(SOURCE)) == [*plain, (("{count} ft", "{count} ft"), None), ("Climb", "verb")]


def test_the_toml_gives_what_is_shown_and_not_its_ids():
    found = {(entry.context, entry.id) for entry in extracted()}
    shown = [
        "Creep",
        "Jams a hand.",
        "left leg",
        "Grease the rock",
        "Stealth",
        "Wall Kick",
        "crushing",
        "Most full dice",
    ]
    shown += ["A fixed rope", "Equal passes", "Immune to falling"]
    assert {(None, text) for text in shown} <= found
    assert {(MID_SENTENCE, text) for text in ("creep", "natural rock", "one pace slower.", "scream")} <= found
    assert not found & {(None, "one-handed"), (None, "1d6"), (None, "iron spike"), (MID_SENTENCE, "jams a hand.")}
