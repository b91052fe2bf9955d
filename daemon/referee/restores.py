"""After a backup is restored, each thread is told before anything in it is answered or fought again."""

from collections.abc import Iterable, Iterator, Set
from datetime import date

from msgspec import Struct

from daemon.memory.notes import Restore
from daemon.referee.deadlines import at_battle
from daemon.referee.referee import Referee
from daemon.referee.replies import Reply
from engine.game import AnyGame
from engine.shared.rolls import reseal
from engine.shared.undo import change_seed
from engine.table_dice import Chain


class Restored(Struct, frozen=True):
    day: date


def go_back(referee: Referee, day: date, affected: Iterable[str]) -> None:
    """`affected` are threads where something has happened since, as far as that is known."""
    referee.memory.notes.restore = Restore(day)
    for battle in list(referee.game.battles.values()):
        with at_battle(referee, battle) as (play, reopened):
            change_seed(play, reopened)  # its seed may have been shown since
    with referee.bookkeeping():
        reseal(referee.view())
    tell_of_restore(referee, affected)


def notice_old_copy(referee: Referee, shown: Set[str]) -> None:
    """If the forum shows a seed that is still to be used, an old archive or folder has been put in the game's place."""
    game = referee.game
    if shown and not shown.isdisjoint(unused_seeds(game)):
        go_back(referee, game.calendar.day(referee.memory.notes.polled_at or referee.now), [])


def unused_seeds(game: AnyGame) -> Iterator[str]:
    yield from (battle["seed"] for battle in game.battles.table.values())
    yield from (chain.next_seed for chain in game.ledger("dice", Chain).values())


def tell_of_restore(referee: Referee, also: Iterable[str] = ()) -> None:
    """Ahead of the first reply that each thread gets while the game catches up."""
    if restore := referee.memory.notes.restore:
        answered = (reply.to for reply in referee.replies if isinstance(reply.to, str))
        untold = [thread for thread in dict.fromkeys([*answered, *also]) if thread not in restore.threads_told]
        restore.threads_told += untold
        referee.replies[:0] = [Reply(thread, referee.wording(Restored(restore.day))) for thread in untold]
