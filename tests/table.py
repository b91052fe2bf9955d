"""A game without a forum or a disk. Posts go in, and what the bot would say comes out as `Heard`."""

import tomllib
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from functools import cache, reduce
from itertools import count
from operator import add

from daemon.games import find_game
from daemon.memory import Memory
from daemon.memory.threads import Answers
from daemon.referee.deadlines import keep_time
from daemon.referee.posts import take_post
from daemon.referee.referee import Referee, SetAside
from daemon.referee.submission import Submission
from engine.calendar import Calendar
from engine.game import Game
from engine.members import Member
from engine.play import Offstage, Origin
from engine.shared.events import NotDone
from parsers.catalogues import read_catalogue, starter
from parsers.commands.collected import commands_of
from parsers.reading import read_tactics_at_large
from templates.markup import render
from templates.wording import Wording
from tests.heard import Heard

NOON = datetime(2027, 3, 1, 12, tzinfo=UTC)


class ForcedDice:
    """Each actor rolls the faces listed for them, in order, and then always `otherwise`, or a die's highest face."""

    def __init__(self, faces=None, otherwise=1):
        self.faces = {actor: list(listed) for actor, listed in (faces or {}).items()}
        self.otherwise, self.seed, self.rolls = otherwise, "forced", []

    def of(self, moment, actor):
        listed = self.faces.get(actor, [])
        return lambda sides: listed.pop(0) if listed else min(self.otherwise, sides)


class Shelf(list):
    def changes(self, about=None):
        return iter(())

    def records(self, battle=None):
        return (record for record in self if battle in (None, record.battle))


class Worded(str):
    """A reply's HTML, with its `event`."""


class Witness(Wording):
    def __call__(self, event):
        worded = Worded(super().__call__(event))
        worded.event = event
        return worded


@cache
def book_and_wording(game, catalogue, house):
    rules = find_game(game)
    catalogue = read_catalogue(rules, ("house", dict(house)), [starter(rules), ("catalogue", tomllib.loads(catalogue))])
    return catalogue, Witness(rules, catalogue, UTC)


class Table:
    """Pelle is the GM. Any other name is a player. A fault in the product fails the test."""

    def __init__(self, game, catalogue="", **house):
        rules = find_game(game)
        catalogue, self.wording = book_and_wording(game, catalogue, tuple(house.items()))
        self.game = Game(rules, commands_of(rules), catalogue, Calendar(), {}, Shelf(), "entropy")
        self.now, self.posts, self.ids, self.last_post = NOON, {}, count(1), None
        self.heard = defaultdict(Heard)  # by thread, member's name, or "GMs": what the last step said there
        self.wait(hours=0)

    def __getitem__(self, name):
        """A sheet. To change one, use `change`."""
        return self.game.sheets.before(name)

    def change(self, name, **fields):
        sheet, rules = self.game.sheets[name], self.game.rules
        for field, value in fields.items():
            setattr(sheet, field, value)
        if "orders" in fields:
            sheet.tactics = (
                read_tactics_at_large(rules, sheet.orders, sheet, self.game.catalogue) if sheet.orders else None
            )
        self.game.save()

    def add(self, name, owner=None, **fields):
        """An approved character, made as a scene's fighter is."""
        kind = "player" if owner else "npc"
        self.game.sheets[name] = self.game.rules.make_sheet({"name": name, "kind": kind, **fields}, self.game.catalogue)
        self.change(name, owner_id=owner, owner_name=owner or "", thread="1", orders=fields.get("orders", ""))

    def force(self, monkeypatch, faces=None, otherwise=1):
        dice = ForcedDice(faces, otherwise)
        monkeypatch.setattr("engine.play.SealedDice", lambda seed: dice)

    def post(self, who, text, thread="1", private=False):
        member = self.game.members[who] = Member(who, who)
        self.game.save()
        self.last_post = f"post {next(self.ids)}"
        link = "" if private else f"https://forum.test/{thread}"
        origin = Origin(
            member, who == "Pelle", "" if private else thread, member if private else thread, self.last_post, link
        )
        self.posts[self.last_post] = origin, Answers()
        return self.edit(self.last_post, text)

    def gm(self, text, **where):
        return self.post("Pelle", text, **where)

    def edit(self, post, text):
        """An empty text is a deletion."""
        origin, answers = self.posts[post]
        return self._step(lambda referee: take_post(Submission(referee, origin, answers), text))

    def wait(self, hours):
        self.now += timedelta(hours=hours)
        return self._step(lambda referee: None)

    def night(self, nights=1):
        """Go through the evening's reminders and the next cut-off, and give all that was said."""
        said = Heard()
        for _ in range(nights):
            cut_off = self.game.calendar.cut_off(self.now + timedelta(seconds=1))
            for moment in (max(self.now, cut_off - timedelta(hours=1)), cut_off):
                self.now = moment
                said += self.wait(hours=0)
        return said

    def _stored(self):
        return {name: dict(table) for name, table in self.game.tables.items() if table}

    def _step(self, act):
        referee = Referee(self.game, Memory({}), self.wording, self.now)
        before = self._stored()
        act(referee)
        if {type(reply.html.event) for reply in referee.replies} == {NotDone}:
            assert self._stored() == before, "a refusal changes nothing"
        keep_time(referee, may_close=lambda battle: True)
        self.game.archive.extend(referee.records)
        self.heard.clear()
        for reply in referee.replies:
            to = "GMs" if reply.to is Offstage.GMS else getattr(reply.to, "name", reply.to)
            self.heard[to] += Heard(render(reply.html, "plain") + "\n", [reply.html.event])
        said = reduce(add, self.heard.values(), Heard())
        assert SetAside not in said.kinds
        return said
