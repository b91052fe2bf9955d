"""What each fighter can do, and which of those things an order means."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from engine.turns.book import BLOWS, Book
from engine.turns.entries import BookEntry, Move
from engine.turns.fighters import Fight, Fighter
from engine.turns.manners import suited
from engine.turns.options import WITH_A_SKILL, Cannot, Option, move_for
from engine.turns.orders import Action, Turn


@dataclass
class Repertoire:
    book: Book
    fight: Fight

    def options(self, me: Fighter) -> Iterator[Option]:
        """All that the fighter might do."""
        book = self.book
        for move in book.rules.actions.values():
            if move.like == "use":
                yield from (Option(book, move, item) for item in me.profile.items.values() if self.is_usable(item))
            elif move.like not in WITH_A_SKILL and (me.kit.weapons or not move.unarmed):
                armed = self.weapon(me, move, Action(move.name)) is not None
                yield from (Option(book, move, weapon) for weapon in (me.kit.weapons.values() if armed else [None]))
        yield from (Option(book, own, skill) for skill in me.kit.skills.values() if (own := move_for(book, skill)))

    def option(self, me: Fighter, action: Action) -> Option:
        """The one that an order means."""
        key, known = (action, me.weapon, self.fight.range), me.kit.options
        option: Option = known.get(key) or known.setdefault(key, self.make_option(me, action))
        return option

    def make_option(self, me: Fighter, action: Action) -> Option:
        book, name = self.book, action.using or ""
        move = book.rules.actions.get(action.verb) or stand_in(book, action.verb)
        if move is None:
            raise Cannot(f"this game has no {action.verb}")
        if move.unarmed and not (name or me.kit.weapons):
            return Option(book, book.rules.actions[move.unarmed])
        if move.like in BLOWS:
            return Option(book, move, self.weapon(me, move, action))
        if move.like in WITH_A_SKILL and name in me.kit.skills and (own := move_for(book, me.kit.skills[name])):
            return Option(book, own, me.kit.skills[name])
        if move.like == "use" and name in me.items and self.is_usable(item := me.profile.items[name]):
            return Option(book, move, item)
        if move.like in (*WITH_A_SKILL, "use"):
            raise Cannot(f"{me.name} has no {name or 'skill or item'} that can be used in battle")
        return Option(book, move)

    def weapon(self, me: Fighter, move: Move, action: Action) -> BookEntry | None:
        """The one named, else of those that suit the last used, else the first on the sheet (B7)."""
        weapons: dict[str, BookEntry] = me.kit.weapons
        if not self.book.takes_weapon(move):
            return None
        if action.using and action.using not in weapons:
            raise Cannot(f"{me.name} has no weapon called {action.using}")
        if action.using or not weapons:
            return weapons.get(action.using or "")
        choice = self.suitable(weapons, action)
        return weapons[me.weapon if me.weapon in choice else choice[0]]

    def suitable(self, weapons: dict[str, BookEntry], action: Action) -> Sequence[str]:
        return suited(list(weapons), action.manner, ())

    def is_usable(self, item: BookEntry) -> bool:
        return bool(item.effect) and not item.weapon

    def armed(self, me: Fighter, action: Action) -> Action:
        """With the weapon that its manner chooses, so that its author is shown which.

        In a game that is fought only with skills, "attacks" is the first of them that does harm.
        """
        move = self.book.rules.actions.get(action.verb)
        if not move and action.verb == "attack" and (skills := self.plain_attack(me)):
            return replace(skills[0], target=action.target)
        weapon = move and action.manner and not action.using and self.weapon(me, move, action)
        return replace(action, using=weapon.name if weapon else action.using, manner=None)

    def plain_attack(self, me: Fighter) -> Turn:
        """What one does who has no tactics."""
        if me.kit.plain_attack is None:
            blow = self.book.plain_attack
            harmful = (one.name for one in self.options(me) if one.aim == "enemy" and one.name in me.kit.skills)
            me.kit.plain_attack = (Action(blow.name),) if blow else tuple(Action("cast", using=n) for n in harmful)
        return me.kit.plain_attack  # type: ignore[no-any-return]


def stand_in(book: Book, kind: str) -> Move | None:
    """The action that serves for one that a game lacks."""
    alike = book.rules.like(kind, *(WITH_A_SKILL if kind in WITH_A_SKILL else ()))
    return book.plain_attack if kind == "attack" or (kind in BLOWS and not alike) else alike
