"""How a clause stands to the move before it: prose tells one move in several clauses, and some moves twice."""

from parsers.orders.battle_point.verbs import AIMED, BLOWS
from parsers.orders.clauses import Clause

TARGETS = ("foe", "ally", "self")
DETAILS = ("weapon", "range", "times", *TARGETS)
_IN_TURN = ("then", "before", "after", "or")
_TOLD = ("me", "he", "i", "verb:s", "loose:s", "light:s", "skill:s")


def differ(one: Clause, other: Clause, *kinds: str) -> bool:
    """Both name something of these kinds, and not the same."""
    ours, theirs = ({token.names for token in clause.all(*kinds)} for clause in (one, other))
    return bool(ours and theirs and ours != theirs)


def retells(clause: Clause, verb: str, told: Clause, told_verb: str) -> bool:
    """A second verb for the same move."""
    head, first = clause.head, told.head
    if not head or clause.has("again", "same", "also") or clause.joint in _IN_TURN:
        return False
    if not first:  # "Rifle, on Jeff. Fire."
        return verb == told_verb and len(clause.tokens) == 1
    if any(differ(clause, told, *kinds) for kinds in (TARGETS, ["weapon"], ["skill", "item"])):
        return False
    if verb not in BLOWS or told_verb not in BLOWS:  # "steps in front of Niko to protect him"
        return verb == told_verb and head.word != first.word
    if clause.sentence != told.sentence:
        return clause.joint != "break" and _describes(clause, told, verb == told_verb)
    if clause.joint == "break":
        return False
    if first.word.startswith(("attack", "swing")) and not told.has("weapon"):  # this may turn out to be any blow
        apposed = head.form == "noun" and clause.joint == "comma" and not clause.has("foe")
        if apposed or (clause.joint == "" and head.form == "ing") or not told.has(*AIMED, "ally"):
            return True
    if verb not in ("attack", told_verb):
        return False
    return head.form == "ing" or not clause.joint or (verb == "attack" and _is_one_stroke(told, clause))


def _is_one_stroke(start: Clause, finish: Clause) -> bool:
    """As in "charges Jeff with the sword and stabs him", "swings the rifle at Jeff and fires", "fires and hits him"."""
    winds_up = start.has("light.rush") or not (start.has("verb") or start.has("foe", "him"))
    aims = start.has("weapon") and not start.has("verb", "loose.shoot") and finish.has("verb.shoot", "loose.shoot")
    lands = finish.has("loose.attack") and finish.has("him") and not finish.has("with")
    return winds_up or (aims and not finish.has("weapon")) or lands


def _describes(clause: Clause, told: Clause, alike: bool) -> bool:
    """A new sentence about the same blow: "Bob attacks! He slashes Jeff", "Bob punches Jeff. He hits hard"."""
    if clause.joint not in ("start", "open") and not clause.bracketed:
        return told.has("verb.attack") and not (told.foes or told.has("him"))
    if not clause.has(*TARGETS, "him", "weapon", "range"):
        return clause.bracketed or clause.has("loose", "it", "be") or clause.tokens[0].word == "one"
    general = told.has("verb.attack") != clause.has("verb.attack") and told.has(*_TOLD) and clause.has(*_TOLD)
    return (alike and general and not clause.has("times")) or (told.has("verb.attack") and not told.foes)


def completes(clause: Clause, told: Clause) -> bool:
    """With no verb of its own, it gives a detail that the move lacks: "Close range.", "He uses the rifle." """
    details = clause.kinds & {*DETAILS}
    if not details or clause.joint in _IN_TURN or clause.has("again", "same"):
        return False
    if (times := told.first("times")) and clause.has("times") and len(details) > 1 and clause.is_fragment:
        return times.numbers > (1,) and clause.joint != "and"  # "twice, once at Jeff and once..."
    if told.has(*details):
        return False
    if clause.sentence == told.sentence and clause.has("foe"):  # "swings, aiming for Jeff's head"
        return not told.has("him") and clause.joint != "while"
    if details == {"range"} and not clause.has("me", "i", "he"):
        return clause.unknown < 2
    if (clause.has("light.use") and details == {"weapon"}) or (details == {"foe"} and clause.has("aside", "detail")):
        return not clause.unknown
    return clause.is_fragment and (clause.sentence == told.sentence or len(clause.tokens) < 4)


def echoes(clause: Clause, told: Clause) -> bool:
    """With no verb of its own, it repeats the move: "and again", "then the prisoner"."""
    if clause.has("again", "same"):
        return not clause.unknown and (not clause.head or clause.head.sense == "do")
    follows = clause.sentence == told.sentence and clause.joint in ("and", "then", "or", "comma")
    return (follows or clause.has("also")) and clause.has(*DETAILS) and clause.without("modal").is_fragment


def introduces(clause: Clause, coming: Clause | None) -> bool:
    """It is the start of the next move: "then, with the pistol, shoots Jeff"."""
    fronted = clause.joint in ("and", "then") and not clause.has(*TARGETS, "times", "again", "same")
    return fronted and coming is not None and coming.joint == "comma" and coming.has("verb", "loose", "light")


def sums_up(clause: Clause, told: Clause) -> bool:
    """A bare line of orders under a story."""
    opens_a_line = clause.row != told.row and clause.joint in ("start", "open") and clause.tokens[0].start < 3
    return opens_a_line and told.has(*_TOLD) and not clause.has(*_TOLD, "again", "also")


def comes_first(clause: Clause, told: Clause) -> bool:
    """As in "shoots after kicking him", "Before defending, Bob shoots", "shoots, but first he heals"."""
    fronted = told.joint == "before" and told.tokens[0].start < 12 and told.has("verb:ing", "skill:ing")
    after = clause.joint == "after" and clause.has("verb:ing", "skill:ing", "light:ing")
    return fronted or after or (clause.joint == "but" and clause.tokens[0].word == "first")
