"""The lines of a post that are commands, and the story that is left."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, lru_cache

from msgspec import structs
from rapidfuzz import fuzz, process

from engine.commands import Call, Command, Form, Lines, Text
from engine.errors import OrderError, Refused, Unclear
from engine.fields import Labels
from engine.names import matches
from parsers.commands.intent import Remainder, is_meant
from parsers.commands.lines import Phrase, Phrasing
from parsers.commands.phrases import split
from parsers.commands.usages import example, fit, read_value, runs_on, verbs
from parsers.commands.wishes import Wish, WishReader, answer, standing_wishes
from parsers.text import (
    BANG,
    asides,
    example_lines,
    plain_line,
    spoken_lines,
    straight,
    with_plain_dice,
    without_examples,
)

MOST_COMMANDS = 50
LONGEST_LINE = 500
LONGEST_WITH_MARKUP = 2000
HESITANT = "if you mean to do it now, post the command"
PLACE = re.compile(r" in (?:<?(?P<address>https?://[^\s>]+?)>?|battle #?(?P<battle>\d{1,9}))(?=[:,]? |:?$)", re.I)
NUMBERED = re.compile(r"^\d{1,2}[.)] ")
POLITE = re.compile(r"\w+ing [^\"]+ (?:please|pls|plz)\W*", re.I)  # as good as out of character
MAY_BE_A_WISH = re.compile(
    r"[^\"]{1,80} (?:please|pls|plz)\W*|(?:(?:purchases|buying|selling):|sorry(?: \w+)?,|heads up,) [^\"]{1,80}", re.I
)
LABELLED_ROLL = re.compile(r"(?<=[:–—-] )!roll .+", re.I)
ENTRY = re.compile(r"(?:!(?:new|create|change)|propose|suggest) ", re.I)  # story may follow one without a gap
PROPOSAL = re.compile(r"\W*propose ", re.I)
GIFT = re.compile(r"\w+ (?P<who>\D{1,60}?) (?P<goods>(?:\d|(?:an?|the|my|one|two|three) )(?:(?! to | for ).)+)", re.I)
SENTENCE_END = re.compile(r"(?<=\w{3}[.!?]) ")


@dataclass(frozen=True)
class Mistake:
    """A line that was surely meant as a command, and is none."""

    line: str
    error: OrderError


Heard = Call | Mistake


@dataclass(frozen=True)
class CommandReader:
    commands: Sequence[Command]
    labels: Labels
    names: Callable[[], Collection[str]]
    today: date
    gm: bool
    fighting: bool
    own: Collection[str] = ()  # the names of the author's characters
    bot: str = "nightgm"
    private: bool = False  # a message to the bot is out of character throughout
    characters: Callable[[], Collection[str]] = tuple  # the names of all the others too
    asked: bool = False  # an offer or a challenge waits for the author's answer

    def read(self, text: str) -> tuple[list[Heard], str]:
        found: list[Heard] = []
        lines, story = text.splitlines(), []
        listed, spoken = self._is_list_of_commands(lines), spoken_lines(text)
        examples = example_lines(text)
        place = 0
        while place < len(lines) and len(found) <= MOST_COMMANDS:
            line, place = lines[place], place + 1
            meant = "" if place - 1 in examples else without_examples(line)
            heard = self._read_line(NUMBERED.sub("", meant) if listed else meant, paragraph(lines, place))
            if place - 1 in spoken and not line.lstrip().startswith(("!", "(")):
                heard = []
            found += heard
            if any(isinstance(call, Call) and runs_on(call.command) for call in heard):
                place += len(list(paragraph(lines, place)))
            elif not heard:
                for aside in asides(meant) or ([] if self.gm else LABELLED_ROLL.findall(meant)):
                    found += (heard := self._read_line(aside, iter(())))
                    line = line.replace(aside, " ", 1) if all_sure(heard) else line
                story.append(line)
            elif not all_sure(heard):
                story.append(line)
        return found, "\n".join(story)

    @cached_property
    def _usages(self) -> dict[str, list[tuple[Command, str]]]:
        return by_verb(tuple(self.commands), gm=self.gm)

    @cached_property
    def _mention(self) -> re.Pattern[str]:
        """Of the bot: at the start of a line, after a word or two, or at its end."""
        name = f"(?:{re.escape(self.bot)}|nightgm|bot)"
        return re.compile(rf"^(?:[\w,.! ]{{0,20}}@{name}\b[:,]?|(?:hey |hi )?{name}[:,]) |,? @{name}\W*$", re.I)

    @cached_property
    def _bare_verbs(self) -> list[str]:
        return [verb for verb, usages in self._usages.items() if any(self._is_bare(known) for known, _ in usages)]

    @cached_property
    def _names(self) -> list[str]:
        """Those of the game and of its stats, and each part of a character's."""
        stats = [word for words in self.labels.values() if words[0].isupper() for word in words[:2]]
        parts = [part for name in self.characters() if " " in name for part in straight(name).split() if part.istitle()]
        return [*map(straight, self.names()), *stats, *parts]

    def _is_bare(self, command: Command) -> bool:
        """Whether it works without a "!" here."""
        return not self.gm and command.access == "player" and not (command.battle_word and self.fighting)

    def _is_list_of_commands(self, lines: list[str]) -> bool:
        """Any other numbered list is a battle list."""
        starts = [word for line in lines if NUMBERED.match(line) for word in line.lower().split()[1:2]]
        return not self.fighting and all(word in self._bare_verbs for word in starts)

    def _read_line(self, typed: str, following: Iterator[str]) -> list[Heard]:
        line, aside = plain_line(with_plain_dice(typed[:LONGEST_WITH_MARKUP]))
        if called := self._mention.search(line):
            line, aside = self._mention.sub("", line), True
            line = f"!{line}" if line.lower() in self._usages else line
        too_long = len(line) > LONGEST_LINE or len(typed.rstrip()) > LONGEST_WITH_MARKUP
        answered = answer(line, self.own) if self.asked and not (self.gm or self.fighting or too_long) else None
        if answered and not answered.is_a_guess:
            return list(filter(None, [self._grant(answered)]))
        heard: list[Heard] = []
        for part in SENTENCE_END.split(line) if aside and ":" not in line else [line]:
            phrase = Phrasing(self._usages, self.names, self.gm).read(part[:LONGEST_LINE], aside=aside)
            if phrase.banged and too_long:
                error = Refused(f"a command's line has at most {LONGEST_LINE} characters: go on in the next line")
                return [Mistake(f"!{phrase.verb[:20]}…", error)]
            if phrase.banged or not (too_long or part.endswith("?")):
                heard += self._read_chain(phrase, following)
        is_settled = "!" in line[:-1] or any(isinstance(each, Call) for each in heard)
        if (heard and is_settled) or line.startswith("!") or too_long or self.gm:
            return heard
        opener = typed.lstrip("*_ ")[:1]
        is_polite = len(line.split()) < 10 and bool(POLITE.fullmatch(line))
        if aside or is_polite or self.private or opener == "[":
            heard = self._wished(line, is_sure=True) or heard
        elif (opener == "(" and not SENTENCE_END.search(line)) or MAY_BE_A_WISH.fullmatch(line):
            heard = self._wished(line, is_sure=False) or heard
        if answered and not heard and (aside or not asides(typed)):
            return [Mistake("accept", Unclear(HESITANT, options=("!accept",)))]
        if called and not heard and not self.fighting and line.endswith("?"):
            return [Mistake(line[:80], Unclear("I only know commands", options=("!help", "!rules")))]
        return heard

    def _wished(self, line: str, *, is_sure: bool) -> list[Heard]:
        """Single brackets, say, may hold story, so a wish in them is at most offered."""
        wishes = list(standing_wishes(line))
        if not (wishes or self.fighting):
            stats = [words[0] for words in self.labels.values() if words[0].isupper()]
            found = WishReader(self._bare_verbs, self.own, stats).read(line)
            wishes = [wish if is_sure else replace(wish, is_a_guess=True) for wish in found]
        return list(filter(None, map(self._grant, wishes)))

    def _grant(self, wish: Wish) -> Heard | None:
        """A wish is carried out if it names nothing but what the game knows, and else at most offered."""
        offer = None
        for reading in wish.readings():
            phrase = Phrasing(self._usages, self.names, self.gm).read(reading.command, aside=True)
            phrase = structs.replace(phrase, actor=wish.actor, banged=True)
            call = self._hear(phrase, iter(())) if phrase.verb in self._usages else None
            if not isinstance(call, Call) or runs_on(call.command):
                continue
            line = f"{wish.actor}: {phrase.shown}" if wish.actor and len(self.own) > 1 else phrase.shown
            doubt = Mistake(phrase.words, Unclear(HESITANT, options=(line,)))
            is_plain = self._is_all_names(phrase, phrase.verb) or phrase.verb == "away"
            if is_plain and not reading.is_a_guess:
                return replace(call, sure=bool(call.arguments) or call.command.access != "player")
            if is_plain:
                return doubt if call.arguments else None
            remainder = Remainder(phrase.words.partition(" ")[2], self._names)
            if not (offer or wish.is_a_guess or remainder.talks or remainder.known.isdisjoint(remainder.words)):
                offer = doubt
        return offer

    def _read_chain(self, phrase: Phrase, following: Iterator[str]) -> list[Heard]:
        """A line such as "buy a katana, then equip katana" holds two commands, or else it is all story."""
        parts = [phrase.words]
        if (usages := self._usages.get(phrase.verb)) and not any(runs_on(command) for command, _ in usages):
            joint = rf"[,;.]? !(?=(?:{'|'.join(self._usages)})\b)" if phrase.banged else "(?!)"
            if self._bare_verbs and ":" not in phrase.words:
                joint += rf"|(?:[,;.] |,? (?:and|&) | (?=then ))(?:then )?(?=(?:{'|'.join(self._bare_verbs)}) \w)"
            if re.search(joint, phrase.words, re.I):
                parts = split(phrase.words, joint, self._named_in(phrase.words))
        heard: list[Heard] = []
        for words in parts:
            link = structs.replace(phrase, words=words, banged=phrase.banged or all_sure(heard))
            if not (one := self._hear(link, following)):
                return []
            heard.append(one)
        return heard

    def _named_in(self, words: str) -> list[str]:
        lower = words.lower()
        named = [name for name, sought in lowered(tuple(self.names())) if sought in lower]
        heading = words.partition(" ")[2].partition(":")[0] if ":" in words else ""  # "!orders Orc Captian: ..."
        return [*named, heading] if " " in heading and matches(heading, self.names()) else named

    def _hear(self, phrase: Phrase, following: Iterator[str]) -> Heard | None:
        if phrase.verb not in self._usages:
            return self._misspelt(phrase)
        if phrase.verb in ("give", "offer"):
            phrase = structs.replace(phrase, words=self._as_a_gift(phrase))
        usages = [pair for pair in self._usages[phrase.verb] if phrase.banged or self._is_bare(pair[0])]
        if not usages:
            return self._lacks_bang(phrase)
        where, words = PLACE.search(phrase.words), PLACE.sub("", phrase.words, 1)
        names = self._named_in(words)
        for command, usage in usages:
            if (slots := fit(command, usage, words, names)) is None:
                continue
            if not phrase.banged and not is_meant(phrase, command, slots, self._names):
                return None
            if phrase.wished:
                return Mistake(words, Unclear(HESITANT, options=(f"!{words}",)))
            shown = command.verb if command.secret else words
            said = phrase.sentence and not phrase.aside and (phrase.actor or not slots)  # "I accept.", or a script
            sure = phrase.banged or not (phrase.narrated or said)
            try:
                values = self._values(command, slots, names, following)
            except OrderError as error:
                return Mistake("!" * phrase.banged + shown, error) if sure else None
            address, battle = where.groups() if where else (None, None)
            return Call(command, shown, values, phrase.actor, address, int(battle or 0) or None, sure)
        return self._misused(phrase, [usage for _, usage in usages])

    def _as_a_gift(self, phrase: Phrase) -> str:
        """A GM with no character to give from means "grant", and "give Raven 10c" is "give 10c to Raven"."""
        if self.gm and phrase.verb == "give" and not (phrase.actor or self.own):
            return f"grant{phrase.words[len(phrase.verb) :]}"
        found = GIFT.fullmatch(phrase.words)
        is_plain = found and matches(found["who"], self.names()) and not Remainder(found["goods"], self._names).unknown
        return f"{phrase.verb} {found['goods']} to {found['who']}" if found and is_plain else phrase.words

    def _values(
        self, command: Command, slots: dict[str, str], names: list[str], following: Iterator[str]
    ) -> dict[str, object]:
        if command.access == "gm" and not self.gm:
            raise Refused(f"only a GM can use !{command.verb}")
        values = {}
        for slot, text in slots.items():
            if (kind := command.parameters[slot]) in (Text, Lines, Form):
                text = "\n".join([text, *following]).strip()
            values[slot] = read_value(kind, text, names, self.labels, self.today)
        return values

    def _is_all_names(self, phrase: Phrase, verb: str) -> bool:
        """Whether nothing follows the verb but known names, amounts and the command's own words."""
        own = {word for _, usage in self._usages[verb] for word in re.findall("[a-z]+", usage)} | {"vs"}
        rest = " ".join(word for word in phrase.words.split()[1:] if word.lower() not in own)
        remainder = Remainder(rest, self._names)
        if phrase.narrated or phrase.wished or remainder.unknown:
            return False
        casual = phrase.aside or not phrase.sentence
        return casual or remainder.names_something

    def _misused(self, phrase: Phrase, usages: list[str]) -> Mistake | None:
        if not phrase.banged and not self._is_all_names(phrase, phrase.verb):
            return None
        options = tuple(example(usage, phrase.verb) for usage in usages)
        return Mistake(phrase.shown, Unclear(f"that is not how !{phrase.verb} is written", options=options))

    def _lacks_bang(self, phrase: Phrase) -> Mistake | None:
        """A GM's bare "buy 2 potions" is an example for the players, but a bare "approve Revan" is a slip."""
        access = "gm" if self.gm else "anyone"
        fits = any(
            command.access == access and fit(command, usage, phrase.words, ()) is not None
            for command, usage in self._usages[phrase.verb]
        )
        casual = phrase.aside or (phrase.words[0].islower() and " " in phrase.words and not phrase.sentence)
        if self.fighting or not (fits and casual and self._is_all_names(phrase, phrase.verb)):
            return None
        return Mistake(phrase.words, Unclear('that command needs a "!"', options=(f"!{phrase.words}",)))

    def _misspelt(self, phrase: Phrase) -> Mistake | None:
        typed, rest = phrase.verb, phrase.words[len(phrase.verb) :]
        if phrase.banged and typed == "as":
            doubt = Unclear('"!as" needs a name and then a command; battle orders take "!orders"', options=("!help",))
            return Mistake(phrase.shown, doubt)
        if phrase.banged:
            allowed = [verb for verb, usages in self._usages.items() if self.gm or usages[0][0].access != "gm"]
        elif phrase.sentence or self.fighting or not re.match(" (?!the )", rest):
            return None
        else:
            allowed = [verb for verb in self._bare_verbs if verb[0] == typed[:1]]
        ranked = process.extract(typed, allowed, scorer=fuzz.ratio, score_cutoff=65)
        near = [verb for verb, score, _ in ranked if score == ranked[0][1]]
        if not phrase.banged:
            near = [verb for verb in near if any(fit(*pair, verb + rest, ()) for pair in self._usages[verb])]
            if not any(self._is_all_names(phrase, verb) for verb in near) or matches(phrase.words, self.names()):
                return None
        options = tuple(f"!{verb}{rest}" for verb in near) or ("!help",)
        return Mistake(phrase.shown, Unclear(f"there is no command !{typed}", options=options))


@lru_cache(maxsize=2)
def by_verb(commands: tuple[Command, ...], *, gm: bool) -> dict[str, list[tuple[Command, str]]]:
    """Every usage, with the sender's own kind of command first."""
    usages: dict[str, list[tuple[Command, str]]] = {}
    for command in sorted(commands, key=lambda command: (command.access == "gm") != gm):
        for usage in command.usages:
            for verb in verbs(usage):
                usages.setdefault(verb, []).append((command, usage))
    return usages


@lru_cache(maxsize=2)
def lowered(names: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each name beside its lower case. The names seldom change from one post to the next."""
    return [(name, name.lower()) for name in map(straight, names)]


def all_sure(heard: list[Heard]) -> bool:
    return bool(heard) and all(isinstance(each, Mistake) or each.sure for each in heard)


def paragraph(lines: list[str], start: int) -> Iterator[str]:
    """The lines that belong to the command before them: up to the next command, or an empty line after some text."""
    opener = plain_line(lines[start - 1][:LONGEST_WITH_MARKUP])[0]
    begun = ":" in opener.replace("://", "") and not opener.endswith(":")
    one_line_entry = begun and bool(ENTRY.search(opener))
    for place in range(start, len(lines)):
        line = lines[place]
        if PROPOSAL.match(line) or (one_line_entry and not re.search(r"[:\d]", line)):
            return
        if BANG.match(plain_line(line[:LONGEST_LINE])[0]) or (begun and not line.strip()):
            return
        begun = begun or bool(line.strip())
        yield line
