"""The moderator's hand in a fight."""

from engine.commands import Commands
from engine.errors import Refused, Unclear
from engine.names import either
from engine.shared.lookup import battle_of
from engine.shared.rulings import check_not_held
from engine.turns.battles import roll_reading
from engine.turns.characters import Character
from engine.turns.encounters import Encounter, TurnPlay
from engine.turns.events import Departed, Modified
from engine.turns.fighters import Modifier
from engine.turns.live_fight import LiveFight
from engine.values import Ruling

command = Commands()


def live_fight_of(play: TurnPlay, who: Character) -> LiveFight:
    return LiveFight(play, battle_of(play, who))


def modify(play: TurnPlay, battle: Encounter, ruling: Ruling) -> None:
    if not ruling.value:
        values = [*filter(None, play.game.rules.modifiable)]
        raise Unclear(f"name the value that it changes: {either(values)}" if values else "this game has no values")
    value = ruling.value if ruling.value in battle.book.vocabulary.values else ""
    modifier = Modifier(ruling.reason or "the GM's modifier", ruling.amount, value=value)
    LiveFight(play, battle).run(Modified(ruling.who or None, modifier))


@command("go|yes [BATTLE]", access="gm")
def go(play: TurnPlay, battle: Encounter) -> None:
    """Roll a turn that was read out of story, without waiting any longer for a mend."""
    check_not_held(battle)
    waiting = battle.waiting.get(battle.fight.actor.name)
    if waiting and waiting.read_at == play.now and waiting.post != play.origin.post:
        raise Refused("that turn has only just been read, so look at the reading first", options=("!go",))
    play.called = battle.due
    if not roll_reading(play, battle):
        raise Refused(f"no reading of {battle.fight.actor.name}'s turn is waiting")


def withdraw(play: TurnPlay, battle: Encounter, who: Character) -> None:
    LiveFight(play, battle).run(Departed(who.name, "withdrawn"))


def award_victory(play: TurnPlay, battle: Encounter, who: Character) -> None:
    """Every enemy yields."""
    live = LiveFight(play, battle)
    fight, winner = live.fight, live.fight.fighters[who.name]
    if not any(ally.standing for ally in fight.allies(winner)):
        raise Refused(f"nobody on the side of {who.name} is standing")
    if not fight.enemies(winner):
        raise Refused(f"{who.name} has no enemy here", options=("!cancel",))
    live.ruled = True
    live.run(*(Departed(enemy.name, "yielded") for enemy in fight.enemies(winner)))
