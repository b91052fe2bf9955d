"""Tells what the poster does now from all else that a post says about fighting (G3).

A clause's mood is "order", or else "question", "denied", "past", "idle" (thought, said, wished or remarked on),
"shown" (an example, a recap or a form), or one of those that subjects.py gives.
"""

from itertools import groupby, pairwise

from parsers.orders.clauses import TIMING, VERBS, Clause, by_line
from parsers.orders.subjects import SKIPPED, judge_subjects

_SAME_IN_THE_PAST = ("hit", "cut", "cast", "put", "thrust")
_POSTER = ("i", "me", "he")


def judge(clauses: list[Clause]) -> list[Clause]:
    actor = "me"
    for _, group in groupby(clauses, lambda clause: clause.sentence):
        sentence = list(group)
        actor = judge_subjects(sentence, actor)
        _judge_verbs(sentence)
        _judge_question(sentence)
    _judge_lines(by_line(clauses))
    return clauses


def _judge_verbs(sentence: list[Clause]) -> None:
    recalls = any(
        "past" in (token.kind, token.form) or token.word.startswith("went")
        for clause in sentence
        for token in clause.tokens
    )
    for last, clause in zip([None, *sentence], sentence, strict=False):
        mood = _mood(clause, recalls) or (last.mood if last and _continues(last, clause) else None)
        if mood and (clause.mood != "other" or mood == "past"):
            clause.mood = mood


def _mood(clause: Clause, recalls: bool) -> str | None:
    head = clause.head
    if clause.joint == "not":
        return "denied"
    if clause.has("past", "elsewhen.past", "think:past"):
        return "past"
    verb = head if head and head.kind in VERBS else clause.first("light.use", "light.cast", "light.throw") or head
    if verb and "past" in (verb.form, head and head.form) and not (verb.kind == "light" and clause.has("feat", "be")):
        return "past"
    if head and recalls and head.word in _SAME_IN_THE_PAST and clause.has(*_POSTER):
        return "past"
    if clause.joint == "purpose" or clause.has("modal", "elsewhen", "idiom"):
        return "idle"
    if any(token.kind == "think" for token in clause.before):
        return "idle"
    if (
        head
        and head.kind != "light"
        and any(
            t.kind in ("be", "becomes")
            or ((t.kind, t.form) == ("light", "s") and not head.form and not clause.has(*_POSTER))
            for t in clause.after
        )
    ):
        return "idle"  # "dodge is useless"
    return None


def _continues(last: Clause, clause: Clause) -> bool:
    """A mood lasts through the verbs that are joined to its own: "could shoot Jeff and kick him"."""
    if last.mood not in ("idle", "past", "denied") or clause.has("becomes"):
        return False
    if clause.joint == "or" or (last.joint == "start" and last.kinds == {"elsewhen", "colon"}):
        return True
    if clause.joint == "":
        if last.mood == "denied":
            return last.has("think") or (clause.has("test") and last.has("verb", "light"))
        return not clause.has("edit", "test", "when.label")
    if clause.joint not in ("and", "comma", "then") or last.mood == "denied" or last.joint == "purpose":
        return False
    if last.has("elsewhen") and not (last.head or last.unknown or last.has(*_POSTER)):
        return True  # "Next turn, Bob shoots"
    if not last.head or (last.head.kind == "light" and not last.has("modal")) or clause.has(*_POSTER, "when.label"):
        return False
    if not clause.head:
        return not clause.has("feat", *TIMING)
    parallel = clause.head.form == (last.head.form if last.head.form != "noun" else "") != "s"
    return parallel or (last.mood == "past" and clause.head.word in _SAME_IN_THE_PAST)


def _judge_question(sentence: list[Clause]) -> None:
    """In "Bob shoots Jeff, does it hit?" only the end is a question. "Can you make round 4 a dodge?" is none."""
    opening = next((n for n, clause in enumerate(sentence) if _opens_question(clause)), None)
    if opening is None and not sentence[0].asks:
        return
    if any(clause.has("request") for clause in sentence) and any(map(_amends, sentence)):
        return
    whole = sentence[0].has("if", "test") or sentence[0].joint == "while" or sentence[opening or 0].joint == "or"
    for clause in sentence[0 if whole else opening or 0 :]:
        clause.mood = "question"


def _amends(clause: Clause) -> bool:
    changes = any(token.word in ("make", "put", "switch", "swap") for token in clause.all("light"))
    return clause.has("edit", "mine") or ((changes or clause.has("me")) and clause.has("when"))


def _opens_question(clause: Clause) -> bool:
    first = next((token for token in clause.tokens if token.kind not in SKIPPED), clause.tokens[0])
    if first.kind == "ask":
        return not clause.has("until")
    inverted = first.kind in ("be", "modal", "past", "tag") or first.word in ("does", "do")
    return first.kind == "request" or (clause.asks and inverted)


def _judge_lines(lines: list[list[Clause]]) -> None:
    """What stands under "For example:" or "Raven's list:" is only shown, until the poster's own list begins."""
    showing = listing = False
    opener: Clause | None = None
    for line in lines:
        whole = line[0].holding(*(token for clause in line for token in clause.tokens))
        is_item = whole.tokens[0].kind in ("when", "num", "break", "test", "won", *VERBS)
        showing = showing and (is_item or not listing) and not (opener and _is_spent(opener, whole, listing))
        listing = is_item
        heads = _heads_anothers(whole, line[-1])
        on_a_form = (
            whole.holding(*whole.tokens[:2]).has("field") and whole.has("colon") and not whole.has("when", "foe")
        )
        for last, clause in zip([None, *line], line, strict=False):
            if _disowns(clause, whole, line[-1]) or (heads and clause is line[-1]):
                showing, listing, opener = True, False, whole
            elif _owns(clause) and not (last and last.has("shown") and last.sentence == clause.sentence):
                showing = False
            if showing or on_a_form:
                clause.mood = "shown"
    if lines and any(clause.has("shown.disowned") for clause in lines[-1][-3:]):
        for clause in (clause for line in lines for clause in line):
            clause.mood = "shown"


def _is_spent(opener: Clause, line: Clause, listing: bool) -> bool:
    """A mere heading ends with what it heads: "Stats: Acc 9" does not reach the list below it."""
    if not opener.has("shown.heading") or opener.has("shown.example", "when") or listing:
        return False
    if opener.has("colon") and not _is_a_title(opener):
        return not (line.has("when.label") and line.has("me", "foe") and line.has("verb:s", "loose:s"))
    return line.row > opener.row + 1 and line.has("when.label") and line.head is not None and not line.head.form


def _is_a_title(line: Clause) -> bool:
    return line.line.endswith(":") or (len(line.tokens) < 4 and line.line[-1] not in ".!?" and ":" not in line.line)


def _disowns(clause: Clause, line: Clause, end: Clause) -> bool:
    if clause.has("ally:owner") and clause.has("list") and clause.kinds <= {"ally", "list", "colon"}:
        return clause.joint == "start" and ":" in line.line
    if not clause.has("shown") or clause.joint == "not" or clause.has("taken"):
        return False
    if clause.has("shown.heading") and (clause.bracketed or (end is not clause and end.has("my") and _is_a_title(end))):
        return False  # "I read the rules, so here is my try:"
    titled = (_is_a_title(line) and clause.sentence == end.sentence) or (
        ":" in line.line and clause.joint in ("start", "open") and clause.holding(*clause.tokens[:2]).has("shown")
    )
    return titled or not clause.has("shown.heading")


def _heads_anothers(line: Clause, end: Clause) -> bool:
    """The line introduces an old list, somebody else's, or advice."""
    if not _is_a_title(line) or line.has(*TIMING, "mine", "edit", "same", "taken"):
        return False
    if end.mood == "past" and (end.has("elsewhen") or (end.has("list") and end.tokens[-2:][0].kind == "past")):
        return True
    if line.has("ally") and line.line.endswith(":") and line.kinds <= {"ally", "colon", "for"}:
        return True
    theirs = any(
        a.kind == "your" or (a.kind, a.form) in (("ally", "owner"), ("foe", "owner"))
        for a, b in pairwise(line.tokens)
        if b.kind == "list"
    )
    advises = (
        end.has("modal", "think")
        and (end.has("ally", "you") or line.tokens[0].kind == "ally")
        and not end.has("list", "be", "think:s")
    )
    return theirs or advises


def _owns(clause: Clause) -> bool:
    claims = clause.has("mine") or (clause.has("list") and (clause.has("my", "me") or len(clause.tokens) < 3))
    resolves = clause.joint == "so" and clause.line.endswith(":") and not clause.has("you", "your")
    return clause.mood == "order" and (claims or resolves or clause.kinds == {"me", "colon"})
