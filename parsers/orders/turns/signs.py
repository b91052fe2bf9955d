"""What speaks for and against a passage being the poster's move: who acts, in what mood, on what, with what dice."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from parsers.orders.asides import has_a_bonus, sentences
from parsers.orders.tokens import Token

Passage = Sequence[Token]

_DEEDS = ("verb", "loose", "light")
_MEANS = ("weapon", "gear", "skill", "item", "ammo", "sights", "limb", "special", "cure")
_BLOWS = ("attack", "shoot", "slash", "punch", "kick")
_UNREAL = ("not", "modal", "if", "think", "intend", "ask", "request", "elsewhen", "shown", "past")
_OBJECTS = ("foe", "ally", "person", "anyone", "him", "self", "scenery", "glance", "body", *_MEANS)
_OTHERS = ("foe", "ally", "person", "others", "you")
_CLAUSE = ("comma", "but", "break", "colon", "then", "so", "open", "close", "quote", "line")
_OPENERS = (*_CLAUSE, "and", "while", "if", "think", "after", "before", "det", "stop")
_TENSELESS = {"past": "s"}  # a move is told in either tense
_RULES = ("dice", "harm", "roll", "check", "mode", "slot", "weapon", "skill", "item", "foe", "query", "range", "modal")
_SETTING = ("foe", "weapon", "sights", "dice", "ammo")
_REACH, _OPENING = 7, 3  # words


def _passages(tokens: Sequence[Token]) -> list[Passage]:
    """Each sentence of the story, and each run of asides, without what is spoken."""
    found: list[Passage] = []
    for is_aside, run in groupby(sentences(tokens), key=lambda sentence: any(token.aside for token in sentence)):
        told = [[token for token in sentence if not token.spoken] for sentence in run]
        found += [[token for sentence in told for token in sentence]] if is_aside else told
    return [passage for passage in found if any(token.text for token in passage)]


def signs(post: Sequence[Token]) -> list[tuple[Passage, set[str]]]:
    """Each passage of the post, with its signs."""
    size = "terse" if len(post) < 14 else "short" if len(post) < 35 else "long"  # few words leave no room for story
    setting = {_class(token) for token in post if token.kind in _SETTING or token.sense == "aim"}
    return [(passage, _of_passage(passage, size, setting)) for passage in _passages(post)]


def _of_passage(passage: Passage, size: str, setting: set[str]) -> set[str]:
    where = "aside" if any(token.aside for token in passage) else "story"
    classes = [_class(token) for token in passage if token.kind != "line"]
    found = {"any", where, f"{where} {size}", *(f"says {each} in {where}" for each in classes)}
    found |= {f"says {one} {other}" for one, other in pairwise(classes)}
    for at, token in enumerate(passage):
        if token.kind in _DEEDS or token.kind in ("skill", "weapon", "item"):
            found.update(_of_deed(passage, at, where, size, setting))
    if where == "aside":
        found.update(_of_rules(passage))
    return found


def _class(token: Token) -> str:
    if token.kind == "word" or (token.kind in ("skill", "item", "weapon") and len(token.text) < 4):
        return "Name" if token.text.istitle() else token.word
    if token.kind in ("verb", "loose") and token.sense in _BLOWS:
        return f"{token.kind}.blow"
    return f"{token.kind}.{token.sense}" if token.kind in (*_DEEDS, "dice", "slot", "elsewhen", "modal") else token.kind


def stance(passage: Passage, at: int) -> str:
    """What the word at that place is: a "noun", or a deed that is "unreal", "other's" or the poster's "own"."""
    last = passage[at - 1] if at else None
    if passage[at].kind in _DEEDS and last and (last.kind in ("det", "my", "her", "of") or last.form == "owner"):
        return "noun"
    return "unreal" if _mood(passage, at) else "other's" if _actor(passage[:at]) == "other" else "own"


def _of_deed(passage: Passage, at: int, where: str, size: str, setting: set[str]) -> Iterator[str]:
    token, before, after = passage[at], passage[:at], passage[at + 1 : at + _REACH]
    deed, last = _class(token), before[-1].kind if before else "line"
    mood, actor = _mood(passage, at), _actor(before)
    whose = stance(passage, at)
    told = f"{whose} {deed}"
    yield from (
        told,
        f"{told} {where}",
        f"{told} {size}",
        f"{told} after {last}",
        f"{told} form {_TENSELESS.get(token.form, token.form)}",
    )
    yield from (f"{deed} by {actor}", f"{deed} mood {mood}", f"{told} under {token.aside}")
    if token.kind in ("verb", "loose") and token.sense in _BLOWS:
        yield from (f"{told} in a post with {each}" for each in setting)
    if token.kind in _DEEDS:
        objects = [each.kind for each in after if each.kind in _OBJECTS]
        yield from (f"{whose} {token.word}", f"{whose} {token.sense}", f"{told} on {objects[:1]}")
        yield from (f"{told} near {kind}" for kind in objects)
        yield from (f"{told} after {each.kind}" for each in before if each.kind in (*_MEANS, "foe"))


def _mood(passage: Passage, at: int) -> str:
    """The word that makes a deed only wished, denied, asked about or remembered."""
    before = passage[max(0, at - _REACH) : at]
    subjects = [place for place, token in enumerate(before) if token.kind in ("i", "he", "me")]
    for token in reversed(before[max(0, subjects[-1] - 1) :] if subjects else before):  # "if he fires"
        if token.kind in _UNREAL:
            return token.kind
        if token.kind in _CLAUSE or (token.kind == "and" and passage[at].form in ("s", "past")):
            break
    if any(token.kind == "elsewhen" for token in passage[:_OPENING]):
        return "elsewhen"
    end = next((token.kind for token in passage[at:] if token.kind in ("query", "stop", "line", "elsewhen")), "")
    return end if end in ("query", "elsewhen") else ""


def _actor(before: Passage) -> str:
    """The last one named at the head of a clause."""
    for at in reversed(range(len(before))):
        token = before[at]
        if token.kind in ("i", "he") or (token.kind == "me" and token.form != "owner"):
            return "me"
        if token.kind in ("line", "slot"):
            break
        is_a_name = token.kind == "word" and token.text.istitle() and at > 1
        if token.kind == "who" or ((token.kind in _OTHERS or is_a_name) and _heads_a_clause(before, at)):
            return "other"
    return "nobody"


def _heads_a_clause(passage: Passage, at: int) -> bool:
    """As in "while the big guard fires", and not in "found the guard and fired"."""
    lead = list(passage[max(0, at - _OPENING - 1) : at])
    articles = [place for place, token in enumerate(lead) if token.kind in ("det", "my")]
    if articles and all(token.kind == "word" for token in lead[articles[-1] + 1 :]):
        lead = lead[: articles[-1]]
    return not lead or lead[-1].kind in _OPENERS or lead[-1].word.endswith("ly")


def _of_rules(passage: Passage) -> Iterator[str]:
    """An attack is known by what is found together: a bonus, a weapon, dice for damage."""
    said = [token for token in passage if token.aside != "minor"]
    parts = {_class(token) for token in said if token.kind in _RULES or _class(token).endswith("blow")}
    if has_a_bonus(said):
        parts.add("bonus")
    yield from (f"{one} & {other}" for one in parts for other in parts if one <= other)
