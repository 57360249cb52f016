"""Every way in which the rules decline to give an outcome."""

from piton_rules.text.messages import _, labelled


class PitonError(Exception):
    """Base of the errors whose message is written for the user."""


class BadInputError(PitonError):
    """A value is malformed, unknown or past a limit. A `field` that is marked with `N_` is shown translated."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(labelled(_(field), problem))
        self.field = field
        self.problem = problem


class RefusedError(PitonError):
    """The action is well formed, but not allowed now."""


class DamagedQuestionError(RefusedError):
    """A stored question lacks what its kind needs."""

    def __init__(self) -> None:
        super().__init__(_("That question is damaged. The GM can dismiss it."))


class UnknownUnitsError(RefusedError):
    """The scene's unit of length has not been explained yet."""


class NeedSheetsError(Exception):
    """The request must be sent again with these tokens' sheets."""

    def __init__(self, tokens: tuple[str, ...]) -> None:
        self.tokens = tokens
