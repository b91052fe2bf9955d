"""Private messages on boards that keep them as threads, latest activity first."""

from abc import abstractmethod
from collections.abc import Iterator
from itertools import islice

from daemon.forums.client import Client
from daemon.forums.protocol import Inbox
from engine.members import Member
from parsers.pages.values import Post, Row

REMEMBERED = 100


class ConversationClient(Client):
    """The cursor has "last message:stamp" for the latest conversations, and under "older" the last of all the rest."""

    @abstractmethod
    def _conversations(self) -> Iterator[Row]: ...

    @abstractmethod
    def _said_in(self, conversation: str, since: str) -> Iterator[Post]:
        """Its messages, from message `since` or earlier."""

    def inbox(self, cursor: dict[str, str]) -> Inbox:
        me, notes = self.me(), dict(cursor)
        floor = notes.pop("older", "0")
        new: list[Post] = []
        for row in self._conversations():
            last, _, stamp = notes.get(row.thread, floor).partition(":")
            if stamp == row.stamp:
                break  # those below it have been quiet for longer still
            said = [post for post in self._said_in(row.thread, last) if int(post.id) > int(last)]
            notes[row.thread] = f"{said[-1].id if said else last}:{row.stamp}"
            new += said
        ranked = sorted(((int(note.partition(":")[0]), key) for key, note in notes.items()), reverse=True)
        floor = str(max([int(floor), *(last for last, _ in ranked[REMEMBERED:])]))
        messages = sorted((post for post in new if post.author_id != me.id), key=lambda post: int(post.id))
        return Inbox(messages, {"older": floor} | {key: notes[key] for _, key in ranked[:REMEMBERED]})

    def has_sent(self, to: Member, subject: str) -> bool:
        """Boards may change the case of a title's letters."""
        return any(row.title.lower().split() == subject.lower().split() for row in islice(self._sent(), REMEMBERED))

    def _sent(self) -> Iterator[Row]:
        return self._conversations()
