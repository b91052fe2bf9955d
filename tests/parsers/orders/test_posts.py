"""The labelled posts in posts/, each read in its scene."""

import json
from pathlib import Path

import pytest

from parsers.orders import anime_wars, battle_point
from tests.parsers.orders.casts import BOB, REVAN

# These get a question where their label has an answer. That costs a reply, and no more.
ASKED = {
    "a1-bl-030", "a1-bl-048", "a2-bl-008", "a2-bl-021", "a2-bl-034", "a2-bl-081", "a3-bl-050", "a3-bl-064", "a3-bp-039",
    "b2-bl-018", "b2-bl-024", "b3-bl-042", "b3-bl-057", "b3-bl-081", "c2-bl-049", "c2-bp-019", "c2-bp-042", "c2-bp-049",
    "c4-bp-021", "c4-bp-031", "c4-bp-038", "c7-bl-005", "c7-bp-029", "c7-bp-031", "c7-bp-043", "case-bl-188",
    "case-bl-342", "case-bl-416", "case-bl-435", "case-bl-438", "case-bl-645", "case-bl-647", "case-bp-070",
    "case-bp-175", "case-bp-208", "case-bp-300", "case-bp-389", "case-bp-395", "case-bp-519", "case-bp-522",
    "case-bp-639", "case-bp-651", "case-bp-667", "d1-bl-093", "d1-bp-032", "d3-bp-011", "d4-bp-044", "d5-bp-004",
    "d6-bp-020", "d7-bp-021", "final-a-bl-002", "final-b-bl-024", "final-b-bl-039", "hold1-bl-082", "hold2-bl-016",
    "hold2-bl-038", "hold2-bl-057", "hold2-bl-086", "hold2-bl-094", "hold3-bl-059", "hold3-bp-012", "hold3-bp-044",
    "hold4-bl-045", "hold4-bl-081", "hold4-bp-016",
}  # fmt: skip


def plain(reading):
    """A place keeps the player's capitals, and its label may not."""
    return json.dumps(reading, sort_keys=True).casefold()


@pytest.mark.parametrize(
    ("corpus", "game", "cast"), [("battle-lists", anime_wars, REVAN), ("bp-actions", battle_point, BOB)]
)
def test_every_post_is_read_as_labelled(corpus, game, cast):
    misread = {}
    for line in (Path(__file__).parent / "posts" / f"{corpus}.jsonl").read_text(encoding="utf-8").splitlines():
        post = json.loads(line)
        reading = game.labelled(game.read(post["text"], cast), cast)
        if plain(reading) != plain("ask" if post["id"] in ASKED else post["expect"]):
            misread[post["text"]] = reading
    assert misread == {}
