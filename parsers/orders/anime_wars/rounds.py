"""The phrases that say when: "rounds 1, 3 and 5", "from round 6", "the last two", "for three rounds"."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.anime_wars.orders import ROUNDS
from parsers.orders.phrases import ACTS, NUMBER
from parsers.orders.rules import Build, Rule, becomes
from parsers.orders.tokens import Token, join, numbers

FARTHEST = 100  # a range is cut here, so that "1-1000000" costs nothing

_NUMBERS = ("num", "count", "ordinal")
_IN = "(prep|for)?"
_N = "(hash? (num|count|ordinal))"
_RANGE = "(dash|to|till)"
_MORE = f"(({_RANGE}|and|comma and) det? round? {_N}|(comma|slash|plus) {_N}){{0,20}}"
_ONWARD = f"(plus|onward|until|dash (?=colon)|{_RANGE} det? (last|end) round?|prep (?=colon|comma|i|verb))?"
_ACTION = f"({ACTS}|same|quote|again|repeat|alternate|spoils.kill|light.use|light.cast|light.switch|light.throw)"
_PUNCTUATION = "(stop|close|colon|dash|comma|break)"


def span(first: int, last: int = ROUNDS) -> range:
    return range(first, max(first, min(last, first + FARTHEST)) + 1)


def _listed(match: list[Token]) -> Iterator[int]:
    last, ranging = 0, False
    for token in match:
        if token.kind in _NUMBERS:
            number = token.numbers[0]
            yield from span(last + 1, number) if ranging and 0 < last < number else [number]
            last, ranging = number, False
        elif token.kind in ("dash", "to", "till") or (token.kind, match[0].kind) == ("and", "between"):
            ranging = True


def _when(sense: str = "") -> Build:
    """Rounds with no stated end are "loose": they give way to any that are stated more exactly."""

    def build(match: list[Token]) -> list[Token]:
        rounds = list(_listed(match))
        endless = match[-1].kind not in (*_NUMBERS, "round") or "last" in (token.kind for token in match)
        if endless := endless or (match[0].kind == "from" and len(rounds) == 1):
            rounds += span(rounds[-1])[1:]
        return [join(match, "when", sense=sense, form="loose" * endless, numbers=tuple(rounds))]

    return build


def _label(match: list[Token]) -> list[Token]:
    """The rounds that head an entry. The mark after them ends nothing."""
    when = next(token for token in match if token.kind == "when")
    return [replace(when, sense="label", numbers=numbers(match))]


def _source(match: list[Token]) -> list[Token]:
    """In "same as 1-3" the rounds are those to copy. In "same for 4-6" they are those to fill."""
    when = match[-1]
    fills = when.word.startswith(("for", "in", "on")) and match[1].kind != "while"
    return match if fills or len(when.numbers) == ROUNDS else [match[0], replace(when, kind="source")]


ROUND_RULES = [
    Rule(f"{_IN} every ordinal round", becomes("when", count=lambda n: range(n, ROUNDS + 1, n or 1))),
    Rule(f"{_IN} (det|every)? parity (round|(?=colon|dash|verb|comma))|prep det? parity",
         becomes("when", "round", "loose", lambda first: range(first, ROUNDS + 1, 2))),
    Rule(f"{_IN} det? (ordinal {NUMBER} round?|count ordinal round)", becomes("when", "round", count=lambda *n: span(1, max(n)))),
    Rule(f"{_IN} det? (last {NUMBER} (round|(?!comma))|{NUMBER} last round)", becomes("when", "round", count=lambda n: span(max(1, ROUNDS + 1 - n)))),
    Rule(f"{_IN} det? (ordinal|last) half", becomes("when", "round", count=lambda n=2: span(1, 5) if n == 1 else span(6))),
    Rule(f"{_IN} rest {NUMBER}? round?|{_IN} det other {NUMBER} round?", becomes("until", "others", count=lambda *_: [ROUNDS])),
    Rule(f"{_IN} every (of? det? {NUMBER} round?|filler? round)|for? always|^every (?=colon)|for every (?!word)",
         becomes("when", form="loose", count=lambda *_: span(1))),
    Rule(f"{_IN} every other round", becomes("vague")),
    Rule(f"{_IN} det? next {NUMBER} round?", becomes("times")),
    Rule(f"for {NUMBER} (again|filler)? round|(?<!round) {NUMBER} (again|filler)? round (?!num|count|hash|every) of?", becomes("times")),
    Rule("for det.some round|det.some round of", becomes("times", count=lambda: [1])),
    Rule(f"(prep|for|from|between)? det? round colon? {_N} {_MORE} {_ONWARD}", _when("round")),
    Rule(f"(prep|for|from)? det? ordinal {_MORE} round {_ONWARD}", _when("round")),
    Rule(f"for {NUMBER} again? (?=comma|then|stop|and|$)|{NUMBER} again", becomes("times")),
    Rule(f"{_IN} det? filler? last round|prep det last", becomes("when", "round", count=lambda *_: [ROUNDS])),
    Rule(f"{_IN} det? next round?", becomes("then")),
    Rule(f"(prep|for|from|between)? hash? num (?=({_RANGE}|comma|and|slash|plus) num) {_MORE} {_ONWARD}", _when()),
    Rule(f"(^|(?<=^break|^open|^colon)) hash? num {_ONWARD}", _when()),
    Rule(f"(?<!word|light|be) from? hash? num {_ONWARD} (?={_PUNCTUATION}{{0,2}} (i|me|becomes)? {_ACTION}|becomes|(stop|close|colon) any)", _when()),
    Rule(f"^(count|ordinal) {_MORE} (?=colon|dash|stop)|(prep|from) {NUMBER} {_ONWARD} (?!word|foe)", _when()),
    Rule(f"(^|(?<=comma|stop|break|then|and)) ordinal (?={_PUNCTUATION}? (i|me)? filler? {_ACTION})", _when()),
    Rule(f"(prep|(?<=edit)) det ordinal (?!word|foe) {_MORE}|(?<=edit.except) {NUMBER}|(?<=same) while {NUMBER}", _when("round")),
    Rule("when.round (to|till) det ordinal", lambda m: [replace(m[0], form="", numbers=tuple(span(m[0].numbers[0], m[-1].numbers[0])))]),
    Rule(f"det ordinal (?=to? {_ACTION})", _when("round")),
    Rule(f"(till|to) det? when|till {NUMBER}", becomes("until", count=lambda *n: n[-1:])),
    Rule("(same|repeat) (while|prep|of|det|from|word|verb|i|past){0,3} when (?!colon)", _source),
    Rule(f"(?<!when) open when close (?={_ACTION})|^(break|colon|open)? when ((comma|slash) when){{0,9}} (close? (colon|dash|break)|close|stop close?)", _label),
    Rule(f"^(break|colon)? (when.round|when (?={_ACTION}))|when colon|(?!when.round) when stop (?={_ACTION})|(?<!open) (?!when.round) when close (?={_ACTION})", _label),
]  # fmt: skip
