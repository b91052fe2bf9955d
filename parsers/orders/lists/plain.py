"""The exact grammar of a list: the lines that the bot echoes and offers, with every name in full."""

import re
from collections.abc import Iterable, Sequence

from msgspec import convert
from msgspec.structs import replace

from engine.anime_wars.orders import ROUNDS, STRONGEST, WEAKEST, Action, After, BattleList, Conditional
from engine.anime_wars.vocabulary import list_test
from engine.core import BadNotation
from engine.names import fold, matches
from engine.orders import Scope
from parsers.orders.text import any_of

_SPAN = r"\d\d?(?: ?- ?\d\d?)?"
_ROUNDS = re.compile(rf"(?P<rounds>{_SPAN}(?:, ?{_SPAN})*) ?: ?(?P<action>.+?)(?P<filled> \(filled in\))?")
_IF = re.compile(r"if (?P<first>once )?(?P<test>.+?)(?P<once>, once)?: (?P<action>.+)")
_AFTER = re.compile(r"(?P<verb>loot|kill|spare)|move (?:to )?(?P<place>[^.!?()]+)", re.I)
_FEATS = {"double damage": "damage", "+4": "check", "double evasion": "evasion", "hp": "hp", "pp": "pp"}


def plain_list(lines: Sequence[str], scope: Scope) -> BattleList | None:
    """None unless every line is in the grammar and no two of them clash."""
    grammar = _Grammar(scope)
    if len(lines) == 1 and not scope.standing and (alone := grammar.action(fold(lines[0]))):
        return BattleList({1: alone}, patch=True)
    rounds: list[tuple[int, Action]] = []
    filled: list[int] = []
    conditions: list[Conditional] = []
    after: list[After] = []
    for typed in (part.strip() for line in lines for part in line.split(";")):
        line = fold(typed)
        if (found := _ROUNDS.fullmatch(line)) and (action := grammar.action(found["action"])):
            rounds += [(number, action) for number in _numbers(found["rounds"])]
            filled += _numbers(found["rounds"]) if found["filled"] else []
        elif (found := _IF.fullmatch(line)) and (condition := grammar.condition(found)):
            conditions.append(condition)
        elif line.startswith("after:") and (steps := grammar.after(typed.partition(":")[2])):
            after += steps
        else:
            return None
    order = BattleList(dict(sorted(dict(rounds).items())), tuple(conditions), tuple(dict.fromkeys(after)))
    clashes = len(order.rounds) < len(rounds) or len({each.trigger for each in conditions}) < len(conditions)
    if not lines or clashes or 0 in order.rounds or {After("kill"), After("spare")} <= {*after}:
        return None
    gappy = replace(order, rounds={number: action for number, action in order.rounds.items() if number not in filled})
    if gappy.plan() == order.plan():
        order = gappy
    return replace(order, patch=len(rounds) < ROUNDS and not (1 in order.rounds and _stated(lines) >= 3))


def _stated(lines: Sequence[str]) -> int:
    return sum(part.strip()[:1].isdigit() for line in lines for part in line.split(";"))


def _numbers(spans: str) -> list[int]:
    """Round 0 stands for a span that is no part of a list."""
    ends = [[int(number) for number in span.split("-")] for span in spans.split(",")]
    return [n for end in ends for n in (range(end[0], end[-1] + 1) if end[0] <= end[-1] <= ROUNDS else [0])]


class _Grammar:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        skills, friends = (*scope.skills, *scope.specials), (*scope.allies, scope.me)
        names = (*friends, *scope.enemies, *scope.weapons, *scope.items, *skills, *scope.vehicles, WEAKEST, STRONGEST)
        self._names = {fold(name): name for name in names}
        enemy, ally = _target(scope.enemies), _target(scope.allies)
        anyone = rf"(?: (?:on |at )?{_target((*friends, *scope.enemies))})?"
        gear = any_of((*scope.weapons, *scope.items))
        bonus = r"(?:for )?(?P<bonus>acc|eva)(?:(?<=acc)uracy|(?<=eva)sion)?"
        means = rf"(?:with )?(?P<style>two weapons|unarmed)|with (?P<using>{any_of(scope.weapons)})"
        self._forms = {
            "attack": rf"(?: {enemy})?(?: (?:{means}))?",
            "ram": rf"(?: {enemy})?",
            **dict.fromkeys(("block", "dodge", "flee"), ""),
            **dict.fromkeys(("disembark", "transform"), rf"(?: (?P<using>{any_of(scope.vehicles)}))?"),
            **dict.fromkeys(("feint", "intimidate"), f" {enemy}"),
            "guard": f" {ally}",
            "aid": f" {ally} {bonus}",
            "lead": f" {bonus}",
            "equip": rf" (?P<using>{gear})(?: and (?P<second>{gear}))?",
            "use": rf" (?P<using>{any_of(scope.items)}){anyone}",
            "cast": rf" (?P<using>{any_of(skills)}){anyone}(?: \((?P<casts>[1-9]) casts\))?",
            "board": rf" (?P<using>{any_of(scope.vehicles)})",
        }

    def action(self, text: str) -> Action | None:
        verb = re.split("[ ,]", text)[0]
        feat = rf"(?: \+fp:(?P<feat>{any_of(_FEATS.values())})|, fp for (?P<spelt>{any_of(_FEATS)}))?"
        if verb not in self._forms or not (found := re.fullmatch(verb + self._forms[verb] + feat, text)):
            return None
        parts = {part: words for part, words in found.groupdict().items() if words}
        fields = {
            "verb": verb,
            "target": self._names.get(parts.get("target", "")),
            "using": [self._names[parts[part]] for part in ("using", "second") if part in parts],
            "feat": _FEATS.get(parts.get("spelt", "")),
        }
        action = convert(fields | parts | {part: fields[part] for part in ("target", "using")}, Action, strict=False)
        return action if verb not in ("cast", "use") or self._suits(action) else None

    def condition(self, found: re.Match[str]) -> Conditional | None:
        scope, action, once = self._scope, self.action(found["action"]), bool(found["first"] or found["once"])
        if not action:
            return None
        who = rf"(?P<who>{any_of((*scope.allies, *scope.enemies))})"
        if down := re.fullmatch(rf"{who} (?:is )?down", found["test"]):
            return Conditional("down", action, who=self._names[down["who"]], once=once)
        pool, limit = r"(?P<pool>hp|pp(?!.*%))", r"(?P<below>\d{1,4})(?P<share>%?)"
        for form in (rf"(?:{who} |my )?{pool}(?: ?< ?| is below ){limit}", rf"{who} is below {limit} {pool}"):
            if (low := re.fullmatch(form, found["test"])) and low["pool"] + low["share"] != "pp%":
                return Conditional(
                    low["pool"] + low["share"], action, int(low["below"]), self._names.get(low["who"]), once
                )
        try:
            test = list_test(found["test"], scope)
        except BadNotation:
            return None
        return Conditional(test, action, once=once) if fold(test) == found["test"] else None

    def after(self, text: str) -> list[After]:
        steps = []
        for step in text.split(","):
            if not (found := _AFTER.fullmatch(step.strip())):
                return []
            place, known = found["place"], matches(found["place"] or "", self._scope.places, self._scope.aliases)
            if place and len(known) != 1 and not place.istitle():
                return []
            place = known[0] if len(known) == 1 else place
            steps.append(After("move", place) if place else convert({"verb": found["verb"].lower()}, After))
        return steps

    def _suits(self, action: Action) -> bool:
        """Healing is for friends, and a harmful skill needs an enemy."""
        scope, [means] = self._scope, action.using
        if means in scope.healing:
            return action.target not in scope.enemies
        if action.verb == "use" or means in scope.untargeted:
            return True
        return action.target in (*scope.enemies, WEAKEST, STRONGEST)


def _target(names: Iterable[str]) -> str:
    return f"(?P<target>{any_of((*names, WEAKEST, STRONGEST))})"
