"""The phrases of a battle list, in the order in which they are found."""

from itertools import dropwhile, takewhile

from msgspec.structs import replace

from parsers.orders.anime_wars.rounds import ROUND_RULES
from parsers.orders.phrases import ACTS, NUMBER, SHARED, settings
from parsers.orders.rules import Rule, becomes, dropped, keeping, last_becomes, only_last, without
from parsers.orders.tokens import Token, join, numbers

_GLUE = "(be|det|my|filler|light|down|colon|of|prep|with|i|he|it|me|self|for|'hits'){0,5}"
_FIGHTER = "(foe|ally|stranger)"
_WHO = f"{_GLUE} {_FIGHTER}? {_GLUE} stat? {_GLUE}"
_AMOUNT = f"({NUMBER} percent?|half|quarter)"
_ACTED = f"({ACTS}|mention)"
_GEAR = "(det|my)? (weapon|item)"
_LEAVES = "('get out'|'gets out'|'exit'|'exits'|'leave'|'leaves'|('go'|'goes'|'step'|'steps') 'out')"
_ENDS = "(?=$|stop|comma)"
_IN_A_PLACE = "((?!stop|comma|and|then|break|close|open|plus|slash|query|but|if|won|or|while) any)"
_BEFORE_A_BONUS = "(det|ally|him|open|with|for|colon|dash|amount|plus|prep|to|my|word|filler|light|anyone|others){0,8}"
_DETAIL = f"(det|{_FIGHTER}|stat|amount|when|times|until|with|prep|weapon|my|filler|double|self|me|style|skill|item)"
_IN_BRACKETS = "((?!open|close) any){0,30}"
_ALL_IS = "(det|others|i|it|word|be|filler|every|loose){1,4}"
_OVER = "('won'|'win'|'over'|'finish'|'finished'|'ended'|'ends')"
_LEADS_IN = ("2", "location", "me", "myself", "us")
_ALWAYS = last_becomes("always")
_MOVE = becomes("spoils", "move")
_ONCE = Rule("(?<=repeat) again|'once' (?=comma|then|and|stop|$)", becomes("times", count=lambda: [1]))


def _place(match: list[Token]) -> list[Token]:
    """A place is free text, so none of its words is read as anything else."""

    def leads_in(token: Token) -> bool:
        linking = token.kind in ("to", "det", "prep", "for", "colon", "dash") or token.word in _LEADS_IN
        return linking or (token.kind == "filler" and not token.text.istitle())

    def goes_on(token: Token) -> bool:
        ends = token.kind in ("to", "for", "with", "filler", "prep", "verb", "i", "be", "after", "instead", "not")
        return token.kind == "of" or not token.text.islower() or not (ends or rest[0].text[0].isupper())

    rest = list(dropwhile(leads_in, match[1:]))
    name = list(takewhile(goes_on, rest))
    return [match[0], join(name, "place"), *rest[len(name) :]] if name else match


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


def _replaced(match: list[Token]) -> list[Token]:
    """In "swap my round 4 block for", only the round matters."""
    return [replace(match[0], kind="edit", sense="mend"), *keeping("when")(match)]


def _active(match: list[Token]) -> list[Token]:
    """Both "the orc gets attacked" and "the orc is my target" are "attack the orc"."""
    return [replace(match[-1], kind="verb", sense=match[-1].sense or "attack", form=""), *keeping("foe")(match)]


_NUMBERING = [
    Rule("^query stop", becomes("break", "bullet")),
    Rule("^below num '>'", keeping("num")),
    Rule("(?<=^round) 'i'", becomes("num", count=lambda *_: [1])),
    Rule(f"(?<=num) (break|'a'|'al'|'bis') (?=num (colon|dash|{ACTS}))", becomes("to")),
    Rule("(?<=num) ('e'|'y'|'et'|'und') (?=num)", becomes("and")),
    Rule("(?<=^num) slash '10' (?!slash)|(?<=num) ('o'|stop (?=dash num))|(?<=round) det (?=ordinal)", dropped),
    Rule(f"^(word|spoils.move) (?=num (dash num)? colon {ACTS})|(?<=ordinal|last) 'move'", becomes("round")),
    Rule("((?<=item|skill|verb|foe|weapon|stat)|(?<=x num)) '|' (?=verb|light|spoils|item if)", becomes("break")),
    # Numbers that are no rounds.
    Rule("feat colon? num (slash num)? (?=$|comma|close|slash|colon|stat.hp|stat.pp)", dropped),  # "FP: 2" is news
    Rule("'add' (?=num)", becomes("plus")),
    Rule("(x num|num x) (?=stat)", becomes("double")),
    Rule(f"{NUMBER} 'casts'", becomes("casts")),
]

_VERBS = [
    Rule(f"{_LEAVES} (of|from|prep)? (?=(det|my)? vehicle)", becomes("verb", "disembark")),
    Rule("verb.block (?=for det? ally)", becomes("verb", "guard")),
    Rule("'put' (?=(det|my)? (item|weapon) 'on')", becomes("verb", "equip")),
    Rule("('take out'|'takes out') (?=det? (weapon|item))", becomes("light", "ready")),
    Rule(f"(verb.equip|light.switch|light.ready) {_GEAR} and (?={_GEAR})", without("and")),
    Rule("(?<=light.use|light.cast|verb.equip) comma (?=item|weapon|skill)", dropped),
    Rule("loose.aid (?=(det|my)? (stat.check|stat.damage))|('hold'|'save'|'saving'|'keep') my feat", becomes("filler")),
    Rule("det? foe (('gets'|'is') verb:past (?=for|prep|round|num|x)|be my aiming)", _active),
    Rule("(?<=he|foe) 'always' (?=any:s)", becomes("modal")),
    Rule(
        "('hits'|'deals'|'does') det? foe? for? num stat.damage|(?<=stop me) 'hits' for num (?=stop|$)", becomes("past")
    ),
    # With rounds to go with it, a wish is an order.
    Rule("(?<=i) intend (?=verb|skill)|(?<=colon) 'need' to|'have' self (?=verb)", dropped),
    Rule("(?<=if) open|'going to' (?=verb|loose|light|spoils|skill)", dropped),
    Rule(f"(?<=me) (intend|'plan'|'plans'|'should') (?=to? {ACTS} any{{0,6}} (round|num))", dropped),
    Rule(f"(others.we light?|(?<=i) 'thinking') (?=colon|num|{ACTS} any{{0,4}} (round|num|x))", dropped),
]

_AFTERWARDS = [
    Rule(f"(if|won.maybe) {_ALL_IS} {_OVER} (?=$|stop|colon|comma|then|i|me|others|spoils)", becomes("won", "sure")),
    Rule("('run' (?=to)|'proceed to') (?=to? det? (word|scenery))|verb.flee (?=to any{1,4} won)", _MOVE),
    Rule("(?<=then|and|comma) 'back' (?=to det? (word|scenery))|('go'|'goes') (?='home')", _MOVE),
    Rule("spoils.move prep? to det? (?=foe (?!word))", becomes("light", "switch")),
    Rule("(?<='st'|'mt'|'ft') stop", dropped),
    Rule(f"(?<!det|my) spoils.move {_IN_A_PLACE}{{1,9}}", _place),
]

_HEADINGS = [
    Rule("spoils colon not $|heading colon?|(?<=edit.mend) num (?=colon)", dropped),
    Rule("my word{0,2} list (be? ('something like this'|'looks like this')|be to?|colon)", becomes("list")),
    Rule("^aiming ((colon|dash) det? foe (?=$|stop)|det? foe (?=colon $))", only_last("focus")),
    Rule("(^|every) prep det? foe (?=colon)", only_last("focus")),
]

_TARGETS = [
    Rule("(?<=foe|ally) 's'", dropped),
    Rule("foe or num (?=$|comma|stop)", becomes("stranger", count=lambda *_: ())),  # "Goblin 1 or 2"
    Rule("(?<=verb.aid|loose.aid) 'his'|(?<=verb.aid|loose.aid|verb.guard) her", becomes("him")),
    Rule("('remaining'|'the remaining') (?=foe)", becomes("other")),
    Rule("(?<=verb|skill) (break|comma? aiming colon?) (?=det? (foe|ally) ($|stop))", becomes("prep")),
    Rule("(?<=open) aiming colon?|slash aiming colon (?=det? (foe|ally))", becomes("prep")),
    Rule(f"(^|(?<=stop|colon)) (i|me|alternate verb and)? {ACTS} {_DETAIL}{{0,3}} prep det? repeat", _ALWAYS),
    Rule("aiming (?=colon? (det|ordinal)? (foe|him|word|other|anyone))", last_becomes("loose", sense="attack")),
]

_TESTS = [
    Rule(f"(?<!if) i (be|filler){{0,2}} prep {_AMOUNT} stat", dropped),  # "I'm at 4 HP" is news, not a test
    Rule(f"(below|atmost) (det|filler)? {_AMOUNT} (stat? orless)?|{_AMOUNT} stat? orless", _limit),
    Rule(f"(?<=stat) (loose|be prep?|prep|colon) {_AMOUNT} (?=comma|then|{ACTS}|light|i|colon|$)", _limit),
    Rule(f"('hits'|(?<=if i) 'hit') {_AMOUNT} stat.hp", _limit),
    Rule(f"(?<=prep) {_AMOUNT} stat|empty stat|(?<=stat) be? empty|(?<=be) not stat", _limit),
    Rule("(?<!num|round) plus num|(?<!^)(?<!round) num (?=stat)", becomes("amount")),
    Rule("(?<=stat) colon? num (slash num)? (?!verb|stop|colon|dash)", becomes("amount")),
    Rule(f"('should'|'after') (?=det? {_FIGHTER} {_GLUE} stat? {_GLUE} (limit|down))", becomes("if")),
    Rule(f"(till|(if colon?){{0,2}}) {_WHO} limit (of? my? filler? stat)?", _test),
    Rule(f"(till|(if colon?){{1,2}}) det? ({_FIGHTER}|he|it) (be|'been'|light|filler){{0,3}} down", _test),
    Rule("(^|(?<=break|stop|comma|close)) (foe|ally) (be|light)? down (?=colon|break)", _test),
    Rule("'down'", last_becomes("filler")),
    Rule("^num (stop|close) (?=test|spoils.loot|spoils.spare|spoils.move)", becomes("break", "bullet")),
]

_ENTRIES = [
    Rule("when (comma|open)? if.when", last_becomes("while")),  # "except round 5, when I dodge"
    Rule("(^|(?<=when|break|comma|and)) dash? (again|quote quote?) dash? (?=$|stop|comma|times)", becomes("same")),
    Rule("det ordinal 'one'", becomes("nth", count=lambda n, _: [n])),
    Rule("(?<=feat) when:loose|vague (?=stat)", dropped),
    Rule("(?<=repeat) times prep? 'total'", becomes("times", count=lambda n: [n - 1])),
    # Patterns, and which of their actions comes first.
    Rule(f"open (?={_IN_BRACKETS} close times) (?={_IN_BRACKETS} comma)", becomes("alternate", "group")),
    Rule(f"(times? repeat (det|filler|comma|repeat){{0,3}}|'pattern') (?=when:loose {ACTS})", becomes("alternate")),
    Rule(f"repeat (?=(det|filler|word){{0,2}} until? colon {ACTS} any{{0,4}} comma)", becomes("alternate")),
    Rule(f"comma {ACTS} 'first' {_ENDS}", lambda match: only_last("opening")(match[:-1])),
    Rule(f"comma? (from|comma light.do with) det? ({_ACTED}|foe|ally) {_ENDS}", only_last("opening")),
    # Verbs that only name a bonus.
    Rule(
        f"(verb.aid|loose.aid|verb.lead) {_BEFORE_A_BONUS} ('hit'|'hitting'|'attack' (?=$|stop|close)) (?!foe|det)",
        last_becomes("stat", sense="acc"),
    ),
    Rule(
        f"(verb.aid|loose.aid|verb.lead) {_BEFORE_A_BONUS} any.dodge (?!foe|det|times)",
        last_becomes("stat", sense="eva"),
    ),
    Rule("(verb.lead|verb.aid) (det|ally|anyone|word){0,3} (to|and|comma) loose.aid", last_becomes("filler")),
    Rule("feat (to|for|colon|dash|comma|open)? verb.heal (?!my? stat)", last_becomes("stat", sense="hp")),
    Rule("feat (to|for|colon|dash|comma|open)? (verb.heal|loose.aid|verb.dodge (?=stat))", last_becomes("filler")),
    Rule("(?<=amount) 'hit'", becomes("stat", "acc")),
    Rule("amount (to|prep|for)? (my|det)? (verb|loose|mention) (?!foe|det)", last_becomes("filler")),
    Rule("double it", last_becomes("stat", sense="damage")),
    Rule("same not det? feat", becomes("same", "plain")),
    Rule("double (my|det)? any.dodge", last_becomes("stat", sense="eva")),
    # Changes: what goes is no order.
    Rule("light.do my? when (?=while|same)|my when spoils.stay same", becomes("edit", "keep", count=lambda *_: ())),
    Rule("(?<=loose.flee) (prep|to) (?=det? (foe|ally))", becomes("vague")),  # "run at the orc" is no flight
    Rule("light.switch (?=(det|my)? when (to|for|with))", becomes("edit", "mend")),
    Rule(f"light.switch {_GEAR} (for|to|with)", keeping("light")),
    Rule(f"from det? {_ACTED} det? (foe|ally)? (?=to)", dropped),
    Rule(f"(edit|light.switch) (det|my|when){{0,3}} {_ACTED} (prep? det? (foe|ally))? when? (to|with|for)", _replaced),
    Rule("(when|to|with|for|becomes|edit) det.some filler? mention|when mention (?=det? foe)", last_becomes("verb")),
    Rule(f"(?<={ACTS}|light|weapon|foe|ally|close) open {_DETAIL}{{1,5}} close", without("open", "close")),
]

# Tests come before rounds, so that their numbers are not taken for rounds.
_WORDS = [*settings("anime_wars", "early"), *_NUMBERING, *_VERBS, *_AFTERWARDS, *_HEADINGS, *_TARGETS]
RULES = [*_WORDS, *settings("anime_wars", "copies"), _ONCE, *SHARED, *_TESTS, *ROUND_RULES, *_ENTRIES]
