"""Loads the marked posts, whose form README.md gives."""

import re
from hashlib import sha256
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from engine.orders import Scope
from parsers.orders import lists, turns
from parsers.orders.lists.grammar import battle_list
from parsers.orders.marks import NAMING, marked
from parsers.orders.meanings import Meanings
from parsers.orders.tagger import traits
from parsers.orders.text import lines
from parsers.orders.tokens import Token
from parsers.orders.turns.grammar import turn
from parsers.orders.vocabulary import vocabulary
from training import scopes

TRAINING = Path(__file__).parent
STYLES = {"lists": lists, "turns": turns}
GRAMMARS = {"lists": battle_list, "turns": turn}
ROLES = set(re.findall(r"(?<=`)[a-z-]+(?=`)", (TRAINING / "README.md").read_text(encoding="utf-8")))
MARK = re.compile(r"\{([a-z-]+)(?: ([^{}\n]+))?\}")
_RECORD = re.compile(r"\n*(.*?)\n=> ([^\n]*)", re.DOTALL)
_GLUE = ("det", "my", "stop", "comma", "colon", "of", "to", "with", "be", "and", "for", "prep", "dash", "hash")
_VAGUE_KINDS = ("word", "filler", "light", "i", "he", "me", "round", "him", "it")


class Post(NamedTuple):
    source: str  # with its marks
    label: str
    style: str
    scope: Scope

    @property
    def game(self):
        return STYLES[self.style]

    @property
    def text(self):
        return MARK.sub(lambda mark: mark[2] or mark[1], self.source)

    def tagged(self):
        """Its tokens, and the role of each that has one. A mark on several words means the most telling of them."""
        tokens, spans = self.game.lexicon(self.scope).tokens(self.text), []
        starts = [at for at, token in enumerate(tokens) if token.kind == "line"]
        for line, (first, last) in zip(lines(self.source), pairwise([*starts, len(tokens)]), strict=True):
            lost = 0
            for mark in MARK.finditer(line):
                start, length = mark.start() - lost, len(mark[2] or mark[1])
                lost += len(mark[0]) - length
                inside = [
                    n for n in range(first + 1, last) if tokens[n].start < start + length and tokens[n].end > start
                ]
                spans.append((mark, inside))
        roles = {}
        for mark, inside in spans:
            places = [at for at in inside if tokens[at].kind not in _GLUE] or inside
            if mark[1] not in ROLES or not places:
                raise ValueError(f"{mark[0]} is not a role on a word")
            if mark[1] not in NAMING:
                places = [min(places, key=lambda at: (tokens[at].kind in _VAGUE_KINDS, tokens[at].number is None))]
            roles = dict.fromkeys(places, mark[1]) | roles
        return tokens, roles

    def as_marked(self):
        """What the grammar makes of the marks."""
        tokens, roles = self.tagged()
        return GRAMMARS[self.style](marked(tokens, roles), Meanings(tokens, self.scope))

    def label_of(self, reading):
        plain = self.game.labelled(reading, self.scope)
        if not isinstance(plain, dict):
            return plain if isinstance(plain, str) else "; ".join(plain)
        return "; ".join([*_runs(plain["rounds"]), *plain["conditions"], *plain["after"]])

    def agrees_with(self, reading):
        """A place keeps the player's capitals, and its label may not."""
        return _each_round(self.label_of(reading)) == _each_round(self.label)


def load(file: Path, style: str):
    """A line that begins with "@ " gives the battle of the posts below it."""
    _, *parts = re.split(r"(?:\A|(?<=\n\n))@ (.*)\n", file.read_text(encoding="utf-8"))
    return [
        Post(source, label.strip(), style, scope)
        for scope, posts in zip(map(scopes.described, parts[::2]), parts[1::2], strict=True)
        for source, label in _RECORD.findall(posts)
    ]


def files(style):
    return sorted([*(TRAINING / style).glob("*.txt"), TRAINING / "story.txt"])


def judged_files():
    """The judge needs no marks, so it learns from more posts than the tagger."""
    return [*files("turns"), *sorted((TRAINING / "judged").glob("*.txt"))]


def corpus(style):
    return [post for file in files(style) for post in load(file, style)]


def digest(style, fitted=None):
    """Of the marked posts, and of what the tagger sees of them.

    A new word of a known kind is no part of it, since it needs no refit."""
    kinds = sorted({meaning.kind for meaning in vocabulary(style).phrases.values()})
    texts = [re.sub("\n=> .*", "", file.read_text(encoding="utf-8")) for file in fitted or files(style)]
    return sha256(repr([kinds, traits(Token("word", "a", "a", 0, 1), style), texts]).encode()).hexdigest()


def _runs(rounds):
    for (action, _), run in groupby(enumerate(rounds.items()), lambda item: (item[1][1], int(item[1][0]) - item[0])):
        numbers = [number for _, (number, _) in run]
        yield f"{'-'.join(dict.fromkeys([numbers[0], numbers[-1]]))} {action}"


def _each_round(label):
    def spelt_out(run):
        return "; ".join(f"{n} {run[3]}" for n in range(int(run[1]), int(run[2]) + 1))

    return re.sub(r"\b(\d+)-(\d+) ([^;]*)", spelt_out, label.casefold())
