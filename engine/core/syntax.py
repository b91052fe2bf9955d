"""From text to a tree.

The parser is fed a word at a time, and says what may come next. So a game may call a stat Damage or Hit, and a
condition Curse of the Moon, without quotes.
"""

import re
from collections.abc import Collection, Iterator
from copy import copy
from functools import cache
from importlib.util import cache_from_source
from itertools import takewhile

from lark import Lark, Token, Tree, UnexpectedToken
from lark.lexer import Lexer
from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.core.faults import BadNotation, Node
from engine.core.grammar import GRAMMAR, STARTS
from engine.core.lexicon import Lexicon, Piece, Spelling, game_words, own_words, pieces, spelling
from engine.core.limits import DEEPEST, LONGEST_TEXT
from engine.core.rows import listed_numbers
from engine.core.scope import Vocabulary
from engine.core.words import KINDS, WORDS

_NAMES = "NUMBER QUOTED NEW NAMED VALUE LABEL FACT CONDITION MARK ELEMENT CREATURE DEED MOVE ROW AMONG"
_LONGEST_PHRASE = 16
_THOUSANDS = re.compile(r"\d{1,3}(?:,\d{3})+(?!\d)")
_DEALS_A_SHARE = re.compile(r"\bdeals? (?:double|triple|twice|half|\d+ ?%) $", re.I)
_ENDS_A_NAME = ("be", "and", "then", "if", "otherwise", "else")
# What GMs try that the notation says in another way. Each pattern is of the terminal before the fault, and the rest.
_ADVICE = {
    r"\w+ ((a|one|their|its|next) )*turn\b": 'to take a turn away, inflict a condition with hinders = "actions"',
    r"\w+ (doubled|halved|tripled)\b": 'multiply instead, as in "deal 5 x (2 if my HP is below half, otherwise 1)"',
    r"VALUE (,|and) .* by\b": 'change one value at a time, as in "lower X by 1, lower Y by 1"',
    r"CONDITION \d": 'a condition has no strength. For how long it lasts, write "for 2 turns". '
    'For a strength, make it a pool that starts at 0, and write "the target gains 2 Poison"',
    r"(_HEAL|_RESTORE|WHO|VALUE|_TO) (to )?(full|fully|completely)\b": 'to fill a pool, write "heal 100%", '
    'or "restore all" and its name',
    r"WHO (strikes|attacks|counterattacks)\b": 'only the user strikes. A counter is the trigger "when missed: strike"',
}


class _Fed(Lexer):
    def __init__(self, *_: object) -> None: ...

    def lex(self, *_: object) -> Iterator[Token]:
        return iter(())


@cache
def _parser() -> Lark:
    """Building it takes a quarter of a second, so lark keeps it beside this module's bytecode, where it can."""
    grammar, kept = f"{GRAMMAR}\n%declare {_NAMES} {' '.join(WORDS)}", f"{cache_from_source(__file__)}.lark"
    return Lark(grammar, parser="lalr", lexer=_Fed, start=STARTS, propagate_positions=True, cache=kept)


def parse(text: str, start: str, vocabulary: Vocabulary) -> Node:
    if len(text) > LONGEST_TEXT:
        raise BadNotation(text, LONGEST_TEXT, len(text), f"a text has at most {LONGEST_TEXT} characters")
    tree = _Reading(text, start, vocabulary).tree()
    level = [tree]
    for _ in range(DEEPEST):
        level = [child for node in level for child in node.children if isinstance(child, Tree)]
    if level:
        raise BadNotation.at(text, level[0], f"parts lie at most {DEEPEST} deep within each other")
    return tree


class _Reading:
    def __init__(self, text: str, start: str, vocabulary: Vocabulary) -> None:
        self.text, self.start, self.pieces, self.at = text, start, pieces(text), 0
        self.parser = _parser().parse_interactive("", start)
        self.named: Lexicon = {}
        self.fed = ""  # the last terminal
        self.listing = False  # in "max(1,100)" the comma parts two numbers
        self.lexicons = (self.named, game_words(vocabulary), own_words())

    def tree(self) -> Node:
        last = ""
        while self.at < len(self.pieces):
            if found := self._next():
                last = self._feed(*found)
            elif (word := self.pieces[self.at].folded) in ("a", "an") or (word == "\n" and last != ":"):
                self.at += 1
            else:
                raise self._fault()
        if not self._accepts("$END"):
            raise self._fault()
        tree: Node = self.parser.feed_eof()  # type: ignore[no-untyped-call]
        return tree

    def _next(self) -> tuple[str, str, int] | None:
        """The terminal, meaning and length of the longest phrase that the grammar allows here."""
        fitting = [found for found in self._candidates() if found[0] in self.parser.choices()]  # type: ignore[no-untyped-call]
        if len(fitting) > 1:  # the choices are quick to ask for, and a few too many
            fitting = [found for found in fitting if self._accepts(found[0])]
            if self._accepts("_DEAL"):  # a step may begin with a name, unless that word is a verb
                counts = [piece.folded for piece in self.pieces[self.at + 1 : self.at + 2]] in (["times"], ["%"])
                nouns = ("CONDITION",) if counts else ("CONDITION", "NAMED", "VALUE")
                fitting.sort(key=lambda found: (-found[2], found[0] in nouns))
        return fitting[0] if fitting else None

    def _candidates(self) -> Iterator[tuple[str, str, int]]:
        ahead = self.pieces[self.at : self.at + _LONGEST_PHRASE]
        words = tuple(piece.folded for piece in ahead)
        yield from listed_numbers(words)
        if not self.listing and (large := _THOUSANDS.match(self.text, ahead[0].start)):
            yield "NUMBER", large[0].replace(",", ""), 2 * large[0].count(",") + 1
        if name := list(takewhile(lambda word: word.isalpha() and word not in _ENDS_A_NAME, words)):
            yield "NEW", self.text[ahead[0].start : ahead[len(name) - 1].end], len(name)
        for length in range(len(words), 0, -1):
            only_own_words = length == 1 and self._is_no_name(ahead[0])
            for lexicon in [own_words()] if only_own_words else self.lexicons:
                yield from ((*meaning, length) for meaning in lexicon.get(words[:length], {}).items())
        if words[0] == "%" and self._begins_a_value(words[1:]):  # "150% ATK", where no pool's share is meant
            yield "_PERCENT_OF", "% of", 1
        if words[0].replace(".", "").isdecimal():
            yield "NUMBER", words[0], 1
        elif len(words[0]) > 1 and words[0][0] == '"':
            yield "QUOTED", self.text[ahead[0].start + 1 : ahead[0].end - 1], 1

    def _begins_a_value(self, words: Spelling) -> bool:
        meanings = (lexicon.get(words[: end + 1], {}) for lexicon in self.lexicons for end in range(len(words)))
        kinds = {kind for meaning in meanings for kind in meaning}
        is_dice = "".join(words[:1]).isdecimal()
        return is_dice or not kinds.isdisjoint(("VALUE", "WHOSE", "FACT", "NAMED", "_DAMAGE"))

    def _is_no_name(self, piece: Piece) -> bool:
        """A game may have the ranks A, D and S, which are none of the letters in "a 2D6" and "6s"."""
        word, start, end = piece
        beside = self.text[max(0, start - 1) : start] + self.text[end : end + 1]
        is_own = word in ("a", "d", "s") and (word,) not in self.named
        return is_own and (self.text[start].islower() or any(map(str.isdigit, beside)))

    def _feed(self, terminal: str, meaning: str, length: int) -> str:
        if terminal in ("NEW", "_ROLL"):
            meaning = self.named.setdefault(spelling(meaning), {"NAMED": meaning})["NAMED"]
        self.listing |= terminal == "FUNCTION"
        start, end = self.pieces[self.at].start, self.pieces[self.at + length - 1].end
        try:
            self.parser.feed_token(Token(terminal, meaning, start, 1, 1, 1, 1, end))
        except UnexpectedToken:
            raise self._fault() from None
        self.at, self.fed = self.at + length, terminal
        return self.pieces[self.at - 1].folded

    def _accepts(self, terminal: str) -> bool:
        """Tried on a copy that builds no tree. Lark's own `accepts` tries every terminal, which is slow."""
        trial = self.parser.parser_state.copy(deepcopy_values=False)
        trial.parse_conf = copy(trial.parse_conf)
        trial.parse_conf.callbacks = {}
        try:
            trial.feed_token(Token(terminal, ""), terminal == "$END")
        except UnexpectedToken:
            return False
        return True

    def _fault(self) -> BadNotation:
        accepted: set[str] = self.parser.accepts()  # type: ignore[no-untyped-call]
        passed_over = ["SIGN"] if "NUMBER" in accepted else []
        wanted = [kind for terminal, kind in KINDS.items() if terminal in accepted and terminal not in passed_over]
        if starts := [KINDS[terminal] for terminal in ("MOMENT", "_DEAL") if terminal in accepted]:
            wanted = starts
        expected = " or ".join(wanted[:3]) or "something else"
        if self.at == len(self.pieces):
            return BadNotation(self.text, len(self.text), len(self.text), f"it ends where {expected} should follow")
        word, start, end = self.pieces[self.at]
        if word == "\n":
            return BadNotation(
                self.text, start, end, "what a colon governs begins on its line: put brackets round several"
            )
        rest = " ".join([self.fed, *(piece.folded for piece in self.pieces[self.at :])])
        if advice := next((advice for tried, advice in _ADVICE.items() if re.match(tried, rest)), None):
            return BadNotation(self.text, start, end, advice)
        if word in ("take", "takes") and "MOMENT" in accepted:
            return BadNotation(self.text, start, end, "a trigger begins with its moment", f"when attacked: {word}")
        if word == "damage" and self.start == "effects" and _DEALS_A_SHARE.search(self.text, 0, start):
            problem = "this game has no value called Damage, so say how much, in dice or by a stat"
            return BadNotation(self.text, start, end, problem, "1d6 damage")
        if word == "damage" and "FACT" in accepted:
            return BadNotation(self.text, start, end, "it does not say which damage", "damage dealt")
        is_an_element = "ELEMENT" in accepted and re.match(r"\w+ [^\W\d]+ damage\b", rest)
        if is_an_element and not self._likely(accepted - {"_DAMAGE"}):
            problem = f'this game has no element "{self.text[start:end]}". Leave the word out, or add it as an element'
            return BadNotation(self.text, start, end, problem)
        if likely := self._likely(accepted):
            phrase, length = likely
            end = self.pieces[self.at + length - 1].end
            return BadNotation(self.text, start, end, f'"{self.text[start:end]}" is not known', phrase)
        typed = self.text[start:end][:30]
        if word.isalpha() and not any(word in words for lexicon in self.lexicons for words in lexicon):
            instead = self._known(accepted) or f", and stands where {expected} should"
            return BadNotation(self.text, start, end, f'"{typed}" is not known{instead}')
        return BadNotation(self.text, start, end, f'"{typed}" stands where {expected} should')

    def _known(self, accepted: Collection[str]) -> str:
        """The game's own names that could stand here, where no verb could."""
        kind = next((kind for kind in ("VALUE", "CONDITION", "CREATURE", "MOVE") if kind in accepted), "")
        if not kind or "_DEAL" in accepted or "_DAMAGE" in accepted:
            return ""
        names = list(dict.fromkeys(meanings[kind] for meanings in self.lexicons[1].values() if kind in meanings))
        if not names:  # the game may have some, which a `!roll` cannot see
            return f" as {KINDS[kind]}. None can be named here"
        return f" as {KINDS[kind]}. This game has {', '.join(names[:12])}{' and more' * (len(names) > 12)}"

    def _likely(self, accepted: Collection[str]) -> tuple[str, int] | None:
        """The phrase that would fit here and is a slip away from the next few words, and how many those are."""
        fitting = {
            " ".join(words): meaning if spelling(meaning) == words else " ".join(words)
            for lexicon in reversed(self.lexicons)
            for words, meanings in lexicon.items()
            for terminal, meaning in meanings.items()
            if terminal in accepted and all(word.isalpha() for word in words)
        }
        words = list(takewhile(str.isalpha, (piece.folded for piece in self.pieces[self.at : self.at + 4])))
        for length in range(len(words), 0, -1):
            typed = " ".join(words[:length])
            slips = 0 if len(typed) < 3 else 1 if len(typed) < 7 else 2
            if found := process.extractOne(typed, list(fitting), scorer=OSA.distance, score_cutoff=slips):
                return fitting[found[0]], length
        return None
