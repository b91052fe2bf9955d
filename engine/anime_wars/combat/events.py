"""What happens in a fight, with every number that a player needs to check it."""

from typing import Literal

from msgspec import Struct

from engine.anime_wars.orders import Action, Conditional, Feat


class Event(Struct, frozen=True, tag=True, tag_field="event", omit_defaults=True):
    @property
    def kind(self) -> str:
        return type(self).__name__


class RoundBegan(Event, frozen=True):
    number: int
    hp: list[int]  # everybody's, in roster order


class Harm(Struct, frozen=True, omit_defaults=True):
    stat: str
    score: int
    weapon: int
    doubled: bool
    roll: int
    reduction: int
    dealt: int
    left: int
    scaled: str = ""  # by a weakness or a resistance


class Struck(Event, frozen=True):
    actor: str
    target: str
    means: str
    acc: int
    roll: int  # none was needed if 0
    eva: int
    hit: bool
    harm: Harm | None = None
    ward: str = ""  # whom the target was guarding
    held: bool = False  # the means is the attacker's only weapon, and goes without saying

    @property
    def sum(self) -> str:
        """The damage, worked out."""
        if (harm := self.harm) is None:
            return ""
        terms = [f"{harm.stat.upper()} {harm.score}"] if harm.stat else []
        if harm.weapon or not terms:
            terms.append(f"{self.means or 'bonus'} {harm.weapon}")
        force = f"2 × ({' + '.join(terms)})" if harm.doubled else " + ".join(terms)
        total = (harm.score + harm.weapon) * (1 + harm.doubled) + harm.roll - harm.reduction
        working = f"{force} + d4 [{harm.roll}] - {harm.reduction} = {total}"
        if harm.scaled:
            working += f", {harm.scaled} to {harm.dealt}"
        elif harm.dealt != total:
            working += f", so {harm.dealt}"
        return f"{working}, leaving {harm.left}"


class Contested(Event, frozen=True):
    actor: str
    verb: str
    score: int
    roll: int
    against: list[tuple[str, int, int]]  # name, score and roll
    won: bool


class Acted(Event, frozen=True):
    """An action that needs no dice."""

    actor: str
    action: Action


class Improvised(Event, frozen=True):
    """The list's action could not be done (A24)."""

    actor: str
    action: Action
    why: str


class Triggered(Event, frozen=True):
    actor: str
    conditional: Conditional


class FeatSpent(Event, frozen=True):
    actor: str
    feat: Feat


class Recovered(Event, frozen=True):
    target: str
    hp: int
    pp: int


class Suffered(Event, frozen=True):
    target: str
    cause: str
    dealt: int
    pool: str = "HP"


class Rolled(Event, frozen=True):
    """The dice of a power's own."""

    roller: str
    working: str


class Reacted(Event, frozen=True):
    """What follows is the work of a trigger."""

    actor: str
    trait: str


class Said(Event, frozen=True):
    words: str


class Summoned(Event, frozen=True):
    actor: str
    creature: str  # none, if no more can be summoned


class Afflicted(Event, frozen=True):
    target: str
    condition: str
    change: Literal["began", "ended", "resisted"]


class Fell(Event, frozen=True):
    target: str
    how: Literal["out", "dead", "disabled", "destroyed", "gone"]


class Ended(Event, frozen=True):
    round: int
    winner: int | None
    over: bool
    hp: list[int]
