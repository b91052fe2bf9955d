"""The phrases of a turn, in the order in which they are found. Those that only name a meaning are in the vocabulary."""

from msgspec.structs import replace

from parsers.orders.phrases import SHARED, settings
from parsers.orders.rules import Rule, becomes, last_becomes, without
from parsers.orders.tokens import Token
from parsers.orders.vocabulary import vocabulary

_WORDS = vocabulary("battle_point")
_MARK = "(open|close|comma|stop|dash|colon|break)"
_DETAIL = "(det|foe|ally|me|ammo|with|prep|weapon|my|range|times|comma|stat|self|filler)"


def _phrasal(match: list[Token]) -> list[Token]:
    """To "cut Jeff off" is to "cut off" Jeff."""
    meaning = _WORDS.phrases.entries.get((match[0].word, match[-1].word.split()[0]))
    if not meaning or (meaning.kind == "idiom" and match[0].kind == "verb"):  # "kicks Jeff back" is still a kick
        return match
    return [replace(match[0], **meaning._asdict()), *match[1:]]


def _wielded(match: list[Token]) -> list[Token]:
    """In "Bob knifes Jeff", the weapon is the verb too."""
    return [*becomes("verb", "attack")(match), *match]


def _bystanders(match: list[Token]) -> list[Token]:
    """Enemies who are no target here, though a later "him" may mean them."""
    return [replace(token, kind="spoken", sense="foe") for token in match if token.kind == "foe"]


RULES = [
    Rule("(verb|loose|light|word|scenery) (det? foe|ally|him|self|(my|det) weapon) (filler|away|'through')", _phrasal),
    *settings("battle_point", "early"),
    *SHARED,
    *settings("battle_point", "late"),
    Rule("(?<=me|i) weapon (?=det? foe)", _wielded),
    Rule("(verb.attack foe? times|times verb.attack) (?=break)", _bystanders),  # "attacks twice: a punch and a kick"
    Rule("(from? prep.by|from) det? (?!any:owner) foe", _bystanders),
    Rule(f"(^|(?<={_MARK}|prep|foe|weapon)) (detail? be)? near (?=$|{_MARK}|then|times)", last_becomes("range")),
    Rule(f"open {_DETAIL}{{1,7}} close", without("open", "close", "comma")),
]
