"""Buying, selling and what one wears (A9, A10)."""

from msgspec import Struct

from engine.anime_wars.book import Armament, Book, Item, Model, Place
from engine.anime_wars.campaign.garage import arm, at_hand, disarm, own_vehicle, scrap, show
from engine.anime_wars.campaign.requirements import check_free, named, owned_item, pay, whereabouts
from engine.anime_wars.gear import check_load, give_up, receive, reequip
from engine.anime_wars.profile import Profile
from engine.anime_wars.sheet import Sheet
from engine.anime_wars.state import Play, fleet, pile_at
from engine.commands import Commands, Goods, Lot
from engine.errors import Refused

LEAST_PRICE = 5
LARGEST_LOT = 1000

command = Commands()


class Receipt(Struct, frozen=True):
    sheet: Sheet
    verb: str
    lots: list[Lot]
    credits: int = 0


def wares(book: Book) -> dict[str, Item | Model | Armament]:
    return {**book.armaments, **book.vehicles, **book.items}


def barter(sheet: Sheet, place: Place, book: Book) -> int:
    return Profile(sheet, book).barter if place.barter else 0


def buying_price(listed: int, barter: int) -> int:
    """The floor of 5 never raises a cheaper price."""
    return max(min(listed, LEAST_PRICE), listed - barter)


def selling_price(listed: int, barter: int, book: Book) -> int:
    """Never above what the same character would pay, or money could be printed."""
    return max(0, min(listed * book.house.sell_percent // 100 + barter, buying_price(listed, barter)))


def check_lots(lots: list[Lot]) -> None:
    if any(lot.amount > LARGEST_LOT for lot in lots if lot.name != "credits"):
        raise Refused(f"at most {LARGEST_LOT} of a thing change hands at once")


@command("buy ammo [for VEHICLE]")
def buy_ammo(play: Play, me: Sheet, vehicle: str | None = None) -> None:
    """Refill a vehicle's ammo at a garage."""
    ride, guns = at_hand(own_vehicle(play, me, vehicle)), play.book.armaments
    if not whereabouts(play, me).garage:
        raise Refused(f"there is no garage at {me.location}")
    if not any(ride.fired.values()):
        raise Refused(f"{ride.name} has all its ammo")
    pay(me, price := sum(used * guns[name].ammo_price for name, used in ride.fired.items() if name in guns), "the ammo")
    ride.fired = {}
    play.announce(show(play, ride, f"{me.name} buys ammo for {price}c, and has {me.credits}c left"), me)


@command("buy|purchase GOODS")
def buy(play: Play, me: Sheet, goods: Goods) -> None:
    """Buy from the shop where you are. What fits a free slot is equipped."""
    book, known = play.book, wares(play.book)
    lots = [Lot(amount, named(play, name, known, "thing for sale")) for amount, name in goods]
    check_lots(lots)
    place = whereabouts(play, me)
    for name in (lot.name for lot in lots if lot.name not in place.sells):
        shops = " or ".join(other.name for other in book.places.values() if name in other.sells)
        raise Refused(f"no {name} is sold at {place.name}" + (f": go to {shops}" if shops else ""))
    price = sum(amount * buying_price(known[name].price, barter(me, place, book)) for amount, name in lots)
    pay(me, price, f"the {lots[0].name}" if lots == [(1, lots[0].name)] else "that")
    for name in (lot.name for lot in lots for _ in range(lot.amount)):
        match known[name]:
            case Item():
                receive(me, name, book)
            case Armament():
                arm(play, me, name)
            case Model() if name in me.vehicles:
                raise Refused(f"{me.name} already has a {name}")
            case Model():
                me.vehicles.append(name)
    if any(lot.name in book.items for lot in lots):
        check_load(me, book)
    play.announce(Receipt(me, "buys", lots, price), me)


@command("sell GOODS")
def sell(play: Play, me: Sheet, goods: Goods) -> None:
    """Sell to the shop where you are."""
    book, vehicles = play.book, {vehicle.model: vehicle for vehicle in fleet(play.game, me)}
    own = [*me.items, *me.equipped, *vehicles, *(name for vehicle in vehicles.values() for name in vehicle.handheld)]
    lots = [Lot(amount, named(play, name, own, f"thing of {me.name}'s")) for amount, name in goods]
    check_lots(lots)
    if not (place := whereabouts(play, me)).sells:
        raise Refused(f"there is no shop at {place.name}")
    price, edge = 0, barter(me, place, book)
    for name in (lot.name for lot in lots for _ in range(lot.amount)):
        listed = wares(book).get(name, Item(name=name)).price
        if name in me.vehicles:
            listed = scrap(play, me, at_hand(vehicles[name]))
        elif name in book.armaments:
            disarm(play, me, name)
        else:
            give_up(me, name)
        price += selling_price(listed, edge, book)
    me.credits += price
    check_bags(me, lots, book)
    play.announce(Receipt(me, "sells", lots, price), me)


def check_bags(me: Sheet, parted_with: list[Lot], book: Book) -> None:
    """One may always lighten a load, but not give up the bag that holds it."""
    if any(book.item(lot.name).bonus.get("carry", 0) > 0 for lot in parted_with):
        check_load(me, book)


@command("equip|wield|wear GOODS", battle_word=True)
def equip(play: Play, me: Sheet, goods: Goods) -> None:
    """Put on or take up items. What they replace goes into your pack."""
    names = [owned_item(play, me, name) for amount, name in goods for _ in range(min(amount, 3))]
    check_free(me)
    old = me.equipped
    me.equipped, me.items = reequip(me, names, play.book)
    for name in names:
        if not play.book.item(name).worn:
            raise Refused(f"the {name} is not something to equip")
        if me.equipped.count(name) < names.count(name):
            raise Refused(f"{me.name} has no {'other ' * (name in me.equipped)}{name}, or no slot left for it")
    if len(me.equipped) < len(old) or bag_room(old, play.book) != bag_room(me.equipped, play.book):
        check_load(me, play.book)
    play.announce(Receipt(me, "equips", [Lot(1, name) for name in names]), me)


def bag_room(equipped: list[str], book: Book) -> int:
    return sum(book.item(name).bonus.get("carry", 0) for name in equipped)


@command("unequip ITEM", battle_word=True)
def unequip(play: Play, me: Sheet, item: str) -> None:
    """Put an equipped item into your pack."""
    name = named(play, item, me.equipped, f"equipped item of {me.name}'s")
    check_free(me)
    me.equipped.remove(name)
    me.items.append(name)
    check_load(me, play.book)
    play.announce(Receipt(me, "puts away", [Lot(1, name)]), me)


@command("drop GOODS", access="anyone")
def drop(play: Play, me: Sheet, goods: Goods) -> None:
    """Leave items where you are, for anyone to pick up. A broken one is thrown away."""
    own = me.items + me.equipped + me.broken
    lots = [Lot(amount, named(play, name, own, f"item of {me.name}'s")) for amount, name in goods]
    place = whereabouts(play, me)
    for amount, name in lots:
        if amount == 1 and name in me.broken:
            me.broken.remove(name)
        else:
            give_up(me, name, amount)
            pile_at(play.game, place.name).extend([name] * amount)
    check_bags(me, lots, play.book)
    play.announce(Receipt(me, "leaves", lots), me)


@command("pick up GOODS", access="anyone")
def pick_up(play: Play, me: Sheet, goods: Goods) -> None:
    """Take what has been left where you are."""
    pile = pile_at(play.game, whereabouts(play, me).name)
    lots = [Lot(amount, named(play, name, pile, "thing lying here")) for amount, name in goods]
    for amount, name in lots:
        if amount > pile.count(name):
            raise Refused(f"only {pile.count(name)} {name} lies here")
        for _ in range(amount):
            pile.remove(name)
            receive(me, name, play.book)
    check_load(me, play.book)
    play.announce(Receipt(me, "picks up", lots), me)
