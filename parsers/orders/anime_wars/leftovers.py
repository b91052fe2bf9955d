"""Looks over what went into no entry. What seems part of a list must not be dropped in silence."""

from collections.abc import Container

from engine.anime_wars.orders import ROUNDS
from parsers.orders.anime_wars.actions import acts
from parsers.orders.anime_wars.story import is_a_command
from parsers.orders.clauses import FIGHTERS, TIMING, Clause


def overlooked(post: list[Clause], orders: list[Clause], filled: Container[int]) -> Clause | None:
    if not orders:
        return next(filter(_is_a_vague_order, post), None)
    used = {id(token) for entry in orders for token in entry.tokens}
    left = [clause.holding(*(token for token in clause.tokens if id(token) not in used)) for clause in post]
    unfilled = {number for number in range(1, ROUNDS + 1) if number not in filled}
    rows = {entry.row for entry in orders if entry.has("when.label")}
    list_rows = range(min(rows, default=0) - (1 in unfilled), max(rows, default=0))
    ordering = {entry.sentence for entry in orders}
    fighting = {clause.sentence for clause in post if acts(clause) or clause.has("foe", "mention")}
    edits = {clause.sentence: n for n, clause in enumerate(post) if clause.has("edit.mend", "edit.except")}

    def is_lost(n: int, clause: Clause) -> bool:
        if clause.has("feat") and clause.has("stat") and clause.row in rows:
            return clause.mood in ("order", "past", "idle")
        if clause.mood not in ("order", "unsure") or clause.bracketed or clause.has("edit.keep"):
            return False
        plain = clause.unknown < 2 and not clause.has("be", "he")
        if plain and not rows and unfilled and _bends_the_list(clause, clause.sentence in ordering):
            return True
        if plain and n >= edits.get(clause.sentence, len(post)) and clause.has(*FIGHTERS, "verb"):
            return True
        if clause.row not in rows and rows and clause.tokens and _is_the_next_line(clause, min(unfilled, default=0)):
            return True
        if clause.has("verb", "skill") and clause.row not in rows:
            in_the_list = (clause.row in list_rows or clause.has("percent")) and plain and is_a_command(clause)
            if in_the_list or (clause.has("round", "num") and clause.has("colon")):
                return True
        rounds = {number for token in clause.all("when", "until") for number in token.numbers}
        opens = rounds & unfilled or (rounds and clause.has("edit"))
        return clause.sentence in fighting and bool(opens or clause.has("test"))

    return next((clause for n, clause in enumerate(left) if is_lost(n, clause)), None)


def _is_the_next_line(clause: Clause, number: int) -> bool:
    first = clause.tokens[0]
    return first.kind == "when" and first.start == 0 and first.numbers[:1] == (number,)


def _bends_the_list(clause: Clause, among_orders: bool) -> bool:
    """In prose, one lost count or name moves every action after it to another round."""
    return clause.has(*TIMING, "alternate", "repeat") or (among_orders and clause.has("foe") and not clause.head)


def _is_a_vague_order(clause: Clause) -> bool:
    """In a post with no entries: "Revan attacks the orc", with no word of when, or "same as last time"."""
    if clause.has("usual"):
        return clause.mood != "question" and clause.unknown < 3 and not clause.has("ally", "you", "others")
    if clause.has("withdraw") and clause.has("my") and clause.mood == "order":
        return clause.has("mention", "verb", "when")
    if clause.has("request") and clause.has("my") and clause.has("list"):
        return clause.has("verb", "skill", "item")
    if clause.has("when.round") and clause.has("becomes"):
        return clause.mood in ("order", "idle") and clause.has(*FIGHTERS)
    if clause.has("when.label") and clause.mood in ("idle", "unsure"):
        return clause.holding(*clause.tokens[:2]).has("verb") and clause.line[0].isalpha() and not clause.has("modal")
    if clause.mood == "unsure" and clause.has("verb") and clause.has(*TIMING):
        return True
    if clause.mood == "order" and clause.has("verb", "mention") and clause.has("vague", "till") and not clause.unknown:
        return True
    aimed = (clause.has("foe", "edit") and not clause.has("foe:owner")) or (clause.has("round") and clause.has("i"))
    return clause.mood == "order" and aimed and clause.has("verb", "skill", "mention") and not clause.has("if")
