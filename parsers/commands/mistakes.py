"""Lines that were surely meant as commands and are none, each with the line to post instead."""

import re
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from engine.errors import OrderError, Unclear
from engine.names import matches
from parsers.commands.context import Context
from parsers.commands.intent import EVERYDAY
from parsers.commands.lines import Phrase
from parsers.commands.usages import example, fit


@dataclass(frozen=True)
class Mistake:
    line: str
    error: OrderError
    is_a_guess: bool = False  # it may be only story


def unclear(line: str, reason: str, *options: str) -> Mistake:
    return Mistake(line, Unclear(reason, options=options))


def hesitant(line: str, command: str) -> Mistake:
    return Mistake(line, Unclear("if you mean to do it now, post the command", options=(command,)), is_a_guess=True)


def misused(context: Context, phrase: Phrase, usages: list[str]) -> Mistake | None:
    like_story = phrase.verb in EVERYDAY and phrase.words[0].isupper() and not phrase.aside
    if not phrase.banged and (like_story or not context.is_all_names(phrase, phrase.verb)):
        return None
    examples = (example(usage, phrase.verb) for usage in usages)
    return unclear(phrase.shown, f"that is not how !{phrase.verb} is written", *examples)


def lacks_bang(context: Context, phrase: Phrase) -> Mistake | None:
    """A GM's bare "buy 2 potions" is an example for the players, but a bare "approve Revan" is a slip."""
    access = "gm" if context.gm else "anyone"
    fits = any(
        command.access == access and fit(command, usage, phrase.words, ()) is not None
        for command, usage in context.usages[phrase.verb]
    )
    casual = phrase.aside or (phrase.words[0].islower() and " " in phrase.words and not phrase.sentence)
    if context.fighting or not (fits and casual and context.is_all_names(phrase, phrase.verb)):
        return None
    return unclear(phrase.words, 'that command needs a "!"', f"!{phrase.words}")


def misspelt(context: Context, phrase: Phrase) -> Mistake | None:
    typed, rest = phrase.verb, phrase.words[len(phrase.verb) :]
    if phrase.banged and typed == "as":
        return unclear(phrase.shown, '"!as" needs a name and then a command; battle orders take "!orders"', "!help")
    if phrase.banged:
        allowed = [verb for verb, usages in context.usages.items() if context.gm or usages[0][0].access != "gm"]
        meant = nearest(typed, allowed)
    elif not (meant := bare_verbs_meant(context, phrase, rest)):
        return None
    options = [f"!{verb}{rest}" for verb in meant] or ["!help"]
    return unclear(phrase.shown, f"there is no command !{typed}", *options)


def bare_verbs_meant(context: Context, phrase: Phrase, rest: str) -> list[str]:
    """Without a "!" it is story, unless the rest of the line fits such a command, and is all known names."""
    if phrase.sentence or context.fighting or not re.match(" (?!the )", rest):
        return []
    near = nearest(phrase.verb, [verb for verb in context.bare_verbs if verb[0] == phrase.verb[:1]])
    fitting = [verb for verb in near if any(fit(*pair, verb + rest, ()) for pair in context.usages[verb])]
    is_plain = any(context.is_all_names(phrase, verb) for verb in fitting)
    return fitting if is_plain and not matches(phrase.words, context.names()) else []


def nearest(typed: str, verbs: list[str]) -> list[str]:
    ranked = process.extract(typed, verbs, scorer=fuzz.ratio, score_cutoff=65)
    return [verb for verb, score, _ in ranked if score == ranked[0][1]]
