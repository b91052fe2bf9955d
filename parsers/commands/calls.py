"""A phrase or a wish, as the call of a command."""

import dataclasses
import re
from collections.abc import Iterator

from msgspec.structs import replace

from engine.commands import Call, Command, Form, Lines, Text
from engine.errors import OrderError, Refused
from engine.names import matches
from parsers.commands.context import Context
from parsers.commands.intent import Remainder, is_meant
from parsers.commands.lines import Phrase
from parsers.commands.mistakes import Mistake, hesitant, lacks_bang, misspelt, misused
from parsers.commands.phrases import split
from parsers.commands.usages import fit, read_value, runs_on
from parsers.commands.wishes import Wish

PLACE = re.compile(r" in (?:<?(?P<address>https?://[^\s>]+?)>?|battle #?(?P<battle>\d{1,9}))(?=[:,]? |:?$)", re.I)
GIFT = re.compile(r"\w+ (?P<who>\D{1,60}?) (?P<goods>(?:\d|(?:an?|the|my|one|two|three) )(?:(?! to | for ).)+)", re.I)
AND_THEN = r"(?:[,;.] |,? (?:and|&) | (?=then ))(?:then )?"

Utterance = Call | Mistake


def all_sure(heard: list[Utterance]) -> bool:
    return bool(heard) and all(isinstance(each, Mistake) or each.sure for each in heard)


def hear_chain(context: Context, phrase: Phrase, following: Iterator[str]) -> list[Utterance]:
    """A line such as "buy a katana, then equip katana" holds two commands, or else it is all story."""
    heard: list[Utterance] = []
    for words in links_of(context, phrase):
        link = replace(phrase, words=words, banged=phrase.banged or all_sure(heard))
        if not (one := hear(context, link, following)):
            return []
        heard.append(one)
    return heard


def links_of(context: Context, phrase: Phrase) -> list[str]:
    usages, joints = context.usages.get(phrase.verb), []
    if usages and not any(runs_on(command) for command, _ in usages):
        if phrase.banged:
            joints.append(rf"[,;.]? !(?=(?:{'|'.join(context.usages)})\b)")
        if context.bare_verbs and ":" not in phrase.words:
            joints.append(rf"{AND_THEN}(?=(?:{'|'.join(context.bare_verbs)}) \w)")
    if joints and re.search(joint := "|".join(joints), phrase.words, re.I):
        return split(phrase.words, joint, context.names_in(phrase.words))
    return [phrase.words]


def hear(context: Context, phrase: Phrase, following: Iterator[str]) -> Utterance | None:
    """None if it is story. A command that runs on takes the lines that are `following`."""
    if phrase.verb not in context.usages:
        return misspelt(context, phrase)
    if phrase.verb in ("give", "offer"):
        phrase = replace(phrase, words=as_a_gift(context, phrase))
    usages = [pair for pair in context.usages[phrase.verb] if phrase.banged or context.is_bare(pair[0])]
    if not usages:
        return lacks_bang(context, phrase)
    where, words = PLACE.search(phrase.words), PLACE.sub("", phrase.words, 1)
    names = context.names_in(words)
    for command, usage in usages:
        if (slots := fit(command, usage, words, names)) is not None:
            break
    else:
        return misused(context, phrase, [usage for _, usage in usages])

    if not phrase.banged and not is_meant(phrase, command, slots, context.vocabulary):
        return None
    if phrase.wished:
        return hesitant(words, f"!{words}")
    shown = command.verb if command.secret else words
    said = phrase.sentence and not phrase.aside and (phrase.actor or not slots)  # "I accept.", or a script
    sure = phrase.banged or not (phrase.narrated or said)
    try:
        values = arguments(context, command, slots, names, following)
    except OrderError as error:
        return Mistake("!" * phrase.banged + shown, error) if sure else None
    address, battle = where.groups() if where else (None, None)
    return Call(command, shown, values, phrase.actor, address, int(battle or 0) or None, sure)


def as_a_gift(context: Context, phrase: Phrase) -> str:
    """A GM with no character to give from means "grant", and "give Raven 10c" is "give 10c to Raven"."""
    if context.gm and phrase.verb == "give" and not (phrase.actor or context.own):
        return f"grant{phrase.words[len(phrase.verb) :]}"
    gift = GIFT.fullmatch(phrase.words)
    if gift and matches(gift["who"], context.names()) and not Remainder(gift["goods"], context.vocabulary).unknown:
        return f"{phrase.verb} {gift['goods']} to {gift['who']}"
    return phrase.words


def arguments(
    context: Context, command: Command, slots: dict[str, str], names: list[str], following: Iterator[str]
) -> dict[str, object]:
    if command.access == "gm" and not context.gm:
        raise Refused(f"only a GM can use !{command.verb}")
    values = {}
    for slot, text in slots.items():
        if (kind := command.parameters[slot]) in (Text, Lines, Form):
            text = "\n".join([text, *following]).strip()
        values[slot] = read_value(kind, text, names, context.labels, context.today)
    return values


def grant(context: Context, wish: Wish) -> Utterance | None:
    """A wish is carried out if it names nothing but what the game knows, and else at most offered."""
    offer = None
    for reading in wish.readings():
        phrase = replace(context.phrase(reading.command, aside=True), actor=wish.actor, banged=True)
        call = hear(context, phrase, iter(())) if phrase.verb in context.usages else None
        if not isinstance(call, Call) or runs_on(call.command):
            continue
        line = f"{wish.actor}: {phrase.shown}" if wish.actor and len(context.own) > 1 else phrase.shown
        is_plain = context.is_all_names(phrase, phrase.verb) or phrase.verb == "away"
        if is_plain and not reading.is_a_guess:
            return dataclasses.replace(call, sure=bool(call.arguments) or call.command.access != "player")
        if is_plain:
            return hesitant(phrase.words, line) if call.arguments else None
        remainder = Remainder(phrase.words.partition(" ")[2], context.vocabulary)
        if not (offer or wish.is_a_guess or remainder.talks or remainder.known.isdisjoint(remainder.words)):
            offer = hesitant(phrase.words, line)
    return offer
