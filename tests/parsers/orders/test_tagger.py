import subprocess
import sys

from threadpoolctl import threadpool_info

from parsers.orders.lists import lexicon
from parsers.orders.tagger import taggings, traits
from training.scopes import ASUKA, REVAN


def tokens(text, scope):
    return lexicon(scope).tokens(text)


def test_the_same_word_is_an_order_in_one_place_and_story_in_another():
    post = tokens("Raven dodged the orc.\n1: dodge", REVAN)
    (_, roles), *_ = taggings(post, "lists")
    assert {post[at].text: role for at, role in roles.items()} == {"1": "round", "dodge": "dodge"}


def test_names_are_hidden_from_it_so_that_every_battle_reads_alike():
    one, other = tokens("attack Dark Knight with Katana", REVAN), tokens("attack Ice Witch with Spear", ASUKA)
    assert [traits(token, "lists") for token in one] == [traits(token, "lists") for token in other]


def test_it_runs_on_one_thread():
    next(taggings(tokens("dodge", REVAN), "lists"))
    assert all(pool["num_threads"] == 1 for pool in threadpool_info())


def test_neither_plain_orders_nor_story_outside_a_battle_load_it():
    script = """
import sys, types
from parsers.reading import read, read_in_peace
from training.scopes import BOB, REVAN

for style, scope, order in [("lists", REVAN, "1-10: attack Goblin 1"), ("turns", BOB, "attack Jeff with Sword")]:
    rules = types.SimpleNamespace(style=style)
    assert read(rules, order, scope).plain and read_in_peace(rules, order, scope).plain
    assert not read_in_peace(rules, "He dodged the question, and swung his sword at the nettles.", scope)
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
