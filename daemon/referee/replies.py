"""What the referee says, and how it goes into the outbox."""

from dataclasses import dataclass
from datetime import datetime

from daemon.memory import Memory
from daemon.memory.letters import Letter
from engine.members import Member
from engine.play import Audience
from parsers.text import SIGIL


@dataclass(frozen=True)
class Reply:
    """A Notice in words. It is worded at once, since the values in its event go on changing."""

    to: Audience
    html: str
    urgent: bool = False  # a result, which goes out before other posts
    roster: bool = False
    ends_post: bool = False
    answers: str = ""  # the key of the post or message whose change it announces


def add_to_outbox(memory: Memory, to: str | Member, reply: Reply, now: datetime) -> None:
    """All that is waiting for one thread or member goes into one post, since a forum takes few of them."""
    letter = max(memory.outbox.where(to=to), key=lambda letter: letter.number, default=None)
    if letter and not (letter.parts or letter.ended or letter.roster or reply.roster):
        letter.html += f"\n\n{SIGIL} {reply.html}"
    else:
        number = memory.notes.letters = memory.notes.letters + 1
        letter = Letter(number=number, to=to, at=now, html=f"{SIGIL} {reply.html}", roster=reply.roster)
        memory.outbox[str(number)] = letter
    letter.urgent |= reply.urgent
    letter.ended = reply.ends_post
    if reply.answers and reply.answers not in letter.answers:
        letter.answers.append(reply.answers)
    if isinstance(to, Member) and (speaker := memory.speakers.get(to.id)):
        letter.conversation = speaker.conversation
