"""Effects, compiled to closures."""

from collections.abc import Callable, Iterable, Sequence
from math import floor
from typing import Any

from lark import Token, Tree

from engine.core.blanks import check_words, fill
from engine.core.checks import GROUPS, ME, THE_TARGET, Checks, side_of
from engine.core.faults import BadNotation, Node
from engine.core.formulas import TARGET, constant, contains, tokens
from engine.core.limits import A_SIDE, LARGEST, MOST_DICE, MOST_REPEATS, MOST_STEPS, MOST_SUMMONS
from engine.core.scope import Duration, Fighter, NotationScope, Throw, Vocabulary
from engine.core.throws import Roll

# A step gives nothing, or the word that halts it: a miss ends one blow of several, and "stop" ends them all.
Step = Callable[[NotationScope], str | None]
Act = Callable[[NotationScope, Fighter], str | None]

_LONGEST = 1000  # rounds or turns


def attach_otherwise(text: str, sentences: Sequence[Any]) -> list[Node]:
    """A sentence that begins with "otherwise" belongs to the first "if" of the one before that has none."""
    joined: list[Node] = []
    for sentence in sentences:
        if sentence.data != "otherwise":
            joined.append(sentence)
            continue
        node: Any = joined[-1] if joined else None
        while isinstance(node, Tree) and not (node.data in ("branch", "provided") and node.children[-1] is None):
            node = node.children[-1] if node.children and node.data != "effects" else None
        if not isinstance(node, Tree):
            raise BadNotation.at(text, sentence, '"otherwise" needs an "if" in the sentence before it')
        node.children[-1] = sentence.children[0]
    return joined


class Steps(Checks):
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        super().__init__(text, vocabulary)
        self.aimed: set[tuple[str, str]] = set()
        self.aiming = True  # "the target" is still the one whom the user chose
        self.steps, self.passes = 0, 1

    def chain(self, node: Node, *parts: Node) -> Step:
        self.steps += self.passes * len(parts)
        if self.steps > MOST_STEPS:
            raise self.fault(node, f"with its repeats, this could take more than {MOST_STEPS} steps")
        steps: list[Step] = [self.compile(part) for part in parts]

        def chain(s: NotationScope) -> str | None:
            for step in steps:
                if halt := step(s):
                    return halt
            return None

        return chain if len(steps) > 1 else steps[0]

    effects = chain

    def branch(self, node: Node, test: Node, then: Node, otherwise: Node | None) -> Step:
        holds, a = self.holds(test), self.outcome_of_row(then) if test.data == "row" else self.compile(then)
        b = otherwise and self.compile(otherwise)
        return (lambda s: a(s) if holds(s) else b(s)) if b else lambda s: a(s) if holds(s) else None

    def outcome_of_row(self, body: Node) -> Step:
        """What a row rolls is its own, so the next row is still about the table's roll, unless it only rolls again."""
        name, before = self.last_roll(body).name, len(self.rolls)
        step: Step = self.compile(body)
        own, self.rolls = self.rolls[before:], self.rolls[:before]
        if all(roll.name != name for roll in own) or [part.data for part in body.children] == ["roll"]:  # type: ignore[union-attr]
            return step
        keys = name, f"natural {name}", f"faces of {name}"

        def apart(s: NotationScope) -> str | None:
            kept = {key: s.named[key] for key in keys if key in s.named}
            halt = step(s)
            s.named.update(kept)
            return halt

        return apart

    def provided(self, node: Node, then: Node, test: Node, otherwise: Node | None) -> Step:
        return self.branch(node, test, then, otherwise)

    def repeat(self, node: Node, times: Node | Token, body: Node) -> Step:
        if isinstance(times, Token):
            times = Tree("number", [Token("NUMBER", "2" if times == "twice" else "3")])
        count = self.count(times, MOST_REPEATS, "a repeat is")
        return self.passing(body, constant(times) or MOST_REPEATS, lambda s: [None] * count(s))

    def again(self, node: Node, body: Node, times: Token) -> Step:
        return self.repeat(node, times, body)

    def each(self, node: Node, who: Token, body: Node) -> Step:
        before, self.aiming = self.aiming, self.aiming and who == THE_TARGET
        step = self.passing(body, A_SIDE if who in GROUPS else 1, self.chosen(who))
        self.aiming = before
        return step

    def passing(self, body: Node, most: int, targets: Callable[[NotationScope], Iterable[Fighter]]) -> Step:
        """Each pass counts its own damage dealt, and afterwards that is the sum. None keeps the target."""
        self.passes *= most
        step = self.chain(body, body)
        self.passes //= most

        def passing(s: NotationScope) -> str | None:
            chosen, dealt, halt, hit = s.target, s.dealt, None, False
            for one in targets(s):
                s.target, s.dealt, s.hit = one or s.target, 0, True
                halt = step(s)
                dealt, hit = dealt + s.dealt, hit or s.hit
                if halt == "stop":
                    break
            s.target, s.dealt, s.hit = chosen, dealt, hit
            return halt if halt == "stop" else None

        return passing

    def count(self, node: Node | None, most: int, what: str) -> Callable[[NotationScope], int]:
        if node is None or node.data == "number":
            return self.within(node, 1, most, what)
        whole = self.whole(node)
        return lambda s: max(0, min(whole(s), most))

    def chosen(self, who: Token) -> Callable[[NotationScope], Sequence[Fighter]]:
        if who.startswith("any "):
            raise self.fault(who, "it does not say which", who.replace("any", "a random"))
        return self.whom(who)

    def on(self, who: Any, verb: str, name: Any, act: Act, default: str = THE_TARGET) -> Step:
        """Do it to each who is meant. Help that names nobody goes to a friendly target, and else to the user."""
        if self.aiming and (who, default) in (("any ally", "a friend"), ("any enemy", THE_TARGET)):
            who = None  # whichever the user chooses
        if self.aiming and (who or default) in (THE_TARGET, "a friend"):
            self.aimed.add((verb, str(name or "")))
        if (who or default) == THE_TARGET:
            return lambda s: act(s, s.target)
        if (who or default) == ME:
            return lambda s: act(s, s.user)
        if who is None:
            return lambda s: act(s, s.target if s.target in s.world.side(s.user, True) else s.user)
        whom = self.chosen(who)

        def on_each(s: NotationScope) -> None:
            chosen = s.target
            for one in whom(s):
                s.target = one
                if act(s, one):  # one who dodges spares nobody else
                    s.hit = True
            s.target = chosen

        return on_each

    def deal(self, node: Node, amount: Node, element: Token | None, who: Any, default: str = THE_TARGET) -> Step:
        whole, kind = self.whole(amount), str(element or "")

        def deal(s: NotationScope, one: Fighter) -> str | None:
            amount, hit = whole(s), s.hit
            dealt = s.world.damage(s, one, amount if amount > 0 else 0, kind)
            if one is not s.user:
                s.dealt += dealt
            return "miss" if hit and not s.hit else None  # it was dodged

        return self.on(who, "damage", kind, deal, default)

    def take(self, node: Node, who: Token | None, amount: Node, element: Token | None) -> Step:
        return self.deal(node, amount, element, who, ME)

    def pool(self, name: Token) -> str:
        if name not in self.vocabulary.pools:
            raise self.fault(
                name, f"effects change only {', '.join(self.vocabulary.pools)}: for {name}, apply a condition"
            )
        return str(name)

    def shift(self, who: Any, sign: int, amount: Any, name: Token, default: str, lasting: Any = None) -> Step:
        """A pool changes for good, and any other value for a while."""
        size = self.size(amount, name)
        verb = "gain" if sign > 0 else "lose"
        if amount != "all" and (adjust := self.vocabulary.adjustable.get(name)):
            duration = self.compile(lasting) if lasting else lambda s, one: None
            return self.on(
                who, verb, name, lambda s, one: adjust(s, one, sign * size(s, one), duration(s, one)), default
            )
        pool = self.pool(name)
        if lasting:
            raise self.fault(lasting, f'{pool} changes at once. To change it each round, use a condition\'s "triggers"')
        return self.on(who, verb, pool, lambda s, one: s.world.change(s, one, pool, sign * size(s, one)), default)

    def size(self, amount: Any, name: Token) -> Callable[[NotationScope, Fighter], int]:
        """Of a change. A bare percentage is of a pool's maximum, or of any other value as it stands."""
        if amount == "all":
            return lambda s, one: LARGEST
        if amount.data != "part":
            whole = self.whole(amount)
            return lambda s, one: max(0, whole(s))
        percent = self.whole(amount.children[0])
        read = self.reader(self.maximum(name) if name in self.vocabulary.pools else name)
        return lambda s, one: max(0, min(percent(s) * read(s, one) // 100, LARGEST))

    def heal(self, node: Node, who: Token | None, amount: Node, pool: Token | None, to: Token | None) -> Step:
        return self.shift(who or to, 1, amount, pool or self.health(node), "a friend")

    def restore(self, node: Node, amount: Node, pool: Token | None, who: Token | None) -> Step:
        return self.shift(who, 1, amount, pool or self.pool_in(node), "a friend")

    def change(
        self, node: Node, who: Token | None, verb: Token, amount: Node, pool: Token | None, lasting: Any
    ) -> Step:
        return self.shift(who, 1 if verb == "gains" else -1, amount, pool or self.pool_in(node), ME, lasting)

    def pool_in(self, node: Node) -> Token:
        """The one that a share is of: "lose 10% of max HP"."""
        pools = self.vocabulary.pools
        named = [name for name in tokens(node, "VALUE") if name.removeprefix("max ") in pools]
        if not named:
            raise self.fault(node, f"say of what: {', '.join(pools)}")
        return Token.new_borrow_pos("VALUE", named[-1].removeprefix("max "), named[-1])

    def adjust(self, node: Node, verb: Token, whose: Token | None, name: Token, amount: Node, lasting: Any) -> Step:
        sign, default = (1, "a friend") if verb == "raise" else (-1, THE_TARGET)
        return self.shift(whose and self.owner(whose, name), sign, amount, name, default, lasting)

    def owner(self, whose: Token | None, name: Token) -> str:
        self.holder(whose, name, self.vocabulary.values, {})
        return THE_TARGET if whose == TARGET else whose if whose and whose in self.vocabulary.fighters else ME

    def set(self, node: Node, whose: Token | None, name: Token, amount: Node) -> Step:
        whole, pool, read = self.whole(amount), self.pool(name), self.reader(name)
        who = self.owner(whose, name)
        return self.on(who, "set", pool, lambda s, one: s.world.change(s, one, pool, whole(s) - read(s, one)))

    def apply(self, node: Node, verb: str, name: Token, who: Any, lasting: Node | None) -> Step:
        duration, condition = self.compile(lasting) if lasting else lambda s, one: None, str(name)

        def apply(s: NotationScope, one: Fighter) -> None:
            s.world.apply(s, one, condition, duration(s, one))

        return self.on(who, str(verb), condition, apply, "a friend" if verb == "grant" else THE_TARGET)

    def afflict(self, node: Node, name: Token, who: Token | None, lasting: Node | None) -> Step:
        return self.apply(node, "apply", name, who, lasting)

    def transform(self, node: Node, who: Token | None, name: Token, lasting: Node | None) -> Step:
        return self.apply(node, "apply", name, who or ME, lasting)

    def duration(
        self, node: Node, length: Any, unit: Token | None = None
    ) -> Callable[[NotationScope, Fighter], Duration]:
        if unit:
            count = self.count(length, _LONGEST, "a duration is")
            if unit == "rounds":
                return lambda s, one: Duration(max(1, count(s)), "round end")
            return lambda s, one: Duration(max(1, count(s)), "turn end", one.name)
        if "turn" not in length:
            fixed = Duration(1 + ("next" in length), "round end" if "round" in length else "battle end")
            return lambda s, one: fixed
        starts, mine = "start" in length, "user" in length
        return lambda s, one: Duration(1, "turn start" if starts else "turn end", (s.user if mine else one).name)

    def cure(self, node: Node, who: Token | None, name: Token, of: Token | None) -> Step:
        cured = list(self.vocabulary.conditions) if name.type == "EVERYTHING" else [str(name)]

        def cure(s: NotationScope, one: Fighter) -> None:
            for condition in cured:
                if s.world.has(one, condition):
                    s.world.cure(s, one, condition)

        return self.on(who or of, "cure", name, cure, "a friend")

    def summon(self, node: Node, many: Node | None, creature: Token) -> Step:
        count = self.count(many, MOST_SUMMONS, "a fighter summons")

        def summon(s: NotationScope) -> None:
            for _ in range(floor(count(s))):
                s.world.summon(s, creature.value)

        return summon

    def own(self, node: Node, verb: Token, who: Token | None, amount: Node | None, element: Token | None) -> Step:
        deed, formula, kind = self.vocabulary.deeds[verb], self.formula(amount) if amount else None, str(element or "")
        return self.on(who, str(verb), kind, lambda s, one: deed(s, one, formula, kind))

    def let(self, node: Node, called: str, amount: Node) -> Step:
        name, natural, whole = str(called), f"natural {called}", self.whole(amount, str(called))
        inspected = self.inspected
        if name == "roll" or node.data == "roll" or contains(amount, "dice", "spread"):
            self.rolls.append(Roll(name, amount, node.data == "roll"))

        def inspect(s: NotationScope) -> int:
            die, faces = s.die, list[int]()

            def noting(sides: int) -> int:
                faces.append(die(sides))
                return faces[-1]

            s.die = noting
            total = whole(s)
            s.die, s.named[f"faces of {name}"] = die, faces
            return total

        def let(s: NotationScope) -> None:
            s.pips = 0
            s.named[name] = inspect(s) if name in inspected else whole(s)
            s.named[natural] = s.pips

        return let

    def roll(self, node: Node, amount: Node, name: Token | None) -> Step:
        return self.let(node, name or "roll", amount)

    def flip(self, node: Node, many: Node | None = None) -> Step:
        count, self.flipped = self.within(many, 1, MOST_DICE, "a handful of coins is"), True

        def flip(s: NotationScope) -> None:
            faces = [s.die(2) for _ in range(count(s))]
            sides = [side_of(face) for face in faces]
            s.named.update({f"coins on {side}": sides.count(side) for side in ("heads", "tails")})
            if s.show:
                s.show(Throw(f"heads among [{', '.join(sides)}]", sides.count("heads"), tuple(faces)))

        return flip

    def say(self, node: Node, words: Token) -> Step:
        check_words(words)
        return lambda s: s.world.say(s, fill(words, s.user.name, s.target.name, s.dealt))

    def nothing(self, node: Node) -> Step:
        return lambda s: None

    def halt(self, node: Node, word: Token) -> Step:
        def miss(s: NotationScope) -> str:
            s.hit = False
            s.world.miss(s)
            return "miss"

        return miss if word == "miss" else lambda s: "stop"
