"""Gives each word of a post its role in an order, or none.

Whether "shoots" is an order turns on all that stands around it, which no short list of rules captures. So a small
recurrent network reads the words' traits in both directions. Its weights are fitted to marked posts: `make weights`.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from parsers.orders.marks import Roles
from parsers.orders.tokens import Token

Array = NDArray[np.float32]

WEIGHTS = files(__package__) / "weights"  # a file for each style of order
LAYERS = 2
NO_ROLE = ""

_SURE = 0.7  # a role less likely than this has a rival, which must be weighed
_HIDDEN = ("dice", "foe", "ally", "me", "stranger", "skill", "item", "weapon", "vehicle")


def traits(token: Token, style: str) -> list[str]:
    """All that the tagger sees of a token. A name is only its kind, so what is learnt in one battle holds in any."""
    number = str(min(token.number or 0, 11))
    word = token.kind if token.kind in _HIDDEN else number if token.kind == "num" else token.word
    unknown = token.word if token.kind == "word" else ""
    return [
        f"word {word}",
        f"also {token.also}",
        f"kind {token.kind} in {style}",
        f"sense {token.kind}.{token.sense}",
        f"form {token.form}",
        f"capital {token.text[:2].istitle()} spoken {token.spoken}",
        f"aside {token.aside}",
        f"begins {unknown[:3]}",
        f"ends {unknown[-3:]}",
    ]


def taggings(tokens: Sequence[Token], style: str) -> Iterator[tuple[Token, Roles]]:
    """The likeliest roles. Then, from the most doubtful token on, the same with that token in its rival role."""
    network = tagger(style)
    odds = network.odds(tokens)
    rivals, likeliest = np.argsort(odds)[:, -2:].T.tolist()
    roles = {at: network.roles[role] for at, role in enumerate(likeliest) if network.roles[role]}
    yield tokens[0], roles
    certainty = odds.max(axis=1)
    for at in sorted(np.flatnonzero(certainty < _SURE).tolist(), key=certainty.item):
        yield tokens[at], {n: role for n, role in (roles | {at: network.roles[rivals[at]]}).items() if role}


class Tagger:
    def __init__(self, style: str) -> None:
        threadpool_limits(1)  # on a busy machine, threads that wait for each other make a post ten times slower
        with (WEIGHTS / f"{style}.npz").open("rb") as file, np.load(file) as stored:
            arrays = dict(stored)
        self.style, self.fitted_to = style, str(arrays.pop("fitted_to", ""))
        self.roles: list[str] = arrays.pop("roles").tolist()
        self._rows = {trait: row for row, trait in enumerate(arrays.pop("traits").tolist())}
        self._weights: dict[str, Array] = {name: array.astype(np.float32) for name, array in arrays.items()}

    def odds(self, tokens: Sequence[Token]) -> Array:
        """For each token, how likely each role is. Row 0 stands for a trait that was never seen."""
        weights = self._weights
        rows = [[self._rows.get(trait, 0) for trait in traits(token, self.style)] for token in tokens]
        own = state = weights["embedding"][rows].sum(1)
        for layer in range(LAYERS):
            state = _both_ways(state, *(weights[f"{part}{layer}"] for part in ("input", "memory", "bias")))
        scores = np.hstack([state, own]) @ weights["output"] + weights["bias"]
        odds: Array = np.exp(scores - scores.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        return odds


tagger = cache(Tagger)


def _both_ways(inputs: Array, input_weights: Array, memory_weights: Array, bias: Array) -> Array:
    """An LSTM layer. The forward and the backward pass run as one, since each call into numpy costs the most."""
    steps = (np.stack([inputs, inputs[::-1]]) @ input_weights + bias).swapaxes(0, 1)[:, :, None]
    width = memory_weights.shape[1]
    states = np.empty((len(steps), 2, 1, width), np.float32)
    state = cell = np.zeros_like(states[0])
    for at, step in enumerate(steps):
        gates = np.tanh(step + state @ memory_weights)
        opened = gates * 0.5 + 0.5  # the logistic function, since the gates' weights are stored halved
        cell = opened[..., width : 2 * width] * cell + opened[..., :width] * gates[..., 2 * width : 3 * width]
        states[at] = state = opened[..., 3 * width :] * np.tanh(cell)
    return np.hstack([states[:, 0, 0], states[::-1, 1, 0]])
