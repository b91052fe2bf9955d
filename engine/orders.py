"""What both games' battle orders have in common: whom they may name, and the doubt that reading can leave."""

from typing import Any, Generic, TypeVar

from msgspec import Struct

OrderT = TypeVar("OrderT", covariant=True)
ANY_ENEMY = "an enemy"  # the target of a standing order that names none


class Question(Struct, frozen=True):
    """A doubt about one line of a post."""

    line: str  # as the player wrote it
    problem: str  # a sentence without its full stop
    options: tuple[str, ...] = ()  # lines to copy, each of which would settle it
    rounds: tuple[int, ...] = ()  # those left open, in a game of rounds
    for_gm: bool = False  # a move that the rules lack (G9)


class Scope(Struct, frozen=True, kw_only=True):
    """Who and what one fighter's orders may name."""

    me: str
    allies: tuple[str, ...] = ()
    enemies: tuple[str, ...] = ()
    fallen: tuple[str, ...] = ()  # those of the above who are down
    weapons: tuple[str, ...] = ()
    items: tuple[str, ...] = ()  # all else that is owned
    skills: tuple[str, ...] = ()
    specials: tuple[str, ...] = ()
    healing: tuple[str, ...] = ()  # those items, skills and specials that are meant for friends
    untargeted: tuple[str, ...] = ()  # those skills and specials that choose their own targets
    conditions: tuple[str, ...] = ()  # those that a test may ask about
    vehicles: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    aliases: dict[str, str] = {}  # from the catalogue: another name -> the name
    words: dict[str, str] = {}  # from the catalogue: a GM's own word -> the verb that it means
    actions: dict[str, str] = {}  # in a game of turns: each action's name -> the known kind that it is like
    last_target: str | None = None  # whom this fighter last struck at
    last_attacker: str | None = None  # who last struck at this fighter
    awaited: bool = False  # the table waits for this fighter's move, so a missed one costs more than a question
    announced: tuple[Any, ...] = ()  # the turn that was read out of story, and waits to be rolled (G10)
    standing: Any = None  # in a game of lists: the one that earlier posts gave, which this post may change (G2)
    superseded: tuple[Any, ...] = ()  # the lists before that one, whose echoes may still be pasted
    asked: tuple[Question, ...] = ()  # still open, so a short answer may settle one


class Reading(Struct, Generic[OrderT], frozen=True):
    """The clear part of a post, and the doubts. A post that is only story has no reading at all."""

    order: OrderT | None
    questions: tuple[Question, ...] = ()
    answered: tuple[Question, ...] = ()  # those of `Scope.asked` that this post settles
    plain: bool = False  # it was given in the exact grammar, and not read out of story (G10)
    told: bool = False  # it is told as story is, so it would be no order outside a battle
    amends: bool = False  # it changes the order that stands, so a question about other rounds stays open
    agrees: bool = False  # with `Scope.announced`


def meant(name: str | None, scope: Scope) -> str | None:
    """Whom a standing order's name means in this battle: "Goblin" is the first of the Goblins who stands (A24)."""
    present = (*scope.enemies, *scope.allies)
    if name is None or name in present:
        return name
    alike = (other for other in present if name in (ANY_ENEMY, other.rstrip("0123456789 ")))
    return next((other for other in alike if other not in scope.fallen), name)
