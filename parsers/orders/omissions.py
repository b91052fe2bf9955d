"""The last check on a reading, whatever the grammar made of the post: does the post name something that it lacks?"""

from collections.abc import Iterable, Iterator
from itertools import chain, groupby, pairwise

from engine.orders import Question
from parsers.orders.clauses import TIMING, Clause
from parsers.orders.tokens import Token

_SPOILS = ("spoils.loot", "spoils.spare")  # these are seldom said in passing
_DEEDS = ("verb", "skill", "item", "mention", "spoils.kill", *_SPOILS)
_WHAT = (*_DEEDS, "weapon", "limb", "ammo", "feat", "same", "until")
_WHEN = (*TIMING, "won", "test", "ordinal", "down", "edit", "instead", "also")
_POSTER = ("i", "me", "my", "self", "request", "others.we")
_UNAIMED = ("verb.block", "verb.dodge", "verb.defend", "verb.guard", "verb.protect", "verb.aid", "won")
_ASIDES = ("gesture", "scenery", "glance", "light.stow")
_BLOWS = ("attack", "punch", "kick", "cast", "special")
_GUARDS = ("block", "guard", "protect")
# The other verbs that a word may have become.
_BECOMES = dict.fromkeys(("attack", "shoot", "slash"), _BLOWS) | {"defend": _GUARDS, "guard": _GUARDS}
_BECOMES["heal"] = ("cast", "special", "use")


def omission(post: list[Clause], stated: Iterable[object]) -> Question | None:
    """`stated` is the verbs, names and rounds of the order, if there is one. An edit excuses all before it."""
    known = set(stated)
    start = max((n for n, clause in enumerate(post) if known and clause.has("edit")), default=0)
    for sentence in _sentences(post[start:]):
        meant = _adds_to_an_order(sentence) if known else _is_an_order(sentence)
        if meant and (news := next(_news(sentence, known), None)):
            return Question(sentence.line, f'it is not clear whether "{news.text}" is meant as an order')
    return None


def _sentences(post: list[Clause]) -> Iterator[Clause]:
    """Each as one clause, without the parts that are plainly no order."""
    for _, group in groupby(post, lambda clause: clause.sentence):
        sentence = list(group)
        if not _asks_about_the_rules(sentence) and (kept := [each for each in sentence if not _is_disowned(each)]):
            yield kept[0].holding(*chain.from_iterable(clause.tokens for clause in kept))


def _asks_about_the_rules(sentence: list[Clause]) -> bool:
    """A question under a round, or about a change, is a polite request."""
    asked = [c for c in sentence if c.mood == "question" and (c.asks or not c.has("when.round"))]
    wonders = any(clause.has("ask", "if", "past", "verb:past", "verb:s", "light:s") for clause in asked)
    placed = sentence[0].has("when.label") and sentence[0].line[0].isalpha()
    wonders |= bool(asked) and sentence[0].kinds == {"ally"}  # "Kira, can you guard me?"
    return wonders and not placed and not any(clause.has("instead", "edit", "light.switch") for clause in asked)


def _is_disowned(clause: Clause) -> bool:
    if clause.has("elsewhen", "you", "your", *_ASIDES) or clause.joint == "while":
        return True
    if clause.has("think"):
        return not clause.has("instead")
    match clause.mood:
        case "other":  # but "we attack", and "the orc gets a kick"
            acts = clause.has("verb", "loose:s", "skill:s") or (clause.has("ally") and not clause.has("light.do"))
            timed = clause.has("when") and not clause.has("foe", "ally", "he", "verb:s")  # its subject is only a guess
            return acts and not (timed or clause.has("others.we", "verb:noun"))
        case "idle":
            return clause.has("modal") and not clause.has(*_WHEN)
        case "past":
            return clause.joint != "then" or not clause.has("he", "me", "i")
    return clause.mood in ("shown", "denied")


def _adds_to_an_order(sentence: Clause) -> bool:
    """One word of the game is chat. It takes two of what, whom and when."""
    when = sentence.has(*_WHEN) or sentence.joint == "then"
    enough = sentence.has(*_SPOILS) or sentence.kinds == {"foe"}
    return enough or sentence.has(*_WHAT) + sentence.has("foe", "ally") + when > 1


def _is_an_order(sentence: Clause) -> bool:
    """With no order near, the poster must have a part in it, or else nearly every word must be of the game."""
    placed = sentence.has("when.round", "instead", "test") or (sentence.has("won") and sentence.has(*_SPOILS))
    if placed and sentence.unknown < 2 and not sentence.has("ally", "foe"):
        return sentence.has(*_DEEDS, "instead")
    commands = any(token.kind == "verb" and not token.form for token in sentence.without("when").tokens[:1])
    return (commands or sentence.has(*_POSTER)) and sentence.has(*_DEEDS) and sentence.has("foe", "when", "test")


def _news(sentence: Clause, known: set[object]) -> Iterator[Token]:
    theirs = {b for a, b in pairwise(sentence.tokens) if a.form == "owner"}  # "Jeff's punch"
    for token in sentence.all(*_DEEDS, "foe", "when"):
        excused = {
            "mention": token.word != token.sense or token in theirs or sentence.has("edit"),  # "out of the fight"
            "item": sentence.has("verb"),  # "block with the shield"
            "foe": sentence.has(*_UNAIMED) or (token.form == "owner" and not sentence.has("body")),
            "when": len(token.numbers) == 1 and not token.text[:1].isalpha(),  # any number that opens a line
            "spoils": token.form == "past" or (token.sense == "kill" and sentence.has("when")),
        }
        meanings = token.names or token.numbers or (token.sense, *_BECOMES.get(token.sense, ()))
        if known.isdisjoint(meanings) and not excused.get(token.kind):
            yield token
