"""Failures whose cause can be named. Each leaves the game as it was."""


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
