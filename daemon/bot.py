"""A game as its config file describes it: the rules, the catalogue, the wording, the store and the forum."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from functools import cached_property, partial
from pathlib import Path

from daemon.config import read_config
from daemon.fitting import Stranded, check_documents
from daemon.forums import connect
from daemon.forums.addresses import Addresses
from daemon.forums.lockout import guarding_password
from daemon.forums.protocol import Address, Forum
from daemon.games import find_game
from daemon.memory import Memory
from daemon.referee.forum_commands import ForumCommands
from daemon.referee.referee import Referee
from daemon.referee.upgrade import upgrade
from engine.calendar import Calendar
from engine.game import AnyGame, Game
from engine.ledger import Tables
from parsers.catalogues import read_catalogue, starter
from parsers.commands.collected import commands_of
from parsers.files import BadFile, read_toml
from state.archive import Archive
from state.store import Store
from templates.wording import Wording


class Bot:
    entropy: Callable[[], str] = staticmethod(partial(secrets.token_hex, 32))
    _fits = False  # the stored game is known to fit the rules

    def __init__(self, path: Path) -> None:
        self.path, self.config = path, read_config(path)
        settings = self.config.game
        self.rules = find_game(settings.rules, path.parent)
        self.calendar = Calendar(settings.timezone, settings.resolve_at)
        self.folder = path.parent / settings.folder
        self.store = Store(self.folder, self.rules.name, [self._upgrade], partial(check_documents, self.rules))
        self.archive, self.refusal_file = Archive(self.folder), self.folder / "refused-password"
        self.paste_folder = self.folder / "paste"
        catalogues = [starter(self.rules)] if settings.starter_catalogue else []
        catalogues += [(name, read_toml(path.parent / name)) for name in settings.catalogue]
        self.catalogue = read_catalogue(self.rules, (str(path), self.config.house_rules), catalogues)
        templates = path.parent / settings.templates
        self.wording = Wording(
            self.rules, self.catalogue, settings.timezone, lambda thread: self.forum.link(thread), templates
        )
        if templates.exists():
            _ = self.wording.macros  # so that a fault in one is found now

    @property
    def sources(self) -> list[Path]:
        """The files that a GM may change while the daemon runs."""
        settings, folder = self.config.game, self.path.parent
        return [
            self.path,
            *([Path(self.rules.file)] if self.rules.file else []),
            *(folder / name for name in settings.catalogue),
            *(folder / settings.templates).glob("*.jinja"),
        ]

    @cached_property
    def forum(self) -> Forum:
        settings = self.config.forum
        forum = connect(settings, self.config.password, self.folder / "session.json")
        if settings.paste:
            from daemon.forums.paste import PasteMode

            return PasteMode(forum, self.paste_folder)
        return forum

    def locate(self, url: str) -> Address:
        """An address from config.toml."""
        try:
            return self.forum.locate(url)
        except ValueError as error:
            raise BadFile(f"{self.path}, watch.url: {error}") from None

    def guarding_password(self) -> AbstractContextManager[None]:
        """Around anything that may log in."""
        self.config.check_password()
        return guarding_password(self.config.forum, self.config.password, self.refusal_file)

    def snapshot(self, now: datetime, addresses: Addresses | None = None) -> Referee:
        """The game as it stands. Nothing that is done to it is kept."""
        return self._open(self.store.read(), now, addresses or {})

    @contextmanager
    def commit(self, now: datetime, addresses: Addresses | None = None) -> Iterator[Referee]:
        """One commit: what was read, what it did to the game, and what is to be said."""
        with self.store.commit() as tables:
            yield (referee := self._open(tables, now, addresses or {}))
            for record in referee.records:
                self.archive.add_record(record)
            referee.close()

    def _upgrade(self, tables: Tables) -> None:
        from state.first_fights import move_battles

        move_battles(tables, self.rules)
        upgrade(self._open(tables, Memory(tables).notes.polled_at or datetime.now(UTC), {}))

    def _open(self, tables: Tables, now: datetime, addresses: Addresses) -> Referee:
        memory = Memory(tables)
        own = ForumCommands(memory, addresses, now)
        commands = [*commands_of(self.rules), *own.all()]
        game: AnyGame = Game(self.rules, commands, self.catalogue, self.calendar, tables, self.archive, self.entropy())
        if not self._fits:
            if reasons := list(self.rules.misfits(game)):
                raise Stranded(*reasons)
            game.discard()
            self._fits = True
        gms, name = self.config.game.gms, self.config.forum.username or "nightgm"
        return Referee(game, memory, self.wording, memory.notes.trusted(now), gms, own.thread_at, name)
