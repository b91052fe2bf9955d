"""The phrases that say when: "rounds 1, 3 and 5", "from round 6", "the last two", "for three rounds"."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from engine.anime_wars.orders import ROUNDS
from parsers.orders.phrases import ACTS, NUMBER
from parsers.orders.rules import Build, Rule, becomes, dropped, last_becomes
from parsers.orders.tokens import Token, join, numbers

FARTHEST = 100  # a range is cut here, so that "1-1000000" costs nothing

_NUMBERS = ("num", "count", "ordinal")
_IN = "(prep|for)? det?"
_FROM = "(prep|for|from|between)? det?"
_N = "(hash? (num|count|ordinal))"
_FIRST = "('first'|'1st'|'opening') (?!'one' (?!round))"
_THE_LAST = "(^|(?<=stop)) det last 'one'? (?=comma|colon)"
_RANGE = "(dash|to|till)"
_NEXT = f"({_RANGE}|and|comma and) det? round? {_N}|(comma|(slash|plus) round?) {_N}|(and|comma) det? last (?!count)"
_MORE = f"({_NEXT}|num (?=num|and|comma|colon)|(?<=num num) num){{0,20}}"
_AND_ON = "onward|until.end|and 'after' (?=colon|comma|verb)|'on' (?=colon|comma|i|verb|stop|$)"
_ONWARD = f"({_AND_ON}|plus (?!round)|dash (?=colon)|{_RANGE} det? (last|end) round?)?"
_ACTION = f"({ACTS}|same|quote|again|repeat|alternate|spoils.kill|light.use|light.cast|light.switch|light.throw)"
_MARK = "(stop|close|colon|dash|comma|break)"
_THEN_ACTS = f"'up'? {_MARK}{{0,2}} (i|me|becomes)? filler? {_ACTION}"


def span(first: int, last: int = ROUNDS) -> range:
    return range(first, max(first, min(last, first + FARTHEST)) + 1)


def _listed(match: list[Token]) -> Iterator[int]:
    last, ranging = 0, False
    for token in match:
        if token.kind in (*_NUMBERS, "last"):
            number = token.numbers[0] if token.numbers else ROUNDS
            yield from ([0] if number < last else span(last + 1, number)[: number - last]) if ranging else [number]
            last, ranging = number, False
        elif token.kind in ("dash", "to", "till") or (token.kind, match[0].kind) == ("and", "between"):
            ranging = True


def _when(sense: str = "") -> Build:
    """Rounds with no stated end are "loose": they give way to any that are stated more exactly."""

    def build(match: list[Token]) -> list[Token]:
        rounds = list(_listed(match))
        endless = match[-1].kind not in (*_NUMBERS, "round", "last")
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


def _rounds(count: Callable[..., Iterable[int]], form: str = "") -> Build:
    return becomes("when", "round", form, count)


_THE_REST = becomes("until", "others", count=lambda *_: [ROUNDS])
_EVERY_ROUND = becomes("when", form="loose", count=lambda *_: span(1))

ROUND_RULES = [
    Rule("'and on' (?=det|round|ordinal)", lambda match: [replace(match[0], kind=kind) for kind in ("and", "prep")]),
    # Rounds that are described.
    Rule(f"'about' (?={NUMBER}|times)", becomes("vague")),
    Rule(f"{_IN} ('second'|'2nd'|next) to? last round?|{_IN} 'penultimate' round", _rounds(lambda *_: [ROUNDS - 1])),
    Rule("(?<=verb.flee|verb.block|verb.dodge|item|foe) prep det last 'one'", _rounds(lambda _: [ROUNDS])),
    Rule("prep det last 'one'", becomes("vague")),
    Rule(f"(?<!every) {_IN} round 'after' (?=$|stop|comma)", becomes("times", count=lambda: [1])),
    Rule("until.end of (?=round num)", becomes("till")),
    Rule("until.end", last_becomes("until", numbers=(ROUNDS,))),
    Rule(f"{_IN} rest {NUMBER}? round?|(prep|for)? det other {NUMBER} round?", _THE_REST),
    Rule(f"{_IN} {NUMBER}? round? prep? between (?=$|stop|comma|then|i|verb)", _THE_REST),
    Rule(f"{_IN} every ordinal round?", _rounds(lambda n: range(n, ROUNDS + 1, n or 1))),
    Rule(
        f"{_IN} every? parity (round|'ones'|(?=colon|dash|verb|comma))",
        _rounds(lambda n: range(n, ROUNDS + 1, 2), "loose"),
    ),
    Rule("prep det? parity", _rounds(lambda n: range(n, ROUNDS + 1, 2), "loose")),
    Rule(f"{_IN} ({_FIRST} {NUMBER} round?|count 'first' round)", _rounds(lambda *n: span(1, max(n)))),
    Rule(f"{_IN} last (?!'one') {NUMBER} (round|(?!comma))", _rounds(lambda n: span(max(1, ROUNDS + 1 - n)))),
    Rule(f"{_IN} {NUMBER} last round?", _rounds(lambda n: span(max(1, ROUNDS + 1 - n)))),
    Rule(f"{_IN} (ordinal|last) half", _rounds(lambda n=2: span(1, ROUNDS // 2) if n == 1 else span(ROUNDS // 2 + 1))),
    Rule(f"{_IN} every round ('after that'|'after' (?!round))", becomes("until", count=lambda: [ROUNDS])),
    Rule(f"{_IN} every (of? det? {NUMBER} round?|filler? round)|for? always", _EVERY_ROUND),
    Rule("^every (?=colon)|for every (?!word)", _EVERY_ROUND),
    Rule(f"{_IN} every other round comma? from round? {NUMBER}", _rounds(lambda n: range(n, ROUNDS + 1, 2))),
    Rule(f"{_IN} every other round", becomes("vague")),
    Rule("(?<=when:loose) but (?=det ordinal)", becomes("edit", "except")),
    # Rounds that are counted.
    Rule("(^|(?<=stop)) num (dash num)? round (?=colon|dash)", _when("round")),  # "2-6 round: attack" is no count
    Rule(f"{_IN} next {NUMBER} round?|for {NUMBER} (again|filler)? round", becomes("times")),
    Rule(f"(?<!round) {NUMBER} (again|filler)? round (?!num|count|hash|every) of?", becomes("times")),
    Rule("count (?=prep det? foe)", becomes("times")),
    Rule("times verb:noun? det.some round", becomes("idiom")),  # "I attack twice a round" only remarks on the rules
    Rule("for det.some round|det.some round (of|to)", becomes("times", count=lambda: [1])),
    # Rounds that are numbered.
    Rule(f"{_FROM} round colon? {_N} {_MORE} {_ONWARD}|{_FROM} ordinal {_MORE} round {_ONWARD}", _when("round")),
    Rule(f"when.round and det last {NUMBER} round?", _rounds(lambda *n: [*n[:-1], *span(ROUNDS + 1 - n[-1])])),
    Rule("when.round and when.round (?=$|stop)", _rounds(lambda *n: n)),
    Rule(f"for {NUMBER} again? (?=(comma|and) (?!num)|then|stop|$)|{NUMBER} again", becomes("times")),
    Rule(f"{_IN} filler? last round|prep det last (?!count)|{_THE_LAST}", _rounds(lambda *_: [ROUNDS])),
    Rule("when:loose but det last (?=$|comma|colon|stop)", _rounds(lambda *n: n[:-1])),
    Rule(f"{_IN} (next round?|round 'after that')", becomes("then")),
    Rule("when.round (to|till) det ordinal", _rounds(lambda first, *n: span(first, n[-1]))),
    Rule("'after' when.round", _rounds(lambda *n: span(n[-1] + 1), "loose")),
    Rule(f"(prep|from|(?<=edit)) det ordinal (?!word|foe) {_MORE}|det ordinal (?=(to|be)? {_ACTION})", _when("round")),
    # Numbers that can only be rounds.
    Rule(f"{_FROM} hash? num (?=({_RANGE}|comma|and|slash|plus) num) {_MORE} {_ONWARD}", _when()),
    Rule(f"(^|(?<=^break|^open|^colon)) hash? num {_ONWARD}", _when()),
    Rule(f"^(count|ordinal) {_MORE} (?=colon|dash|stop)|(?<=stop) count (?=colon)|ordinal {_RANGE} ordinal", _when()),
    Rule(
        f"(?<!word|light|be) from? hash? num {_ONWARD} (?={_THEN_ACTS}|becomes|(stop|close|colon) (?!num) any)", _when()
    ),
    Rule(f"(prep|from) {NUMBER} {_ONWARD} (?!word|foe|percent|colon num)", _when()),
    Rule("(?<=verb|foe|ally|skill|item) (colon|dash) num $|(?<=when comma verb) num (?=$|stop|comma)", _when()),
    Rule("(?<=verb|foe) ordinal (?=colon verb)", _when()),
    Rule(f"(^|(?<=comma|stop|break|then|and)) ordinal ((comma|and) ordinal){{0,9}} (?={_THEN_ACTS})", _when()),
    Rule(f"(?<=edit.except) {NUMBER}|(?<=same) while {NUMBER}", _when("round")),
    # What the rounds are for.
    Rule(f"(till|to) det? when|till {NUMBER}", becomes("until", count=lambda *n: n[-1:])),
    Rule("(same|repeat) (while|prep|of|det|from|word|verb|i|past){0,3} when (?!colon)", _source),
    Rule(
        "till (?=i|it|he|others|det)",
        lambda match: [*match, replace(match[0], kind="while"), replace(match[0], kind="modal")],
    ),
    Rule("(?<=foe|verb) ('after that') (?=$|stop)", becomes("until", count=lambda: [ROUNDS])),
    Rule("(?<=colon|dash) when.round (comma when.round){1,9} $", _rounds(lambda *n: n)),  # "Block: R1, R2, R4"
    Rule("(?<=when.round) open when close", dropped),  # "the last round (10)"
    Rule(f"(?<!when) open when close (?={_ACTION})", _label),
    Rule("^(break|colon|open)? when ((comma|slash) when){0,9} (close? (colon|dash|break)|close|stop close?)", _label),
    Rule(f"^(break|colon)? (when.round|when (?={_ACTION}))|when colon", _label),
    Rule(f"(?!when.round) when stop (?={_ACTION})|(?<!open) (?!when.round) when close (?={_ACTION})", _label),
]
