"""Letters that are committed and not yet sent: which goes next, and in how many posts."""

from daemon.memory import Memory
from daemon.memory.letters import Letter
from engine.dice import digest
from engine.members import Member
from parsers.text import MARKER, SIGIL

FRAME = 150  # bytes, kept free for a part's first and last lines


def audience(to: str | Member) -> str:
    return f"member {to.id}" if isinstance(to, Member) else to


def posts(html: str, markup: str, limit: int, secret: str) -> list[tuple[str, str]]:
    """The marker and text of each post that it takes. Nobody can know a marker before the forum shows it."""
    from templates.markup import render, split  # most polls send nothing

    parts = []
    for place, part in enumerate(split(html, markup, limit - FRAME)):
        marker = digest(f"{secret}:{place}")[:10]
        opening = [render(f"{SIGIL} <i>(continued)</i>", markup)] if place else []
        parts.append((marker, "\n\n".join([*opening, part, render(f"<i>{MARKER} {marker}</i>", markup)])))
    return parts


def in_order(memory: Memory) -> list[Letter]:
    """Oldest first, but threads with a result go before the rest."""
    letters = list(memory.outbox.values())
    urgent = {audience(letter.to) for letter in letters if letter.urgent}
    return sorted(letters, key=lambda letter: (audience(letter.to) not in urgent, letter.number))
