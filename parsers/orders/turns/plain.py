"""The exact grammar of a turn, which is also what the bot echoes and offers: `attack Jeff with Sword, defend`."""

import re
from collections import Counter
from collections.abc import Iterable

from engine.names import fold
from engine.orders import Scope
from engine.turns.orders import Action, Range, Turn
from parsers.orders.text import any_of
from parsers.orders.turns.repertoire import MOST_ACTIONS, Repertoire

_OPENING = re.compile(r"(?:[\s,;.!()\[\]*•>-]|\b(?:and|then|ooc:?)(?!\w)|\d+[.)])*")
_FILLER = r"(?: (?:the|my|his|her|a|an|at|on)\b)*"
_RANGES: dict[str, Range] = {"close": "close", "far": "far"}


def plain_turn(lines: Iterable[str], scope: Scope) -> Turn | None:
    """None unless every word belongs to an order that the fighter can give."""
    repertoire, turn = Repertoire(scope), list[Action]()
    verbs = {fold(verb): verb for verb in repertoire.kinds}
    fighters = _spellings([scope.me, *scope.allies, *scope.enemies], scope) | {"myself": scope.me}
    things = _spellings([*scope.weapons, *scope.items, *scope.skills, *scope.specials], scope)
    fighter, thing = any_of(fighters), any_of(things)
    step = re.compile(
        rf"(?:i )?(?P<verb>{any_of(verbs)})(?:(?<=end)(?: my)? turn)?"
        rf"(?:(?:(?<=cast)|(?<=use)|(?<=special)){_FILLER} (?P<object>{thing}))?"
        rf"(?:{_FILLER} (?P<targets>{fighter}(?: and {fighter})*))?"
        rf"(?: with{_FILLER} (?P<using>{thing}))?"
        r"(?: @(?P<range>close|far))?(?: x ?(?P<times>\d\d?))?(?!\w)"
    )
    rest = "; ".join(map(fold, lines))
    while rest := _OPENING.sub("", rest, count=1):
        if not (found := step.match(rest)):
            return None
        targets = tuple(fighters[name] for name in re.findall(fighter, found["targets"] or ""))
        using = things.get(found["object"] or found["using"])
        action = Action(
            verbs[found["verb"]], next(iter(targets), None), using, _RANGES.get(found["range"]), targets[1:]
        )
        if not repertoire.allows(action):
            return None
        turn += [action] * int(found["times"] or 1)
        rest = rest[found.end() :]
    return tuple(turn) if 0 < len(turn) <= MOST_ACTIONS else None


def _spellings(names: list[str], scope: Scope) -> dict[str, str]:
    """Each name, its aliases, and any word that only it has: "the prisoner"."""
    parts = [(part, name) for name in names for part in {*fold(name).split()} if len(part) > 3]
    owners = Counter(part for part, _ in parts)
    aliases = {fold(alias): name for alias, name in scope.aliases.items() if name in names}
    return {part: name for part, name in parts if owners[part] == 1} | aliases | {fold(name): name for name in names}
