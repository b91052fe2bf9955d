"""The phrases of a battle list: which rounds, how many of them, and the test of a condition."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.anime_wars.orders import ROUNDS
from parsers.orders.phrases import ACTS, NUMBER, SHARED
from parsers.orders.tokens import Build, Rule, Token, becomes, dropped, join, numbers

FARTHEST = 100  # a range is cut here, so that "1-1000000" costs nothing

_N = "(hash? (num|count|ordinal))"
_RANGE = "(dash|to|till)"
_MORE = f"(({_RANGE}|and|comma and) det? round? {_N}|(comma|slash|plus) {_N}){{0,20}}"
_ONWARD = "(plus|onward|until|dash (?=colon)|dash last round?|(to|till) det? last round?|prep (?=colon|comma|i|verb))"
_GLUE = "(be|det|my|filler|light|down|colon|of|prep|with|i|he|me|self|for){0,5}"
_ENDS_LABEL = "(stop|close|colon|dash|comma|break)"
_STARTS_ACTION = f"({ACTS}|light|same|repeat|i|me|alternate)"


def span(first: int, last: int = ROUNDS) -> range:
    return range(first, max(first, min(last, first + FARTHEST)) + 1)


def _listed(match: list[Token]) -> Iterable[int]:
    """ "1, 3-5 and 8+" """
    last, ranging = 0, False
    for token in match:
        if token.kind in ("num", "count", "ordinal"):
            number = token.numbers[0]
            yield from span(last + 1, number) if ranging and 0 < last < number else [number]
            last, ranging = number, False
        else:
            between = match[0].kind == "between" and token.kind == "and"
            ranging = ranging or between or token.kind in ("dash", "to", "till")


def _when(sense: str = "") -> Build:
    def build(match: list[Token]) -> list[Token]:
        rounds = list(_listed([token for token in match if token.kind != "until"]))
        tail = {
            token.kind
            for token in match[max(n for n, t in enumerate(match) if t.kind in ("num", "count", "ordinal")) :]
        }
        endless = tail & {"plus", "onward", "until", "last", "prep"} or (match[0].kind == "from" and len(rounds) == 1)
        if endless:
            rounds += span(rounds[-1])[1:]
        return [join(match, "when", sense=sense, form="loose" if endless else "", numbers=tuple(rounds))]

    return build


def _loose(rounds: Iterable[int]) -> Build:
    """Rounds that give way to any that are stated more exactly."""
    return lambda match: [join(match, "when", form="loose", numbers=tuple(rounds))]


def _label(match: list[Token]) -> list[Token]:
    """The rounds at the head of a line. The mark after them ends nothing."""
    when = next(token for token in match if token.kind == "when")
    return [replace(when, sense="label" if len(match) > 1 or when.sense else "")]


def _every(match: list[Token]) -> list[Token]:
    """ "every third round" """
    step = max(1, numbers(match)[0])
    return [join(match, "when", numbers=tuple(range(step, ROUNDS + 1, step)))]


def _limit(match: list[Token]) -> list[Token]:
    kinds = {token.kind for token in match}
    share = 50 if "half" in kinds else 25 if "quarter" in kinds else 0
    below = (share or next(iter(numbers(match)), 0)) + bool(
        kinds & {"atmost", "orless", "empty"} or "below" not in kinds
    )
    limit = join(match, "limit", numbers=(below,), sense="%" if share or "percent" in kinds else "")
    return [*(token for token in match if token.kind == "stat"), limit]


def _test(match: list[Token]) -> list[Token]:
    who = next((token for token in match if token.kind in ("foe", "ally", "stranger")), None)
    limit = next((token for token in match if token.kind == "limit"), None)
    stat = next((token.sense for token in match if token.kind == "stat"), "hp")
    pronoun = any(token.word in ("he", "he's", "she", "she's", "his", "her", "it", "it's") for token in match)
    test = join(
        match,
        "test",
        sense=stat + limit.sense if limit else "down",
        numbers=limit.numbers if limit else (0,),
        names=who.names if who else (),
        form="stranger" if who and not who.names else "pronoun" if pronoun and not who else "",
    )
    return [replace(test, kind="ending") if match[0].kind == "till" else test]


def _place(match: list[Token]) -> list[Token]:
    """A place is free text, so none of its words is read as anything else."""
    start = next((n for n, token in enumerate(match) if token.kind == "spoils"), 0)
    if match[start].sense != "move":
        return match
    rest = match[start + 1 :]
    while rest and (rest[0].kind in ("to", "det", "prep", "for", "filler", "colon", "dash") or rest[0].word == "2"):
        rest = rest[1:]
    proper = bool(rest) and rest[0].text[0].isupper()
    words = []
    for token in rest:
        lower = token.text.islower() and token.word not in ("of", "the", "de")
        if lower and (proper or token.kind not in ("word", "scenery", "person", "foe", "ally", "stranger", "mention")):
            break
        words.append(token)
    while words and words[-1].word in ("of", "the"):
        words.pop()
    place = join(words, "word").text if words else "home" * ("home" in match[start].word)
    return [replace(match[start], names=(place,) if place else ()), *rest[len(words) :]]


def _source(match: list[Token]) -> list[Token]:
    """In "same as 1-3" the rounds are those to copy. In "same for 4-6" they are those to fill."""
    fills = match[-1].word.startswith(("for", "in", "on")) and match[1].kind != "while" or match[-1].sense == "label"
    return match if fills or len(match[-1].numbers) == ROUNDS else [match[0], replace(match[-1], kind="source")]


def _if_sense(sense: str, build: Build) -> Build:
    return lambda match: build(match) if any(token.sense == sense for token in match) else match


RULES = [
    Rule("(?<=round) stop (?=num)", dropped),
    Rule("spoils [^ stop comma and then break close open plus slash query but if won or while spoils]{1,9}", _place),
    Rule(f"(x {NUMBER}|{NUMBER} x) (?=stat)", _if_sense("", becomes("filler"))),
    *SHARED,
    # Amounts come first, so that their numbers are not taken for rounds.
    Rule(f"(below|atmost) (det|filler)? ({NUMBER} percent?|half|quarter)( stat? orless)?", _limit),
    Rule(f"({NUMBER} percent?|half) stat? orless", _limit),
    Rule(f"(?<=stat) (loose|be prep?|prep|colon) {NUMBER} percent?(?=comma|then|verb|light|loose|i|item|colon|$)", _limit),
    Rule(f"(?<=prep) ({NUMBER} percent?|half) stat|empty stat|(?<=stat) empty|(?<=be) not stat", _limit),
    Rule("(?<!num) plus num", becomes("amount")),
    Rule("num (?=stat)|(?<=stat) colon? num (slash num)?(?!verb|stop|close|colon|dash)", becomes("amount")),
    Rule(f"(if colon?){{0,2}} {_GLUE} (foe|ally|stranger)? {_GLUE} stat? {_GLUE} limit (of? my? filler? stat)?", _test),
    Rule("(if colon?){1,2} det? (foe|ally|stranger|he|it) (be|light|filler){0,2} down", _test),
    Rule("till det? (foe|ally|stranger|he|it|others) (be|light|filler){0,2} down", _test),
    Rule("(^|(?<=break|stop|comma)) (foe|ally) be? down (?=colon|break)", _test),
    # Rounds.
    Rule("(prep|for)? every ordinal round", _every),
    Rule("(prep|for)? (det|every)? parity (round|(?=colon|verb))|prep det? parity", lambda m: [
        join(m, "when", form="loose", numbers=tuple(range(numbers(m)[0], ROUNDS + 1, 2)))]),
    Rule(f"(prep|for)? det? ordinal {NUMBER} round?", becomes("when", count=lambda _, n: span(1, n))),
    Rule(f"(prep|for)? det? last {NUMBER} round?", becomes("when", count=lambda n: span(max(1, ROUNDS + 1 - n)))),
    Rule("(prep|for)? det? ordinal half", becomes("when", count=lambda n: span(1, 5) if n == 1 else span(6))),
    Rule("(prep|for)? det? last half", becomes("when", count=lambda: span(6))),
    Rule(f"(prep|for)? rest {NUMBER}? round?", becomes("until", "others", lambda *_: [ROUNDS])),
    Rule(f"(prep|for)? every ({NUMBER} round?|round)|for? always|^every (?=colon)", _loose(span(1))),
    Rule("(prep|for)? every other round", becomes("vague")),
    Rule(f"(prep|for)? det? next {NUMBER} round?", becomes("times")),
    Rule(f"(prep|for|from|between)? det? round colon? {_N} {_MORE} {_ONWARD}?", _when("round")),
    Rule(f"(prep|for|from)? det? ordinal {_MORE} round {_ONWARD}?", _when("round")),
    Rule(f"for det? {NUMBER} again? (round|(?=comma|then|stop|and|$))|{NUMBER} again? round", becomes("times")),
    Rule("(prep|for)? det? filler? last (round|count)|prep det last", becomes("when", count=lambda *_: [ROUNDS])),
    Rule("(prep|for)? det? next round", becomes("then")),
    Rule("next", becomes("then")),
    Rule(f"(prep|for|from|between)? hash? num (?={_RANGE} num|(comma|and|slash|plus) num) {_MORE} {_ONWARD}?", _when()),
    Rule(f"(^|(?<=^break)|(?<=^open)|(?<=^colon)) hash? num {_ONWARD}?", _when()),
    Rule(f"from? hash? num {_ONWARD}? (?={_ENDS_LABEL}{{0,2}} {_STARTS_ACTION})", _when()),
    Rule(f"^count {_MORE} (?=colon|dash|stop)|(prep|from) {NUMBER} {_ONWARD}? (?!word|foe)", _when()),
    Rule(f"(^|(?<=comma|stop|break|then|and)) ordinal (?={_ENDS_LABEL}? {_STARTS_ACTION})", _when()),
    Rule("prep det ordinal (?!word|foe)", _when()),
    Rule(f"till det? (when|{NUMBER})", becomes("until", count=lambda *n: n[-1:])),
    Rule("when comma when (?=colon)", lambda m: m if m[0].start else [replace(m[0], numbers=numbers(m))]),
    Rule("^(break|colon|open)? when (close? (colon|dash|break)|close|stop close?|)", _label),
    Rule("when (close|stop) (?=verb|loose|skill|item|light|same)|when colon", lambda m: m if m[0].sense == "round" and m[1].kind != "colon" else _label(m)),
    Rule("(same|repeat) (while|prep|of|det|from|word|verb){0,3} when", _source),
    # "change round 4 from block to dodge": the action that goes is no order.
    Rule(f"from det? {ACTS} det? (foe|ally)? (?=to)", dropped),
    Rule(f"(?<=edit) (det|my)? when? (det|my)? ({ACTS}|mention) (prep? det? (foe|ally))? when? (to|with|for) (?=det? (light|{ACTS}|mention))",
         lambda m: [t for t in m if t.kind == "when"]),
    Rule("(?<=when|to|with|for|becomes) det? mention", lambda m: [replace(m[-1], kind="verb")] if m[0].sense != "the" and m[-1].sense else m),
    Rule("open (num|count) casts close|(num|count|times) (casts|light (?=close))", becomes("casts")),
    Rule("(?<=verb|loose|skill|item|weapon|foe|ally|close) open (det|foe|ally|stranger|stat|amount|when|times|until|with|prep|weapon|my|filler|self|me|style|skill|item){1,5} close",
         lambda m: m[1:-1]),
]  # fmt: skip
