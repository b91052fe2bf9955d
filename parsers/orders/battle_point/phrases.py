"""The phrases of a turn, in the order in which they are found."""

from msgspec.structs import replace

from parsers.orders.phrases import NUMBER, SHARED
from parsers.orders.rules import Rule, becomes, dropped, last_becomes, only_last, without
from parsers.orders.tokens import Token
from parsers.orders.vocabulary import vocabulary

_WHOSE = "(my|det|me:owner)"
_STARTS = "(^|(?<=stop|break))"
_MARK = "(open|close|comma|stop|dash|colon|break)"
_OBJECT = "(det? (foe|ally)|him|her|self|(my|det) weapon)"
_DETAIL = "(det|foe|ally|me|ammo|with|prep|weapon|my|range|times|comma|stat|self|filler)"
_END = becomes("verb", "end")


def _phrasal(match: list[Token]) -> list[Token]:
    """To "cut Jeff off" is to "cut off" Jeff."""
    meaning = vocabulary("battle_point").phrases.entries.get((match[0].word, match[-1].word.split()[0]))
    return [replace(match[0], **meaning._asdict()), *match[1:]] if meaning else match


def _bystanders(match: list[Token]) -> list[Token]:
    """Enemies who are no target here, though a later "him" may mean them."""
    return [replace(token, kind="spoken", sense="foe") for token in match if token.kind == "foe"]


def _run_together(match: list[Token]) -> list[Token]:
    """ "Rifle, long range, Jeff" is one clause."""
    kinds = [token.kind for token in match]
    return without("comma", "break")(match) if kinds.count("weapon") == kinds.count("foe") == 1 else match


RULES = [
    Rule("^(hash|list)? num (stop|close|colon|dash)", becomes("break", "bullet")),
    Rule("^detail colon|'targeting'", becomes("prep")),  # "Target: Jeff"
    Rule("'all' (me|i|he) 'can' 'do' 'is'|(?<=me|he|and) 'actually'", dropped),
    Rule(f"(verb|loose|light|word|scenery) {_OBJECT} (filler|away|'through')", _phrasal),
    # The end of the turn.
    Rule(f"(?!any:past) (loose.end|verb.yield) (with|for|of|rest|{_WHOSE}|filler){{0,4}} turn", _END),
    Rule(f"{_WHOSE}? turn (be|filler|colon){{0,2}} (loose.end|'over' (?=$|{_MARK}))", _END),
    Rule(f"'that'? be (my|me:owner|det.the) turn (?=$|{_MARK})", _END),
    Rule("(?<=verb.end) (with|'by')", lambda match: [*becomes("and")(match), *match]),
    Rule(f"(prep|for)? {_WHOSE} turn", becomes("filler")),
    Rule("(?<=foe to|ally to) verb.end|verb.end (?=(after|while|'once') i think)", becomes("mention")),
    Rule(f"{_STARTS} ally:owner turn (?=$|stop)", becomes("handover")),
    Rule("turn (?=to)", becomes("gesture")),
    Rule("(?<=det|my) loose (?=weapon)", last_becomes("stowed")),  # "the empty pistol"
    Rule("(to|prep|for) 'cover' (?!ally|him)", becomes("away")),
    Rule("(?<=i|me) 'want' to?|(?<=i) intend to?", dropped),
    Rule("(?<=me) intend to (?=verb any{0,4} with)", becomes("vague")),
    *SHARED,
    # Words that are a move in one setting only.
    Rule("(^|(?<=weapon|break|range|then|comma)) 'shot' (?=prep)", last_becomes("verb", form="noun")),
    Rule(
        "(?<=word of) (?!any:s|any:ing) verb|verb:noun (?='out of' (?!det? foe))", becomes("mention")
    ),  # "a cup of punch"
    Rule("(?<=me|i|he) 'shots'", becomes("verb", "shoot")),
    Rule("(?<=limb|weapon) (flies|'finds'|'meets') (?=times? prep? det? foe)", last_becomes("light", sense="land")),
    Rule("flies", last_becomes("word")),
    Rule("(?<=be) loose.shoot (?!prep|foe|det|my)", last_becomes("stowed")),  # "the rifle is empty"
    Rule("(?<=me:owner) (loose.defend|verb (?=any{1,4} (any:past|past)))|'than' any? weapon", becomes("mention")),
    Rule("'drag on' (?=ally)", becomes("verb", "drag")),
    Rule(f"{_STARTS} verb.shoot (?=comma? (i|past|think)|comma (word|filler))", dropped),  # "Shoot, I forgot"
    Rule(
        f"({_STARTS} to|(?<=comma) ('trying to'|'hoping' to)|'too' word any{{0,3}} to) (?=verb|loose)", becomes("modal")
    ),
    Rule(
        "(light|gesture|word) self? 'between' ally (and (det|foe|word|anyone){1,2})?",
        lambda match: [
            *becomes("verb", "protect")(match[:1]),
            *(token for token in match if token.kind == "ally"),
        ],
    ),
    Rule("(?<='between') (det|ally|foe|him){1,2} and", without("and")),
    Rule("('until'|'till') (?=(i|he) (idiom|be|not|light))", lambda match: [*last_becomes("vague")(match), *match]),
    Rule(f"{_STARTS} (verb|loose) (?=light:s)", becomes("mention")),  # "Defending gives"
    Rule(f"({_STARTS} elsewhen) (?=colon)", becomes("shown", "example")),  # "So far:"
    # Targets.
    Rule(
        "(verb.attack foe? times|times verb.attack) colon", lambda match: _bystanders(match) + becomes("break")(match)
    ),
    Rule("(?<=foe) gesture:ing prep det? (foe|ally)", dropped),  # "the prisoner standing behind Jeff"
    Rule("(from? prep.by|from) det? (?!any:owner) foe", _bystanders),
    Rule("(?<=with) (det|my) word? scenery", last_becomes("gear")),  # "with a chair"
    Rule("(?<=special) comma word word? (?=comma|prep|stop)", without("comma")),  # "his special, Earthquake"
    # Numbers.
    Rule("(plus|dash)? num (slash num)? stat|stat colon? num (slash num)?|plus num", becomes("stat")),
    Rule("if (i|he|me|others) (be|light|filler|word|det|modal){0,4} stat word?", dropped),  # "if I have the BP"
    Rule(f"{NUMBER} (?=(again|word|filler|weapon|range){{0,2}} ammo)", becomes("times")),
    Rule("('another'|'a second'|'one more') (?=word? (verb|loose|ammo))", becomes("again")),
    Rule("'once' comma 'twice' (comma times)?", only_last("times")),
    Rule("num (stop|close) (?=verb|loose|light|skill)|plus", becomes("then")),
    # Ranges.
    Rule("gesture range", last_becomes("filler")),  # "steps up close"
    Rule(f"(^|(?<={_MARK}|prep|foe|weapon)) (detail? be)? near (?=$|{_MARK}|then|times)", last_becomes("range")),
    Rule(f"{_STARTS} ({_DETAIL}|'>'|'->'){{3,12}} (?=$|stop)", _run_together),
    Rule(f"open {_DETAIL}{{1,7}} close", without("open", "close", "comma")),
]
