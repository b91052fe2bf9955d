"""The commands that run a game from a terminal."""

import signal
from contextlib import suppress

from daemon.bot import Bot
from daemon.clock import Clock
from daemon.cycle import catch_up
from daemon.forums.protocol import OverBudget, Rejected
from daemon.gm import backups, commands
from daemon.gm.dry_run import dry_run
from daemon.polling.news import Advice
from daemon.referee.replies import Reply
from engine.errors import Fault
from engine.play import Offstage
from state.backups import backups as kept_backups


def run_daemon(bot: Bot) -> None:
    from daemon.schedule import Daemon

    clock = Clock()
    signal.signal(signal.SIGTERM, lambda *_: clock.stopping.set())
    with suppress(KeyboardInterrupt):
        Daemon(bot, clock).run()


def run_once(bot: Bot, *, resolve: bool) -> None:
    with bot.store.polling():
        report = catch_up(bot, Clock(), resolve=resolve)
    for what, error in report.troubles.items():
        if not isinstance(error, Rejected | Advice | OverBudget):
            raise Fault(f"{what}: {error} Nothing is lost: the next cycle tries again.")


def rehearse(bot: Bot, *, resolve: bool) -> None:
    report, replies = dry_run(bot, Clock().now(), resolve=resolve)
    print(f"A dry run, with other dice than the real ones. {report}")
    for what, error in report.troubles.items():
        print(f"{what}: {error}")
    for reply in replies:
        show(bot, reply)


def plain(reply: Reply) -> str:
    from templates.markup import render  # most polls show nothing

    return render(reply.html, "plain")


def show(bot: Bot, reply: Reply) -> None:
    """A private message stays private."""
    if reply.to is Offstage.TERMINAL:
        print(plain(reply))
    elif isinstance(reply.to, str):
        print(f"For {bot.forum.link(reply.to)}:\n{plain(reply)}\n")
    else:
        print(f"A private message for {'the GMs' if reply.to is Offstage.GMS else reply.to.name}.\n")


def give_command(bot: Bot, command: str) -> None:
    outcome = commands.give_command(bot, command, Clock().now())
    if not outcome.done:
        raise Fault("\n".join(map(plain, outcome.replies)) or 'That is no command. Try "!help".')
    for reply in outcome.replies:
        show(bot, reply)


def list_backups(bot: Bot) -> None:
    print("\n".join(path.stem for path in kept_backups(bot.store)) or "There are no backups yet.")


def restore_backup(bot: Bot, day: str | None) -> None:
    backup, aside = backups.restore_backup(bot, day, Clock().now())
    print(f"Restored the backup of {backup.stem}. What it replaced is in {aside}.")
    print("The next cycle reads every post since then, and answers it again. The old answers stay on the forum.")
    print("Whatever was rolled since is rolled again with new dice, and may end differently. Each thread is told.")
