"""Who does what a clause tells of. Its mood becomes "other" if that is not the poster, or "unsure" if it may not be."""

from parsers.orders.clauses import TIMING, UNKNOWN, VERBS, Clause

SKIPPED = ("filler", "colon", "dash", "break", "when", "edit", "aside", "test", "if", "list", "yes", "also", "hash")
_GOVERNORS = {"prep", "to", "of", "for", "with"}


def judge_subjects(sentence: list[Clause], actor: str) -> str:
    """`actor` is the last fighter to have acted ("me", "ally" or "foe"), whom "he" means. Returns the next."""
    main = subject = "me"
    for last, clause in zip([None, *sentence], sentence, strict=False):
        stated = _subject(clause, last, actor)
        same_form = last and last.head and clause.head and last.head.form == clause.head.form
        continues = clause.joint in ("", "not", "purpose") or (subject == "bidden" and same_form)
        subject = stated or (subject if continues else main)
        watched = last and last.tokens[-1].kind == "think"  # "Bob watches as Niko kicks Jeff and punches him"
        subordinate = (clause.joint in ("while", "so", "who", "open") and not watched) or clause.has("if")
        if stated and stated != "bidden" and (stated == "me" or not subordinate):
            main = stated
            actor = stated if stated in ("me", "foe", "ally") else actor
        predicates = stated and clause.has("be", "loose") and not clause.has("loose:noun")
        finite = clause.head and (clause.head.form == "s" or predicates)
        if subject in ("foe", "ally", "other", "bidden"):
            clause.mood = "other"
        elif subject == "unsure" or (subject == "thing" and finite and not clause.has("when", "becomes")):
            clause.mood = "unsure"
    return actor


def _subject(clause: Clause, last: Clause | None, actor: str) -> str | None:
    """None if the clause has no subject of its own."""
    if last and clause.joint == "who":
        return "me" if last.tokens[-1].kind in ("me", "when") else "other"
    words = [token for token in clause.before if token.kind not in SKIPPED]
    if not words or _is_a_target(clause, last):
        return None
    kinds = [token.kind for token in words]
    first = next((token for token in words if token.kind != "det"), words[0])
    if first.kind in ("foe", "ally"):
        return first.kind if first.form != "owner" or clause.head else None
    if first.form == "owner" and kinds[1:] == ["word"] and clause.head and not clause.has("colon"):
        return "thing"
    if _is_bidden(clause, kinds):
        return "bidden"
    if kinds[0] in ("be", "becomes") and clause.tokens[0].kind == "when":  # "round 3 is a block"
        return "me"
    if "i" in kinds or ("me" in kinds and (first.kind == "me" or _GOVERNORS.isdisjoint(kinds[-2:-1]))):
        return "me"
    if first.kind in ("others", "you", "stranger"):
        return "other"
    if "he" in kinds:
        return _he(clause, last, actor)
    if kinds[0] == "my" and clause.has("weapon", "limb"):
        return "me"
    is_thing = (
        kinds[0] == "it" or (kinds[0] in ("det", "my") and len(kinds) > 1) or (not last and first.kind in UNKNOWN)
    )
    return "thing" if is_thing else None


def _is_a_target(clause: Clause, last: Clause | None) -> bool:
    """The name comes first, but does nothing: "then Goblin 2", "orc attack 3-10"."""
    if clause.has("me", "i"):
        return False
    if clause.is_fragment:
        return bool(last) or clause.has(*TIMING)
    terse = clause.kinds <= {"foe", "verb", "colon", "dash", *TIMING} and clause.has(*TIMING)
    return terse and len(clause.all("foe")) == 1 and not clause.has("verb:s", "verb:ing")


def _is_bidden(clause: Clause, kinds: list[str]) -> bool:
    """As in "Bob tells Niko to shoot", "Bob sees Jeff run"."""
    if not clause.head or clause.head.kind not in VERBS or clause.head.form not in ("", "s"):
        return False
    near = [kind for kind in kinds if kind not in ("det", "modal")]
    words = [token.word for token in clause.before]
    near = near[:-1] if near[-1:] == ["to"] else near
    return (
        "between" not in words
        and near[-1:] in (["foe"], ["ally"], ["you"], ["him"])
        and _GOVERNORS.isdisjoint(near[-2:-1])
    )


def _he(clause: Clause, last: Clause | None, actor: str) -> str:
    if any(token.word == "me" for token in clause.all("self")):
        return "other"
    if (
        last
        and clause.joint in ("while", "so", "before")
        and last.joint != "not"
        and last.has("verb", "foe", "ally", "him")
        and not clause.has("foe", "ally", "skill")
    ):
        return "other"  # "Bob shoots Jeff as he runs"
    if actor == "me" or (actor == "foe" and clause.has("foe")) or (clause.has("when") and not last):
        return "me"
    return "unsure" if clause.has("foe", "him") else "other"
