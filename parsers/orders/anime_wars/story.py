"""Tells a list from the story and the chat around it. All are full of verbs, but only a list says when."""

from parsers.orders.anime_wars.actions import acts
from parsers.orders.clauses import FIGHTERS, TIMING, Clause


def listed(entries: list[Clause], post: list[Clause]) -> list[Clause]:
    """The entries that are orders, whether or not they can be read."""
    headed = any(clause.mood == "order" and clause.has("list") and clause.unknown < 3 for clause in post)
    anchors = [entry for entry in entries if _is_anchored(entry)]
    plain = [entry for entry in entries if acts(entry) and not entry.unknown]
    commands = {entry.row for entry in plain if is_a_command(entry)}
    timed_sentences = {entry.sentence for entry in anchors}
    first_label = next((entry.row for entry in anchors if entry.has("when.label")), None)

    def is_order(entry: Clause) -> bool:
        if not acts(entry):
            above = first_label is not None and entry.row < first_label and not entry.has("when")
            return not (above and entry.has(*FIGHTERS)) and _is_a_gap(entry, in_a_list=bool(anchors or plain or headed))
        if entry.has("same") and entry.line.endswith(":"):
            return False
        if _is_anchored(entry):
            return True
        if _is_colour(entry):
            return False
        if entry.sentence in timed_sentences or entry.has("if"):
            return bool(anchors or headed)
        if first_label is not None:
            aimed = entry.has(*FIGHTERS) or not entry.has("loose")
            return entry.row >= first_label and aimed and not entry.unknown and is_a_command(entry)
        if is_a_command(entry):
            return entry.unknown <= (2 if headed or len(plain) > 1 else 0)
        beside_a_list = bool(anchors or commands) and entry.row not in commands
        return not (entry.unknown or beside_a_list) and (headed or len(plain) > 1)

    orders = [entry for entry in entries if is_order(entry)]
    if not headed and (_is_another_list(orders) or (not anchors and _is_remembered(orders, post))):
        return []
    return (not anchors and _with_their_round(orders, post)) or _with_unread_items(orders, entries)


def _with_their_round(orders: list[Clause], post: list[Clause]) -> list[Clause]:
    """A change may name its round in one breath and its action in the next: "Round 4 says block. I meant dodge." """
    rounds = [token for clause in post for token in clause.all("when.round", "when.label")]
    actions = list(filter(acts, orders))
    mends = any(clause.has("edit", "becomes", "instead") for clause in post)
    return [actions[0].add(*rounds)] if mends and len(rounds) == len(actions) == 1 else []


def _is_anchored(entry: Clause) -> bool:
    """It says when, or on what condition."""
    if not acts(entry):
        return False
    if entry.has("when.label"):
        return True
    most_unknown = 3 if entry.has("test", "when.round") else 1
    return entry.has(*TIMING, "test", "alternate", "ending") and entry.unknown <= most_unknown and not _is_colour(entry)


def _is_colour(entry: Clause) -> bool:
    """A weak verb with nobody to aim it at: "Revan runs a hand through his hair", "time to fight"."""
    head = entry.head
    if not head and entry.has("weapon") and not entry.has("foe", "when", "break.bullet"):
        return entry.unknown > 0 or entry.joint not in ("and", "then")  # "Bag: Potion, Pistol"
    if not head or entry.has("foe"):
        return not head and entry.unknown > entry.has("foe")
    if head.kind == "item" and not entry.has(*TIMING, "test", "light.use", "light.ready", "light.switch"):
        return entry.unknown > 0 or entry.has("light")
    if head.kind in ("verb", "skill", "item"):
        return entry.has("scenery") or (entry.has("anyone") and head.sense in ("block", "dodge"))
    if head.kind == "loose" and (head.sense == "wait" or head.form == "ing" or entry.has("to")):
        return not entry.has(*TIMING, "test")
    return entry.unknown > 0 and not entry.has("ally", "weapon", "skill")


def is_a_command(entry: Clause) -> bool:
    """Said as an order is, and not told as a story is."""
    if entry.joint == "then" or entry.has("i", "edit", "becomes"):
        return True
    told = any(token.kind in ("me", "he") for token in entry.before)
    return not told and (not entry.head or entry.head.form in ("", "noun") or entry.joint == "start")


def _is_a_gap(entry: Clause, in_a_list: bool) -> bool:
    """It has no action of its own, but it has a place in the list."""
    when = entry.first("when")
    if entry.has(*FIGHTERS):
        return in_a_list or entry.has("times", "edit")
    if entry.has("test"):
        return in_a_list and entry.unknown > 0
    if not when:
        return in_a_list and entry.has("feat") and entry.has("stat")
    if when.sense == "label":
        heads_a_line = entry.line[when.end :].lstrip()[:1] in (":-–—" if when.text[0].isalpha() else ":")
        return in_a_list or (heads_a_line and entry.mood in ("order", "idle"))
    return entry.has("edit", "feat", "light.switch") and when.sense == "round"


def _is_another_list(orders: list[Clause]) -> bool:
    """Numbered, but most of its lines are no actions, and none names a round or strikes an enemy."""
    if any((entry.has("when") and "r" in entry.all("when")[0].word) or entry.has("foe") for entry in orders):
        return False
    clear = sum(acts(entry) and entry.has("verb", "loose", "light", "same") and entry.unknown < 2 for entry in orders)
    return len(orders) > max(1, clear * 2)


def _is_remembered(orders: list[Clause], post: list[Clause]) -> bool:
    """Bare verbs in a paragraph of the past: "He remembered the drills. Block, dodge, strike." """
    told = {clause.row for clause in post if clause.mood in ("past", "idle") or clause.has("be")}
    return any(entry.row in told for entry in orders) and not any(
        entry.has("foe", "i", "becomes") and entry.mood == "order" for entry in orders
    )


def _with_unread_items(orders: list[Clause], entries: list[Clause]) -> list[Clause]:
    """In a list without numbers, dropping a line would move all those after it up a round."""
    rows = {entry.row for entry in orders if not entry.has("when", "test")}
    bulleted = any(entry.has("break.bullet") for entry in orders)

    def is_an_item(entry: Clause) -> bool:
        above, below = entry.row - 1 in rows, entry.row + 1 in rows
        return (above or below) if bulleted and entry.has("break.bullet") else above and below and 0 < entry.unknown < 4

    kept = set(map(id, orders))
    return [entry for entry in entries if id(entry) in kept or (entry.row not in rows and is_an_item(entry))]
