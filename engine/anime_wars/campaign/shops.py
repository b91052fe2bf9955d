"""Buying and selling (A9)."""

from typing import Literal

from engine.anime_wars.campaign.belongings import Receipt, check_bags, check_lots
from engine.anime_wars.campaign.garage import add_fitting, arm, at_hand, check_garage, disarm, own_vehicle, scrap, show
from engine.anime_wars.campaign.money import pay
from engine.anime_wars.campaign.requirements import elsewhere, named, owned, whereabouts
from engine.anime_wars.catalogue import Armament, Catalogue, Fitting, Item, Model, Place
from engine.anime_wars.gear import check_load, give_up, receive
from engine.anime_wars.profile import Profile
from engine.anime_wars.sheet import Sheet
from engine.anime_wars.state import Bargain, Play, fleet
from engine.commands import Commands, Goods, Lot
from engine.errors import Refused
from engine.names import is_spelt_out

LEAST_PRICE = 5
BARGAIN_DAYS = 7

command = Commands()


def wares(catalogue: Catalogue) -> dict[str, Item | Model | Armament | Fitting]:
    return {**catalogue.fittings, **catalogue.armaments, **catalogue.vehicles, **catalogue.items}


def barter(sheet: Sheet, place: Place, catalogue: Catalogue) -> int:
    return Profile(sheet, catalogue).barter if place.barter else 0


def buying_price(listed: int, barter: int) -> int:
    """The floor of 5 never raises a cheaper price."""
    return max(min(listed, LEAST_PRICE), listed - barter)


def selling_price(listed: int, barter: int, catalogue: Catalogue) -> int:
    """Never above what the same character would pay, or money could be printed."""
    return max(0, min(listed * catalogue.house.sell_percent // 100 + barter, buying_price(listed, barter)))


def lately_paid(play: Play, name: str, price: int) -> int:
    """That price, or the least that anybody has paid this week. Else one could buy cheap for a friend to sell dear."""
    bargain = play.game.ledger("bargains", Bargain).get(name)
    return min(price, bargain.price) if bargain and (play.day - bargain.day).days <= BARGAIN_DAYS else price


@command("buy ammo [for VEHICLE]")
def buy_ammo(play: Play, me: Sheet, vehicle: str | None = None) -> None:
    """Refill a vehicle's ammo at a garage."""
    ride, guns = at_hand(own_vehicle(play, me, vehicle)), play.catalogue.armaments
    check_garage(play, me)
    if not any(ride.fired.values()):
        raise Refused(f"{ride.name} has all its ammo")
    place = whereabouts(play, me)
    pay(
        me,
        place,
        price := sum(used * guns[name].ammo_price for name, used in ride.fired.items() if name in guns),
        "the ammo",
    )
    ride.fired = {}
    play.announce(show(play, ride, f"{me.name} buys ammo for {place.price(price)}, and has {me.funds(place)} left"), me)


def ware_named(play: Play, text: str) -> str:
    """An exact name beats a near one (G4), so asking for a dragon buys no Dragon Scale."""
    name = named(play, text, wares(play.catalogue), "thing for sale")
    if not is_spelt_out(text, name) and any(is_spelt_out(text, kind) for kind in play.catalogue.bestiary):
        raise Refused(f'"{text}" is a creature, and none is for sale', options=(f"buy {name}",))
    return name


def pay_for(play: Play, me: Sheet, lots: list[Lot]) -> int:
    catalogue, known = play.catalogue, wares(play.catalogue)
    check_lots(lots)
    place = whereabouts(play, me)
    if lacking := next((lot.name for lot in lots if lot.name not in place.sells), None):
        raise elsewhere(play, f"no {lacking} is sold at {place.name}", lambda other: lacking in other.sells)
    price = 0
    for amount, name in lots:
        each = buying_price(known[name].price, barter(me, place, catalogue))
        price += amount * each
        cheapest_lately = each == lately_paid(play, name, each)
        if each < known[name].price and cheapest_lately:
            play.game.ledger("bargains", Bargain)[name] = Bargain(each, play.day)
    pay(me, place, price, f"the {lots[0].name}" if lots == [(1, lots[0].name)] else "that")
    return price


@command("fit FITTING to|on VEHICLE", "fit VEHICLE with FITTING")
def fit(play: Play, me: Sheet, fitting: str, vehicle: str) -> None:
    """Buy life support, a hyper engine or the like, and have it fitted."""
    fitting = named(play, fitting, play.catalogue.fittings, "fitting")
    ride, place = at_hand(own_vehicle(play, me, vehicle)), whereabouts(play, me)
    add_fitting(play, ride, play.catalogue.fittings[fitting])
    price = place.price(pay_for(play, me, [Lot(1, fitting)]))
    play.announce(show(play, ride, f"{me.name} has {fitting} fitted for {price}, and has {me.funds(place)} left"), me)


@command("buy|purchase GOODS")
def buy(play: Play, me: Sheet, goods: Goods) -> None:
    """Buy from the shop where you are. What fits a free slot is equipped."""
    catalogue, known = play.catalogue, wares(play.catalogue)
    lots = [Lot(amount, ware_named(play, name)) for amount, name in goods]
    price = pay_for(play, me, lots)
    for name in (lot.name for lot in lots for _ in range(lot.amount)):
        match known[name]:
            case Item():
                receive(me, name, catalogue)
            case Armament():
                arm(play, me, name)
            case Fitting() as fitting:
                add_fitting(play, at_hand(own_vehicle(play, me, None)), fitting)
            case Model() if name in me.vehicles:
                raise Refused(f"{me.name} already has a {name}")
            case Model():
                me.vehicles.append(name)
    if any(lot.name in catalogue.items for lot in lots):
        check_load(me, catalogue)
    play.announce(Receipt(me, "buys", lots, price), me)


@command("sell GOODS [for NOTHING]")
def sell(play: Play, me: Sheet, goods: Goods, nothing: Literal["nothing"] | None = None) -> None:
    """Sell to the shop where you are. It asks before it takes something for nothing."""
    catalogue, vehicles = play.catalogue, {vehicle.model: vehicle for vehicle in fleet(play.game, me)}
    own = [
        *me.items,
        *me.equipped,
        *me.keepsakes,
        *vehicles,
        *(name for vehicle in vehicles.values() for name in vehicle.handheld),
    ]
    lots = [Lot(amount, owned(play, me, name, own, "item")) for amount, name in goods]
    check_lots(lots)
    if not (place := whereabouts(play, me)).sells:
        raise elsewhere(play, f"there is no shop at {place.name}", lambda other: bool(other.sells))
    price, edge = 0, barter(me, place, catalogue)
    for name in (lot.name for lot in lots for _ in range(lot.amount)):
        listed = wares(catalogue).get(name, Item(name=name)).price
        if name in me.vehicles:
            listed = scrap(play, me, at_hand(vehicles[name]))
        elif name in catalogue.armaments:
            disarm(play, me, name)
        elif name in me.keepsakes:
            me.keepsakes.remove(name)
        else:
            give_up(me, name)
        each = lately_paid(play, name, selling_price(listed, edge, catalogue))
        if not (each or nothing):
            why = f"the shop would pay nothing for the {name}: keep it, ask the GM what it is worth, or give it away"
            raise Refused(why, options=(f"sell {name} for nothing",))
        price += each
    me.earn(place.money, price * place.rate)
    check_bags(me, lots, catalogue)
    play.announce(Receipt(me, "sells", lots, price), me)
