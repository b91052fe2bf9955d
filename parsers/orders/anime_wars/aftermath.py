"""The orders for after the battle (A42)."""

from collections.abc import Iterator
from itertools import dropwhile

from msgspec import convert
from msgspec.structs import replace

from engine.anime_wars.orders import ROUNDS, After
from engine.names import matches
from engine.orders import Cast, Question
from parsers.orders.anime_wars.actions import acts
from parsers.orders.clauses import TIMING, Clause, by_line
from parsers.orders.subjects import SKIPPED

_MOST = 20  # orders kept from earlier lines
_OPTIONS = ("after: loot", "after: kill", "after: spare")


def aftermath(post: list[Clause], cast: Cast) -> tuple[list[Clause], list[After], list[Question]]:
    """The clauses that are left for the battle itself, the orders for after it, and the doubts about those."""
    battle: list[Clause] = []
    orders: list[After] = []
    questions: list[Question] = []
    fates: dict[str, Clause] = {}
    over = listing = False
    for line in by_line(post):
        marks = [clause for at, clause in enumerate(line) if _marks_the_end(clause, line[at : at + 3])]
        marked = {clause.sentence for clause in marks}
        later = []
        for clause in line:
            over = (clause.has("won") and clause.sentence in marked) or (over and not _resumes(clause))
            if over or (clause.has("spoils") and (clause.sentence in marked or (listing and _is_plain(clause)))):
                later.append(clause)
            else:
                battle.append(_as_attack(clause))
                listing = listing or (clause.mood == "order" and acts(battle[-1]))
        withdrawn = {token.sense for clause in later if clause.mood == "denied" for token in clause.all("spoils")}
        orders = [order for order in orders[-_MOST:] if order.verb not in withdrawn]
        meant = list(filter(_is_meant, later))
        orders += [order for clause in meant for order in _orders(clause, cast)]
        fates |= {token.sense: clause for clause in meant for token in clause.all("spoils")}
        read = any(clause.has("spoils", "nothing") or clause.mood == "denied" for clause in later)
        is_heading = bool(marks) and not read and line[-1].tokens[-1].kind in ("won", "colon", "list")
        headed = any(mark.has("colon") for mark in marks)
        is_an_item = bool(marks) and not is_heading and (headed or listing)
        questions += _doubts(meant, is_an_item, read)
        over = is_heading or (over and read and not marks)
    if {After("kill"), After("spare")} <= {*orders} and _whom(fates["kill"]) == _whom(fates["spare"]):
        orders = [order for order in orders if order.verb not in ("kill", "spare")]
        questions.append(Question(fates["spare"].line, "an enemy cannot be both killed and spared", _OPTIONS[1:]))
    return battle, list(dict.fromkeys(orders)), questions


def _whom(clause: Clause) -> set[tuple[str, ...]]:
    return {token.names for token in clause.all("foe")}


def _doubts(line: list[Clause], is_an_item: bool, read: bool) -> list[Question]:
    if any(clause.has("spoils") and clause.joint == "or" for clause in line):
        return [Question(line[0].line, "it leaves open what to do after the battle", _OPTIONS)]
    if line and is_an_item and (not read or any(map(_is_an_unread_item, line))):
        return [Question(line[0].line, "the rules have no such order after a battle", _OPTIONS, for_gm=True)]
    return []


def _marks_the_end(clause: Clause, following: list[Clause]) -> bool:
    if not clause.has("won") or clause.mood not in ("order", "other"):
        return False
    if clause.has("won.sure"):
        return True
    if acts(clause) or clause.has("when"):  # "afterwards, attack" only means the next round
        return False
    if any(other.has("spoils") for other in following):
        return clause.unknown < 3
    return clause.has("colon") or clause.line == clause.tokens[0].text


def _resumes(clause: Clause) -> bool:
    return clause.has("test") or (clause.has(*TIMING) and (acts(clause) or not clause.has("spoils")))


def _is_plain(clause: Clause) -> bool:
    """A bare "loot" or "go to the inn" under a list needs no "afterwards"."""
    opening = (*SKIPPED, "i", "me", "he", *(("end", "word") if clause.has("colon") else ()))
    first = next(dropwhile(lambda token: token.kind in opening, clause.tokens), clause.tokens[0])
    told = first.form == "s" and (first.sense in ("loot", "spare") or clause.joint == "and")
    if first.sense == "stay" or (
        first.sense == "move" and clause.has("when") and clause.all("when")[0].numbers <= (ROUNDS,)
    ):
        return False
    if first.sense == "move" and not any(place.text[0].isupper() for place in clause.all("place")):
        return False  # "off to bed"
    return first.kind == "spoils" and (told or not first.form) and clause.unknown < 3 and not _is_an_attack(clause)


def _is_an_attack(clause: Clause) -> bool:
    """In a round, "kill" is only a word for attack."""
    return clause.has("spoils.kill") and (clause.has(*TIMING, "test") or (clause.has("foe") and clause.joint != "and"))


def _as_attack(clause: Clause) -> Clause:
    if not _is_an_attack(clause):
        return clause
    return clause.holding(
        *(replace(t, kind="loose", sense="attack") if t.sense == "kill" else t for t in clause.tokens)
    )


def _is_an_unread_item(clause: Clause) -> bool:
    is_a_remark = clause.bracketed or clause.joint in ("while", "so", "open") or clause.has("be")
    listed = clause.mood == "order" and not (is_a_remark or clause.has("spoils", "nothing"))
    said = clause.without("won", "colon", "me", "he", "i")
    return listed and len(said.tokens) > said.has("light.do") and said.tokens[0].kind in ("word", "light")


def _is_meant(clause: Clause) -> bool:
    return clause.mood == "order" or (clause.mood == "other" and clause.has("others.we"))


def _orders(clause: Clause, cast: Cast) -> Iterator[After]:
    for token in clause.all("spoils.loot", "spoils.kill", "spoils.spare"):
        yield convert({"verb": token.sense}, After)
    if clause.has("spoils.move") and (place := clause.first("place")):
        typed = clause.line[place.start : place.end].removeprefix("to ")  # "to the end" is a phrase of its own
        known = matches(typed, cast.places, cast.aliases)
        yield After("move", known[0] if len(known) == 1 else typed)
