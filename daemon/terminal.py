"""The commands that run a game from a terminal."""

import secrets
import signal
from contextlib import nullcontext, suppress

from daemon.clock import Clock
from daemon.cycle import Report, act_on, cycle, look
from daemon.desk import Desk
from daemon.forums.protocol import Rejected
from daemon.hearing import Hearing
from daemon.lockout import guarding_password
from daemon.poll import Advice
from daemon.referee import Message
from engine.errors import Fault
from engine.play import Offstage, Origin
from engine.shared.undo import change_seed
from state.backups import backups, restore


def run_daemon(desk: Desk) -> None:
    from daemon.schedule import Daemon

    clock = Clock()
    signal.signal(signal.SIGTERM, lambda *_: clock.stopping.set())
    with suppress(KeyboardInterrupt):
        Daemon(desk, clock).run()


def run_once(desk: Desk, *, resolve: bool) -> None:
    with desk.store.polling():
        report = cycle(desk, Clock(), resolve=resolve)
        while report.more_to_send:
            report = cycle(desk, Clock())
    for what, error in report.troubles.items():
        if not isinstance(error, Rejected | Advice):
            raise Fault(f"{what}: {error} Nothing is lost: the next cycle tries again.")


def rehearse(desk: Desk, *, resolve: bool) -> None:
    """A cycle that keeps and sends nothing. It rolls other dice than the real ones, and shows no private message."""
    with desk.store.polling(), guarding_password(desk):
        poll, report = look(desk, Clock().now(), resolve=resolve), Report()
    sitting = desk.snapshot(poll.now)
    for battle in sitting.game.battles.values():
        battle.seed = secrets.token_hex(32)
    sitting.game.save()
    act_on(poll, sitting, report, resolve=resolve)
    print(f"A dry run, with other dice than the real ones. {report}")
    for what, error in report.troubles.items():
        print(f"{what}: {error}")
    for message in sitting.referee.messages:
        show(desk, message)


def plain(message: Message) -> str:
    from templates.markup import render  # most polls show nothing

    return render(message.html, "plain")


def show(desk: Desk, message: Message) -> None:
    if message.to is Offstage.TERMINAL:
        print(plain(message))
    elif isinstance(message.to, str):
        print(f"For {desk.forum.link(message.to)}:\n{plain(message)}\n")
    else:
        print(f"A private message for {getattr(message.to, 'name', 'the GMs')}.\n")


def give_command(desk: Desk, command: str) -> None:
    """What it has to say on the forum goes into the outbox, for the next cycle."""
    with guarding_password(desk) if "://" in command and desk.config.password else nullcontext():
        text, addresses = f"!{command.strip().removeprefix('!')}", desk.addresses_in(command)
    with desk.sitting(Clock().now()) as sitting:
        sitting.addresses.update(addresses)
        origin = Origin(gm=True, reply_to=Offstage.TERMINAL, post=f"terminal {secrets.token_hex(4)}")
        hearing = Hearing(sitting.referee, origin)
        hearing.hear(text)
    messages = sitting.referee.messages
    if hearing.refused or not hearing.answers.ran:
        raise Fault("\n".join(map(plain, messages)) or 'That is no command. Try "!help".')
    for message in messages:
        show(desk, message)


def list_backups(desk: Desk) -> None:
    print("\n".join(path.stem for path in backups(desk.store)) or "There are no backups yet.")


def restore_backup(desk: Desk, day: str | None) -> None:
    if not (kept := backups(desk.store)):
        raise Fault(f"There are no backups in {desk.store.backups}.")
    backup = desk.store.backups / f"{day}.json" if day else kept[-1]
    with desk.store.polling():
        aside = restore(desk.store, backup, now := Clock().now())
        with desk.sitting(now) as sitting:
            for battle in list(sitting.game.battles.values()):  # its seed may have been shown since
                sitting.referee.at_battle(battle, change_seed)
    print(f"Restored the backup of {backup.stem}. What it replaced is in {aside}.")
    print("The next cycle reads every post since then, and answers it again. The old answers stay on the forum.")
    print("Whatever was rolled since is rolled again with new dice, and may end differently. Tell the players.")
