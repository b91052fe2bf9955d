"""A wish in a player's own words, put as the command that it stands for: "buying a katana please"."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from engine.names import matches, words

OTHER_WORDS = {
    "travel to": "head to, head for, head off to, head back to, go to, go back to, go off to, walk to, drive to, "
    "fly to, ride to, move to, return to, set off for, set off to, set out for, leave for",
    "board": "get in, get into, hop in, hop into, hop on, climb in, climb into, climb aboard, jump in, jump into",
    "disembark": "get out, hop out, climb out",
    "use": "drink, eat, quaff, chug",
    "equip": "put on",
    "unequip": "take off",
    "give": "hand, send, pay",
    "revive": "resurrect",
    "repair": "fix, mend",
    "decline": "refuse, turn down",
}
MAY_MEAN_BUY = ("take", "grab", "get", "want", "pick up", "order", "stock up on")
IRREGULAR = {"bought": "buy", "sold": "sell", "gave": "give", "drank": "drink", "learnt": "learn", "went": "go"}
QUESTIONS = {
    "sheet": r"(?:see|show|get|have|post|check|send)(?: me| us)? (?:my|her|his|the) (?:\w+ )?(?:sheet|stats|inventory)"
    r"|how (?:much|many) (?:money|credits|cash|hp|pp|exp|xp|health) (?:do i|have i|does s?he)"
    r"|what(?:'s| is| are) my (?:hp|pp|exp|xp|level|stats)|^(?:my )?sheet,? (?:please|pls)",
    "shop": r"(?:see|show|post|check)(?: me| us)? the shop|what(?: can (?:i|we) buy|(?: is|'s) for sale)",
    "turn": r"who(?: are we|'re we| is everyone)(?: still)? waiting (?:for|on)"
    r"|who(?:'s| is) (?:still )?(?:missing|left to post)"
    r"|whose (?:turn|go) is it|is it my turn|did my (?:list|orders?) go through"
    r"|what did i order|(?:see|show me|what(?:'s| is| was| are)) my (?:list|orders)",
    "history": r"(?:see|show|post|check)(?: me)? my history",
    "rules": r"(?:see|show|post)(?: me| us)? the rules",
}

# What may stand before the verb.
SUBJECTS = {"i", "im", "id", "ill", "ive", "we", "well", "lets", "she", "shes", "shell", "he", "hes", "hell", "please"}
ASKING = {"can", "could", "may"}
HELPERS = {
    *("hey", "hi", "ok", "okay", "oh", "so", "and", "then", "now", "also", "just", "finally", "anyway", "yes", "yeah"),
    *("am", "is", "are", "be", "will", "would", "like", "to", "want", "wants", "wanna", "going", "gonna", "go", "off"),
    *("start", "starts", "starting", "begin", "begins", "pay", "pays", "paying", "have", "having", "let", "me"),
    *("her", "him", "gladly", "happily", "must"),
}
LATER = re.compile(r"\b(?:once|when|after|before|until|later|tomorrow|next (?:time|week)|someday|eventually)\b", re.I)
DOUBT = re.compile(r"\b(?:if|unless|maybe|perhaps|probably|or|not|no(?! more)|but|instead|those|these)\b|n't", re.I)

SENTENCES = re.compile(r"(?<=[.!?]) +")
JOINTS = re.compile(r"((?:[,;:]| [-–—]) (?:and |then |so |but )*| (?:and|&|\+|then|so|but) (?:then )?)", re.I)
AFTERTHOUGHT = re.compile(
    r" (?:\(|(?:for|to|from|at|in|with|because|since|while|as|if|after|before|of|this|right|so) )", re.I
)
COURTESY = re.compile(
    r"(?:,? (?:please|pls|plz|thanks|thank you|thx|ty|cheers|lol|now|today|too|as well|first|then|here|for me"
    r"|if (?:that|it)(?:'s| is) (?:ok|okay|alright|all right|fine)|if possible|if i (?:can|may))|[.!?: ])+$",
    re.I,
)
SPENDING = re.compile(r"\bspend(?:s|ing)? (?:\w+ )?(?:\d+c|credits|money|coins|cash) on ", re.I)
AN_ORDER = re.compile(r"(?:an?|one|two|three|\d+) .*\b(?:please|pls)\b.*", re.I)
LEVELLING = re.compile(r"\b(?:level|lvl|lv)(?:s|l?ing)?[ -]?up\b|\b(?:my|the|both) points (?:in|into|on)\b", re.I)
ABSENCE = re.compile(
    r"(?:\b(?:i(?:'m| am|'ll be| will be)|going|gonna be|sorry(?: \w+)?,|heads up,)|[.!])(?: going)? (?:to be )?"
    r"(?:away|gone|out of town|offline|afk|on (?:a )?(?:holiday|vacation|hiatus|trip))\b[^.!?]{0,30}? "
    r"(?P<span>(?:until|till|til) (?:the )?\w+(?: (?:of )?(?:\d\w*|(?-i:[A-Z][a-z]+)))?|for \w+ (?:day|week)s?)",
    re.I,
)
ANSWER = re.compile(
    r"(?:(?:yes|yeah|sure|ok|okay|fine|alright|sorry|no|nope),? )?"
    r"(?:(?:(?:the )?(?:challenge|duel|offer|trade|deal) (?:is )?)?(?P<done>accepted|declined|refused)"
    r"|(?P<who>i|[^,]{1,60}?)(?:'ll| will| must| have to| gladly| happily)* (?P<doing>accept|decline|refuse)s?"
    r"(?: (?:the|your|his|her|that|[\w ]{1,30}'s) (?P<what>challenge|duel|offer|trade|deal))?"
    r"|(?<!no )(?:you're on|it's a deal|^deal))(?P<tail>, [\w' ]{1,20})?\W*",
    re.I,
)
AGREEING = re.compile(
    r"\b(?:(?:i|s?he)(?:'ll| will)? (?:\w+ly )?accept(?:s|ed)?|you're on|bring it on|it's a deal)(?=[.,!\"]|$)"
    r"|(?<!n't )(?<!not )\baccept(?:s|ed|ing)? (?:the|your|his|her|\w+'s) (?:challenge|duel|offer|trade)\b"
    r"|\b(?:takes?|took) \w+ up on (?:it|that|the)\b",
    re.I,
)
SPEECH = re.compile(r'"[^"]*"[^.!?"]*[.!?]?')
LONGEST_ANSWER = 100  # characters of its line


@dataclass(frozen=True)
class Wish:
    command: str
    actor: str | None = None
    is_a_guess: bool = False  # so it is offered, and not carried out

    def readings(self) -> Iterator["Wish"]:
        """As it stands, and then without what may be an afterthought: "buy a katana for the road"."""
        yield self
        for found in reversed([*AFTERTHOUGHT.finditer(self.command)]):
            if " " in (shorter := self.command[: found.start()]):
                yield Wish(shorter, self.actor, is_a_guess=True)


def answer(line: str, own: Collection[str]) -> Wish | None:
    """To an open offer. "Challenge accepted!" needs no brackets, but what a character says aloud is only a guess."""
    told = SPEECH.sub("", line).strip()
    for sentence in reversed(SENTENCES.split(told)) if '"' not in told else ():
        said = ANSWER.fullmatch(sentence)
        if not said or "?" in sentence or DOUBT.search(said["tail"] or ""):
            continue
        actors = matches(said["who"], own) if said["who"] and said["who"].lower() != "i" else [None]
        if len(actors) == 1 and (said["what"] or len(told) <= LONGEST_ANSWER):
            refuses = (said["done"] or said["doing"] or "accept").lower().startswith(("decline", "refuse"))
            return Wish("decline" if refuses else "accept", actors[0])
    return Wish("accept", is_a_guess=True) if AGREEING.search(line) else None


def standing_wishes(line: str) -> Iterator[Wish]:
    """Those that are in place even during a battle: to be shown something, or to be excused."""
    yield from (Wish(verb) for verb, asked in QUESTIONS.items() if re.search(asked, line, re.I))
    if absence := ABSENCE.search(line):
        yield Wish(f"away {absence['span']}", is_a_guess=True)


@dataclass(frozen=True)
class WishReader:
    verbs: Collection[str]
    own: Collection[str]  # the names of the author's characters
    stats: Collection[str]

    def read(self, line: str) -> Iterator[Wish]:
        """The wishes in a line that is out of character."""
        if LEVELLING.search(line) and (stats := [word for word in words(line) if word.upper() in self.stats]):
            if not LATER.search(line):
                yield Wish(f"level up {', '.join(stats).upper()}", is_a_guess=True)
            return
        for sentence in SENTENCES.split(line):
            plain = SPENDING.sub("buy ", COURTESY.sub("", sentence))
            if sentence.rstrip(")] ").endswith("?") and ASKING.isdisjoint(words(sentence)):
                continue
            found = self._in_sentence(plain) or (
                [Wish(f"buy {plain}", None, True)] if AN_ORDER.fullmatch(sentence) else []
            )
            if not LATER.search(plain):
                yield from (replace(wish, is_a_guess=True) if DOUBT.search(plain) else wish for wish in found)

    def _in_sentence(self, sentence: str) -> list[Wish]:
        found: list[Wish] = []
        parts = ["", *JOINTS.split(sentence)]
        is_open = False  # whether the last wish may still go on
        for joint, clause in zip(parts[::2], (COURTESY.sub("", part) for part in parts[1::2]), strict=True):
            last = found[-1] if is_open else None
            if wish := self._in_clause(clause, last, is_joined=bool(re.search(r"[\w&+]", joint)), is_first=not joint):
                found.append(wish)
            elif last and clause.count(" ") < 4 and SUBJECTS.isdisjoint(words(clause)):  # "a katana and 2 potions"
                wish = found[-1] = replace(last, command=last.command + joint + clause)
            elif last:
                found[-1] = replace(last, is_a_guess=True)
            is_open = bool(wish)
        return found

    def _in_clause(self, clause: str, last: Wish | None, *, is_joined: bool, is_first: bool) -> Wish | None:
        """The verb is the last one that nothing but its subject and helping words lead up to."""
        typed = clause.split()
        lower = ["".join(words(word)) for word in typed]
        own = {word for name in self.own for word in words(name)}
        leading = SUBJECTS | ASKING | HELPERS | own
        reach = next((place for place, word in enumerate(lower) if word not in leading), len(lower) - 1)
        for place in range(reach, -1, -1):
            if verb := self._verb(lower[place:], lower[:place]):
                break
        else:
            return None
        meaning, length, is_a_guess = verb
        named = matches(" ".join(word for word in lower[:place] if word in own), self.own)
        has_subject = bool(named) or not SUBJECTS.isdisjoint(lower[:place])
        is_announced = any(word.endswith("ing") for word in lower[: place + 1]) and not is_joined
        if not (has_subject or last or is_announced or is_first):
            return None  # "Raven, buy a potion", "Raven sells it and buys a katana"
        rest = re.sub(r"\b(?:her|his|their|our|those|these|that) ", "the ", " ".join(typed[place + length :]))
        if last and rest.lower() in ("it", "them"):
            rest = last.command.partition(" ")[2]
        is_a_guess |= not ASKING.isdisjoint(lower[:place]) or bool(last and last.is_a_guess and not has_subject)
        actor = named[0] if len(named) == 1 else last.actor if last and not has_subject else None
        return Wish(f"{meaning} {rest}".strip(), actor, is_a_guess)

    def _verb(self, said: list[str], before: list[str]) -> tuple[str, int, bool] | None:
        """What the words begin with, how many of them that takes, and whether it is a guess."""
        if said[0] in ("have", "like") and {"ill", "id", "will", "would", *ASKING}.intersection(before):
            return "buy", 1, True
        for phrase, meaning in self._phrases:
            head, *particles = phrase.split()
            is_past = IRREGULAR.get(said[0]) == head or said[0] == f"{head.removesuffix('e')}ed"
            is_vague = phrase in MAY_MEAN_BUY
            if (is_a_form(said[0], head) or (is_past and not is_vague)) and said[1 : len(particles) + 1] == particles:
                return meaning, len(particles) + 1, is_past or is_vague
        return None

    @cached_property
    def _phrases(self) -> list[tuple[str, str]]:
        """Each way to say a verb, with the longest first."""
        others = {phrase: verb for verb, phrases in OTHER_WORDS.items() for phrase in phrases.split(", ")}
        meanings = dict.fromkeys(MAY_MEAN_BUY, "buy") | others | {verb: verb for verb in self.verbs}
        known = [pair for pair in meanings.items() if pair[1].split()[0] in self.verbs]
        return sorted(known, key=lambda pair: -pair[0].count(" "))


def is_a_form(word: str, verb: str) -> bool:
    endings = ("", "s", "es", "ing", f"{verb[-1]}ing")
    return word in (*(verb + ending for ending in endings), f"{verb.removesuffix('e')}ing", f"{verb[:-1]}ies")
