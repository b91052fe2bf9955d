"""Rolls and checks outside battle."""

from collections.abc import Mapping
from datetime import timedelta
from functools import lru_cache
from operator import itemgetter

from msgspec import Struct
from msgspec.structs import replace

from engine import core
from engine.commands import Commands
from engine.dice import Die
from engine.play import AnyPlay, Audience, Offstage
from engine.table_dice import Noted, Seal
from engine.values import Sheet

REMEMBERED = 20
A_SECOND_TRY = timedelta(hours=1)

command = Commands()


class Target(Struct, frozen=True):
    number: int
    or_less: bool = False

    def is_met(self, total: int) -> bool:
        return total <= self.number if self.or_less else total >= self.number


class Attempt(Struct, frozen=True):
    who: str
    throw: core.Throw


class Contest(Struct, frozen=True):
    """What is to be rolled: by one, by a group, or by sides against each other."""

    sides: list[list[tuple[Sheet | None, core.Formula]]]
    label: str = ""
    target: Target | None = None


class RollMade(Struct, frozen=True):
    sides: list[list[Attempt]]
    label: str
    target: Target | None
    seal: Seal
    earlier: Noted | None  # the same roll, of which this may be a second try
    checkable: bool = True  # only the GM may see a secret roll's seed

    @property
    def attempts(self) -> list[Attempt]:
        return [attempt for side in self.sides for attempt in side]

    @property
    def leaders(self) -> list[str]:
        """Of each side that has the highest roll, whoever made it."""
        best = [max(side, key=lambda attempt: attempt.throw.total) for side in self.sides]
        return [one.who for one in best if one.throw.total == max(other.throw.total for other in best)]


class RolledInSecret(Struct, frozen=True):
    who: str
    number: int


class DiceSealed(Struct, frozen=True):
    commitment: str
    first: int
    secret_commitment: str
    first_secret: int


class RollsListed(Struct, frozen=True):
    rolls: list[Noted]
    secret: bool


class Roller(dict[str, int | core.Formula]):
    """A sheet's values, as the notation reads them."""

    name = ""


@lru_cache(maxsize=16)
def vocabulary_of(names: tuple[str, ...], aliases: tuple[tuple[str, str], ...]) -> core.Vocabulary:
    return core.Vocabulary(values={name: itemgetter(name) for name in names}, aliases=dict(aliases))


def values_of(play: AnyPlay, sheet: Sheet | None) -> Mapping[str, int | str]:
    return play.game.rules.roll_values(sheet, play.catalogue) if sheet else {}


def vocabulary(play: AnyPlay, sheet: Sheet | None) -> core.Vocabulary:
    aliases = tuple((other, heading) for heading, *others in play.game.rules.labels.values() for other in others)
    return vocabulary_of(tuple(values_of(play, sheet)), aliases)


def attempt(play: AnyPlay, sheet: Sheet | None, formula: core.Formula, die: Die) -> Attempt:
    names, throws = vocabulary(play, sheet), list[core.Throw]()
    values = values_of(play, sheet).items()
    roller = Roller({name: core.formula(value, names) if isinstance(value, str) else value for name, value in values})
    roller.name = sheet.name if sheet else sender(play)
    total = formula.roll(core.NotationScope(None, die, roller, roller, show=throws.append))
    return Attempt(roller.name, throws[-1] if throws else core.Throw(formula.text, total))


def sender(play: AnyPlay) -> str:
    return play.origin.by.name if play.origin.by else "The GM"


def roll(play: AnyPlay, contest: Contest, *, secret: bool) -> None:
    """One that is in no thread is secret too, so that the open rolls have no gap in their numbers."""
    origin = play.origin
    secret = secret or not origin.thread
    dice, chain = play.table_dice(secret=secret), play.chain(secret=secret)
    sides = [[attempt(play, sheet, formula, dice.die) for sheet, formula in side] for side in contest.sides]
    if dice.seal is None:
        raise core.BadNotation(text := contest.sides[0][0][1].text, 0, len(text), "there is no die to roll")

    attempts = [one for side in sides for one in side]
    who, totals = ", ".join(one.who for one in attempts), ", ".join(str(one.throw.total) for one in attempts)
    formulas = dict.fromkeys(formula.text for side in contest.sides for _, formula in side)
    noted = Noted(dice.seal.number, play.now, who, f"{', '.join(formulas)} {contest.label}".strip(), totals)
    earlier = None if origin.gm else first_try(noted, chain.recent)
    chain.recent = [*chain.recent, noted][-REMEMBERED:]

    rolled = RollMade(sides, contest.label, contest.target, dice.seal, earlier)
    if not secret:
        play.tell(origin.thread, rolled)
        return
    to_the_gm: Audience = origin.reply_to if origin.in_confidence else Offstage.GMS
    play.tell(to_the_gm, rolled)
    if origin.by and not origin.gm:
        play.tell(origin.by, replace(rolled, checkable=False))
    if not origin.private:
        play.say(RolledInSecret(sender(play), dice.seal.number))


def first_try(noted: Noted, recent: list[Noted]) -> Noted | None:
    """Deleting a post takes no roll back, and posting it again is pointed out."""
    same = (old for old in recent if (old.who, old.what) == (noted.who, noted.what))
    return next((old for old in same if timedelta() < noted.at - old.at < A_SECOND_TRY), None)


def commitments(play: AnyPlay) -> DiceSealed:
    public, secret = play.chains
    return DiceSealed(public.commitment, public.start + 1, secret.commitment, secret.start + 1)


def news_of_dice(play: AnyPlay, *, wanted: bool) -> DiceSealed | None:
    """The commitments, if they are wanted or in use and have yet to be posted. The caller must post them."""
    if not wanted and not play.game.tables.get("dice"):
        return None
    if all(chain.announced for chain in play.chains):
        return None
    for chain in play.chains:
        chain.announced = True
    return commitments(play)


def reseal(play: AnyPlay) -> None:
    """For when seeds that are still to come may have been shown."""
    for chain in play.chains:
        chain.renew(play.draw_seed())


@command("rolls|dice", access="anyone")
def list_rolls(play: AnyPlay) -> None:
    """List the latest rolls outside battle, and the commitment to their dice."""
    for secret in (False, True) if play.origin.in_confidence else (False,):
        play.say(RollsListed(play.chain(secret=secret).recent[::-1], secret))
    play.say(commitments(play))
