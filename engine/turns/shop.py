"""What a player spends between battles: money on whatever has a price, and a new level's points on stats."""

from engine.commands import Commands, Goods
from engine.errors import Refused, Unclear
from engine.fields import spellings
from engine.names import either, pick
from engine.shared.lookup import check_out_of_battle
from engine.turns.characters import Character
from engine.turns.encounters import TurnPlay
from engine.turns.entries import Entry
from engine.turns.experience import grow
from engine.turns.lives import give, take
from engine.turns.news import CatalogueListed, StatsRaised, Traded
from engine.turns.sheets import check

with_money, with_points = Commands(), Commands()


def check_at_leisure(me: Character) -> None:
    check_out_of_battle(me)
    if me.lifeless:
        raise Refused(f"{me.name} is dead")


def trade(play: TurnPlay, me: Character, goods: Goods, wares: dict[str, Entry], sign: int) -> None:
    catalogue, lots, price = play.catalogue, [], 0
    for amount, text in goods:
        name = play.pick(text, wares, "thing for sale" if sign > 0 else f"item of {me.name}'s")
        check_at_leisure(me)
        if (each := wares[name].price) is None:
            raise Refused(f"{name} has no price, so ask the GM")
        if name in catalogue.skills and (amount > 1 or name in me.skills):
            raise Refused(f"{name} is learnt only once")
        give(play, me, name, amount) if sign > 0 else take(play, me, name, amount)
        price += amount * each if sign > 0 else -amount * (each // 2)
        lots.append(f"{amount} × {name}" if amount > 1 else name)
    if price > me.money:
        raise Refused(f"that costs {price}, and {me.name} has {me.money}")
    me.gain("money", -price)
    check(me, play.game.sheets.before(me.name), catalogue)
    play.announce(Traded(me, lots, price), me)


@with_money("shop|store", access="anyone")
def show_shop(play: TurnPlay) -> None:
    """List the catalogue, with its prices."""
    play.say(CatalogueListed())


@with_money("buy|purchase GOODS")
def buy(play: TurnPlay, me: Character, goods: Goods) -> None:
    """Buy items or skills at their price in !catalogue."""
    trade(play, me, goods, play.catalogue.items | play.catalogue.skills, +1)


@with_money("sell GOODS")
def sell(play: TurnPlay, me: Character, goods: Goods) -> None:
    """Sell items for half their price."""
    trade(play, me, goods, me.gear(play.catalogue), -1)


@with_points("level up [STATS]", "levelup|level-up [STATS]")
def level_up(play: TurnPlay, me: Character, stats: Goods | None = None) -> None:
    """Spend the points of a new level, one for each stat that you name."""
    rules, fields = play.catalogue.rules, spellings(type(me), play.game.rules.labels)
    names = {rules.field(name): name for name, stat in rules.stats.items() if stat.range}
    spelt = {label: field for label, field in fields.items() if field in names}
    raised = [spelt[pick(text, spelt, "stat")] for amount, text in stats or () for _ in range(amount)]
    check_at_leisure(me)
    if not me.unspent_points or len(raised) > me.unspent_points:
        raise Refused(f"each stat takes a point, and {me.name} has {me.unspent_points or 'none'} to spend")
    if not raised:
        raise Unclear(f"name a stat for each point, and {me.name} has {me.unspent_points}: {either(names.values())}")
    sizes = play.catalogue.sizes(me)
    for field in raised:
        me.gain(field, 1)
    me.unspent_points -= len(raised)
    grow(play, me, sizes)
    play.announce(StatsRaised(me, [names[field] for field in raised]), me)
