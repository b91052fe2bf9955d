"""The phrases of a battle list, in the order in which they are found."""

from msgspec.structs import replace

from engine.anime_wars.orders import ROUNDS
from parsers.orders.anime_wars.rounds import ROUND_RULES
from parsers.orders.phrases import ACTS, NUMBER, SHARED
from parsers.orders.rules import Rule, becomes, dropped, keeping, last_becomes, without
from parsers.orders.tokens import Token, join, numbers

_GLUE = "(be|det|my|filler|light|down|colon|of|prep|with|i|he|it|me|self|for){0,5}"
_FIGHTER = "(foe|ally|stranger)"
_AMOUNT = f"({NUMBER} percent?|half|quarter)"
_IN_A_PLACE = "(?!stop|comma|and|then|break|close|open|plus|slash|query|but|if|won|or|while) any"
_BEFORE_A_BONUS = (
    "(det|ally|him|open|with|for|colon|dash|amount|plus|prep|to|my|word|filler|light|comma|anyone|others){0,8}"
)
_IN_BRACKETS = (
    f"(det|{_FIGHTER}|stat|amount|when|times|until|with|prep|weapon|my|filler|double|self|me|style|skill|item)"
)


def _place(match: list[Token]) -> list[Token]:
    """A place is free text, so none of its words is read as anything else."""
    verb, *rest = match
    while rest and (rest[0].kind in ("to", "det", "prep", "for", "filler", "colon", "dash") or rest[0].word == "2"):
        if rest[0].kind == "filler" and rest[0].text.istitle():
            break
        del rest[0]
    proper = bool(rest) and rest[0].text[0].isupper()
    ends = ("to", "for", "with", "filler", "prep", "verb", "i", "be", "after", "instead", "not")
    length = next(
        (n for n, t in enumerate(rest) if t.text.islower() and t.kind != "of" and (proper or t.kind in ends)), len(rest)
    )
    place = join(rest[:length], "word").text if length else "home" * ("home" in verb.word)
    return [replace(verb, names=(place,) if place else ()), *rest[length:]]


def _limit(match: list[Token]) -> list[Token]:
    """Every limit is strict: "5 or less" is below 6."""
    kinds = {token.kind for token in match}
    share = 50 if "half" in kinds else 25 if "quarter" in kinds else 0
    below = (share or sum(numbers(match))) + ("below" not in kinds or "orless" in kinds)
    limit = join(match, "limit", numbers=(below,), sense="%" if share or "percent" in kinds else "")
    return [*keeping("stat")(match), limit]


def _test(match: list[Token]) -> list[Token]:
    parts = {token.kind: token for token in reversed(match)}
    who = parts.get("foe") or parts.get("ally") or parts.get("stranger")
    limit, stat = parts.get("limit"), parts["stat"].sense if "stat" in parts else "it" if "it" in parts else "hp"
    pronoun = "he" in parts or any(token.word in ("his", "her") for token in match)
    return [
        join(
            match,
            "ending" if "till" in parts else "test",
            sense=stat + limit.sense if limit else "down",
            numbers=limit.numbers if limit else (0,),
            names=who.names if who else (),
            form=who.kind if who else "pronoun" * pronoun,
        )
    ]


def _bonus(match: list[Token]) -> list[Token]:
    """In "aid Raven (hit)" and "help her dodge", the last verb names the bonus."""
    bonus = {"hit": "acc", "dodge": "eva", "evade": "eva", "dodging": "eva", "hitting": "acc"}.get(match[-1].word)
    listed = match[-2].kind == "comma"
    return last_becomes("stat", sense=bonus)(match) if bonus and not listed else match


def _boosted(match: list[Token]) -> list[Token]:
    """In "+4 on the feint" and "double my dodge", the verb is not a second action."""
    if match[0].kind == "amount":
        return last_becomes("filler")(match)
    return last_becomes("stat", sense="eva")(match) if match[-1].sense == "dodge" else match


def _opening(match: list[Token]) -> list[Token]:
    """Which of two alternating actions comes first: ", feint first", "starting with the feint"."""
    verb = keeping("verb", "loose", "skill", "item", "mention")(match)[0]
    return [replace(verb, kind="opening")] if match[0].kind == "comma" or match[0].kind == "from" else match


RULES = [
    Rule(f"(?<!det|my) spoils.move ({_IN_A_PLACE}){{1,9}}|^spoils.move $", _place),
    Rule("(x num|num x) (?=stat)", becomes("double")),
    Rule("(?<=repeat) det (count|num) round?", dropped),
    Rule("^aiming (colon|dash) det? foe $", lambda match: [replace(match[-1], kind="focus")]),
    Rule("aiming", last_becomes("loose", sense="attack")),
    Rule("(?<=colon|dash) think (?=round num)", lambda match: last_becomes("same")(match) if match[0].word == "see" else match),
    *SHARED,
    # Tests and amounts come before rounds, so that their numbers are not taken for rounds.
    Rule(f"(below|atmost) (det|filler)? {_AMOUNT} (stat? orless)?|{_AMOUNT} stat? orless", _limit),
    Rule(f"(?<=stat) (loose|be prep?|prep|colon) {_AMOUNT} (?=comma|then|{ACTS}|light|i|colon|$)", _limit),
    Rule(f"(?<=prep) {_AMOUNT} stat|empty stat|(?<=stat) be? empty|(?<=be) not stat", _limit),
    Rule("(?<!num|round) plus num", becomes("amount")),
    Rule("(?<!^)(?<!round) num (?=stat)|(?<=stat) colon? num (slash num)? (?!verb|stop|colon|dash)", becomes("amount")),
    Rule("heading colon?|(?<=same) but|(?<=edit) num (?=colon)", dropped),
    Rule("if.when (?=comma|then|and|stop|$)", becomes("times", count=lambda: [1])),
    Rule(f"modal (?=det? {_FIGHTER} {_GLUE} stat? {_GLUE} (limit|down))", becomes("if")),
    Rule(f"(till|(if colon?){{0,2}}) {_GLUE} {_FIGHTER}? {_GLUE} stat? {_GLUE} limit (of? my? filler? stat)?", _test),
    Rule(f"(till|(if colon?){{1,2}}) det? ({_FIGHTER}|he|it) (be|light|filler){{0,2}} down", _test),
    Rule("(^|(?<=break|stop|comma)) (foe|ally) be? down (?=colon|break)", _test),
    Rule("down", lambda match: [replace(match[0], kind="filler")] if match[0].word == "down" else match),
    *ROUND_RULES,
    Rule("(?<=when.round|when.label) open when close?|(?<=when.round) when.label", dropped),
    Rule("when:loose then", lambda match: becomes("until", count=lambda *_: [ROUNDS])(match) if match[1].word.startswith("after") else match),
    Rule("light.switch (det|my)? (weapon|item) (for|to|with)", keeping("light")),
    Rule("(from|light.do with) det? (foe|ally) (?=$|stop|comma)", lambda match: [replace(match[-1], kind="opening")]),
    Rule("(?<=verb|foe|ally|skill|item) (colon|dash) num $", becomes("when")),
    Rule(f"open (?=((?!open|close) any){{0,9}} {ACTS} ((?!open|close) any){{0,30}} close times)", becomes("alternate", "group")),
    Rule("when (comma|open)? if.when", last_becomes("while")),
    Rule("(^|(?<=when|break|comma)) (again|quote quote?) (?=$|stop|comma|times)", becomes("same")),
    Rule(f"comma {ACTS} ordinal (?=$|stop|comma)|comma? (from|light.do with) det? ({ACTS}|mention) (?=$|stop|comma)", _opening),
    Rule(f"(verb.aid|loose.aid|verb.lead) {_BEFORE_A_BONUS} (verb|loose|mention) (?!foe|det|prep|times)", _bonus),
    Rule("(verb.lead|verb.aid) (det|ally|anyone|word){0,3} (to|and|comma) loose.aid", last_becomes("filler")),
    Rule("feat (to|for|colon|dash|comma|open)? verb.heal (?!my? stat)", last_becomes("stat", sense="hp")),
    Rule("feat (to|for|colon|dash|comma|open)? (verb.heal|loose.aid|verb.dodge (?=stat))", last_becomes("filler")),
    Rule("(double|amount) (to|prep|for)? (my|det)? (verb|loose|mention) (?!foe|det)", _boosted),
    # In "change round 4 from block to dodge", the action that goes is no order.
    Rule(f"from det? ({ACTS}|mention) det? (foe|ally)? (?=to)", dropped),
    Rule(f"(edit|light.switch) (det|my)? when? (det|my)? ({ACTS}|mention) (prep? det? (foe|ally))? when? (to|with|for)",
         lambda match: [replace(match[0], kind="edit", sense="mend"), *keeping("when")(match)]),
    Rule("(when|to|with|for|becomes) det.some mention", last_becomes("verb")),
    Rule(f"open {NUMBER} light.cast:s close|{NUMBER} light.cast:s", becomes("casts")),
    Rule(f"(?<={ACTS}|weapon|foe|ally|close) open {_IN_BRACKETS}{{1,5}} close", without("open", "close")),
]  # fmt: skip
