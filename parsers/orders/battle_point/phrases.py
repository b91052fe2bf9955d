"""The phrases of a turn, in the order in which they are found."""

from msgspec.structs import replace

from parsers.orders.phrases import NUMBER, SHARED
from parsers.orders.rules import Rule, becomes, dropped, keeping, last_becomes, without
from parsers.orders.tokens import Token

_WHOSE = "(my|det|me:owner)"
_ENDS = "(?=$|stop|comma|close)"
_MARK = "(open|close|comma|stop|dash|colon|break)"
_DETAIL = "(det|foe|ally|with|prep|weapon|my|range|times|comma|stat|self|filler)"
_END = becomes("verb", "end")


def _summed_up(match: list[Token]) -> list[Token]:
    """In "attacks Jeff twice: a punch and a kick", the moves are what follows."""
    return [
        *(replace(foe, kind="spoken", sense="foe") for foe in keeping("foe")(match)),
        replace(match[-1], kind="break"),
    ]


RULES = [
    Rule("^(hash|list)? num (stop|close|colon|dash)", becomes("break", "bullet")),
    Rule("^detail colon|'targeting'", becomes("prep")),  # "Target: Jeff"
    Rule("'all' (me|i|he) 'can' 'do' 'is'", dropped),
    # The end of the turn.
    Rule(f"(?!any:past) (loose.end|verb.yield) (with|for|of|{_WHOSE}|filler){{0,3}} turn", _END),
    Rule(f"{_WHOSE}? turn (be|filler|colon){{0,2}} (loose.end|'over' {_ENDS})", _END),
    Rule(f"'that'? be (my|me:owner|det.the) turn {_ENDS}", _END),
    Rule(f"(prep|for)? {_WHOSE} turn", becomes("filler")),
    Rule("turn (?=to)", becomes("gesture")),
    *SHARED,
    Rule("(^|(?<=weapon|break|range|then|comma)) 'shot' (?=prep)", last_becomes("verb", form="noun")),
    Rule("(?<=be) loose.shoot (?!prep|foe|det|my)", last_becomes("word")),  # "the rifle is empty"
    Rule(
        "(?<=limb|weapon) ('finds'|'meets'|'catches'|'crashes') (?=prep? det? foe)", last_becomes("light", sense="land")
    ),
    Rule("(?<='between') (det|ally|foe|him){1,2} and", without("and")),
    Rule("('until'|'till') (?=(i|he) (idiom|be|not|light))", lambda match: [*last_becomes("vague")(match), *match]),
    Rule("(verb.attack foe? times|times verb.attack) colon", _summed_up),
    Rule("loose.flee (?=(him|det? foe) 'through')", last_becomes("verb", sense="slash")),
    Rule("(?<=special) comma word word? (?=comma|prep|stop)", without("comma")),  # "his special, Earthquake"
    Rule("(?<=foe) gesture:ing prep det? (foe|ally)", dropped),  # "the prisoner standing behind Jeff"
    # Numbers.
    Rule("(plus|dash)? num (slash num)? stat|stat colon? num (slash num)?|plus num", becomes("stat")),
    Rule("if (i|he|me|others) (be|light|filler|word|det|modal){0,4} stat word?", dropped),  # "if I have the BP"
    Rule(f"{NUMBER} (?=(again|word|filler|weapon|range){{0,2}} ammo)", becomes("times")),
    Rule("num (stop|close) (?=verb|loose|light|skill)", becomes("then")),
    # Ranges.
    Rule("gesture range", last_becomes("filler")),  # "steps up close"
    Rule(f"(^|(?<={_MARK}|prep|foe|weapon)) near (?=$|{_MARK}|then|times)", last_becomes("range")),
    Rule(f"open {_DETAIL}{{1,7}} close", without("open", "close", "comma")),
]
