"""What looks like an order and cannot be read as one. None of it may be dropped in silence."""

from itertools import groupby

from engine.orders import Question
from parsers.orders.battle_point.verbs import MEANS, verb_of
from parsers.orders.choices import UNREAD
from parsers.orders.clauses import Clause

_HARMLESS = ("gesture", "glance", "think", "light.ready", "light.stow", "stowed", "your")


def is_unread(clause: Clause, follows_a_move: bool) -> bool:
    """The poster does something to an enemy in words that are not known, or a count is left over."""
    if follows_a_move and clause.holding(*clause.tokens[:1]).has("again", "times") and clause.joint in ("and", "then"):
        return True
    if clause.has(*_HARMLESS) or not clause.has("foe", "him", "ammo") or (clause.has("be") and not clause.has("with")):
        return False
    if follows_a_move and clause.has("times", "count", "again", "same") and not clause.has("stat"):
        return clause.has("foe", "him") or not clause.unknown
    if clause.has("foe") and (clause.has("light.rush", "light.throw") or (clause.unknown and clause.has(*MEANS))):
        return True
    verb, *rest = clause.without("me", "i", "he", "filler", "det").tokens
    present = verb.kind == "word" and (clause.has("i") or verb.word.endswith("s")) and not verb.word.endswith("ed")
    direct = bool(rest) and (rest[0].kind == "foe" or (rest[0].kind == "him" and clause.joint == "then"))
    return present and direct and (rest[0].form != "owner" or clause.has("body")) and not clause.has("to")


def overlooked(post: list[Clause]) -> Question | None:
    """In a post where nothing else is done, less is enough for a question."""
    dated = any(clause.has("elsewhen", "think", "you", "stat") or clause.mood == "question" for clause in post)
    for sentence in (list(group) for _, group in groupby(post, lambda clause: clause.sentence)):
        faces_a_foe = any(clause.has("foe") and not clause.has(*_HARMLESS) for clause in sentence)
        for clause in sentence:
            if problem := _misplaced(clause, dated) or (_hints(clause, sentence[0], faces_a_foe) and UNREAD.problem):
                return Question(clause.line, problem)
    return None


def _misplaced(clause: Clause, dated: bool) -> str | None:
    """A blow in the wrong tense, or with the wrong subject."""
    if not (clause.has("verb", "loose", "skill") and clause.has("foe", "ally", "him", "person")):
        return None
    subject, passive = clause.without("det").tokens[0].kind, any(t.word in ("by", "from") for t in clause.after)
    by_me = passive and subject == "foe" and clause.has("me") and not (dated or clause.has("loose:s"))
    if by_me or (clause.mood == "unsure" and verb_of(clause)):
        return "it is not clear whose action it is"
    past = clause.mood == "past" and subject in ("me", "he", "i", "verb") and not (dated or passive)
    return "it is told in the past, and an order is given in the present" if past and verb_of(clause) else None


def _hints(clause: Clause, opening: Clause, faces_a_foe: bool) -> bool:
    """The poster, or a weapon or a skill of the poster's, has to do with an enemy here and now."""
    if clause.mood == "order" and clause.has("mention.defend") and clause.has("me", "i"):
        return True
    if clause.mood not in ("order", "unsure", "other") or clause.has(*_HARMLESS, "be", "mention"):
        return False
    if clause.has("skill") and not clause.has("colon"):
        anothers = clause.mood == "other" and (clause.has("foe") or opening.has("ally", "you"))
        return bool(faces_a_foe or clause.foes or clause.friends) and not anothers
    if faces_a_foe and (clause.has("weapon", "limb") or (clause.has("foe") and clause.tokens[0].kind in ("me", "i"))):
        return clause.mood != "other" or (clause.has("me:owner") and clause.has("foe"))
    return clause.mood == "order" and (clause.has("usual") or (clause.has("evade") and not clause.unknown))
