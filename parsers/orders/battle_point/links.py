"""How a clause stands to the move before it: prose tells one move in several clauses, and some moves twice."""

from parsers.orders.battle_point.verbs import AIMED, BLOWS, suited
from parsers.orders.clauses import UNKNOWN, Clause

TARGETS = ("foe", "ally", "self")
DETAILS = ("weapon", "range", "times", *TARGETS)
MORE = ("again", "same", "also")
_IN_TURN = ("then", "before", "after", "or")
_TOLD = ("me", "he", "i", "verb:s", "loose:s", "light:s", "skill:s")


def differ(one: Clause, other: Clause, *kinds: str) -> bool:
    """Both name something of these kinds, and not the same."""
    ours, theirs = ({token.names for token in clause.all(*kinds)} for clause in (one, other))
    return bool(ours and theirs and ours != theirs)


def retells(clause: Clause, verb: str, told: Clause, told_verb: str) -> bool:
    """A second verb for the same move. Nothing in it may be at odds with the first."""
    head, first = clause.head, told.head
    odds = any(differ(clause, told, *kinds) for kinds in (TARGETS, ["weapon"], ["skill", "item"]))
    if not head or odds or clause.has(*MORE) or clause.joint in _IN_TURN:
        return False
    if not first:  # "Rifle, on Jeff. Fire."
        return verb == told_verb and len(clause.tokens) == 1
    if verb not in BLOWS or told_verb not in BLOWS:  # "steps in front of Niko to protect him"
        return verb == told_verb and head.word != first.word
    if clause.joint == "break" or not all(suited(weapon, clause) for weapon in told.all("weapon")):
        return False
    if clause.sentence != told.sentence or (clause.joint == "open" and len(clause.tokens) < 3):
        return _describes(clause, told, verb == told_verb)
    if verb in ("attack", told_verb) and (head.form == "ing" or not clause.joint):  # "attacks Jeff, slashing low"
        return True
    if told_verb == "attack" and not told.has("weapon", "verb.shoot", "verb.slash", "loose.shoot"):  # any blow at all
        apposed = not clause.joint or (head.form == "noun" and clause.joint == "comma" and not clause.has("foe"))
        return apposed or not told.has(*AIMED, "ally")
    winds_up = told.has("light.rush") or not told.has("verb", "foe", "him")  # "charges Jeff and stabs him"
    aims = told.has("weapon") and first.kind != "verb" and first.sense != head.sense == "shoot"  # "swings it and fires"
    lands = clause.has("loose.attack") and not (clause.has("with") or (clause.has("foe") and told.has("foe")))
    return verb == "attack" and (winds_up or aims or lands)  # "fires and hits him"


def _describes(clause: Clause, told: Clause, alike: bool) -> bool:
    """A new sentence about the same blow: "Bob attacks! He slashes Jeff", "Bob punches Jeff. He hits hard"."""
    in_story = told.has(*_TOLD) and clause.has(*_TOLD) and not clause.has("times")
    sums = alike and in_story and told.has("verb.attack") != clause.has("verb.attack")
    remark = clause.bracketed or clause.has("loose", "it", "be") or clause.tokens[0].word == "one"
    bare = not clause.has(*TARGETS, "him", "weapon", "range")
    return (clause.joint in ("start", "open") or clause.bracketed) and (sums or (remark and bare))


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
    if clause.has("light.use", "aside", "detail") and not clause.has("ally", "self"):
        return not clause.unknown
    return clause.is_fragment and (clause.sentence == told.sentence or len(clause.tokens) < 4)


def echoes(clause: Clause, told: Clause) -> bool:
    """With no verb of its own, it repeats the move: "and again", "then the prisoner"."""
    if clause.has("again", "same") or (clause.has("light.do") and clause.has("with") and clause.has("weapon")):
        return not clause.has(*UNKNOWN, "gesture", "you") and (not clause.head or clause.head.sense == "do")
    listed = clause.sentence == told.sentence and clause.joint in ("and", "or", "comma")
    return (
        (listed or clause.joint == "then" or clause.has("also"))
        and clause.has(*DETAILS)
        and clause.without("modal").is_fragment
    )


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
