"""Tells a list from the story and the chat around it. All are full of verbs, so an order needs evidence."""

from parsers.orders.anime_wars.actions import acts
from parsers.orders.clauses import FIGHTERS, TIMING, Clause


def listed(entries: list[Clause], post: list[Clause]) -> list[Clause]:
    """The entries that are orders, whether or not they can be read."""
    evidence = _Evidence(entries, post)
    orders = list(filter(evidence.supports, entries))
    recalls = 2 * sum(entry.mood == "past" for entry in orders) > len(orders)
    if not evidence.headed and (recalls or _is_another_list(orders) or not _stand_out(orders, post)):
        return []
    return (not evidence.timed and _with_their_round(orders, post)) or _with_unread_items(orders, entries)


class _Evidence:
    """What shows that a post holds a list: a heading, entries that say when, or several plain actions."""

    def __init__(self, entries: list[Clause], post: list[Clause]) -> None:
        self.headed = any(_is_a_heading(clause) for clause in post)
        self.timed = {entry.sentence for entry in entries if _says_when(entry)}
        self._top = next((entry.row for entry in entries if entry.has("when.label") and acts(entry)), None)
        self._names_the_poster = any(clause.has("me", "i", "list") for clause in post)
        self._numbered = any(entry.has("when") and acts(entry) for entry in entries)
        self._plain = [entry for entry in entries if acts(entry) and not entry.unknown]
        self._commanding = {entry.row for entry in self._plain if is_a_command(entry)}

    def supports(self, entry: Clause) -> bool:
        above = self._top is not None and entry.row < self._top
        if not acts(entry):
            remark = above and entry.has(*FIGHTERS) and not entry.has("when")
            return not remark and _is_a_gap(entry, in_a_list=bool(self.timed or self._plain or self.headed))
        placed = entry.has("when.round", "when.label", "test", *FIGHTERS)
        anybody = entry.has("he") and not (placed or self._names_the_poster)  # "he dodges every round"
        if anybody or _is_a_remark(entry):
            return False
        weak = entry.unknown or not entry.has("verb", "skill", "item", "weapon", "same", "repeat", *FIGHTERS)
        if _says_when(entry):
            return not (above and weak) or entry.has("when.round", "test.hp")
        if _is_colour(entry):
            return False
        if entry.sentence in self.timed or entry.has("if"):
            return bool(self.timed or self.headed)
        if above or (weak and self._numbered and not (entry.joint == "then" and entry.has("verb", "foe", "him"))):
            return False
        expected = self.headed or len(self._plain) > 1
        if is_a_command(entry):
            return entry.unknown <= (2 if expected or (self.timed and entry.joint == "then") else 0)
        beside_a_list = bool(self.timed or self._commanding) and entry.row not in self._commanding
        return expected and not (entry.unknown or beside_a_list or self._top is not None)


def _is_a_heading(clause: Clause) -> bool:
    return clause.mood == "order" and clause.has("list") and clause.unknown < 3 and not clause.has("ally:owner")


def is_a_command(entry: Clause) -> bool:
    """Said as an order is, and not told as a story is."""
    if entry.joint == "then" or entry.has("i", "edit", "becomes"):
        return True
    told = any(token.kind in ("me", "he") for token in entry.before)
    return not told and (not entry.head or entry.head.form in ("", "noun") or entry.joint == "start")


def _says_when(entry: Clause) -> bool:
    """Or on what condition. The surer the sign, the more unknown words it excuses."""
    if not acts(entry) or entry.has("when.label"):
        return acts(entry)
    most_unknown = 3 if entry.has("test", "when.round") else 1
    return entry.has(*TIMING, "test", "alternate", "ending") and entry.unknown <= most_unknown and not _is_colour(entry)


def _is_a_remark(entry: Clause) -> bool:
    """It speaks about an action: "blocking in round 2 saved us", "fleeing takes your round", "same as ever:"."""
    if entry.holding(*entry.tokens[:1]).has("shown") or (entry.has("same") and entry.line.endswith(":")):
        return True
    rest = entry.holding(*entry.after)
    opens = all(token.kind == "det" for token in entry.before)
    is_the_subject = opens and entry.head and entry.head.form in ("ing", "noun") and not rest.has(*FIGHTERS)
    comments = entry.has("verb:past") or (is_the_subject and (rest.unknown > 1 or rest.has("light:s", "your")))
    return bool(comments) and not entry.has("when.label", "test")


def _is_colour(entry: Clause) -> bool:
    """A weak verb with nobody to aim it at: "Revan runs a hand through his hair", "time to fight"."""
    head, timed = entry.head, entry.has(*TIMING, "test")
    if not head and entry.has("weapon") and not entry.has("foe", "when", "break.bullet"):
        return entry.unknown > 0 or entry.joint not in ("and", "then")  # "Bag: Potion, Pistol"
    if not head or entry.has("foe"):
        return not head and entry.unknown > entry.has("foe")
    if head.kind == "item" and not (timed or entry.has("light.use", "light.ready", "light.switch")):
        return entry.unknown > 0 or entry.has("light")
    if head.kind in ("verb", "skill", "item"):
        return entry.has("scenery") or (entry.has("anyone") and head.sense in ("block", "dodge"))
    if head.kind == "loose" and (head.sense == "wait" or head.form == "ing" or entry.has("to")):
        return not timed
    return entry.unknown > 0 and not entry.has("ally", "weapon", "skill")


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
        return in_a_list or (heads_a_line and entry.mood == "order")
    return entry.has("edit", "feat", "light.switch") and when.sense == "round"


def _is_another_list(orders: list[Clause]) -> bool:
    """Numbered, but most of its lines are no actions, and none names a round or strikes an enemy."""
    if any((entry.has("when") and "r" in entry.all("when")[0].word) or entry.has("foe") for entry in orders):
        return False
    clear = sum(acts(entry) and entry.has("verb", "loose", "light", "same") and entry.unknown < 2 for entry in orders)
    return len(orders) > max(1, clear * 2)


def _stand_out(orders: list[Clause], post: list[Clause]) -> bool:
    """Verbs alone are orders only if they fill half of their lines: not so the drills in a paragraph of memories."""
    for entry in orders:
        a_thing = entry.head and entry.head.form in ("noun", "ing") and not entry.holding(*entry.after).has(*TIMING)
        counted = entry.has(*TIMING, "alternate", "ending") and not a_thing  # "two blocks down the road"
        aimed = entry.has("foe") and entry.joint and not entry.has("foe:owner")
        if counted or aimed or entry.has("i", "becomes", "edit", "when", "test"):
            return True
    rows = {entry.row for entry in orders}
    words = sum(len(clause.tokens) for clause in post if clause.row in rows and not clause.bracketed)
    return 2 * sum(len(entry.tokens) - entry.unknown for entry in orders) >= words


def _with_their_round(orders: list[Clause], post: list[Clause]) -> list[Clause]:
    """A change may name its round in one breath and its action in the next: "Round 4 says block. I meant dodge." """
    rounds = [token for clause in post for token in clause.all("when.round", "when.label")]
    actions = list(filter(acts, orders))
    mends = any(clause.has("edit", "becomes", "instead") for clause in post)
    return [actions[0].add(*rounds)] if mends and len(rounds) == len(actions) == 1 else []


def _with_unread_items(orders: list[Clause], entries: list[Clause]) -> list[Clause]:
    """In a list without numbers, dropping a line would move all those after it up a round."""
    rows = {entry.row for entry in orders if not entry.has("when", "test")}
    bulleted = any(entry.has("break.bullet") for entry in orders)

    def is_an_item(entry: Clause) -> bool:
        above, below = entry.row - 1 in rows, entry.row + 1 in rows
        return (above or below) if bulleted and entry.has("break.bullet") else above and below and 0 < entry.unknown < 4

    kept = set(map(id, orders))
    return [entry for entry in entries if id(entry) in kept or (entry.row not in rows and is_an_item(entry))]
