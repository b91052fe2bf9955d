"""What looks like an order and cannot be read as one. None of it may be dropped in silence."""

from itertools import groupby

from engine.orders import Question
from parsers.orders.battle_point.verbs import MEANS, verb_of
from parsers.orders.choices import UNREAD
from parsers.orders.clauses import Clause

_HARMLESS = ("gesture", "glance", "think", "light.ready", "light.stow", "stowed")


def is_unread(clause: Clause) -> bool:
    """The poster does something to an enemy, in words that are not known."""
    if clause.has(*_HARMLESS, "your") or not clause.has("foe", "him") or (clause.has("be") and not clause.has("with")):
        return False
    if clause.has("light.rush", "light.throw"):
        return clause.has("foe") and not clause.has("self")
    if clause.has("foe") and clause.unknown and (clause.has(*MEANS) or (clause.has("light.land") and clause.has("my"))):
        return True  # "drives his forehead into Jeff"
    verb, *rest = clause.without("me", "i", "he", "filler", "det").tokens or clause.tokens
    present = verb.kind == "word" and (clause.has("i") or verb.word.endswith("s")) and not verb.word.endswith("ed")
    direct = bool(rest) and (rest[0].kind == "foe" or (rest[0].kind == "him" and clause.joint == "then"))
    return present and direct and (rest[0].form != "owner" or clause.has("body")) and not clause.has("to")


def is_left_over(clause: Clause) -> bool:
    """After a move, a count or a repeat that nothing has accounted for."""
    counts = clause.has("times", "again", "same", "count") and clause.has("foe", "him", "ammo")
    more = (
        clause.joint == "then" and clause.tokens[0].word in ("a", "another") and len(clause.tokens) < 3
    )  # "then a left"
    return (counts or more) and not clause.has(*_HARMLESS, "be", "stat")


def overlooked(post: list[Clause]) -> Question | None:
    """In a post where nothing else is done, less is enough for a question."""
    dated = any(clause.has("elsewhen", "past", "think", "i") or clause.mood == "question" for clause in post)
    for _, group in groupby(post, lambda clause: clause.sentence):
        sentence = list(group)
        for clause in sentence:
            if problem := _misplaced(clause, dated, len(post) == 1) or (_hints(clause, sentence) and UNREAD.problem):
                return Question(clause.line, problem)
    return None


def _misplaced(clause: Clause, dated: bool, alone: bool) -> str | None:
    """A blow in the wrong tense, or with the wrong subject."""
    if alone and clause.mood == "question" and clause.tokens[0].kind in ("me", "i") and verb_of(clause):
        return "it is not clear whether it is an order or a question"
    if not clause.has("verb") or not clause.has("foe", "him"):
        return None
    passive = any(token.word in ("by", "from") for token in clause.after)
    opening = clause.without("det").tokens[0].kind
    if (clause.mood == "unsure" and verb_of(clause)) or (
        passive and opening == "foe" and clause.has("me") and not dated
    ):
        return "it is not clear whose action it is"
    if clause.mood == "past" and opening in ("me", "he", "verb") and verb_of(clause) and not (dated or passive):
        return "it is told in the past, and an order is given in the present"
    return None


def _hints(clause: Clause, sentence: list[Clause]) -> bool:
    """The poster, or a weapon or a skill of the poster's, has to do with an enemy here and now."""
    if clause.mood not in ("order", "unsure", "other") or clause.has(*_HARMLESS, "be", "your", "mention"):
        return False
    if clause.has("skill", "weapon", "limb") and not clause.has("colon"):
        anothers = clause.mood == "other" and (
            clause.has("foe") or sentence[0].has("ally", "you") or not clause.has("skill")
        )
        near = any(each.has("foe") and not each.has(*_HARMLESS) for each in sentence) or (
            clause.has("skill") and (clause.foes or clause.friends)
        )
        return bool(near) and not anothers
    meddles = clause.tokens[0].kind in ("me", "i") and clause.has("foe")
    dodges = clause.has("evade") and len(sentence) == 1 and not clause.unknown
    return clause.mood == "order" and (meddles or dodges or clause.has("usual"))
