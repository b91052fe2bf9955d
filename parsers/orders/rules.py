"""A small grammar's rules: regular expressions over tokens, and what a match becomes."""

import re
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from parsers.orders.tokens import Token, join, numbers

Build = Callable[[list[Token]], list[Token]]

# A token is spelt as "<" and a character each for its kind, sense, form and word, so that `re` does the matching.
_WIDTH = 5
_TERM = re.compile(r"([a-z]+)(?:\.([a-z]+))?(?::([a-z]+))?|'([^']+)'")
_symbols: dict[str, str] = {}  # for each name that some rule uses


class Rule:
    """A pattern such as "round num (dash num)?". A term is `kind`, `kind.sense`, `kind:form`, `'word'` or `any`.

    Every repeat is bounded, so that time stays linear.
    """

    def __init__(self, pattern: str, build: Build) -> None:
        self.pattern = re.compile(_TERM.sub(_term, pattern).replace(" ", ""))
        self.build = build


def rewrite(tokens: list[Token], rules: Iterable[Rule]) -> list[Token]:
    spelt = None
    for rule in rules:
        spelt = spelt or "".join(map(_spelling, tokens))
        rewritten, done = [], 0
        for match in rule.pattern.finditer(spelt):
            start, end = match.start() // _WIDTH, match.end() // _WIDTH
            rewritten += tokens[done:start] + rule.build(tokens[start:end])
            done = end
        if done:
            tokens, spelt = rewritten + tokens[done:], None
    return tokens


def becomes(kind: str, sense: str = "", form: str = "", count: Callable[..., Iterable[int]] = lambda *n: n) -> Build:
    """The match becomes one token, whose numbers `count` works out from the numbers in the match."""
    return lambda match: [join(match, kind, sense=sense, form=form, numbers=tuple(count(*numbers(match))))]


def last_becomes(kind: str, **fields: object) -> Build:
    """The rest of the match is only the setting in which its last token means something else."""
    return lambda match: [*match[:-1], replace(match[-1], kind=kind, **fields)]


def only_last(kind: str) -> Build:
    return lambda match: [replace(match[-1], kind=kind)]


def keeping(*kinds: str) -> Build:
    return lambda match: [token for token in match if token.kind in kinds]


def without(*kinds: str) -> Build:
    return lambda match: [token for token in match if token.kind not in kinds]


dropped = keeping()


def _spelling(token: Token) -> str:
    symbol = _symbols.get
    return f"<{symbol(token.kind, '_')}{symbol(token.sense, '_')}{symbol(token.form, '_')}{symbol(token.word, '_')}"


def _term(term: re.Match[str]) -> str:
    parts = [
        "." if part in (None, "any") else _symbols.setdefault(part, chr(0x4E00 + len(_symbols)))
        for part in term.groups()
    ]
    return f"(?:<{''.join(parts)})"
