"""The labelled posts: those that the tagger was fitted to, and those that it has never seen."""

from collections import Counter

import pytest

from parsers.orders.tagger import tagger
from parsers.orders.turns.judge import judge
from training.marked import STYLES, TRAINING, digest, files, judged_files, load

MARKED = pytest.mark.parametrize(
    ("style", "name"), [(style, str(file.relative_to(TRAINING))) for style in STYLES for file in files(style)]
)


def score(posts):
    """The share of the posts that are read exactly, and the share that are read wrongly. The rest are asked about."""
    tally = Counter()
    for post in posts:
        reading = post.game.read(post.text, post.scope)
        tally["exact" if post.agrees_with(reading) else "asked" if post.label_of(reading) == "ask" else "wrong"] += 1
    print(dict(tally))
    return tally["exact"] / len(posts), tally["wrong"] / len(posts)


@MARKED
def test_the_grammar_turns_marks_into_their_reading(style, name):
    posts = load(TRAINING / name, style)
    assert [post.source for post in posts[:: 1 + len(posts) // 2000] if not post.agrees_with(post.as_marked())] == []


@pytest.mark.parametrize("style", STYLES)
def test_a_taggers_weights_are_not_stale(style):
    assert tagger(style).fitted_to == digest(style), f"run: python -m training.fit {style}"


def test_the_judges_weights_are_not_stale():
    assert judge().fitted_to == digest("turns", judged_files()), "run: python -m training.fit_judge"


@pytest.mark.parametrize(("kind", "least_exact", "most_wrong"), [("ordinary", 0.9, 0.02), ("inventive", 0.54, 0.09)])
def test_posts_that_it_has_never_seen(kind, least_exact, most_wrong):
    exact, wrong = score(
        [post for style in STYLES for post in load(TRAINING / "unseen" / f"{style}-{kind}.txt", style)]
    )
    assert exact >= least_exact
    assert wrong <= most_wrong
