"""Gathers a post's clauses into moves."""

from dataclasses import dataclass
from itertools import pairwise

from parsers.orders.battle_point import links
from parsers.orders.battle_point.doubts import is_unread
from parsers.orders.battle_point.links import DETAILS, TARGETS
from parsers.orders.battle_point.verbs import BLOWS, verb_of
from parsers.orders.clauses import Clause
from parsers.orders.tokens import Token

MOST_MOVES = 50
_TARGETED = (*BLOWS, "cast", "drag", "protect")
_CONDITIONAL = 'a turn cannot depend on an "if"; post the rest when you have seen the result'
_UNDONE = "it is taken back, and nothing is put in its place"


@dataclass(eq=False)
class Move:
    clause: Clause
    verb: str
    held: Token | None = None  # a weapon drawn before it
    doubt: str = ""
    rival: "Move | None" = None  # "punch or kick"

    def take(self, clause: Clause, *kinds: str) -> None:
        """The details of these kinds that the move still lacks."""
        self.clause.add(*clause.all(*(kind for kind in kinds if not self.clause.has(kind))))


def moves(post: list[Clause]) -> list[Move]:
    if len(post) == 1 and post[0].kinds - {"filler", "tag"} == {"handover"} and not post[0].asks:
        return [Move(post[0], "end")]
    gatherer = _Gatherer()
    for clause, coming in zip(post, [*post[1:], None], strict=False):
        if len(gatherer.found) <= MOST_MOVES:
            gatherer.read(clause, coming)
    for later, earlier in pairwise(move.clause for move in reversed(gatherer.found)):
        if earlier.sentence == later.sentence:  # "punches and kicks Jeff"
            earlier.foes = earlier.foes or later.foes
    return sorted(gatherer.found, key=lambda move: move.verb == "end")


class _Gatherer:
    def __init__(self) -> None:
        self.found: list[Move] = []
        self._told: list[Move] = []  # the story's moves, which an out-of-character summary may restate
        self._lead: list[Token] = []  # details that come before their verb: "With his rifle, from afar, Bob..."
        self._it: list[Token] = []  # the weapon last spoken of
        self._mending = False
        self._denied = False  # something was not done, and an "instead" may point to that
        self._supposing: int | None = None  # the sentence that has an "if"

    def read(self, clause: Clause, coming: Clause | None) -> None:
        last = self.found[-1] if self.found else None
        near = last if last and last.clause.sentence == clause.sentence else None
        if last and (clause.has("aside") or links.sums_up(clause, last.clause)):
            self._told = list(self.found)
        if last and (clause.has("edit") or (clause.has("instead") and not self._denied)):
            self._mending, last.doubt = True, _UNDONE if clause.has("edit.undo") else last.doubt
        self._denied |= clause.mood in ("denied", "idle") and bool(clause.head) and not clause.has("edit")
        only_a_name = clause.mood == "other" and clause.kinds <= {"det", "foe"}  # a target, taken for a subject
        if last and clause.has("handover") and clause.mood in ("order", "other") and not clause.has("verb", "mine"):
            self.found.append(Move(clause, "end"))
        elif clause.has("if"):
            self._supposing = clause.sentence
            if near and clause.joint in ("", "open"):
                near.doubt = _CONDITIONAL
        elif clause.mood == "order" or only_a_name or (near and clause.joint == "or"):
            verb = verb_of(clause)
            last = last if verb or not links.introduces(clause, coming) else None
            if not (last and self._extend(last, clause, verb)) and (move := self._move(clause, verb, last)):
                self._place(move, near, coming)
        self._it = clause.all("weapon") or self._it

    def _extend(self, last: Move, clause: Clause, verb: str | None) -> bool:
        """Adds to the last move, if the clause is more of that."""
        if verb and not (self._mending or self._told) and links.retells(clause, verb, last.clause, last.verb):
            last.take(clause, *DETAILS, "skill")
            last.verb = last.verb if verb == "attack" else verb
        elif verb or last.verb not in _TARGETED:
            return False
        elif self._mending and clause.has(*DETAILS) and clause.unknown < 2 and clause.joint != "then":
            stale = clause.kinds & {*DETAILS} | ({"him"} if clause.has("foe") else set())
            last.clause, last.doubt = last.clause.without(*stale).add(*clause.all(*DETAILS)), ""
        elif last.verb == "cast" and clause.is_fragment and clause.has(*TARGETS) and clause.joint in ("and", "comma"):
            last.clause.add(*clause.all(*TARGETS))  # "Combust on Jeff and the prisoner"
        elif clause.joint == "comma" and clause.kinds <= {"from", "prep", "range"} and last.clause.has("range"):
            last.doubt = "it gives two ranges for one attack"
        elif links.completes(clause, last.clause):
            last.clause = last.clause.without(*clause.kinds & {*DETAILS})
            for move in self.found if any(token.word in ("both", "all") for token in clause.tokens) else [last]:
                move.take(clause, *DETAILS)
        else:
            return False
        return True

    def _move(self, clause: Clause, verb: str | None, last: Move | None) -> Move | None:
        """The new move that the clause makes. One that makes none may still ready a weapon."""
        if last and (verb == last.verb and clause.has(*links.MORE) if verb else links.echoes(clause, last.clause)):
            return _echo(clause, last)
        if verb:
            self._lead += self._it if any(token.kind == "it" for token in clause.after) else []
            return Move(clause, verb)
        if clause.has("light.stow", "stowed") or (clause.has("be") and not clause.has("light")):
            self._lead = []
        elif not (clause.has("ally") and clause.has("weapon")):
            gear = clause.all("gear") if clause.has("light.ready") else []
            self._lead = [*self._lead, *gear, *clause.all("weapon", "range", "limb", "self.own")][-4:]
        return Move(clause, "unread") if is_unread(clause, bool(last)) else None

    def _place(self, move: Move, near: Move | None, coming: Clause | None) -> None:
        clause = move.clause
        self._equip(move)
        if near and clause.joint == "or":
            near.rival = move
        elif self.found and _is_colour(self.found[-1], move):
            self.found[-1] = move
        elif restated := next((old for old in self._told if _restates(move, old)), None):
            self._replace(restated, move)
        elif self._mending and move.verb != "end" and not clause.has("also"):
            self._replace(self._mended(coming), move)
            self._mending = False
        else:
            self.found.insert(len(self.found) - bool(near and links.comes_first(clause, near.clause)), move)

    def _equip(self, move: Move) -> None:
        """Gives the move what was said before its verb."""
        lead = move.clause.holding(*reversed(self._lead))
        move.held = lead.first("weapon", "gear")
        move.doubt = _CONDITIONAL if self._supposing == move.clause.sentence else ""
        move.take(lead, "range", *(["self"] if move.verb == "cast" and not move.clause.has(*TARGETS) else []))
        limb = lead.first("limb") if not (move.held or move.clause.has("weapon", "verb", "loose.shoot")) else None
        if move.verb == "attack":
            move.verb, self._lead = limb.sense if limb else "attack", []  # "balls his fist and swings"

    def _mended(self, coming: Clause | None) -> Move:
        """The move that an edit replaces: the one after its "instead of", or else the last."""
        denied = coming.all("verb", "loose", "mention") if coming and coming.joint == "not" else []
        done = [move for move in self.found if move.verb != "end"] or self.found
        named = (move for move in done if move.clause.head and move.clause.head.sense in [t.sense for t in denied])
        return next(named, done[-1])

    def _replace(self, old: Move, new: Move) -> None:
        new.take(old.clause, "range", *(() if new.clause.has(*TARGETS) else TARGETS))
        new.held = new.held or old.clause.first("weapon") or old.held
        self.found[self.found.index(old)] = new
        self._told = [move for move in self._told if move is not old]


def _echo(clause: Clause, last: Move) -> Move:
    """The move once more, with whatever the clause leaves unsaid taken from the last time."""
    echo, told = Move(clause.without("light"), "attack" if clause.has("weapon") else last.verb), last.clause
    head = echo.clause.head
    if clause.sentence == told.sentence and clause.has("with") and clause.has("foe") and not (head or last.held):
        last.take(clause, "weapon")  # "fires at Jeff and then at the prisoner with his pistol"
    if not head or head.sense == "attack" or (told.head and head.sense == told.head.sense):
        echo.take(told.holding(*told.tokens, *filter(None, [last.held])), "weapon", "skill", "item")
        if not clause.has(*TARGETS, "weapon"):
            echo.take(told, "ally", "self", "range")
    return echo


def _is_colour(faint: Move, clear: Move) -> bool:
    """A faint move only leads up to a clear one: "braces himself and shoots", "seizes Niko and drags him"."""
    weak = faint.verb == "unread" or (faint.verb in ("defend", "flee") and faint.clause.has("loose:s"))
    joined = faint.clause.sentence == clear.clause.sentence and clear.clause.joint != "then"
    false_end = faint.verb == "end" and faint.clause.has("loose")
    return clear.verb in _TARGETED and (false_end or (weak and (joined or faint.clause.has("light.rush"))))


def _restates(new: Move, old: Move) -> bool:
    vaguer = new.verb in (*BLOWS, "cast") and old.verb in ("attack", "gm", "unread")
    return (new.verb == old.verb or vaguer) and not links.differ(new.clause, old.clause, *TARGETS)
