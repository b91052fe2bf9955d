"""One post, from its text to the orders in it."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from msgspec import Struct

from daemon.referee import Referee
from engine.commands import Call
from engine.dice import digest
from engine.errors import OrderError, Refused, Unclear
from engine.play import AnyPlay, Origin
from engine.shared import battles, registration
from engine.shared.events import NotInBattle
from engine.shared.lookup import battles_here, characters
from parsers.commands import MOST_COMMANDS, CommandReader, Mistake
from parsers.forms import PostedForm, read_form
from parsers.text import LONGEST_POST, own_text, sections

RAN, REFUSED = "ran", "refused"


class FormRefused(Struct, frozen=True):
    who: str
    reasons: tuple[str, ...]
    options: tuple[str, ...]


@dataclass
class Hearing:
    """`answered` outlives the hearing. It holds what came of each part, so that an edit repeats nothing."""

    referee: Referee
    origin: Origin
    answered: dict[str, str] = field(default_factory=dict)
    doubtful: bool = False  # an edit could mend it

    @property
    def refused(self) -> bool:
        return REFUSED in self.answered.values()

    @cached_property
    def play(self) -> AnyPlay:
        return self.referee.view(self.origin)

    def hear(self, text: str) -> None:
        if len(text) > LONGEST_POST:
            if self.is_new("length", None):
                self.refuse("your post", Refused(f"it is longer than {LONGEST_POST:,} characters, so it was not read"))
            return
        game, text = self.referee.game, own_text(text)
        fighting = any(sheet.battle for sheet in characters(self.play))
        form = None if self.origin.gm else read_form(text, game.rules.labels)
        calls, story = CommandReader(
            game.commands, game.rules.labels, lambda: self.names, self.play.day, self.origin.gm, fighting
        ).read(form.rest if form else text)
        if len(calls) > MOST_COMMANDS:
            self.refuse("your post", Refused(f"it holds more than {MOST_COMMANDS} commands, so none was run"))
            return
        if form:
            self.register(form)
        self.run_commands(calls)
        if not self.origin.gm:
            self.take_orders(story, quietly=bool(form or calls))
        game.discard()

    @cached_property
    def names(self) -> list[str]:
        game = self.referee.game
        spawned = [name for battle in battles_here(self.play) for name in battle.spawned]
        return [*game.sheets, *spawned, *game.book.names()]

    def is_new(self, part: str, content: object) -> bool:
        before, self.answered[part] = self.answered.get(part), digest(repr(content))[:12]
        return before != self.answered[part]

    def refuse(self, line: str, error: OrderError) -> None:
        self.doubtful = self.doubtful or isinstance(error, Unclear)
        self.referee.refuse(self.origin, line, error)

    def register(self, form: PostedForm) -> None:
        edited = "form" in self.answered
        if self.is_new("form", (form.fields, form.faults)):
            self.referee.edited_forms |= {self.origin.post} if edited else set()
            try:
                self.referee.attempt(
                    "registration",
                    self.referee.view(self.origin),
                    lambda play: registration.register(play, form.checked()),
                )
            except OrderError as error:
                self.doubtful = True
                who = self.origin.by.name if self.origin.by else ""
                self.referee.say(self.origin.reply_to, FormRefused(who, error.reasons, error.options))

    def run_commands(self, calls: list[Call | Mistake]) -> None:
        """A command that has run ignores edits: a new one stands in for any of its verb that is no longer there."""
        copies, parts = Counter[str](), {}
        for call in calls:
            verb, content = (call.command.verb, call.arguments) if isinstance(call, Call) else ("mistake", call.line)
            copies[name := f"{verb} {digest(repr((content, getattr(call, 'actor', None))))[:12]}"] += 1
            parts[f"{name} {copies[name]}"] = call
        edited = Counter(part.split()[0] for part, end in self.answered.items() if end == RAN and part not in parts)
        for part, call in parts.items():
            if self.answered.get(part) in (RAN, REFUSED):
                continue
            if edited[verb := part.split()[0]]:
                edited[verb] -= 1
            elif end := self.run(call):
                self.answered[part] = end

    def run(self, call: Call | Mistake) -> str | None:
        try:
            if isinstance(call, Mistake):
                raise call.error
            return RAN if self.referee.run(call, self.origin) else REFUSED
        except OrderError as error:
            if isinstance(call, Call) and not call.sure and (isinstance(error, Unclear) or not call.arguments):
                return None
            self.refuse(f'"{call.line}"', error)
            return REFUSED

    def take_orders(self, story: str, *, quietly: bool) -> None:
        owned = characters(self.play)
        here = [
            s
            for s in owned
            if (b := self.referee.game.battle_of(s)) and (self.origin.private or b.thread == self.origin.thread)
        ]
        if not here:
            if owned and not quietly and not any(part.startswith("orders") for part in self.answered):
                self.explain_no_battle(story, owned[0])
            return
        leaders = [sheet.name for sheet in here if sheet.kind == "player"] or [sheet.name for sheet in here]
        names, first = [sheet.name for sheet in here], leaders[0] if len(leaders) == 1 else None
        parts = sections(story, names, first) if len(names) > 1 else {first: story}
        if None in parts and self.reading(leaders[0], parts[None]) and self.is_new("unnamed", parts[None]):
            options = tuple(f"{name}:" for name in leaders)
            self.refuse(
                "your order", Unclear("put the name of the character who acts on the line above it", options=options)
            )
        for name in names:
            self.order(name, parts.get(name, ""))

    def reading(self, name: str, text: str) -> Any:
        game = self.referee.game
        sheet = game.sheets[name]
        return game.read(text, battles.cast_of(self.play, battle, sheet)) if (battle := game.battle_of(sheet)) else None

    def order(self, name: str, text: str) -> None:
        game, part = self.referee.game, f"orders {name}"
        if (battle := game.battle_of(game.sheets[name])) is None:
            return
        still_open = self.origin.post in battle.posts.get(name, ())
        if self.answered.get(part) and not still_open:
            return
        reading = self.reading(name, text)
        if (reading or still_open) and self.is_new(part, reading):
            try:
                self.referee.attempt(
                    f"{name}'s orders",
                    self.referee.view(self.origin),
                    lambda play: battles.take_orders(play, battle, game.sheets[name], reading),
                )
            except OrderError as error:
                self.refuse(f"{name}'s order", error)
                self.doubtful, self.answered[part] = True, ""
            if reading is None:
                self.answered[part] = ""

    def explain_no_battle(self, story: str, sheet: Any) -> None:
        reading = self.referee.game.read(story, battles.cast_at_large(self.play, sheet))
        if reading and reading.order and self.is_new("no battle", None):
            battle = self.referee.game.battle_of(sheet)
            self.referee.say(self.origin.reply_to, NotInBattle(sheet, battle.thread if battle else ""))
