"""Gathers a post's clauses into moves. Prose tells one move in several clauses, and sometimes tells it twice."""

from dataclasses import dataclass

from parsers.orders.battle_point.actions import BLOWS, is_unread, verb_of
from parsers.orders.clauses import Clause
from parsers.orders.tokens import Token

MOST_MOVES = 50
_TARGETS = ("foe", "ally", "self")
_DETAILS = ("weapon", "range", "times", *_TARGETS)


@dataclass
class Move:
    clause: Clause
    verb: str
    held: Token | None = None  # a weapon drawn before it
    conditional: bool = False
    rival: "Move | None" = None  # "punch or kick"

    def take(self, clause: Clause, *kinds: str) -> None:
        """The details of these kinds that the move still lacks."""
        self.clause.add(*clause.all(*(kind for kind in kinds if not self.clause.has(kind))))


def moves(post: list[Clause]) -> list[Move]:
    gatherer = _Gatherer()
    for clause, coming in zip(post, [*post[1:], None], strict=False):
        if len(gatherer.found) <= MOST_MOVES:
            gatherer.read(clause, coming)
    return gatherer.found


class _Gatherer:
    def __init__(self) -> None:
        self.found: list[Move] = []
        self._told: list[Move] = []  # the story's moves, which an out-of-character summary may restate
        self._lead: list[Token] = []  # details that come before their verb: "With his rifle, from afar, Bob..."
        self._mending = False
        self._denied = False  # something was not done, and an "instead" may point to that
        self._supposing: int | None = None  # the sentence that has an "if"

    def read(self, clause: Clause, coming: Clause | None) -> None:
        if clause.has("aside") or (self.found and _sums_up(clause, self.found[-1].clause)):
            self._told = list(self.found)
        self._denied = self._denied or (
            clause.mood in ("denied", "idle") and bool(clause.head) and not clause.has("edit")
        )
        if self.found and (clause.has("edit") or (clause.has("instead") and not self._denied)):
            self._mending = True
        last = self.found[-1] if self.found else None
        near = last if last and last.clause.sentence == clause.sentence else None
        if clause.has("handover") and last and clause.mood in ("order", "other") and not clause.has("verb", "mine"):
            self.found.append(Move(clause, "end"))
        elif clause.has("if"):
            self._supposing = clause.sentence
            if near and clause.joint in ("", "open"):
                near.conditional = True
        elif (
            clause.mood == "order"
            or clause.kinds == {"foe"}
            or (near and clause.joint == "or" and clause.mood == "idle")
        ):
            self._read_order(clause, coming, last, near)

    def _read_order(self, clause: Clause, coming: Clause | None, last: Move | None, near: Move | None) -> None:
        verb = verb_of(clause)
        if (
            last
            and not near
            and verb in BLOWS
            and last.verb == "attack"
            and not (last.clause.foes or last.clause.has("him"))
        ):
            near = last  # "Bob attacks! He slashes Jeff."
        if last and verb in BLOWS and last.verb in BLOWS and _only_describes(clause, last.clause):
            return
        if near and _tells_more(clause, verb, near):
            near.clause.add(*clause.all(*_TARGETS) if near.verb == "cast" else ())
            near.take(clause, *_DETAILS, "skill")
            near.verb = verb if verb in ("punch", "kick", "cast") else near.verb
        elif last and not verb and _completes(clause, last, self._mending):
            stale = clause.kinds & {*_DETAILS} | ({"him"} if clause.has("foe") else set())
            last.clause = last.clause.without(*stale).add(*clause.all(*_DETAILS))
        elif last and _echoes(clause, verb, last):
            if near and clause.has("with") and not (clause.head or near.held) and clause.has("foe"):
                near.take(clause, "weapon")  # "fires at Jeff and then at the prisoner with his pistol"
            self._add(Move(_echo(clause, last), last.verb), coming, near)
        elif verb:
            if last and clause.has("it") and not self._lead:  # "with it"
                self._lead = last.clause.all("weapon") or ([last.held] if last.held else [])
            self._add(Move(clause, verb), coming, near)
        elif is_unread(clause) and not (coming and coming.sentence == clause.sentence and verb_of(coming) in BLOWS):
            self._add(Move(clause, "unread"), coming, near)
        elif _puts_away(clause):
            self._lead = []
        else:
            gear = clause.all("gear") if clause.has("light.ready") else []
            self._lead = [*self._lead, *gear, *clause.all("weapon", "range")][-4:]

    def _add(self, move: Move, coming: Clause | None, near: Move | None) -> None:
        clause, lead = move.clause, move.clause.holding(*reversed(self._lead))
        move.held, move.conditional = lead.first("weapon", "gear"), self._supposing == clause.sentence
        move.take(lead, "range")
        if move.verb == "attack":
            self._lead = []
        if near and not near.clause.foes:  # "punches and kicks Jeff"
            near.clause.foes = clause.foes
        if near and clause.joint == "or":
            near.rival = move
        elif restated := next((old for old in self._told if _restates(move, old)), None):
            self._told = [old for old in self._told if old is not restated]
            self._replace(restated, move)
        elif self._mending and move.verb != "end" and not clause.has("also"):
            self._replace(self._mended(coming), move)
            self._mending = False
        elif near and _comes_first(clause, near.clause):
            self.found.insert(-1, move)
        else:
            self.found.append(move)

    def _mended(self, coming: Clause | None) -> Move:
        """The move that an edit replaces: the one after its "instead of", or else the last."""
        denied = coming.all("verb", "loose", "mention") if coming and coming.joint == "not" else []
        done = [move for move in self.found if move.verb != "end"] or self.found
        named = (move for move in done if move.clause.head and move.clause.head.sense in [t.sense for t in denied])
        return next(named, done[-1])

    def _replace(self, old: Move, new: Move) -> None:
        if new.verb == old.verb or (new.verb in BLOWS and old.verb in BLOWS):
            new.take(old.clause, "weapon", "range", *(() if new.clause.has(*_TARGETS) else _TARGETS))
            new.held = new.held or old.held
        self.found = [new if move is old else move for move in self.found]


def _sums_up(clause: Clause, told: Clause) -> bool:
    """A bare line of orders under a story."""
    opens_a_line = clause.row != told.row and clause.joint in ("start", "open") and clause.tokens[0].start < 3
    return (
        opens_a_line
        and told.has("me", "he", "i", "verb:s")
        and not clause.has("me", "he", "i", "verb:s", "again", "also")
    )


def _only_describes(clause: Clause, told: Clause) -> bool:
    """As in "Bob punches Jeff. He hits hard. It is a good punch"."""
    apart = clause.sentence != told.sentence and (clause.joint in ("start", "open") or clause.bracketed)
    if not apart or clause.has(
        *_TARGETS, "him", "again", "also", "weapon", "range", "break", "edit", "instead", "aside"
    ):
        return False
    return clause.bracketed or clause.has("loose", "it", "be") or clause.tokens[0].word == "one"


def _tells_more(clause: Clause, verb: str | None, move: Move) -> bool:
    """As in "attacks Jeff, slashing at his legs", "charges Jeff and stabs him", "Combust on Jeff and the prisoner"."""
    told, head = move.clause, clause.head
    if clause.has("again", "same") or clause.joint in ("then", "before", "or", "after", "break"):
        return False
    if not verb:
        aims = (
            move.verb in BLOWS
            and clause.has("foe")
            and not told.has("foe", "him")
            and clause.joint != "while"
            and not clause.has("times")
        )
        return aims or (move.verb == "cast" and clause.is_fragment and clause.has(*_TARGETS))
    if verb == move.verb and verb not in BLOWS:
        retold = head and told.head and head.word != told.head.word and not (clause.has("ally") and told.has("ally"))
        return bool(retold) and not (clause.has("skill") and told.has("skill")) and verb != "use"
    if move.verb not in BLOWS or verb not in BLOWS or not head or not told.head:
        return False
    if told.head.word.startswith(("attack", "swing")) and not told.has("weapon"):  # any blow at all
        apposed = head.form == "noun" and clause.joint == "comma" and not clause.has("foe")
        if apposed or (clause.joint == "" and head.form == "ing") or not told.has(*_TARGETS, "him", "stranger"):
            return True
    if verb not in ("attack", move.verb):
        return False
    if clause.has("foe") and told.has("foe") and clause.all("foe")[0].names != told.all("foe")[0].names:
        return False
    winds_up = told.head.kind == "light" and (told.head.sense == "rush" or not clause.has("foe", "him"))
    swings = told.head.kind == "loose" and not told.has("foe", "him")
    lands = head.word in ("hit", "hits") and clause.has("him") and not clause.has("with")
    return head.form == "ing" or clause.joint == "" or (verb == "attack" and (winds_up or swings or lands))


def _completes(clause: Clause, move: Move, mending: bool) -> bool:
    """The clause is only a detail that the move lacked, or one that an edit changes: "Close range." """
    details = clause.kinds & {*_DETAILS}
    if not details or clause.joint == "then" or clause.has("again"):
        return False
    if mending:
        return clause.unknown < 2
    if clause.has("times") and (times := move.clause.first("times")) and len(details) > 1 and clause.is_fragment:
        return times.numbers > (1,) and clause.joint != "and"  # "twice, once at Jeff and once..."
    if move.clause.has(*details) or move.verb not in (*BLOWS, "cast"):
        return False
    if details == {"range"} and not clause.has("me", "i", "he"):
        return clause.unknown < 2
    if (clause.has("light.use") and details == {"weapon"}) or (details == {"foe"} and clause.has("aside", "detail")):
        return not clause.unknown
    return clause.is_fragment and (clause.sentence == move.clause.sentence or len(clause.tokens) < 4)


def _echoes(clause: Clause, verb: str | None, last: Move) -> bool:
    """The move before, once more: "and again", "then the prisoner"."""
    if clause.has("again", "same"):
        return verb == last.verb or not (verb or clause.unknown or (clause.head and clause.head.sense != "do"))
    follows = clause.sentence == last.clause.sentence and clause.joint in ("and", "then", "or", "comma")
    aimed = clause.has(*_DETAILS) and last.verb in (*BLOWS, "cast", "use")
    return follows and aimed and not verb and clause.without("modal").is_fragment


def _echo(clause: Clause, move: Move) -> Clause:
    """The clause, with whatever it leaves unsaid taken from the move before."""
    echo, before = Move(clause.without("light"), move.verb), move.clause
    head = echo.clause.head
    if not head or head.sense == "attack" or (before.head and head.sense == before.head.sense):
        echo.take(before.holding(*before.tokens, *filter(None, [move.held])), "weapon", "skill", "item")
        if not clause.has(*_TARGETS):
            echo.take(before, "ally", "self", "range")
    return echo.clause


def _puts_away(clause: Clause) -> bool:
    """A weapon named here is not the one in hand: "lowers the pistol", "the rifle is empty"."""
    described = clause.has("be") and not clause.has("light")
    return described or clause.has("light.stow") or any(t.word in ("away", "aside", "leaves") for t in clause.tokens)


def _restates(new: Move, old: Move) -> bool:
    new_names, old_names = ({token.names for token in move.clause.all(*_TARGETS)} for move in (new, old))
    if new_names and old_names and new_names != old_names:
        return False
    return new.verb == old.verb or (new.verb in (*BLOWS, "cast") and old.verb in ("attack", "gm", "unread"))


def _comes_first(clause: Clause, earlier: Clause) -> bool:
    """As in "shoots after kicking him", "Before defending, Bob shoots"."""
    fronted = earlier.joint == "before" and earlier.tokens[0].start < 12 and earlier.has("verb:ing")
    return fronted or (clause.joint == "after" and clause.has("verb:ing", "skill:ing", "light:ing"))
