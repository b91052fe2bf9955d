"""A scene fought very many times, by shortcuts through the turns that have been seen before."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from engine.dice import NO_DICE, Dice, QuickDice
from engine.shortcuts import Shortcuts
from engine.shortcuts.lessons import exact
from engine.turns.events import Setup
from engine.turns.fighters import Fight, Profile
from engine.turns.moderator import Agenda, Moderator

NOBODY = Profile(name="", values={})
MOST_IN_ONE_KEY = 3  # fighters, whose every order of turns is learnt apart

_encode = msgspec.json.Encoder(enc_hook=exact).encode
_decode = msgspec.json.Decoder(tuple[Fight, Agenda]).decode


class End(NamedTuple):
    winner: int | None
    over: bool
    fled: tuple[str, ...]


def fights(moderator: type[Moderator], setup: Setup, dice: QuickDice, battles: int) -> Iterator[Any]:
    """Only who has won, and whether it is over, can be read from these."""
    return _shortcuts(moderator, msgspec.json.encode(setup)).outcomes(dice, battles)  # type: ignore[arg-type]


@lru_cache(maxsize=1)
def _shortcuts(moderator: type[Moderator], setup: bytes) -> "SceneShortcuts":
    """One batch of battles learns from the last."""
    return SceneShortcuts(moderator, msgspec.json.decode(setup, type=Setup))


class SceneShortcuts(Shortcuts[Moderator]):
    def __init__(self, moderator: type[Moderator], setup: Setup) -> None:
        self.moderator, self.setup, book = moderator, setup, setup.book
        self.profiles: dict[int, Profile] = {}
        crowded = len(setup.start.fighters) + len(book.summons) > MOST_IN_ONE_KEY
        self.order_varies = crowded and bool(book.rules.turns.order) and not book.rules.together
        super().__init__()

    def opening(self) -> Moderator:
        return self.moderator(self.setup.book, self.setup.start.copy(), NO_DICE, None)

    def step(self, state: Moderator, dice: Dice) -> bool:
        state.dice = dice
        return state.step(self.setup)

    def outcome(self, state: Moderator) -> End:
        fight = state.fight
        return End(fight.winner, fight.over, tuple(name for name, one in fight.fighters.items() if one.left == "fled"))

    def pack(self, state: Moderator) -> tuple[Any, list[Any]]:
        """What no later turn can ask about is dropped, and what few ask about is put among the numbers."""
        fight, profiles = state.fight, []
        numbers: list[Any] = [fight.round]
        fight.round, fight.turn, fight.part, fight.done, fight.spent = 1, 0, 0, (), 0
        if self.order_varies:
            numbers += fight.order, fight.place
            fight.order, fight.place = (), -1
        for one in fight.fighters.values():
            numbers += one.hp, one.turns, one.chose, *one.pools.values(), *(turns[-1] for turns in one.used.values())
            profiles.append(self.pack_profile(one.profile, numbers))
            one.profile, one.hp, one.turns, one.pools = NOBODY, 0, 0, dict.fromkeys(one.pools, 0)
            one.used = {name: (0,) * len(turns) for name, turns in one.used.items()}
            one.chose, one.last_target, one.acted = (), None, False
            one.weapon = one.weapon if len(one.kit.weapons) > 1 else ""
            one.last_attacker = one.last_attacker if self.setup.book.rules.turns.simultaneous else None
        return (_encode((fight, state.agenda)), *profiles), numbers

    def unpack(self, key: Any, numbers: list[Any]) -> Moderator:
        (fight, agenda), take = _decode(key[0]), iter(numbers).__next__
        fight.round = take()
        if self.order_varies:
            fight.order, fight.place = take(), take()
        for one, profile in zip(fight.fighters.values(), key[1:], strict=True):
            one.hp, one.turns, one.chose = take(), take(), take()
            one.pools = {pool: take() for pool in one.pools}
            one.used = {name: (*turns[:-1], take()) for name, turns in one.used.items()}
            one.profile = self.unpack_profile(profile, take)
        moderator = self.moderator(self.setup.book, fight, NO_DICE, None)
        moderator.agenda = agenda
        return moderator

    def pack_profile(self, profile: Profile, numbers: list[Any]) -> Hashable:
        self.profiles[id(profile)] = profile
        return id(profile)

    def unpack_profile(self, key: Any, take: Callable[[], Any]) -> Profile:
        return self.profiles[key]


class MatchShortcuts(SceneShortcuts):
    """For scenes that differ only in their fighters. Their stats count among the numbers, so all learn together."""

    def __init__(self, moderator: type[Moderator], setup: Setup) -> None:
        values = setup.start.actor.profile.values
        self.stats = [name for name, value in values.items() if isinstance(value, int)]
        super().__init__(moderator, setup)

    def fight(self, setup: Setup, dice: QuickDice) -> End:
        self.setup = setup
        end: End = next(self.outcomes(dice, 1))
        return end

    def pack_profile(self, profile: Profile, numbers: list[Any]) -> Hashable:
        numbers += [profile.values[stat] for stat in self.stats]
        return _encode(replace(profile, values=profile.values | dict.fromkeys(self.stats, 0)))

    def unpack_profile(self, key: Any, take: Callable[[], Any]) -> Profile:
        profile = msgspec.json.decode(key, type=Profile)
        return replace(profile, values=profile.values | {stat: take() for stat in self.stats})
