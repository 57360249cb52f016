"""The `piton` command."""

import os
import re
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Annotated, Any

from typer import Exit, Option, Typer
from typer.main import get_command

from piton_engine.languages import catalogue
from piton_engine.version import VERSION
from piton_rules.text.errors import BadInputError, PitonError
from piton_rules.text.messages import N_, _, labelled, translated_by

# Each command is the function of the same name in a module of this package.
COMMANDS = {
    "serve": ("serve", N_("Start the service, and print the link to paste into Foundry.")),
    "install": ("module", N_("Install or update the module in Foundry on this computer.")),
    "package": ("module", N_("Write module.zip and module.json, for hosted Foundry or a release.")),
    "doctor": ("doctor", N_("Check that Foundry can reach the service, and say how to mend it if not.")),
    "cave": ("roll", N_("Go through a tight passage.")),
    "squeeze": ("roll", N_("The same as cave.")),
    "climb": ("roll", N_("Climb under the in-six rules, or a game's own.")),
    "fall": ("roll", N_("Roll the damage of a fall.")),
    "check": ("roll", N_("Make one check under the progress rules.")),
    "sheet": ("sheet", N_("Show what Piton sees in an actor exported from Foundry.")),
    "pack": ("pack", N_("Work with files of house rules.")),
}


def _show_version(asked: bool) -> None:
    if asked:
        print(f"Piton {VERSION}")
        raise Exit


def _options(
    _version: Annotated[bool, Option("--version", callback=_show_version, help=N_("Show the version."))] = False,
) -> None:
    pass


def _app() -> Typer:
    """The commands. Only those named on the command line are imported, so that each starts quickly."""
    about = N_("Climbing, caving and falling for Foundry VTT.")
    app = Typer(help=about, callback=_options, no_args_is_help=True, add_completion=False)
    for name, (module, summary) in COMMANDS.items():
        command = getattr(import_module(f"{__name__}.{module}"), name) if name in sys.argv else lambda: None
        if isinstance(command, Typer):
            app.add_typer(command, name=name, help=summary)
        else:
            # A negative distance should be told that it is negative, not that it is no option.
            app.command(name, help=summary, context_settings={"ignore_unknown_options": name == "fall"})(command)
    return app


def _translated(command: Any) -> Any:
    """A command with its help, and that of its options and subcommands, in the current language."""
    for part in (command, *command.params):
        part.help = _(part.help or "")
    for subcommand in getattr(command, "commands", {}).values():
        _translated(subcommand)
    return command


def language() -> str:
    """The language that the environment names, such as pt_BR from LANG=pt_BR.UTF-8."""
    named = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return re.split("[:.@]", named)[0]


def main() -> None:
    """Run the command line. Bad input exits with 2, and anything else that Piton declines with 1."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # A console may lack some of the letters in a name.
    with translated_by(catalogue(language())):
        try:
            _translated(get_command(_app()))()
        except PitonError as error:
            print(_("Error: {reason}", reason=error), file=sys.stderr)
            sys.exit(2 if isinstance(error, BadInputError) else 1)
        except OSError as error:
            reason = labelled(str(error.filename), str(error.strerror)) if error.filename else error
            print(_("Error: {reason}", reason=reason), file=sys.stderr)
            sys.exit(1)
