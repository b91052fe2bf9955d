"""The phrases that every game shares: counts, names of several words, and verbs used as nouns."""

from msgspec.structs import replace

from engine.names import words
from parsers.orders.rules import Rule, becomes, dropped, last_becomes
from parsers.orders.tokens import Token, join
from parsers.orders.vocabulary import Meaning, vocabulary

NUMBER = "(num|count)"
ACTS = "(verb|loose|skill|item)"
_OWNER = "(foe:owner|ally:owner)"
_ARTICLE = f"(det|my|{_OWNER})"
_ADJECTIVES = "(word|filler|last|again|ordinal|weapon){0,2}"


def settings(game: str, stage: str) -> list[Rule]:
    """The rules that only name a meaning, which are kept with the game's words."""
    meanings = {rule: Meaning(*meaning.split(".")) for rule, meaning in vocabulary(game).settings[stage].items()}
    return [Rule(rule, becomes(*meaning) if meaning.kind else dropped) for rule, meaning in meanings.items()]


def _nth(match: list[Token]) -> list[Token]:
    """The second goblin is Goblin 2."""
    ordinal, name = match
    meant = tuple(other for other in name.names if words(other)[-1] == str(ordinal.numbers[0]))
    if not meant and len(name.names) < 2:
        return match
    return [join(match, name.kind if meant else "stranger", names=meant, form=name.form)]


def _longer_name(match: list[Token]) -> list[Token]:
    """The Black Knight is not the Dark Knight, and a Mega Potion is not a Potion."""
    if not all(token.text.istitle() for token in match):
        return match
    return [join(match, "stranger" if any(token.kind in ("foe", "ally") for token in match) else "gear")]


def _unknown_skill(match: list[Token]) -> list[Token]:
    """Nothing in "casts Fire Strike" is a verb but the first word."""
    verb, *name = match
    is_name = verb.sense == "cast" or (len(name) > 1 and all(token.text.istitle() for token in name))
    return [verb, join(name, "word")] if is_name else match


def _named_move(match: list[Token]) -> list[Token]:
    """In "Ice Blast on the orc", the verb is part of a skill that the fighter lacks."""
    is_name = all(token.text.istitle() for token in match)
    return [replace(match[0], kind="light", sense="cast"), join(match, "word")] if is_name else match


def _counted(match: list[Token]) -> list[Token]:
    """In "3 quick punches" the number is a count. In "3 punch" it is a place in a list."""
    number, *between, noun = match
    if number.kind == "num" and not noun.word.endswith("s"):
        return match
    return [replace(number, kind="times"), *between, replace(noun, form="noun")]


def _noun(match: list[Token]) -> list[Token]:
    """To throw a punch is an action. "Dodges a punch" and "the punch" only speak of one."""
    *lead, verb = match
    article = next(token for token in lead if token.kind in ("det", "my"))
    governor = lead[0].kind if lead[0] is not article else "start"
    if verb.sense == "end" or (" " in verb.word and governor not in ("light", "with") and lead[-1] is not article):
        return match
    if verb.form in ("ing", "s") and lead[-1] is not article and article.sense != "some":
        return match  # "the old man shoots"
    if verb.form in ("past", "ing") and verb.word != "shot":
        return [*lead, replace(verb, kind="filler")]  # "the fleeing orc"
    done = governor in ("light", "with") or (
        article.sense == "some" and governor not in ("word", "prep", "verb", "loose", "for", "from", "of", "self")
    )
    return [*lead, replace(verb, kind=verb.kind if done else "mention", form="noun")]


SHARED = [
    # Marks.
    Rule("^(dash|star|plus) (?!num stat)", becomes("break", "bullet")),
    Rule("star (?=num (stop|comma|break|then|prep|with|open|$))", becomes("x")),
    Rule("star", becomes("break")),
    Rule("open close|(?<=count) open num close|^'@' (?=ally|foe)", dropped),
    Rule("(?<=round) stop (?=num)|(?<='vs'|'v') stop", dropped),
    Rule("open shown.example (?!any{0,9} (verb|num))|(?<=ally:owner) 'suggestion' (?!colon)", last_becomes("word")),
    Rule(f"(taken (det|your)|(^|filler|stop) ('nice'|'great')) {ACTS}", last_becomes("word", names=())),
    # Words whose meaning depends on their neighbours.
    Rule("her (?=word|body|filler|weapon|item|skill|gear|limb|stat|scenery|special|list|vehicle)", becomes("my")),
    Rule("her", becomes("him")),
    Rule("(?<=me|he) 'lets'", last_becomes("word")),
    Rule("(verb|loose|light|prep|to|for|spoils) others.all", last_becomes("anyone")),
    Rule("(prep|to) (det.the|my|foe:owner) (loose.gm|loose.slash|light|gesture|spoils.move)", last_becomes("body")),
    Rule(f"{_ARTICLE} ('next'|'can'|'might')|(from|prep|of) (loose.protect|loose.shoot)", last_becomes("word")),
    Rule("(verb|loose|light) (foe|ally|him|you|det|word|filler){0,6} glance", becomes("idiom")),
    Rule("verb my (word|body) (?!any{0,3} (foe|ally|anyone))", becomes("idiom")),  # "work is kicking my butt"
    # Names, and names that the cast lacks.
    Rule("ordinal (foe|ally)", _nth),
    Rule(f"(foe.part|ally.part|{_OWNER}) person", becomes("stranger")),
    Rule("(?!any:owner) (foe.part|ally.part) word", _longer_name),
    Rule(
        "(?<=verb|prep|loose|det|light|with|my|num|colon) (word|gear|filler) (foe.part|weapon|item|skill)", _longer_name
    ),
    Rule("weapon.part (weapon|gear)|stat.pp item", becomes("gear")),  # "laser sword"
    Rule("(light.cast|light.use) (word|verb|loose|special|gear){1,3} (?!skill|weapon|item)", _unknown_skill),
    Rule("(?<!light|det|my) word (verb|loose) (?=prep det? foe)", _named_move),
    Rule("verb.talk (det|foe|stranger|him){1,2} ('down'|'out of'|'out'|'into')", becomes("verb", "gm")),
    Rule("intend (?=me to)", dropped),  # "I want Bob to shoot"
    Rule("verb.talk|intend", last_becomes("think")),
    # Counts.
    Rule("(?<=num|count|times) more", last_becomes("again")),
    Rule(f"(?<!x|round) {NUMBER} (x (?!num)|again? occasions)|x {NUMBER}", becomes("times")),
    Rule(f"(?<!round|hash) (?<!num and) {NUMBER} (again|word|filler|weapon)? {ACTS}", _counted),
    # Verbs that are nouns here.
    Rule("me:owner (verb|loose) (?=past|be)", last_becomes("mention")),
    Rule("det.the skill:ing", last_becomes("word", names=())),
    Rule(f"{_OWNER} (word|last)? (?!any:ing) (verb|loose|weapon|skill|gear|limb)", last_becomes("mention", names=())),
    Rule(f"((?!det|my) any)? (det|my) {_ADJECTIVES} (verb|loose)", _noun),
    Rule(f"{_ARTICLE} (word|filler)? (?!any:s|any:ing) (light|think|gesture|spoils.move)", last_becomes("word")),
]
