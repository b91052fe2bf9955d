"""Death, the afterlife and revival (A43)."""

from msgspec import Struct

from engine.anime_wars.campaign.money import pay
from engine.anime_wars.campaign.requirements import elsewhere, whereabouts
from engine.anime_wars.catalogue import HEAVEN, HELL, Place
from engine.anime_wars.sheet import DEAD, Sheet
from engine.anime_wars.state import Play, fleet, reunite
from engine.shared.death import report_dying
from engine.shared.lookup import check_out_of_battle
from engine.table_dice import Seal


class Died(Struct, frozen=True):
    sheet: Sheet
    price: int
    roll: int = 0
    seal: Seal | None = None


def revival_price(play: Play, sheet: Sheet) -> int:
    return play.catalogue.house.revival_price * sheet.level


def meet_fate(play: Play, sheet: Sheet) -> None:
    """Below -10 HP is death, but no player's character dies without the GM, and nobody dies twice."""
    if sheet.life == "dying" and not sheet.mortally_wounded:
        sheet.life = "alive"
    elif sheet.dead and not sheet.battle:
        sheet.hp = max(sheet.hp, DEAD + 1)
    elif sheet.life == "alive" and sheet.mortally_wounded and not sheet.battle:
        if sheet.played:
            sheet.life = "dying"
            report_dying(play, sheet)
        else:
            die(play, sheet)


def die(play: Play, sheet: Sheet) -> None:
    """The dead live on in the afterlife, where they arrive whole."""
    check_out_of_battle(sheet)
    dice = play.table_dice(secret=sheet.hidden)
    roll = dice.die(2) if sheet.alignment == "neutral" else 0
    for vehicle in fleet(play.game, sheet):
        vehicle.left_at = vehicle.left_at or sheet.location
    sheet.location = HELL if sheet.alignment == "evil" or roll == 2 else HEAVEN
    sheet.life, sheet.hp, sheet.conditions = "dead", sheet.max_hp, []
    sheet.destination, sheet.travel_days, sheet.studying, sheet.study_days = "", 0, "", 0
    sheet.alight()
    play.announce(Died(sheet, revival_price(play, sheet), roll, dice.seal), sheet)


def spare(play: Play, sheet: Sheet) -> None:
    sheet.life, sheet.hp = "alive", DEAD + 1


def revive(play: Play, sheet: Sheet, by: Sheet) -> None:
    """At full HP, beside whoever did it if they are alive."""
    check_out_of_battle(sheet)
    sheet.location = play.catalogue.house.start if by.dead else by.location
    sheet.life, sheet.hp, sheet.destination, sheet.travel_days = "alive", sheet.max_hp, "", 0
    sheet.alight()
    reunite(play.game, sheet)


def charge_cloning(play: Play, payer: Sheet, sheet: Sheet) -> str:
    """At a place that offers it. The dead may pay for their own, in credits."""
    place = Place(name="", cloning=True) if sheet is payer else whereabouts(play, payer)
    if not place.cloning:
        raise elsewhere(play, f"there is no cloning at {payer.location}", lambda place: place.cloning)
    pay(payer, place, price := revival_price(play, sheet), f"cloning {sheet.name}")
    return f"cloning, for {place.price(price)}"
