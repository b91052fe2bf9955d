"""Which name a player meant (G4). An exact name beats a near one, and a tie is never broken."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import MappingProxyType

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.errors import Unclear

_NO_ALIASES: Mapping[str, str] = MappingProxyType({})
_PLAIN = str.maketrans("‘’‚‛ʼ´`“”„‟«»‐‑‒–—―−øłđı", "'''''''\"\"\"\"\"\"-------oldi", "\u00ad\u200b\u200c\u200d\ufeff")
_ACCENT = re.compile("[\u0300-\u036f]")
_WORD = re.compile(r"0*(\d+)|([^\W\d_]+)")
_ARTICLES = ("the", "a", "an")
_SHOWN = 6
_ALIKE = 70  # per cent: a name so like the typed one is offered without the less likely

# How far a typed name is from a real one, nearest first.
_EXACT, _RESPELT, _SAME_WORDS, _PLURAL, _SHORTENED, _MISTYPED = range(6)


def fold(text: str) -> str:
    """The text without the differences that nobody means: case, accents, curly quotes, dashes and spacing."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN)))
    return " ".join(text.casefold().split())


@lru_cache(maxsize=8192)
def slug(name: str) -> str:
    """As the name of a field."""
    return re.sub(r"\W+", "_", fold(name)).strip("_")


def words(name: str) -> tuple[str, ...]:
    """The folded words and numbers of a name, without a leading article."""
    found = tuple(number or word for number, word in _WORD.findall(fold(name).replace("'", "")))
    return found[1:] if len(found) > 1 and found[0] in _ARTICLES else found


def unnumbered(name: str) -> str:
    """The kind of fighter that "Goblin 2" is."""
    return re.sub(r" \d+$", "", name)


def slips(word: str) -> int:
    """How many typing mistakes a word of this length can bear and still be itself."""
    return 0 if len(word) < 4 else 1 if len(word) < 9 else 2


def matches(text: str, names: Iterable[str], aliases: Mapping[str, str] = _NO_ALIASES) -> list[str]:
    """The best candidates among the names: one if sure, several on a tie, none if unknown."""
    spellings = [(name, name) for name in names]
    known = {fold(name): name for name, _ in spellings} if aliases else {}
    spellings += [(alias, known[fold(name)]) for alias, name in aliases.items() if fold(name) in known]
    # Most names lack too many of the letters to be worth ranking. A plural adds "e", "s" and at most one more.
    letters, spare = set("".join(words(text))) - set("es"), sum(slips(word) or 1 for word in words(text))
    ranked = [
        ((*rank, spelling != name and rank[0] == _EXACT), name)
        for spelling, name in spellings
        if len(letters.difference(*words(spelling))) <= spare and (rank := _rank(text, spelling))
    ]
    best = min((rank for rank, _ in ranked), default=None)
    return list(dict.fromkeys(name for rank, name in ranked if rank == best))


def pick(text: str, names: Iterable[str], what: str, aliases: Mapping[str, str] = _NO_ALIASES) -> str:
    """The one name that the text means. `what` is the kind of thing, for the error: "item", "character"."""
    names = list(names)
    found = [text] if text in names else matches(text, names, aliases)
    if len(found) == 1:
        return found[0]
    shown = text.strip() if len(text) <= 60 else f"{text[:60]}…"
    if found:
        raise Unclear(f'"{shown}" could be more than one {what}: {either(found)}')
    if not names:
        raise Unclear(f'there is no {what} called "{shown}"')
    ranked = process.extract(shown, names, processor=fold, limit=_SHOWN)
    alike = [name for name, likeness, _ in ranked if likeness >= _ALIKE and len(names) > _SHOWN]
    nearest = alike or [name for name, _, _ in ranked]
    hint = "it can be" if len(names) <= _SHOWN else "the nearest is" if len(nearest) == 1 else "the nearest are"
    raise Unclear(f'there is no {what} called "{shown}": {hint} {either(nearest)}')


def is_spelt_out(text: str, name: str) -> bool:
    """Whether the text is the name itself, but for its spacing, the order of its words or a plural."""
    rank = _rank(text, name)
    return rank is not None and rank[0] <= _PLURAL and not rank[2]


def either(names: Iterable[str]) -> str:
    """A few of the names, as "A, B or C"."""
    shown = list(names)
    if len(shown) > _SHOWN:
        shown[_SHOWN - 1 :] = [f"one of {len(shown) - _SHOWN + 1} more"]
    return " or ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def _rank(text: str, name: str) -> tuple[int, int, bool] | None:
    """The kind of likeness, the mistakes that it forgives, and whether it leaves part of the name out."""
    typed, real = words(text), words(name)
    if typed == real and fold(text) == fold(name):
        return _EXACT, 0, False
    if not typed or _numbers(typed) not in ([], _numbers(real)):
        return None
    joined, whole = "".join(typed), "".join(real)
    if joined == whole:
        return _RESPELT, 0, False
    if joined.isdigit():
        return None
    if len(real) > 1 and joined == "".join(word if word.isdigit() else word[0] for word in real):
        return _SHORTENED, 0, True
    if rank := _word_by_word(typed, real):
        return rank
    respaced = len(typed) != len(real) and _numbers(typed) == _numbers(real)
    return (_MISTYPED, 1, False) if respaced and slips(joined) and OSA.distance(joined, whole) == 1 else None


def _word_by_word(typed: tuple[str, ...], real: tuple[str, ...]) -> tuple[int, int, bool] | None:
    if len(typed) == 1 < len(real) and len(typed[0]) < 2:
        return None
    left, worst, mistakes = list(real), _SAME_WORDS, 0
    for word in typed:
        likes = [(like, other) for other in left if (like := _likeness(word, other))]
        if not likes:
            return None
        (kind, slipped), other = min(likes)
        left.remove(other)
        worst, mistakes = max(worst, kind), mistakes + slipped
    return worst, mistakes, bool(left) or worst == _SHORTENED


def _likeness(typed: str, real: str) -> tuple[int, int] | None:
    if typed == real:
        return _SAME_WORDS, 0
    if typed.isdigit() or real.isdigit():
        return None
    if typed in (f"{real}s", f"{real}es", f"{real[:-1]}ies", f"{real[:-1]}ves") or real == f"{typed}s":
        return _PLURAL, 0
    if len(typed) >= 3 and real.startswith(typed):
        return _SHORTENED, 0
    allowed = min(slips(real), slips(typed))
    plurals = (f"{real}s",) if typed.endswith("s") else ()
    distance = min(OSA.distance(typed, spelling, score_cutoff=allowed) for spelling in (real, *plurals))
    return (_MISTYPED, distance) if distance <= allowed else None


def _numbers(found: tuple[str, ...]) -> list[str]:
    return [word for word in found if word.isdigit()]
