import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import core
from engine.core import BadNotation, Moment
from engine.core.lexicon import game_words, own_words
from engine.dice import QuickDice
from tests.engine.core.ring import WORDS, Ring

WEAPON = {"Hit": 70, "Level": 10**9, "Damage": core.formula("1d8", WORDS), "Element": ()}


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("deal 1d6 + STRR", 'in "deal 1d6 + ▸STRR", "STRR" is not known. Did you mean "STR"?'),
        ("apply Curse of the Mon", 'Did you mean "Curse of the Moon"?'),
        ("dael 3", 'Did you mean "deal"?'),
        ("deal 1d6 +", "it ends where a number"),
        ("deal (1d6", "a closing bracket"),
        ("explode", 'an effect such as "deal"'),
        ("apply Dizzy", '"Dizzy" is not known as a condition. This game has Poison, Stun'),
        ("deal 3d6 + STR gore damage", 'no element "gore". Leave the word out'),
        ("deal 3 fier damage", 'Did you mean "fire"?'),
        ("heal to full", 'write "heal 100%"'),
        ("heal me fully", 'write "heal 100%"'),
        ("set my HP to full", 'write "heal 100%"'),
        ("lose 3", "say of what: HP, PP"),
        ("1-3: deal 1", "nothing has been rolled"),
        ("roll 1d6; 1: miss; roll 1d6 as place; 1-2: deal 1", 'say which roll, as in "if place is 1-2"'),
        ("let aim be 1d20; let harm be 1d8; if a natural 20: deal 1", "about harm, whose dice show at most 8"),
        ("if the target is grass: deal 1", "say what is grass"),
        ("the target loses their next turn", 'a condition with hinders = "actions"'),
        ("deal STR, doubled if the target is stunned", "x (2 if"),
        ("lower the target's AC and STR by 1", "one value at a time"),
        ("inflict Poison 2 for 3 rounds", "a condition has no strength"),
        ("if 1d6 is 1: the target strikes me", '"when missed: strike"'),
        ("halve the damage", 'after "when attacked:"'),
        ("the target takes 30% more damage", 'in its triggers "when attacked: take 30% more damage"'),
        ("if STR > 1:\n  deal 1\n  deal 2", "put brackets round several"),
        ("deal 1; otherwise deal 2", 'needs an "if"'),
        ("if a natural 20: deal 1", "nothing has been rolled"),
        ("gain 2 STR", "effects change only HP, PP"),
        ("deal the target's Hit", "Hit is a weapon's, not a fighter's (for gear to add to it, make it a stat)"),
        ('say "{foe} reels"', "only {user}, {target} and {amount}"),
        ("deal 3 / 0", "divided by 0"),
        ("deal 101d6", "from 0 to 100"),
        ("deal 1d1001", "from 1 to 1000"),
        ("summon 7 wolves", "from 1 to 6"),
        ("21 times: deal 1", "from 1 to 20"),
        ("20 times: 20 times: 20 times: deal 1", "more than 2000 steps"),
        ("deal " + "(" * 900 + "1" + ")" * 900, "at most 60 deep"),
        ("deal 1" + " " * 2000, "at most 2000 characters"),
    ],
)
def test_a_fault_has_its_place_and_a_likely_mend(text, fault):
    with pytest.raises(BadNotation, match=re.escape(fault)):
        core.effects(text, WORDS)


@pytest.mark.parametrize(
    "text", ["when hit: deal the damage to the attacker", "on hitting if the move's Level is 2: heal 1"]
)
def test_a_trigger_cannot_name_a_value_that_would_always_be_nothing(text):
    with pytest.raises(BadNotation, match="a trigger knows no weapon or move"):
        core.triggers(text, WORDS)


def try_every_way(text):
    """How many of the ways to read it gave a result."""
    uses = {
        core.formula: lambda read, scope: read.roll(scope),
        core.test: lambda read, scope: read.holds(scope),
        core.effects: lambda read, scope: read.run(scope),
        core.cost: lambda read, scope: [amount.roll(scope) for _, amount in read.payments],
        core.triggers: lambda read, scope: [
            core.fire(moment, [("it", each) for each in read], scope, scope.user, scope.target) for moment in Moment
        ],
    }
    results = 0
    for compile_, use in uses.items():
        with suppress(BadNotation):
            use(
                compile_(text, WORDS),
                Ring().scope(weapon=WEAPON, die=QuickDice(ascii(text)).of(1, "")),
            )
            results += 1
    return results


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.text(max_size=30))
def test_any_text_gives_a_result_or_a_known_fault(text):
    assert try_every_way(text) <= 5


def test_so_does_the_manual_with_its_words_shuffled():
    manual = (Path(__file__).parents[3] / "docs/notation.md").read_text("utf-8")
    examples = [re.findall(r"\d+|\w+|\S", line) for line in re.findall(r"^\| `([^`]+)`", manual, re.MULTILINE)]
    assert [words for words in examples if not try_every_way(" ".join(words).replace(" . ", "."))] == []

    random, phrases = Random(1), [*own_words(), *game_words(WORDS), ("0",), ("2.5",), ("999999999",)]
    results = 0
    for _ in range(300):
        words, place = list(random.choice(examples)), random.randrange(6)
        words[place : place + random.randrange(2)] = random.choice(random.choice((phrases, examples)))
        results += try_every_way(" ".join(words))
    assert results > 5


@pytest.mark.parametrize(
    ("read", "text", "mended"),
    [
        (core.effects, "deal double damage", "deal double 1d6 damage"),
        (core.effects, "deal 150% damage", "deal 150% 1d6 damage"),
        (core.triggers, "take 30% more damage", "when attacked: take 30% more damage"),
    ],
)
def test_a_share_of_damage_that_is_not_named_is_offered_a_line_that_works(read, text, mended):
    words = core.Vocabulary(interruptible=True)
    with pytest.raises(BadNotation) as refusal:
        read(text, words)
    assert refusal.value.mended == mended and read(mended, words)
