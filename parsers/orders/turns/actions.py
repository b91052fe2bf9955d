"""What one move tells a fighter to do."""

from engine.turns.orders import Action
from parsers.orders.choices import UNREAD, Choice, combine, doubted, sure, surest, together
from parsers.orders.marks import Marks
from parsers.orders.meanings import Meanings
from parsers.orders.turns.moves import VERBS
from parsers.orders.turns.repertoire import POWERS, Repertoire
from parsers.orders.turns.targets import target
from parsers.orders.turns.weapons import manner, weapon

_NOTHING = Action("attack")


def action(move: Marks, meanings: Meanings, repertoire: Repertoire, before: Choice[Action]) -> Choice[Action]:
    """With no verb of its own, or with "again", a move is like the one before in all that it leaves unsaid."""
    head, like = move.first(*VERBS), next(iter(before.options), None)
    if move.has("also") and not move.has("cast", "use"):
        return Choice((), "only a skill or special can have several targets")
    if head or (move.has("with") and (like or move.has("target", "times") or move[0].token.aside)):
        kind = head.role if head else "attack"
        if not (verb := _verb(move, kind, meanings, repertoire)):
            return Choice((), f'the rules have no move for "{(head or move[0]).text}", so the GM decides', for_gm=True)
        goes_on = like and like.verb == verb and (move.has("again") or (not head and move.has("edit")))
        return _stated(move, verb, meanings, repertoire, like if like and goes_on else _NOTHING)
    if like:
        return _stated(move, like.verb, meanings, repertoire, like) if move.has("target", "close", "far") else before
    guess = repertoire.verb_for("attack")
    return doubted([_stated(move, guess, meanings, repertoire, _NOTHING)] if guess else [], UNREAD.problem)


def _verb(move: Marks, kind: str, meanings: Meanings, repertoire: Repertoire) -> str | None:
    named = (name for mark in move.all(*VERBS, "with") for name in mark.token.names if name in repertoire.own)
    if kind in POWERS and not any(mark.token.names for mark in move.all(*VERBS)):  # "began charging her energy"
        named = (name for name in meanings.mentioned(repertoire.own))
    stand_ins = POWERS if kind in (*POWERS, "attack") else ()  # some games attack only by a power
    powers = map(repertoire.verb_for, stand_ins)
    return next(named, None) or repertoire.verb_for(kind) or next(filter(None, powers), None)


def _stated(move: Marks, verb: str, meanings: Meanings, repertoire: Repertoire, like: Action) -> Choice[Action]:
    if verb in POWERS and verb not in repertoire.own:
        return _power(move, verb, meanings, repertoire, like)
    if not repertoire.needs_a_target(verb) and not (move.has("target") and repertoire.side(verb)):
        return sure(Action(verb))
    side = repertoire.side(verb)
    if repertoire.kinds[verb] == "drag" and not any(mark.token.names for mark in move.all("target")):
        side = tuple(name for name in side if name in meanings.scope.fallen) or side
    aim = _target(move, side, meanings)
    if repertoire.kinds[verb] != "attack":
        return combine(Action, verb=sure(verb), target=aim)
    reach = move.first("close", "far")
    return combine(
        Action,
        verb=sure(verb),
        target=aim,
        using=weapon(move, meanings) if move.has("with") or not like.using else sure(like.using),
        range=sure(reach.role if reach else like.range),
        manner=sure(manner(move) or like.manner),
    )


def _power(move: Marks, verb: str, meanings: Meanings, repertoire: Repertoire, like: Action) -> Choice[Action]:
    scope = repertoire.scope
    owned, what = (scope.items, "item") if verb == "use" else (scope.skills + scope.specials, "skill")
    harmful = tuple(name for name in owned if name not in scope.healing)
    likely = (like.using,) if like.using else harmful
    unnamed = sure(likely[0]) if len(likely) == 1 else Choice(likely, f"it does not say which {what}")
    marks = move.all("cast", "use")
    means = surest([meanings.thing(mark, owned, what) for mark in marks] or [unnamed])
    if means.problem and not any(mark.token.text.istitle() for mark in marks):  # only its verb was marked
        means = next(map(sure, meanings.mentioned(owned)), means)
    stated, targets = move.first("target"), sure(tuple[str, ...]())
    if stated or repertoire.needs_a_target(verb, means.options[:1]):
        is_healing = {*means.options} <= {*scope.healing}
        side = repertoire.side(verb, means.options if is_healing else ())
        side = meanings.side_for({*means.options}, stated) if stated and verb == "use" else side
        targets = together(
            [_target(move, side, meanings), *(meanings.fighter(mark, side) for mark in move.all("also"))]
        )

    def build(using: str, targets: tuple[str, ...]) -> Action:
        kind = "use" if verb == "use" else "special" if using in scope.specials else "cast"
        return Action(kind, next(iter(targets), None), using, others=targets[1:])

    return combine(build, using=means, targets=targets)


def _target(move: Marks, side: tuple[str, ...], meanings: Meanings) -> Choice[str]:
    return target(move.all("target"), move.first(*VERBS) or move[0], side, meanings)
