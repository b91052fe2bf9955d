"""Tells a list from the story around it. Both are full of verbs; only a list says when."""

from engine.anime_wars.orders import ROUNDS
from parsers.orders.anime_wars.actions import verb_of
from parsers.orders.anime_wars.entries import acts, is_label
from parsers.orders.anime_wars.schedule import Schedule
from parsers.orders.clauses import TIMING, Clause
from parsers.orders.tokens import Token


def listed(entries: list[Clause], headed: bool, told: set[int]) -> tuple[list[Clause], list[Clause]]:
    """The entries that are orders, and those that may be meant as orders in a post that has no others."""
    anchors = [entry for entry in entries if _is_anchored(entry)]
    sentences = {entry.sentence for entry in anchors}
    labelled = [entry.row for entry in anchors if is_label(entry)]
    plain = [entry for entry in entries if acts(entry) and not entry.unknown]
    kept = []
    for entry in entries:
        if not acts(entry):
            keep = _is_gap(entry, bool(anchors or plain or headed)) or (
                entry.has("foe", "ally", "stranger") and (bool(kept) or entry.has("times"))
            )
        elif entry.sentence in sentences:
            keep = _is_anchored(entry) or not _is_colour(entry)
        elif entry.has("if"):
            keep = bool(anchors or headed) and not _is_colour(entry) and entry.unknown < 6
        elif labelled:
            keep = entry.row >= labelled[0] and not entry.unknown and (_is_command(entry) or entry.joint == "then")
        else:
            lone_story = len(plain) < 2 and not (anchors or headed or _is_command(entry) or entry.has("i", "edit"))
            chosen = _is_command(entry) or entry.joint == "then" or entry.has("i", "edit") or not anchors
            keep = (
                chosen
                and not lone_story
                and not _is_colour(entry)
                and entry.unknown <= (2 if _is_command(entry) and (headed or len(plain) > 1) else 0)
            )
        if keep:
            kept.append(entry)
    if not headed and _is_chatter(kept):
        return [], []
    if not (anchors or headed) and any(entry.row in told for entry in kept) and not any(e.has("foe") for e in kept):
        return [], []
    if any(acts(entry) for entry in kept) or any(is_label(entry) for entry in kept):
        return kept, []
    return kept, [
        e
        for e in entries
        if e.has("verb", "skill") and (e.has("foe", "vague", "if") or _is_command(e) and e.unknown < 2)
    ]


def overlooked(clauses: list[Clause], orders: list[Clause], schedule: Schedule) -> list[Clause]:
    """The clauses that look like part of a list, and yet went into none of its entries."""
    used = {id(token) for entry in orders for token in entry.tokens}
    about_fighting = {clause.sentence for clause in clauses if acts(clause) or clause.has("foe", "mention")}
    listing = {entry.row for entry in orders if is_label(entry)}

    def is_lost(token: Token, clause: Clause) -> bool:
        if token.kind == "usual":
            return (
                clause.mood != "question"
                and not orders
                and not clause.has("ally", "you", "others")
                and clause.unknown < 3
            )
        if token.kind == "feat":
            return clause.row in listing and clause.mood not in ("denied", "question", "shown") and clause.has("stat")
        if not orders or clause.sentence not in about_fighting or clause.bracketed:
            return False
        if token.kind == "test":
            return clause.mood in ("order", "unsure", "idle") and not clause.has("past")
        is_open = any(number not in schedule.slots for number in token.numbers if 0 < number <= ROUNDS)
        return clause.mood in ("order", "unsure") and (is_open or clause.has("edit"))

    return [
        clause
        for clause in clauses
        if any(
            id(token) not in used and is_lost(token, clause)
            for token in clause.all("when", "until", "test", "feat", "usual")
        )
    ]


def _is_chatter(entries: list[Clause]) -> bool:
    """A numbered list of something else: most of its lines are no actions, and none speaks of a round."""
    if any(
        entry.has("when") and "r" in entry.all("when")[0].word or entry.has("foe") and acts(entry) for entry in entries
    ):
        return False
    clear = sum(entry.has("verb", "loose", "light", "same") and acts(entry) and entry.unknown < 2 for entry in entries)
    return clear * 2 < len(entries) and len(entries) > 1


def _is_anchored(entry: Clause) -> bool:
    if not acts(entry):
        return False
    if is_label(entry):
        return True
    if entry.has("test") or entry.has("when.round"):
        return not _is_colour(entry) and entry.unknown < 4
    return entry.has(*TIMING, "alternate", "ending") and entry.unknown < 2 and not _is_colour(entry)


def _is_colour(entry: Clause) -> bool:
    """A loose or light verb with nobody to aim it at: "Revan runs a hand through his hair"."""
    head = entry.head
    if head and head.kind == "loose" and (head.sense == "wait" or head.form == "ing") and not entry.has("foe", *TIMING):
        return True
    if not head or (head.kind in ("verb", "skill", "item") and not entry.has("scenery")):
        return not head and bool(entry.unknown)
    return bool(entry.unknown) and not entry.has("foe", "ally", "weapon", "skill") and verb_of(entry) is not None


def _is_command(entry: Clause) -> bool:
    return not entry.has("me", "he") and (not entry.head or entry.head.form in ("", "noun") or entry.joint == "start")


def _is_gap(entry: Clause, in_a_list: bool) -> bool:
    """An entry with no action that can be read, which must not be dropped in silence."""
    when = entry.first("when")
    if entry.has("test"):
        return in_a_list and entry.unknown > 0
    if not when:
        return in_a_list and entry.has("feat") and entry.has("stat")
    if is_label(entry):
        return in_a_list or (
            entry.mood == "order" and when.text[0].isalpha() and entry.line[when.end :].lstrip()[:1] in ":-–—"
        )
    return entry.has("edit", "feat") and entry.has("when.round")
