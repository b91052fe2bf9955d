import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.orders import Question, Scope
from parsers.orders import lists, turns
from parsers.orders.lexicon import Lexicon
from parsers.orders.marks import marked
from parsers.orders.meanings import Meanings
from parsers.orders.vocabulary import vocabulary
from training.marked import GRAMMARS, ROLES
from training.scopes import AWKWARD, BOB, REVAN

GAMES = pytest.mark.parametrize(("game", "scope"), [(lists, REVAN), (turns, BOB)])
LONELY = Scope(me="?", asked=(Question("", "", ("1: block", "defend")),))


def word_salad(game, scope):
    """One phrase of each meaning, so that the grammar meets every kind of token in every order."""
    entries = vocabulary(game.__name__.rpartition(".")[2]).phrases
    phrases = {meaning[:2]: " ".join(phrase) for phrase, meaning in reversed(entries.items())}
    names = [scope.me, *scope.allies, *scope.enemies, *scope.weapons, *scope.items, *scope.skills]
    marks = [*'.,:;-()?"+%<\n\t', "0", "1", "3", "10", "99", "x2", "attack", "round"]
    pieces = st.sampled_from([*phrases.values()]) | st.sampled_from(names) | st.sampled_from(marks)
    return st.lists(pieces, max_size=14).map(" ".join)


@GAMES
def test_any_text_gives_an_order_a_question_or_nothing(game, scope):
    @settings(derandomize=True, deadline=None, max_examples=300, database=None)
    @given(word_salad(game, scope) | st.text(), st.sampled_from([scope, AWKWARD, LONELY]))
    def check(text, names):
        reading = game.read(text, names)
        assert reading is None or reading.order or reading.questions

    check()


@GAMES
def test_any_roles_on_any_words_give_an_order_a_question_or_nothing(game, scope):
    @settings(derandomize=True, deadline=None, max_examples=300, database=None)
    @given(word_salad(game, scope), st.dictionaries(st.integers(0, 14), st.sampled_from(sorted(ROLES))))
    def check(text, roles):
        style = game.__name__.rpartition(".")[2]
        tokens = Lexicon(vocabulary(style), scope).tokens(text)
        marks = marked(tokens, {at: role for at, role in roles.items() if at < len(tokens)})
        reading = GRAMMARS[style](marks, Meanings(tokens, scope))
        assert reading is None or reading.order or reading.questions

    check()


@GAMES
@pytest.mark.parametrize("count", ["1000000", "9" * 5000, "0"])
def test_an_absurd_count_is_a_question(game, scope, count):
    reading = game.read(f"attack {scope.enemies[0]} x{count}", scope)
    assert reading.order is None
    assert len(reading.questions) == 1


@GAMES
def test_nothing_inside_quotes_is_an_order_however_deep(game, scope):
    assert game.read("[quote]" * 5000 + f"1: attack {scope.enemies[0]}" + "[/quote]" * 5000, scope) is None
