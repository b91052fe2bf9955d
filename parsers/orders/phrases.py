"""The phrases that every game shares: counts, and the names and nouns that take more than one word."""

from msgspec.structs import replace

from engine.names import words
from parsers.orders.tokens import Rule, Token, becomes, dropped, join

NUMBER = "(num|count)"
ACTS = "(verb|loose|skill|item)"


def _nth(match: list[Token]) -> list[Token]:
    """ "the second goblin" """
    ordinal, name = match
    if not any(name[-1].isdigit() for name in name.names):
        return match
    meant = tuple(other for other in name.names if words(other)[-1] == str(ordinal.numbers[0]))
    return (
        [join(match, name.kind if meant else "stranger", names=meant, form=name.form)]
        if meant or len(name.names) > 1
        else match
    )


def _stranger(match: list[Token]) -> list[Token]:
    """The Orc Shaman is not the Orc Captain, and a Mega Potion is not a Potion."""
    name, other = match if match[0].names else match[::-1]
    if other.kind == "person":
        unknown = name.kind != "me" and other is match[1] and (name.sense == "part" or name.form == "owner")
    elif name.kind in ("foe", "ally"):
        unknown = name.sense == "part" and other.text.istitle() and name.text.istitle() and not name.form
    else:
        unknown = other is match[0] and other.text.istitle() and name.text.istitle()
    return [join(match, "stranger" if name.kind in ("foe", "ally") else "gear")] if unknown else match


def _counted(match: list[Token]) -> list[Token]:
    """ "three quick punches" is a count, where "3 punch" is a place in a list."""
    number, *between, noun = match
    if number.kind == "num" and noun.form != "s" and not (noun.kind != "verb" and noun.word.endswith("s")):
        return match
    return [replace(number, kind="times"), *between, noun if noun.names else replace(noun, form="noun")]


def _noun(match: list[Token]) -> list[Token]:
    """ "throws a punch" is an action. "dodges a punch" and "the punch" only speak of one."""
    *lead, verb = match
    governor = lead[0].kind if lead[0].kind not in ("det", "my") else "start"
    article = next(token for token in lead if token.kind in ("det", "my"))
    if verb.form in ("ing", "s") and lead[-1] is not article and article.sense != "some":
        return match
    if verb.form == "past" and verb.word != "shot":
        return [*lead, replace(verb, kind="filler")]
    done = governor in ("light", "with") or (
        article.sense == "some" and governor not in ("word", "prep", "verb", "loose", "for", "from", "of")
    )
    return [*lead, replace(verb, form="noun") if done else replace(verb, kind="mention", form="noun")]


def _owned(match: list[Token]) -> list[Token]:
    """ "Jeff's punch" and "Jeff's rifle" are Jeff's affair."""
    owner, *between, noun = match
    if owner.form != "owner" or noun.form == "ing":
        return match
    return [owner, *between, replace(noun, kind="mention", names=())]


SHARED = [
    Rule("^(dash|star|plus)(?!num)", becomes("break", "bullet")),
    Rule("(?<=.) star (?=num (stop|comma|break|then|$))", becomes("x")),
    Rule("star", becomes("break")),
    Rule("ordinal (foe|ally)", _nth),
    Rule("(foe|ally) (word|person)", _stranger),
    Rule("(?<=verb|prep|loose|det|light|with|my) word (foe|ally|weapon|item|skill)", _stranger),
    Rule("her (?=word|filler|weapon|item|skill|gear|limb|stat|scenery|special|list|vehicle)", becomes("my")),
    Rule("her", becomes("him")),
    Rule(f"(?<!x) {NUMBER} (x(?!num)|again? occasions)|x {NUMBER}", becomes("times")),
    Rule(f"(?<!round) {NUMBER} (again|word|filler|weapon)? {ACTS}", _counted),
    Rule("(foe|ally) (word|last)? (verb|loose|weapon|skill|gear|limb)", _owned),
    Rule(".? (det|my) (word|filler|last|again|ordinal|weapon){0,2} (verb|loose)", _noun),
    Rule("(?<=det|my) (word|filler)? light", lambda match: [replace(t, kind="word") for t in match]),
    Rule("open close", dropped),
]
