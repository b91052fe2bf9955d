"""The lines of a post that are commands, and the story that is left."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from typing import Any, Literal, get_args, get_origin

from engine.commands import Call, Command, Form, Goods, Sides, Text
from engine.durations import Duration
from engine.errors import OrderError, Refused, Unclear
from engine.fields import Labels
from engine.names import fold, matches
from engine.values import Battle
from parsers.forms import read_fields
from parsers.phrases import NUMBER, read_date, read_goods, read_number, read_sides
from parsers.text import plain_line

LONGEST_LINE = 500
MOST_STORY_WORDS = 4  # a longer sentence that only begins like a command is story, unless its names are known
GAP = r"(?:\s*[:,]\s*|\s+-\s+|\s+|$)"
PLACE = re.compile(r"\s+in\s+(?:<?(?P<address>https?://[^\s>]+?)>?|battle #?(?P<battle>\d{1,9}))(?=[:.!]?$)", re.I)
ACTOR = re.compile(r"(?:as\s+)?(?P<actor>[^:!]{1,60}):\s+(?P<rest>.+)", re.I)
COURTESY = re.compile(
    r"^(?:please|i(?:'ll| will|'d like to| would like to| want to)?)\s+|,?\s+(?:please|thanks)$", re.I
)


@dataclass(frozen=True)
class Mistake:
    """A line that was surely meant as a command, and is none."""

    line: str
    error: OrderError


@dataclass(frozen=True)
class CommandReader:
    commands: Sequence[Command]
    labels: Labels
    names: Callable[[], Collection[str]]  # known names help to tell where one part of a command ends
    today: date
    gm: bool
    fighting: bool

    def read(self, text: str) -> tuple[list[Call | Mistake], str]:
        lines, found, story = text.splitlines(), [], []
        place = 0
        while place < len(lines):
            call = self._read_line(lines[place], paragraph(lines, place + 1))
            if isinstance(call, Call) and {Text, Form} & set(call.command.parameters.values()):
                place += len(list(paragraph(lines, place + 1)))
            if call:
                found.append(call)
            if not call or (isinstance(call, Call) and not call.sure):
                story.append(lines[place])
            place += 1
        return found, "\n".join(story)

    def _read_line(self, typed: str, following: Iterator[str]) -> Call | Mistake | None:
        line, aside = plain_line(typed[: LONGEST_LINE + 1])
        actor = None
        if (named := ACTOR.fullmatch(line)) and matches(named["actor"], self.names()):
            actor, line = named["actor"], named["rest"]
        banged = bool(re.match(r"![a-z]{2}", line, re.I))
        if not banged and (self.gm or line.endswith("?") or len(typed) > LONGEST_LINE):
            return None
        if len(typed) > LONGEST_LINE:
            return Mistake(f"{line[:40]}…", Refused(f"a command's line has at most {LONGEST_LINE} characters"))
        where = PLACE.search(line)
        words = PLACE.sub("", line).removeprefix("!").rstrip(".! ")
        try:
            for who, rest in self._actors(actor, words if banged else COURTESY.sub("", words)):
                if call := self._call(rest, following, banged=banged):
                    sentence = line.endswith((".", "!", "…")) and len(line.split()) > MOST_STORY_WORDS
                    address, battle = where.groups() if where else (None, None)
                    sure = banged or aside or not sentence
                    return replace(call, actor=who, address=address, battle=int(battle or 0) or None, sure=sure)
        except OrderError as error:
            return Mistake(line, error) if banged or aside else None
        return Mistake(line, self._misuse(words)) if banged else None

    def _actors(self, actor: str | None, words: str) -> Iterator[tuple[str | None, str]]:
        """In "as Kira Yamato buy a potion", the name may end after any word."""
        yield actor, words
        first, *rest = words.split() or [""]
        if first.lower() == "as":
            for end in range(1, min(len(rest), 8)):
                yield " ".join(rest[:end]).rstrip(":,"), " ".join(rest[end:]).removeprefix("!")

    def _called(self, words: str) -> list[tuple[Command, str]]:
        verb = re.split(r"\W", words.lower(), maxsplit=1)[0]
        return [(known, usage) for known in self.commands for usage in known.usages if verb in verbs(usage)]

    def _call(self, words: str, following: Iterator[str], *, banged: bool) -> Call | None:
        called = sorted(self._called(words), key=lambda pair: (pair[0].access == "gm") != self.gm)
        for command, usage in called:
            if not banged and (command.access != "player" or (command.battle_word and self.fighting)):
                continue
            present = [name for name in self.names() if name.lower() in words.lower()]
            if found := pattern(command, usage, tuple(present)).fullmatch(words):
                if command.access == "gm" and not self.gm:
                    raise Refused(f"only a GM can use !{command.verb}")
                slots = {slot: text for slot, text in found.groupdict().items() if text is not None}
                values = {slot: self._value(command.parameters[slot], text, following) for slot, text in slots.items()}
                return Call(command, command.verb if command.secret else words, values)
        return None

    def _value(self, kind: Any, text: str, following: Iterator[str]) -> object:
        if kind in (Text, Form):
            text = "\n".join([text, *following]).strip()
        if get_origin(kind) is Literal:
            return next(word for word in get_args(kind) if fold(word) == fold(text))
        readers: dict[Any, Callable[[str], object]] = {
            int: read_number,
            date: lambda text: read_date(text, self.today),
            Duration: lambda text: Duration.parse(re.sub(rf"^{NUMBER}", lambda n: str(read_number(n[0])), text)),
            Goods: lambda text: read_goods(text, self.names()),
            Sides: lambda text: read_sides(text, self.names()),
            Form: lambda text: read_fields(text, self.labels),
        }
        try:
            return readers.get(kind, str)(text)
        except ValueError as error:
            raise Unclear(str(error)) from None

    def _misuse(self, words: str) -> OrderError:
        verb = words.split()[0]
        if usages := [usage for _, usage in self._called(words)]:
            return Unclear(f"that is not how !{verb} is written", options=tuple(f"!{usage}" for usage in usages))
        near = matches(verb, {known.verb for known in self.commands if self.gm or known.access != "gm"})
        lines = tuple(f"!{other}{words.removeprefix(verb)}" for other in near)
        return Unclear(f"there is no command !{verb}", options=lines or ("!help",))


def paragraph(lines: list[str], start: int) -> Iterator[str]:
    """The lines that belong to the command before them: up to the next command, or an empty line after some text."""
    begun = False
    for place in range(start, len(lines)):
        line = lines[place]
        if plain_line(line[:LONGEST_LINE])[0].startswith("!") or (
            not line.strip() and (begun or not opens(lines[start - 1]))
        ):
            return
        begun = begun or bool(line.strip())
        yield line


def opens(line: str) -> bool:
    return line.rstrip().endswith(":") or ":" not in line


def verbs(usage: str) -> list[str]:
    return usage.split()[0].split("|")


@lru_cache(maxsize=1024)
def pattern(command: Command, usage: str, names: tuple[str, ...]) -> re.Pattern[str]:
    known = "".join(f"{re.escape(name)}|" for name in sorted(names, key=len, reverse=True))

    def slot(name: str) -> str:
        kind = command.parameters[name]
        kind = get_origin(kind) if get_origin(kind) is Battle else kind
        if get_origin(kind) is Literal:
            return "|".join(map(re.escape, get_args(kind)))
        shapes = {int: NUMBER, Duration: rf"{NUMBER} ?[a-z]+", Text: ".*", Form: ".*", Goods: ".+?", Sides: ".+?"}
        return shapes.get(kind, f"{known}.+?")

    def part(found: re.Match[str]) -> str:
        match word := found[0]:
            case "[":
                return "(?:"
            case "]":
                return ")?"
            case _ if word.isupper():
                return f"(?P<{word.lower()}>{slot(word.lower())}){GAP}"
        return f"(?:{'|'.join(map(re.escape, word.split('|')))}){GAP}"

    return re.compile("".join(map(part, re.finditer(r"[\[\]]|[^\s\[\]]+", usage))), re.I)
