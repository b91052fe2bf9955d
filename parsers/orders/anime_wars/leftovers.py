"""Accounts for the words that went into no entry. Those that could be part of an order are never dropped in silence."""

from collections.abc import Container

from engine.anime_wars.orders import ROUNDS
from parsers.orders.anime_wars.actions import acts
from parsers.orders.anime_wars.story import is_a_command
from parsers.orders.clauses import FIGHTERS, TIMING, Clause
from parsers.orders.tokens import numbers

_ACTIONS = ("verb", "skill")
_RIDERS = ("repeat", "alternate", "edit.except", "test", "spoils.loot", "spoils.spare")  # these need no free round
_TESTS = ("test.hp", "test.hp%", "test.pp", "test.down")
_PLACING = ("round", "parity", "till", "foe")  # beside an order, these say where it goes


def overlooked(post: list[Clause], orders: list[Clause], filled: Container[int]) -> Clause | None:
    """The first clause that seems to order something that the list lacks."""
    used = {id(token) for entry in orders for token in entry.tokens}
    leftovers = (clause.holding(*(token for token in clause.tokens if id(token) not in used)) for clause in post)
    account = _Account(post, orders, filled)
    return next((left for left in leftovers if left.tokens and account.lacks(left)), None)


class _Account:
    """A leftover is excused if it is plainly not meant, if it is chat, or if it could change nothing."""

    def __init__(self, post: list[Clause], orders: list[Clause], filled: Container[int]) -> None:
        self._open = {number for number in range(1, ROUNDS + 1) if number not in filled}
        self._rows = {entry.row for entry in orders}
        self._labelled = {entry.row for entry in orders if entry.has("when.label")}
        self._ordering = {entry.sentence for entry in orders}
        self._sentences: dict[int, Clause] = {}
        for clause in post:
            self._sentences.setdefault(clause.sentence, clause.holding()).add(*clause.tokens)

    def lacks(self, left: Clause) -> bool:
        sentence = self._sentences[left.sentence]
        if left.mood == "shown":
            return False
        if not self._rows:
            return _is_a_vague_order(left)
        if self._stands_in_the_list(left):
            return True
        if _is_disowned(left, sentence):
            return False
        meant = left.mood in ("order", "unsure") and not _is_chat(left)
        return self._says_when(left, sentence) or (meant and self._could_change_the_list(left, sentence))

    def _stands_in_the_list(self, left: Clause) -> bool:
        """Its place makes it an order, whatever its mood."""
        first = left.tokens[0]
        if left.row in self._labelled:
            return left.has("feat") and left.has("stat") and left.mood in ("order", "past", "idle")
        if self._labelled and first.start == 0 and first.numbers[:1] == (min(self._open, default=0),):
            return first.kind in ("when", "num")  # the next line
        if left.row in self._rows or left.mood not in ("other", "idle"):
            return False
        *lead, last = left.tokens  # "when Kira needs it: flee"
        commands = last.kind in (*_ACTIONS, "item") and not last.form
        return commands and ":" in left.line and (not lead or left.has("colon"))

    def _says_when(self, left: Clause, sentence: Clause) -> bool:
        """In a sentence about fighting, it names a condition or a round that the list leaves open."""
        rounds = set(numbers(left.all("when", "until")))
        if rounds & self._open or (rounds and left.has("edit")):
            return acts(sentence) or sentence.has("foe", "mention")
        return acts(sentence) and (left.has(*_TESTS) or (left.has("if") and left.has("foe", "ally")))

    def _could_change_the_list(self, left: Clause, sentence: Clause) -> bool:
        if left.row < min(self._labelled or self._rows) - (1 in self._open):
            return False
        if left.has(*_RIDERS):
            return True
        if left.sentence in self._ordering and not left.has("verb", "loose", "skill", "item"):
            if left.row in self._labelled:
                return left.has("foe") and not sentence.has("edit")
            return left.has(*_PLACING) or (left.has("ordinal", "times") and not left.unknown)
        if self._labelled:  # labels hold each action in its round, so only a command can have been lost
            return left.row not in self._labelled and left.has(*_ACTIONS) and is_a_command(left)
        # In prose, one lost action or count moves all that follows it to another round.
        return (left.row in self._rows and left.has(*_ACTIONS)) or (bool(self._open) and left.has(*TIMING))


def _is_disowned(left: Clause, sentence: Clause) -> bool:
    """Its mood is beyond doubt."""
    advises = sentence.has("ally", "you", "others", "him")
    match left.mood:
        case "past":  # but not a passive: "if the orc is taken out"
            return left.has("past") or not left.has("be", "light.do:s")
        case "other":  # an enemy who does nothing may be the target: "orc first (1-5)"
            return advises or left.has("verb:s", "verb:ing", "be")
        case "idle":
            return advises or left.has("elsewhen", "be") or not left.has(*_ACTIONS)
        case "question":
            return not left.has("when.label") and sentence.has("ask", "request", "be", "modal", "past", "light")
    return left.mood == "denied" or (left.bracketed and not left.has("when.round")) or left.has("edit.keep")


def _is_chat(clause: Clause) -> bool:
    """One unknown word is enough, unless it comes with a name, a time or a rule of the game."""
    remarks = clause.has("be") and not clause.has("verb:ing")
    return remarks or clause.unknown > clause.has(*FIGHTERS, *TIMING, *_RIDERS, *_PLACING, "stat", "percent", "prep")


def _is_a_vague_order(clause: Clause) -> bool:
    """In a post with no entries: "Revan attacks the orc", with no word of when, or "same as last time"."""
    if clause.has("usual"):
        return clause.mood != "question" and clause.unknown < 3 and not clause.has("ally", "you", "others")
    if clause.has("my") and clause.has("request") and clause.has("list"):
        return clause.has(*_ACTIONS, "item")
    if clause.mood != "order" or clause.has("if"):
        return clause.mood == "unsure" and clause.has("verb") and clause.has(*TIMING)
    if clause.has("when.label", "when.round") and clause.has("vague"):
        return True
    aimed = clause.has("foe", "edit", "withdraw") and not clause.has("foe:owner")
    timed = (clause.has("round") and clause.has("i")) or (clause.has("vague", "till") and not clause.all("word"))
    return clause.has(*_ACTIONS, "mention") and (aimed or timed)
