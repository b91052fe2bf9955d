"""Failures whose cause can be named. Each leaves the game as it was."""

from errno import EACCES, EDQUOT, EEXIST, ENOSPC, EPERM, EROFS

REMEDIES = {
    (ENOSPC, EDQUOT): "Make room on that disk, and try again. Nothing is lost.",
    (EACCES, EPERM, EROFS): "Run nightgm as the user who owns it, and see that it is not read-only or held open.",
    (EEXIST,): "A folder is needed there, so choose another name.",
}


class Fault(Exception):
    """Its message is for whoever runs the bot: it names the cause and the remedy, and holds no secret."""


class OrderError(Exception):
    """Each reason is a sentence for the player, without its capital or full stop."""

    def __init__(self, *reasons: str, options: tuple[str, ...] = ()) -> None:
        super().__init__("; ".join(reasons))
        self.reasons = reasons
        self.options = options  # lines to post instead


class Unclear(OrderError):
    """Not understood."""


class Refused(OrderError):
    """Understood, and not allowed."""


def cause(error: Exception) -> str:
    """For whoever runs the bot. The system's own words name no remedy."""
    if not isinstance(error, OSError) or not error.filename:
        return str(error)
    remedy = next((words for codes, words in REMEDIES.items() if error.errno in codes), "Check that name.")
    return f"{error.filename} cannot be used: {error.strerror}. {remedy}"
