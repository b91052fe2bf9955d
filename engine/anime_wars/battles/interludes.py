"""A night fought a few rounds at a time, so that the GM can step in. Each part has its own dice and record."""

from msgspec.structs import replace

from engine.anime_wars.combat.events import Event, Triggered
from engine.anime_wars.combat.fighter import Entrant
from engine.anime_wars.combat.setup import Setup
from engine.anime_wars.orders import ROUNDS, BattleList
from engine.anime_wars.state import Battle, Play
from engine.commands import Commands
from engine.errors import Refused
from engine.shared.rulings import resolve

command = Commands()


@command("resolve [BATTLE] [for] ROUNDS rounds|round", access="gm")
def resolve_rounds(play: Play, battle: Battle, rounds: int) -> None:
    """Fight only the next few rounds, and then hold the battle for you to step in: "!resolve 3 rounds"."""
    if battle.stakes == "spar":
        raise Refused("a spar changes no sheet, so it cannot stop part way")
    if not 1 <= rounds <= (left := ROUNDS - battle.fought):
        raise Refused(f"this night has {left} more to fight, so ask for 1 to {left} rounds")
    resolve(play, battle)
    battle.last_round = battle.fought + rounds


def as_far_as_fought(setup: Setup, events: list[Event]) -> Setup:
    """The record is public, so it leaves out each list's later rounds, and the conditions that have not come up."""

    def shown(entrant: Entrant) -> Entrant:
        if (orders := entrant.orders) is None:
            return entrant
        heeded = [e.conditional for e in events if isinstance(e, Triggered) and e.actor == entrant.sheet.name]
        plan = orders.plan()[: setup.last_round] if orders.rounds else []
        conditions = tuple(conditional for conditional in orders.conditions if conditional in heeded)
        return replace(entrant, orders=BattleList(dict(enumerate(plan, 1)), conditions))

    return replace(setup, sides=[list(map(shown, side)) for side in setup.sides])


def stop_part_way(play: Play, battle: Battle) -> None:
    """The lists stand, and may be changed. The dice are new, since the old seed is about to be shown."""
    battle.fought, battle.last_round = battle.last_round, ROUNDS
    battle.held = f"the GM steps in after round {battle.fought}"
    play.seal(battle)
    play.set_cut_off(battle)
