import re
from collections import Counter
from pathlib import Path

import pytest

from engine.dice import SealedDice, digest

DOC = (Path(__file__).parents[2] / "docs" / "dice.md").read_text("utf-8")


def test_the_recipe_in_the_docs_gives_the_same_rolls():
    recipe = {}
    exec(re.search(r"```python\n(.*?)```", DOC, re.S)[1], recipe)
    dice = SealedDice("9f2c" * 16)
    for moment, actor, sides in [(1, "Revan", 6), (1, "Revan", 4), (1, "Zoë", 20), (2, "Revan", 100)]:
        dice.of(moment, actor)(sides)
    assert [roll.key for roll in dice.rolls] == ["1:Revan:1", "1:Revan:2", "1:Zoë:1", "2:Revan:1"]
    assert [roll.face for roll in dice.rolls] == [recipe["roll"](dice.seed, r.key, r.sides) for r in dice.rolls]
    assert recipe["commitment"](dice.seed) == digest(dice.seed)


def test_the_worked_example_in_the_docs_is_right():
    assert digest("abc:1:Revan:1") in DOC
    assert f"the roll is {SealedDice('abc').of(1, 'Revan')(6)}." in DOC


def test_one_actors_rolls_move_nobody_elses():
    alone, after_others = SealedDice("seed"), SealedDice("seed")
    after_others.of(1, "Raven")(6)
    assert alone.of(1, "Revan")(10**9) == after_others.of(1, "Revan")(10**9)


@pytest.mark.parametrize(
    ("sides", "chi_squared_at_one_in_a_thousand"), [(4, 16.3), (6, 20.5), (20, 43.8), (100, 148.2)]
)
def test_dice_are_unbiased(sides, chi_squared_at_one_in_a_thousand):
    roll = SealedDice("seed").of(1, "Revan")
    faces = Counter(roll(sides) for _ in range(300 * sides))
    assert sorted(faces) == list(range(1, sides + 1))
    assert sum((seen - 300) ** 2 / 300 for seen in faces.values()) < chi_squared_at_one_in_a_thousand
