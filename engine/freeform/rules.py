"""Dice, counters and a turn order. What a turn comes to is for the GM to tell."""

from collections.abc import Mapping
from typing import Any, NoReturn

from engine.commands import Commands, Goods, Sides
from engine.errors import Refused
from engine.fields import OWN_LINES, is_number, value_of
from engine.freeform import counters
from engine.freeform.sheets import Character
from engine.orders import Reading
from engine.play import AnyPlay
from engine.shared.battles import muster, open_battle
from engine.shared.rulings import check_not_held
from engine.turns import battles, forms
from engine.turns.encounters import Encounter
from engine.turns.events import Ordered
from engine.turns.live_fight import LiveFight
from engine.turns.orders import END
from engine.turns.rules import RulebookRules

NOT_HERE = ("items", "weapons", "skills", "spells", "specials", "conditions")  # such lists are lines like any other

command = Commands()


@command("next [turn]", access="gm")
def next_turn(play: AnyPlay, battle: Encounter) -> None:
    """End the present turn, whether an NPC's or a player's."""
    check_not_held(battle)
    LiveFight(play, battle).run(Ordered((END,)))


@command("turns|initiative [for] FIGHTERS", access="gm")
def turns(play: AnyPlay, fighters: Goods) -> None:
    """Start a turn order with no enemy, as in "!turns Mira, Tor" or "!turns everyone". "!cancel" ends it."""
    open_battle(play, muster(play, Sides([fighters])))


class Freeform(RulebookRules):
    style = "told"
    base_sheet = Character

    def __init__(self, source: Mapping[str, Any], own_catalogue: tuple[str, Mapping[str, Any]] = ("", {})) -> None:
        super().__init__(source, own_catalogue)
        self.labels = {field: words for field, words in self.labels.items() if field not in NOT_HERE}
        self.labels[OWN_LINES] = ("Own lines",)
        self.commands = (*command, *counters.command)

    @property
    def packages(self) -> tuple[str, ...]:
        return ("turns", "freeform")

    def make_sheet(self, fields: Mapping[str, Any], catalogue: Any) -> Any:
        """A form gives its own lines as one text."""
        if not isinstance(lines := fields.get(OWN_LINES), str):
            return super().make_sheet(fields, catalogue)
        sheet: Any = super().make_sheet({**fields, OWN_LINES: []}, catalogue)
        for label, _, text in (line.partition(": ") for line in lines.splitlines()):
            sheet.write(label, text)
        return sheet

    def register(self, play: AnyPlay, form: Mapping[str, str], others: list[Any]) -> Any:
        """Every number counts as the form gives it."""
        rules = play.catalogue.rules
        choices, faults = forms.read_choices(self.sheet_type, rules, form)
        if faults:
            raise Refused(*faults)
        given = {field: text.split("/")[0] for field, text in form.items() if is_number(self.sheet_type, field)}
        numbers = {
            field: value_of(self.sheet_type, field, text) for field, text in given.items() if field not in choices
        }
        own = {"name": form["name"], OWN_LINES: form.get(OWN_LINES, "")}
        return self.make_sheet(numbers | choices | own, play.catalogue)

    def fights(self, setup: Any, dice: Any, battles: int) -> NoReturn:
        raise Refused("in this game the GM decides what a turn comes to, so there are no odds to work out")

    def roll_values(self, sheet: Any, catalogue: Any) -> dict[str, int | str]:
        return {**super().roll_values(sheet, catalogue), **sheet.numbers()}

    def write_line(self, sheet: Any, label: str, text: str) -> None:
        sheet.write(label, "" if text.lower() in ("none", "nothing", "-") else text)

    def count_line(self, sheet: Any, label: str, amount: int) -> bool:
        return bool(sheet.count(label, amount))

    def take_orders(self, play: AnyPlay, battle: Encounter, me: Any, reading: Reading[Any] | None) -> None:
        """A fighter's post is their turn. Any other is only story."""
        actor = battle.fight.actor.name
        if reading and reading.plain and (actor != me.name or battle.held):
            raise Refused(f"battle {battle.number} is on hold" if battle.held else f"it is {actor}'s turn")
        if reading and actor == me.name and not battle.held and (reading.plain or not play.origin.private):
            LiveFight(play, battle).run(Ordered((END,)))

    def resolve(self, play: AnyPlay, battle: Encounter) -> None:
        """The table waits no longer for the GM than for a player."""
        if self.awaited(play, battle):
            battles.resolve(play, battle)
        else:
            LiveFight(play, battle).run(Ordered((), absent=True))
