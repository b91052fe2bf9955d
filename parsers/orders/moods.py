"""Tells what the poster does now from all else that a post says about fighting (G3).

A clause's mood is "order", or else "question", "denied", "past", "idle" (thought, said, wished or remarked on),
"other" (somebody else does it), "unsure" (it is not clear who does) or "shown" (an example, a recap or a form).
"""

from itertools import groupby

from parsers.orders.clauses import TIMING, UNKNOWN, VERBS, Clause
from parsers.orders.tokens import Token

_SKIPPED = ("filler", "colon", "dash", "break", "when", "edit", "aside", "test", "if", "list", "yes", "also", "hash")
_SAME_IN_THE_PAST = ("hit", "cut", "cast", "put", "thrust")


def judge(clauses: list[Clause]) -> list[Clause]:
    actor = "me"
    for _, group in groupby(clauses, lambda clause: clause.sentence):
        sentence = list(group)
        actor = _judge_subjects(sentence, actor)
        _judge_verbs(sentence)
        _judge_question(sentence)
    _judge_lines([list(line) for _, line in groupby(clauses, lambda clause: clause.row)])
    return clauses


def is_fragment(clause: Clause) -> bool:
    """It has no verb of its own, and leans on the clause before: "then Goblin 2", "at close range"."""
    return not (clause.head or clause.unknown or clause.has("be", "modal", "past", "think", "down", "you", "others"))


def _judge_subjects(sentence: list[Clause], actor: str) -> str:
    """Returns the last fighter to act, who is the next "he"."""
    main = subject = "me"
    for clause in sentence:
        own = _subject(clause, actor, clause is sentence[0])
        subject = own or (subject if clause.joint in ("", "not", "purpose") else main)
        if own and (clause.joint not in ("while", "who", "open") and not clause.has("if")):
            main = own
            actor = own if own in ("me", "foe", "ally") else actor
        finite = clause.head and (clause.head.form == "s" or (own and clause.has("be")))
        if subject in ("foe", "ally", "other"):
            clause.mood = "other"
        elif subject == "unsure" or (subject == "thing" and finite):
            clause.mood = "unsure"
    return actor


def _subject(clause: Clause, actor: str, opens: bool) -> str | None:
    words = [token for token in clause.before if token.kind not in _SKIPPED]
    kinds = [token.kind for token in words]
    if clause.joint == "who":
        return "me" if clause.has("foe") else "other"
    if not words or (is_fragment(clause) and not clause.has("me", "i") and (not opens or clause.has(*TIMING))):
        return None
    if clause.head and clause.head.kind in VERBS and clause.head.form in ("", "s"):
        near = [kind for kind in kinds if kind not in ("to", "det", "modal")]  # "Bob tells Niko to shoot"
        if near[-1:] in (["foe"], ["ally"], ["you"]) and not {"prep", "to"} & set(kinds[-3:-1]):
            return "other" if len(near) > 1 else near[-1].replace("you", "other")
    first = next((token for token in words if token.kind != "det"), words[0])
    if first.kind in ("foe", "ally"):
        return first.kind if first.form != "owner" or clause.head else None
    if "i" in kinds or first.kind == "me" or ("me" in kinds and not {"prep", "to"} & set(kinds[-2:-1])):
        return "me"
    if first.kind in ("others", "you", "stranger"):
        return "other"
    if "he" in kinds:
        if clause.joint == "while" and not opens and not clause.has("foe"):
            return "other"
        return (
            "me"
            if actor == "me" or (actor == "foe" and clause.has("foe"))
            else "unsure"
            if clause.has("foe", "him")
            else "other"
        )
    if kinds[0] == "my" and clause.has("weapon", "limb"):
        return "me"
    return (
        "thing"
        if kinds[0] in ("det", "it", "my") and len(kinds) > 1 or kinds[0] == "it" or (opens and first.kind in UNKNOWN)
        else None
    )


def _judge_verbs(sentence: list[Clause]) -> None:
    """A mood lasts through the verbs that are joined to its own: "could shoot Jeff and kick him"."""
    last = None
    recalls = any(clause.has("past") or (clause.head and clause.head.form == "past") for clause in sentence)
    for clause in sentence:
        mood = _mood(clause, recalls)
        if not mood and last and last.mood in ("idle", "past", "denied") and _continues(last, clause):
            mood = last.mood
        if mood and (clause.mood == "order" or mood == "past" or clause.mood == "unsure"):
            clause.mood = mood
        last = clause


def _mood(clause: Clause, recalls: bool) -> str | None:
    head, before = clause.head, {token.kind for token in clause.before}
    if clause.joint == "not":
        return "denied"
    if clause.has("past") or clause.says("elsewhen", "past"):
        return "past"
    if head and (head.form == "past" or (recalls and head.word in _SAME_IN_THE_PAST and clause.has("i", "me", "he"))):
        return "past"
    if clause.joint == "purpose" or clause.has("modal", "elsewhen", "idiom") or "think" in before:
        return "idle"
    if head and head.kind != "light" and any(token.kind in ("be", "becomes") for token in clause.after):
        return "idle"  # "dodge is useless"
    return None


def _continues(last: Clause, clause: Clause) -> bool:
    if clause.joint == "or" or (clause.joint == "" and last.mood != "denied" and not clause.has(*TIMING, "edit")):
        return True
    if clause.joint not in ("and", "comma", "then") or last.mood == "denied":
        return False
    if last.has("elsewhen") and not last.head and not last.unknown and not last.has("i", "me", "he"):
        return True  # "Next turn, Bob shoots"
    if not last.head or last.head.kind == "light" and not last.has("modal") or clause.has("i", "me", "he"):
        return False
    if not clause.head:
        return True
    return clause.head.form == last.head.form != "s" or (last.mood == "past" and clause.head.word in _SAME_IN_THE_PAST)


def _judge_question(sentence: list[Clause]) -> None:
    """ "Bob shoots Jeff, does it hit?" asks only from its second clause. "Can you make round 4 a dodge?" is an order."""
    opening = next((n for n, clause in enumerate(sentence) if _opens_question(clause)), None)
    if opening is None and not sentence[0].asks:
        return
    if any(clause.has("request") for clause in sentence) and any(clause.has("edit") for clause in sentence):
        return
    whole = sentence[0].has("if", "test") or sentence[0].joint == "while"
    for clause in sentence[0 if whole else opening or 0 :]:
        clause.mood = "question"


def _opens_question(clause: Clause) -> bool:
    first = next((token for token in clause.tokens if token.kind not in _SKIPPED), None)
    if not first:
        return False
    return first.kind in ("ask", "request") or (clause.asks and first.kind in ("be", "modal", "past", "tag"))


def _judge_lines(lines: list[list[Clause]]) -> None:
    """What stands under "For example:" or "Raven's list:" is only shown, until the poster's own list begins."""
    showing = listed = False
    for number, line in enumerate(lines):
        if line[0].tokens[0].kind == "field" and line[0].has("colon"):
            _show(line)
            continue
        is_item = line[0].tokens[0].kind in ("when", "num", "break", "test", "won", *VERBS)
        showing, listed = showing and (is_item or not listed), is_item
        for at, clause in enumerate(line):
            if _disowns(clause, line):
                showing, listed = True, False
                if clause.says("shown", "disowned") and number == len(lines) - 1 and at >= len(line) - 3:
                    _show([other for earlier in lines for other in earlier])
            elif _owns(clause) and not any(other.has("shown") for other in line[max(0, at - 1) : at]):
                showing = False
            if showing:
                clause.mood = "shown"


def _disowns(clause: Clause, line: list[Clause]) -> bool:
    if clause.has("shown"):
        return clause.joint != "not" and not (clause.says("shown", "heading") and ":" not in clause.line)
    heading = clause.line.endswith(":") or (len(line) == 1 and len(clause.tokens) < 4)
    if not heading or clause.has(*TIMING) or (clause is not line[-1] and not clause.has("you", "list")):
        return False
    theirs = clause.has("ally", "foe", "you", "your") and not clause.has("i", "me", "mine", "my")
    bare = all(token.kind in ("ally", "colon", "for") for token in clause.tokens)
    advice = clause.has("you", "your", "ally") and clause.has("modal", "think", "list")
    return (theirs and (bare or advice or _is_owner(clause.first("foe")))) or (
        clause.has("list") and clause.mood == "past"
    )


def _is_owner(token: Token | None) -> bool:
    return bool(token and token.form == "owner")


def _owns(clause: Clause) -> bool:
    claims = clause.has("mine") or (clause.has("list") and (clause.has("my", "me") or len(clause.tokens) < 3))
    return clause.mood == "order" and (claims or [token.kind for token in clause.tokens] == ["me", "colon"])


def _show(clauses: list[Clause]) -> None:
    for clause in clauses:
        clause.mood = "shown"
