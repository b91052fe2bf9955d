"""Reads a post's clauses, one after another, into a turn."""

from dataclasses import dataclass

from engine.battle_point.orders import Action
from engine.orders import Cast
from parsers.orders.battle_point.actions import BLOWS, action, verb_of
from parsers.orders.choices import Choice, doubted
from parsers.orders.clauses import Clause
from parsers.orders.tokens import Token

MOST_ACTIONS = 50
_DETAILS = ("weapon", "range", "times", "foe", "ally", "self")


@dataclass
class Move:
    clause: Clause
    verb: str
    held: Token | None = None  # a weapon drawn before it
    doubt: str = ""
    rival: "Move | None" = None  # "punch or kick"


def turn(post: list[Clause], cast: Cast) -> list[tuple[str, Choice[Action]]]:
    """Each action, with the line that it came from."""
    steps: list[tuple[str, Choice[Action]]] = []
    previous = None
    for move in _moves(post):
        choice = action(move.clause, move.verb, cast, move.held, previous)
        if move.rival:
            rival = action(move.rival.clause, move.rival.verb, cast, move.held, previous)
            choice = doubted([choice, rival], "it offers a choice, and only you can make it")
        times = move.clause.first("times")
        count = times.numbers[0] if times else 1
        if not 0 < count <= MOST_ACTIONS - len(steps):
            return [*steps, (move.clause.line, Choice((), f"a turn has room for {MOST_ACTIONS} actions at most"))]
        if move.doubt or move.clause.has("vague"):
            choice = doubted([choice], move.doubt or "it does not say exactly what to do")
        steps += [(move.clause.line, choice)] * count
        previous = next(iter(choice.options), previous)
    return [
        step
        for n, step in enumerate(steps)
        if not n or step[1] != steps[n - 1][1] or step[1].options != (Action("end"),)
    ]


def _moves(post: list[Clause]) -> list[Move]:
    moves: list[Move] = []
    told: list[Move] = []  # the story's moves, which an out-of-character summary may restate
    lead: list[Token] = []  # details that come before their verb: "With his rifle, from afar, Bob..."
    mending, supposing = False, -1
    for at, clause in enumerate(post):
        if clause.has("aside"):
            told = list(moves)
        if clause.has("edit"):
            mending = bool(moves)
            moves = [] if clause.has("edit.undo") else moves
        if clause.has("if"):
            supposing = clause.sentence
            if moves and moves[-1].clause.sentence == supposing and clause.joint in ("", "open"):
                moves[-1].doubt = _CONDITIONAL
        if clause.mood != "order" or clause.has("if") or len(moves) > MOST_ACTIONS:
            continue
        last = moves[-1] if moves else None
        near = last if last and last.clause.sentence == clause.sentence else None
        verb = verb_of(clause)
        if near and _adds_to(clause, verb, near):
            near.clause.add(
                *(t for t in clause.all(*_DETAILS, "skill") if t.kind in ("foe", "ally") or not near.clause.has(t.kind))
            )
            near.verb = verb if verb in ("punch", "kick", "cast") else near.verb
            continue
        if last and not verb and _completes(clause, last, mending):
            kinds = {token.kind for token in clause.all(*_DETAILS)}
            last.clause = _copy(last.clause, without=kinds | ({"him"} if "foe" in kinds else set()))
            last.clause.add(*clause.all(*_DETAILS))
            continue
        if last and (_leans(clause, verb, near) or (verb == last.verb and clause.has("again", "same"))):
            clause, verb = _echo(clause, last), last.verb
        if not verb:
            lead = _readied(clause, lead)
            continue
        if last and clause.has("it") and not lead:
            lead = last.clause.all("weapon") or ([last.held] if last.held else [])
        clause.add(*(token for token in lead if token.kind == "range" and not clause.has("range")))
        held = next((token for token in reversed(lead) if token.kind in ("weapon", "gear")), None)
        move = Move(clause, verb, held, _CONDITIONAL if supposing == clause.sentence else "")
        lead = [] if verb == "attack" else lead
        if near and near.verb in BLOWS and not near.clause.foes:  # "punches and kicks Jeff"
            near.clause.foes = clause.foes
        if near and clause.joint == "or":
            near.rival = move
        elif restated := next((old for old in told if _restates(move, old)), None):
            told.remove(restated)
            _supplant(restated, move)
        elif mending and moves and not clause.has("also") and verb != "end":
            _supplant(_mended(moves, post[at + 1 : at + 2]), move)
            mending = False
        elif near and clause.joint == "after" and clause.head and clause.head.form == "ing":
            moves.insert(-1, move)
        else:
            moves.append(move)
    return moves


_CONDITIONAL = 'a turn cannot depend on an "if"; post the rest when you have seen the result'


def _adds_to(clause: Clause, verb: str | None, move: Move) -> bool:
    """The clause tells more of the same move: "attacks Jeff, slashing at his legs", "Combust on Jeff and the orc"."""
    if clause.has("again", "same") or clause.joint in ("then", "or", "after", "break"):
        return False
    if not verb:
        return move.verb == "cast" and clause.is_fragment and clause.has("foe", "ally", "self")
    same_foe = (
        not (clause.has("foe") and move.clause.has("foe"))
        or clause.all("foe")[0].names == move.clause.all("foe")[0].names
    )
    elaborates = bool(clause.head and (clause.head.form == "ing" or clause.joint == ""))
    if verb == move.verb and verb not in BLOWS:
        return verb != "cast" or not (clause.has("skill") and move.clause.has("skill"))
    winds_up = move.clause.head and (
        move.clause.head.kind == "light"
        and (move.clause.head.sense == "rush" or not clause.has("foe", "him"))
        or (move.clause.head.kind == "loose" and not move.clause.has("foe", "him"))
    )
    return (
        same_foe
        and move.verb in BLOWS
        and ((elaborates and verb in ("attack", move.verb)) or bool(winds_up and verb == "attack"))
    )


def _completes(clause: Clause, move: Move, mending: bool) -> bool:
    """The clause is only a detail that the move lacked, or one that an edit changes: "Close range." """
    details = {token.kind for token in clause.all(*_DETAILS)}
    if not details or clause.joint == "then" or clause.has("again"):
        return False
    if mending:
        return clause.unknown < 2
    if clause.has("times") and move.clause.has("times") and len(details) > 1 and clause.is_fragment:
        return move.clause.all("times")[0].numbers > (1,) and clause.joint != "and"  # "twice, once at Jeff and..."
    lacking = not move.clause.has(*details) and not (details & {"foe", "ally"} and move.verb not in (*BLOWS, "cast"))
    if details == {"range"} and not clause.has("me", "i", "he"):
        return lacking and clause.unknown < 2 and move.verb == "attack"
    return lacking and clause.is_fragment and (clause.sentence == move.clause.sentence or len(clause.tokens) < 4)


def _leans(clause: Clause, verb: str | None, near: Move | None) -> bool:
    """The verb is left out: "shoots Jeff, then the prisoner", "and again"."""
    if verb or clause.unknown or (clause.head and clause.head.sense != "do"):
        return False
    if clause.has("again", "same"):
        return True
    return (
        bool(near) and clause.is_fragment and clause.has(*_DETAILS) and clause.joint in ("and", "then", "or", "comma")
    )


def _echo(clause: Clause, move: Move) -> Clause:
    """The clause, with whatever it leaves unsaid taken from the move before."""
    echo = _copy(clause, without=set() if clause.has("verb", "loose") else {"light"})
    kinds = ["weapon", "skill", "item", "limb"] + (
        [] if clause.has("foe", "ally", "self") else ["ally", "self", "range"]
    )
    same_verb = not clause.has("verb", "loose") or bool(
        move.clause.head and clause.head and clause.head.sense in (move.clause.head.sense, "attack")
    )
    echo.add(*(token for token in move.clause.all(*kinds) if not clause.has(token.kind) and same_verb))
    if move.held and same_verb and not echo.has("weapon"):
        echo.add(move.held)
    return echo


def _readied(clause: Clause, lead: list[Token]) -> list[Token]:
    if clause.has("light.stow") or any(token.word.startswith("drop") for token in clause.tokens):
        return []
    gear = clause.all("gear") if clause.has("light.ready") else []
    return [*lead, *gear, *clause.all("weapon", "range")][-4:]


def _restates(new: Move, old: Move) -> bool:
    return new.verb == old.verb or (new.verb in (*BLOWS, "cast") and old.verb in ("attack", "gm"))


def _mended(moves: list[Move], following: list[Clause]) -> Move:
    """The move that an edit replaces: the one after its "instead of", or else the last."""
    senses = {t.sense for clause in following if clause.joint == "not" for t in clause.all("verb", "loose", "mention")}
    done = [move for move in moves if move.verb != "end"] or moves
    return next((move for move in done if move.clause.head and move.clause.head.sense in senses), done[-1])


def _supplant(old: Move, new: Move) -> None:
    if new.verb == old.verb or (new.verb in BLOWS and old.verb in BLOWS):
        new.clause.add(
            *(
                token
                for token in old.clause.all(*_DETAILS)
                if not new.clause.has(token.kind)
                and (
                    token.kind in ("weapon", "range")
                    or token.kind == "foe"
                    or not new.clause.has("ally", "self")
                    and token.kind != "times"
                )
            )
        )
    old.clause, old.verb, old.held, old.doubt, old.rival = new.clause, new.verb, new.held or old.held, new.doubt, None


def _copy(clause: Clause, without: set[str]) -> Clause:
    return clause.holding(*(token for token in clause.tokens if token.kind not in without))


def suspect(post: list[Clause]) -> Clause | None:
    """In a post with no move, a clause that does something to an enemy, which must not be dropped in silence."""
    for clause in post:
        if clause.mood == "unsure" and clause.has("verb") and clause.has("foe", "him") and verb_of(clause):
            return clause
        if clause.mood != "order" or clause.has("if", "gesture", "glance", "think", "be") or not clause.has("foe"):
            continue
        kinds = [token.kind for token in clause.tokens if token.kind not in ("filler", "det")]
        if clause.has("light.rush", "light.throw") or (
            clause.has("word") and clause.has("weapon") and not clause.has("light")
        ):
            return clause
        if kinds[:3] in (["me", "word", "foe"], ["i", "word", "foe"]) and not clause.all("word")[0].word.endswith("ed"):
            return clause
    return None
