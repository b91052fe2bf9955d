"""One arrival: who it is from, whether they are answered now, and what is remembered of it."""

from collections.abc import Collection
from copy import deepcopy
from dataclasses import dataclass
from datetime import datetime, timedelta

from msgspec import Struct
from msgspec.structs import replace

from daemon.forums.arrivals import Arrival
from daemon.memory.notes import Speaker
from daemon.memory.threads import Answers
from daemon.referee.posts import take_post
from daemon.referee.referee import Referee
from daemon.referee.submission import Submission
from engine.play import Origin
from templates.wording import answering

HOUR = timedelta(hours=1)
MOST_ANSWERS_AN_HOUR = 200
MOST_FRUITLESS_ANSWERS = 40


class Muted(Struct, frozen=True):
    name: str
    until: datetime


@dataclass(frozen=True)
class Unanswered:
    """The keys of the posts whose answer may not have reached a thread when `arrival` was written."""

    referee: Referee
    arrival: Arrival

    def __contains__(self, key: object) -> bool:
        memory, arrival = self.referee.memory, self.arrival
        if key == arrival.key:
            return False
        just_said = any(reply.answers == key and isinstance(reply.to, str) for reply in self.referee.replies)
        unsent = any(key in letter.answers and isinstance(letter.to, str) for letter in memory.outbox.values())
        too_late = any(key in sent.answers and not sent.came_before(arrival) for sent in memory.announcements.values())
        return just_said or unsent or too_late


def take_arrival(referee: Referee, arrival: Arrival) -> None:
    """A member who draws too many answers is muted for an hour, which also ends an exchange with another bot."""
    member, speakers = arrival.author, referee.memory.speakers
    if arrival.conversation and not arrival.edited:
        speakers.setdefault(member.id, Speaker()).conversation = arrival.conversation
    speaker = speakers.get(member.id) or Speaker()
    if is_muted(speaker, referee.now):
        others = [earlier for earlier in speaker.postponed if earlier.key != arrival.key]
        speaker.postponed = [*others, arrival]
        return
    said, changes = len(referee.replies), referee.changes
    answer(referee, arrival)
    if len(referee.replies) > said and not referee.is_gm(member):
        speakers[member.id] = speaker
        if is_too_much(speaker, referee.now, fruitful=referee.changes > changes):
            speaker.fruitless, speaker.muted_until = 0, referee.now + HOUR
            referee.say(arrival.thread or member, Muted(member.name, speaker.muted_until))


def take_postponed(referee: Referee, *, cannot_wait: Collection[str] = ()) -> None:
    """What members sent while they were muted, once that is over or their account is in `cannot_wait`.

    One that changes nothing gets no answer, or two bots would start on each other again.
    """
    speakers = referee.memory.speakers
    for id in [*(id for id, stored in speakers.table.items() if stored.get("postponed")), *cannot_wait]:
        speaker = speakers.get(id) or Speaker()
        while speaker.postponed and (id in cannot_wait or not is_muted(speaker, referee.now)):
            said, changes = len(referee.replies), referee.changes
            answer(referee, speaker.postponed.pop(0))
            if referee.changes == changes:
                del referee.replies[said:]


def answer(referee: Referee, arrival: Arrival) -> None:
    member, remembered = arrival.author, referee.memory.posts_beside(arrival)
    origin = Origin(member, referee.is_gm(member), arrival.thread, arrival.thread or member, arrival.key, arrival.link)
    seen = remembered.get(arrival.id)  # a postponed one may have been forgotten
    referee.unanswered = Unanswered(referee, arrival)
    post = Submission(referee, origin, deepcopy(seen.answers) if seen and seen.answers else Answers())
    with answering(editable=bool(arrival.thread or arrival.conversation)):
        take_post(post, arrival.text)
    if seen:
        answered = post.answers != Answers() or seen.answers is not None
        seen = replace(seen, author=member, answers=post.answers) if answered else seen
        remembered[arrival.id] = replace(seen, doubtful=post.refused)


def is_muted(speaker: Speaker, now: datetime) -> bool:
    return speaker.muted_until is not None and now < speaker.muted_until <= now + HOUR


def is_too_much(speaker: Speaker, now: datetime, *, fruitful: bool) -> bool:
    """Count one more answer."""
    recent = [at for at in speaker.answered if at > now - HOUR]
    in_a_row = speaker.fruitless + 1 if recent else 1
    speaker.answered, speaker.fruitless = [*recent, now], 0 if fruitful else in_a_row
    return len(speaker.answered) >= MOST_ANSWERS_AN_HOUR or speaker.fruitless >= MOST_FRUITLESS_ANSWERS
