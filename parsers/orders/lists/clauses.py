"""Finds the clauses of a post that may ask for a change. Story has "instead" and "won't" too, and is not among them."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby, pairwise

from msgspec import Struct

from parsers.orders.asides import sentences
from parsers.orders.lists.cues import cue, old_and_new, says
from parsers.orders.tokens import Token
from parsers.orders.vocabulary import STRANGE

_LONGEST = 60  # tokens of a sentence
_LONGEST_REMARK = 160  # characters
_JOINT = re.compile(r"(?<=\S)(?:[,;]| -| and| but| then| plus| because| since| so(?! that)|(?<=after all):)(?= )", re.I)
_A_ROUND = re.compile(r"\b(?:(?:rounds?|rnds?|rds?|r|turns?) ?\d\d?|\w+(?:st|nd|rd|th) round|round (?!the)\w+)\b", re.I)
_A_NUMBERED_ROUND = re.compile(r"\b(?:rounds?|rnds?) ?(?:10|\d)\b", re.I)
# What may stand before a request's verb: a mark, a filler, its rounds, or a heading such as "Quick fix:".
_OPENING = re.compile(
    r"\W+|(?:and|then|but|so|just|ok|okay|hmm|oh|no(?=,))\b|(?:(?:in|for|on|from) )?(?:rounds?|r)[\d, &-]+(?:on\w*)?"
    r"|(?!.*target)[a-z]+(?: [a-z]+){0,2}:",
    re.I,
)
_OPENERS = ("verb", "loose", "light", "spoils", "feat", "aiming", "skill", "item", "weapon", "foe", "nothing")
_REMARKS = ("be", "past", "ask", "you", "think", "elsewhen", "shown", "field", "others", "who")
# What cannot stand as a clause, and so is part of the one before it, or of the one after it.
_TRAILS = re.compile(
    r"\W*(?:and |but )?(?:not\b|(?:no|without)(?: the)? (?:fp|feat)|instead of|rather than"
    r"|(?:round )?\d+(?:\W*$| (?:a?round|please|should|are|were|and|to)\b)"
    r"|(?:put|use|spend|move|burn|make|change|save) (?:it|that|them)\b|(?:the|my) \w+(?: \w+)?\W*$)",
    re.I,
)
_LEADS = re.compile(
    r"\W*(?:\w+ )?(?:instead of|rather than|where|wherever|everywhere|not)\b[^,]*|.*\b(?:if|when)\b(?! line)[^,]*"
    r"|\W*(?:(?:in|for|on|from) )?(?:rounds? ?|r)[\d -]+(?:on\w*)?",
    re.I,
)


class Clause(Struct, frozen=True):
    text: str
    is_announced: bool  # it is out of character, or calls itself a change
    before: str  # the clause before it, which "it" may stand for

    @property
    def asks_for_a_change(self) -> bool:
        """So plainly that it must be answered, even if it cannot be read."""
        is_of_the_list = _A_ROUND.search(self.text) or says(self.text, "condition", "feat") or "attacks" in self.text
        return bool(is_of_the_list) and says(self.text, "remove", "change", "swap")


def pieces(tokens: Sequence[Token]) -> Iterator[Clause | str]:
    """The whole post in order, as the clauses that may be changes and the text between them."""
    lines = _lines(tokens)
    has_story = any(line.is_story for line in lines)
    for line in lines:
        yield "\n"
        yield from line.pieces(beside_story=has_story)


def hinted_change(tokens: Sequence[Token]) -> str | None:
    """A line that is uneasy about a part of the list, however roundabout its words."""
    return next(filter(None, (line.hint for line in _lines(tokens))), None)


def _lines(tokens: Sequence[Token]) -> list["_Line"]:
    return [_Line(list(parts)) for _, parts in groupby(sentences(tokens), key=lambda part: id(part[0].line))]


class _Line:
    def __init__(self, parts: list[Sequence[Token]]) -> None:
        self._sentences = [words for part in parts if (words := [token for token in part if token.kind != "line"])]

    @cached_property
    def is_story(self) -> bool:
        return any(
            _narrates(words) or words[0].spoken or "dice" in {t.kind for t in words} for words in self._sentences
        )

    @property
    def hint(self) -> str | None:
        said = [words for words in self._sentences if _is_for_the_bot(_text(words), words)]
        text = " ".join(map(_text, said))
        if not said or _is_advice(self._sentences[0]) or says(text, "elsewhere") or not says(text, "uneasy"):
            return None
        pairs = (pair for words in said for pair in pairwise(words))
        names_an_action = any(
            word.sense in ("loot", "spare") or (before.kind in ("det", "my") and word.kind in ("verb", "skill", "item"))
            for before, word in pairs
        )
        is_of_the_list = _A_NUMBERED_ROUND.search(text) or says(text, "own_list", "feat")
        is_mine = any(token.kind in ("i", "aside") or token.word == "my" for words in said for token in words)
        is_a_remark = is_mine and len(text) < _LONGEST_REMARK and not self.is_story
        return text if is_of_the_list or (names_an_action and is_a_remark) else None

    def pieces(self, *, beside_story: bool) -> Iterator[Clause | str]:
        before, is_announced, is_advice = "", False, bool(self._sentences) and _is_advice(self._sentences[0])
        for words in self._sentences:
            text, offset = _text(words), words[0].start
            opening = text.lstrip("([*@ ")
            is_aside = words[0].kind in ("open", "aside") or opening.lower().startswith("edit")
            is_announced |= is_aside or (not self.is_story and bool(cue("announce").match(opening)))
            is_announced |= says(text, "second_thoughts") and not words[0].spoken
            yield " "
            if is_advice or not _is_for_the_bot(text, words):
                yield text
                continue
            for start, end in _clauses(text):
                clause, before = Clause(text[start:end], is_announced, before), text[start:end]
                own = [token for token in words if start <= token.start - offset < end]
                yield clause if own and self._is_meant(clause, own, beside_story=beside_story) else clause.text

    def _is_meant(self, clause: Clause, words: Sequence[Token], *, beside_story: bool) -> bool:
        """It has the form of a request. And the less it says of a list, the less else it may say."""
        text, strange = clause.text, _strange(clause.text, words)
        if says(text, "elsewhere") or not _is_a_request(clause, words):
            return False
        if _A_ROUND.search(text) or says(text, "list", "feat", "condition", "aftermath", "attacks"):
            return strange <= (0 if self.is_story and not clause.is_announced else 1)
        is_a_contrast = "instead" in text or says(text, "swap")
        return not strange and (clause.is_announced or (not self.is_story and (is_a_contrast or not beside_story)))


def _text(words: Sequence[Token]) -> str:
    return words[0].line[words[0].start : words[-1].end]


def _is_a_request(clause: Clause, words: Sequence[Token]) -> bool:
    """After its courtesies it is in the imperative, or it says how a part of the list should be."""
    text, own = _without_courtesies(clause, words)
    is_a_command = cue("remove", "change").match(text) or cue("remove").match(clause.text)
    is_a_denial = cue("deny").match(text)
    is_a_remark = any(token.kind in _REMARKS or token.form == "past" for token in own)
    if not own or (is_a_remark and not (is_a_command or is_a_denial or says(text, "amiss"))):
        return False
    if is_a_denial:  # "I won't flee" is as likely a boast
        is_mine = any(token.kind == "i" for token in words)
        return clause.is_announced or not is_mine or says(text, "after_all", "list", "feat", "aftermath")
    if _narrates(words) and not clause.is_announced and not says(text, "list", "feat", "condition", "attacks"):
        return False
    return own[0].kind in _OPENERS or bool(is_a_command or cue("swap", "move").match(text)) or says(text, "amiss")


def _without_courtesies(clause: Clause, words: Sequence[Token]) -> tuple[str, list[Token]]:
    """The clause from its verb on, as text and as tokens: without "oops, could you", "in round 3" or "Mira will"."""
    text = clause.text
    while opening := _OPENING.match(text) or cue("announce", "second_thoughts", "intend").match(text):
        text = text[opening.end() :]
    own = [token for token in words if words[-1].end - token.end < len(text.rstrip())]
    match own:
        case [Token(kind="me" | "he"), Token(word="will"), *rest]:
            return text, rest
        case [Token(kind="me" | "he"), *rest] if clause.is_announced:
            return text, rest
        case [Token(kind="det" | "my"), Token(kind="feat" | "spoils"), *_]:
            return text, own[1:]
    return text, own


def _is_for_the_bot(text: str, words: Sequence[Token]) -> bool:
    is_a_question = text.rstrip(")] ").endswith("?") and not says(text, "request")
    has_dice = any(token.kind in ("dice", "slot") for token in words)
    return not (is_a_question or has_dice or words[0].spoken or len(words) > _LONGEST)


def _is_advice(words: Sequence[Token]) -> bool:
    """To an ally by name, or under a word such as "example" or a form's heading."""
    kinds = [token.kind for token in words if token.text != "@"]
    calls_an_ally = kinds[:1] == ["ally"] and (words[0].text == "@" or "comma" in kinds[1:3])
    return calls_an_ally or kinds[-3:-1] == ["comma", "ally"] or "shown" in kinds or kinds[:2] == ["field", "colon"]


def _clauses(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for joint in _JOINT.finditer(text):
        before, after = text[start : joint.start()], _JOINT.split(text[joint.end() :])[0]
        is_half_a_pair = " and " not in before and not old_and_new(before) and len(re.findall(r"\d+", before)) < 2
        is_a_pair = joint[0] == " and" and is_half_a_pair and says(f"{before} {after}", "swap")
        trails = _TRAILS.match(after) and (joint[0] != " -" or " not " in after)
        if not (trails or is_a_pair or _LEADS.fullmatch(before)):
            yield start, joint.start()
            start = joint.start()
    yield start, len(text)


def _strange(text: str, words: Sequence[Token]) -> int:
    """How many of its words belong to neither a list nor a change."""
    known = {word.lower() for found in cue().finditer(text) for word in re.split("[ -]", found[0])}
    return sum(token.kind in STRANGE and not known.issuperset(token.text.lower().split()) for token in words)


def _narrates(words: Sequence[Token]) -> bool:
    """Somebody does or did something: "Mira drops her guard", "the orc turned", "I charge"."""
    for subject, verb in pairwise(token for token in words if not token.spoken and not token.word.endswith("ly")):
        has_an_ending = verb.kind in ("word", "down") and verb.word.endswith(("s", "ed"))
        is_told = has_an_ending or verb.form in ("s", "past") or verb.kind == "past"
        if subject.kind in ("me", "he", "foe", "ally", "person") and is_told and not says(verb.text, "instead"):
            return True
        is_a_deed = verb.kind in ("word", "verb", "loose") or verb.sense in ("rush", "ready")
        if subject.word == "i" and is_a_deed and not says(f"{verb.text} up") and verb.word != "forgot":
            return True
    return False
