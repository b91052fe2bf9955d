"""Text into orders, for any game. Standing orders are read once, when they are given, and stored as orders."""

import re
from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any

from msgspec.structs import replace

from engine.errors import Unclear
from engine.ledger import document
from engine.names import fold
from engine.orders import ANY_ENEMY, Question, Reading, Scope
from engine.rules import AnyRules
from engine.turns.orders import Action, Turn
from engine.values import Catalogue, Sheet, from_bestiary

CAPITALISED = re.compile(r"\b[A-Z]\w+(?: [A-Z0-9]\w*)*")
IF = re.compile(r"(?:if|when) (?P<first>[^:,]+)[:,](?P<then>.+)|(?P<order>.+?),? (?:if|when) (?P<test>.+?)\.?", re.I)
YES = re.compile(
    r"\W*(?:ooc\W+)?(?:(?:yes|yeah|yep|yup|aye|ok|okay|sure|correct|confirm(?:ed)?|agreed?|exactly|perfect|please"
    r"|thanks|thank you|(?:that['’]?s|that is|looks|sounds) (?:right|it|correct|good|fine)|go ahead|go for it|go on|go"
    r"|roll it|roll|do it|@?nightgm)\b\W*){1,6}(?:and )?(?P<rest>end(?: of| my)?(?: turn)?\W*)?",
    re.I,
)
NO = re.compile(
    r"\W*(?:ooc\W+)?(?:(?:no|nope|wait|stop|cancel|(?:that['’]?s |that is )?(?:wrong|not right))\b\W*){1,3}", re.I
)


def reader_of(rules: AnyRules) -> ModuleType:
    """Most polls never load a grammar."""
    return import_module(f"parsers.orders.{rules.style}")


def read(rules: AnyRules, text: str, scope: Scope) -> Reading[Any] | None:
    """None if it is only story. A bare yes or no answers the reading that has been announced (G10)."""
    if scope.announced and (yes := YES.fullmatch(text)):
        rest = yes["rest"] and read(rules, "end", scope)
        return Reading(rest.order if rest else None, agrees=True)
    if scope.announced and NO.fullmatch(text):
        return Reading(None, (Question(text.strip(), f"it does not say what {scope.me} does instead"),))
    reading: Reading[Any] | None = reader_of(rules).read(text, scope)
    return reading


def read_in_peace(rules: AnyRules, text: str, scope: Scope) -> Reading[Any] | None:
    """Where nobody fights nearly every post is story, so only what is set out as an order is read."""
    return read(rules, text, scope) if reader_of(rules).is_set_out(text, scope) else None


def read_tactics(rules: AnyRules, text: str, catalogue: Catalogue, *scopes: Scope) -> Any:
    """In a game of turns, a sentence may have a test: "cast Heal if my HP is below half; attack"."""
    sentences = [IF.fullmatch(part.strip()) or part for part in re.split(r"[;\n]", text) if part.strip()]
    if rules.style != "turns" or all(isinstance(part, str) for part in sentences):
        return _read_standing(rules, text, scopes)
    tactics = tuple(
        action if isinstance(part, str) else replace(action, when=part["test"] or part["first"])
        for part in sentences
        for action in _read_standing(rules, part if isinstance(part, str) else part["order"] or part["then"], scopes)
    )
    rules.check_tactics(tactics, catalogue)
    return tactics


def _read_standing(rules: AnyRules, text: str, scopes: tuple[Scope, ...]) -> Any:
    """In the first scope that makes them clear. An action that names nobody is for whichever enemy there will be."""
    problems: list[str] = []
    for scope in scopes:
        if rules.style == "turns" and (listed := _listed_by_name(text, scope)):
            return listed
        for enemies in dict.fromkeys([(ANY_ENEMY, *scope.enemies), (ANY_ENEMY,), scope.enemies]):
            reading = read(rules, text, replace(scope, enemies=enemies, fallen=(), last_target=ANY_ENEMY))
            if reading and reading.order and not reading.questions:
                return reading.order
            problems = problems or [question.problem for question in (reading.questions if reading else ())]
    raise Unclear(*problems or ["that holds no orders"])


def _listed_by_name(text: str, scope: Scope) -> Turn | None:
    """As in "Fireball, haymaker, attack", which are a game's own names and so no story."""
    kinds, known = scope.actions or {}, dict[str, tuple[str, str]]()
    for verb, names in (("use", scope.items), ("special", scope.specials), ("cast", scope.skills)):
        known |= {fold(f"{before}{name}"): (verb, name) for name in names for before in ("", "use ", f"{verb} ")}
    known |= {
        fold(verb): (verb, "")
        for verb, kind in kinds.items()
        if kind not in ("cast", "special", "use", "protect", "drag")
    }
    parts = [known.get(fold(part.strip(" ."))) for part in re.split(r"[,;\n]", text) if part.strip()]
    if not parts or None in parts:
        return None

    def action(verb: str, using: str) -> Action:
        name = using or verb
        unaimed = name in (*scope.untargeted, *scope.healing) or kinds.get(verb) in ("defend", "flee", "yield", "end")
        return Action(verb, None if unaimed or verb == "use" else ANY_ENEMY, using or None)

    return tuple(action(*part) for part in parts if part)


def read_tactics_at_large(rules: AnyRules, text: str, sheet: Sheet, catalogue: Catalogue) -> Any:
    """With no battle to go by, a name that the catalogue lacks may be anybody's."""
    alone, things = rules.scope(sheet, [[sheet]], catalogue), {*catalogue.names()} - {*catalogue.bestiary}
    names = tuple(dict.fromkeys(name for name in CAPITALISED.findall(text) if name not in (*things, sheet.name)))
    return read_tactics(rules, text, catalogue, replace(alone, enemies=names), replace(alone, allies=names))


def with_tactics(rules: AnyRules, name: str, entry: Mapping[str, Any], catalogue: Catalogue) -> dict[str, Any]:
    """An entry of the bestiary, with its standing orders read."""
    beast = rules.make_sheet(from_bestiary(entry, name), catalogue)
    if beast.tactics or not beast.orders:
        return dict(entry)
    return {**entry, "tactics": document(read_tactics_at_large(rules, beast.orders, beast, catalogue))}
