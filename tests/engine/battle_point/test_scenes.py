"""Standing orders, as a scene gives them."""

import pytest

from daemon.games import find_game
from engine.battle_point.events import Struck
from engine.turns.events import Paid
from parsers.scenes import read_scene
from tests.table import ForcedDice

SCENE = """
rules = "battle-point"
fighter = [
  {{ name = "Bob", side = "a", items = [{{ name = "Bow", close = 15, far = 40 }}], orders = "{orders}" }},
  {{ name = "Jeff", side = "b", hp = 1, orders = "end" }},
  {{ name = "Rex", side = "c", hp = 999, orders = "end" }},
]
"""


@pytest.mark.parametrize(
    ("orders", "paid", "struck"),
    [
        ("attack", ["Bow"] * 2, [("Jeff", "far"), ("Rex", "far")]),
        ("attack Jeff @close", ["Bow"] * 2, [("Jeff", "close"), ("Rex", "close")]),
        ("attack Rex, end", ["Bow"], [("Rex", "far")]),
        ("defend, kick", ["defend", "kick", "kick", "kick"], [("Jeff", None), ("Rex", None), ("Rex", None)]),
    ],
)
def test_orders_repeat_while_they_can_be_paid_and_move_on_to_the_first_standing_enemy(tmp_path, orders, paid, struck):
    (path := tmp_path / "scene.toml").write_text(SCENE.format(orders=orders))
    scene, events = read_scene(path, find_game), []
    scene.rules.fight(scene.setup, ForcedDice(otherwise=100), events)
    turn = events[: [event.kind for event in events].index("TurnEnded")]
    assert [event.what for event in turn if isinstance(event, Paid)] == paid
    assert [(event.target, event.range) for event in turn if isinstance(event, Struck)] == struck
