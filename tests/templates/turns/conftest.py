from tests.engine.battle_point.conftest import brawl, duel, yard, yard_with  # noqa: F401
from tests.engine.turns.conftest import game, rulebook  # noqa: F401
