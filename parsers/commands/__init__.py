"""The lines of a post that are commands, and the story that is left."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine.commands import Call
from engine.errors import Refused
from parsers.commands.calls import Utterance, all_sure, grant, hear_chain
from parsers.commands.context import Context
from parsers.commands.mistakes import Mistake, hesitant, unclear
from parsers.commands.story import asides, example_lines, spoken_lines, without_examples
from parsers.commands.usages import runs_on
from parsers.commands.wishes import WishReader, answer, standing_wishes
from parsers.text import BANG, plain_line, with_plain_dice

MOST_COMMANDS = 50
LONGEST_LINE = 500
LONGEST_WITH_MARKUP = 2000
NUMBERED = re.compile(r"^\d{1,2}[.)] ")
POLITE = re.compile(r"\w+ing [^\"]+ (?:please|pls|plz)\W*", re.I)  # as good as out of character
MAY_BE_A_WISH = re.compile(
    r"[^\"]{1,80} (?:please|pls|plz)\W*|(?:(?:purchases|buying|selling):|sorry(?: \w+)?,|heads up,) [^\"]{1,80}", re.I
)
CHAT = re.compile(r"[^\"]{1,120}\?|(?=.*\b(?:sorry|apologies)\b)[^\"]{1,200}", re.I)  # a short question, or an excuse
LABELLED_ROLL = re.compile(r"(?<=[:–—-] )!roll .+", re.I)
ENTRY = re.compile(r"(?:!(?:new|create|change)|propose|suggest) ", re.I)  # story may follow one without a gap
PROPOSAL = re.compile(r"\W*propose ", re.I)
SENTENCE_END = re.compile(r"(?<=\w{3}[.!?]) ")


def read_commands(text: str, context: Context) -> tuple[list[Utterance], str]:
    """And the story."""
    found: list[Utterance] = []
    lines, story = text.splitlines(), []
    numbered, spoken, examples = is_list_of_commands(context, lines), spoken_lines(text), example_lines(text)
    place = 0
    while place < len(lines) and len(found) <= MOST_COMMANDS:
        line = lines[place]
        meant = "" if place in examples else without_examples(line)
        if place in spoken and not line.lstrip().startswith(("!", "(")):
            heard = []
        else:
            heard = read_line(context, NUMBERED.sub("", meant) if numbered else meant, lines_under(lines, place))
        found += heard
        if any(isinstance(call, Call) and runs_on(call.command) for call in heard):
            place += len(list(lines_under(lines, place)))
        elif not heard:
            for aside in asides(meant) or ([] if context.gm else LABELLED_ROLL.findall(meant)):
                found += (heard := read_line(context, aside, iter(())))
                line = line.replace(aside, " ", 1) if all_sure(heard) else line
            story.append(line)
        elif not all_sure(heard):
            story.append(line)
        place += 1
    return without_needless_guesses(found), "\n".join(story)


def without_needless_guesses(found: list[Utterance]) -> list[Utterance]:
    """One who writes "I'll take a katana please" and then "buy katana" needs no telling how."""
    given = {call.command.verb for call in found if isinstance(call, Call)}
    return [one for one in found if isinstance(one, Call) or not (one.is_a_guess and one.line.split()[0] in given)]


def is_list_of_commands(context: Context, lines: list[str]) -> bool:
    """Any other numbered list is a battle list."""
    starts = [word for line in lines if NUMBERED.match(line) for word in line.lower().split()[1:2]]
    return not context.fighting and all(word in context.bare_verbs for word in starts)


def lines_under(lines: list[str], place: int) -> Iterator[str]:
    """Those that belong to the command at that place: up to the next command, or an empty line after some text."""
    opener = plain_line(lines[place][:LONGEST_WITH_MARKUP])[0]
    begun = ":" in opener.replace("://", "") and not opener.endswith(":")
    one_line_entry = begun and bool(ENTRY.search(opener))
    for line in lines[place + 1 :]:
        if PROPOSAL.match(line) or (one_line_entry and not re.search(r"[:\d]", line)):
            return
        if BANG.match(plain_line(line[:LONGEST_LINE])[0]) or (begun and not line.strip()):
            return
        begun = begun or bool(line.strip())
        yield line


def read_line(context: Context, typed: str, following: Iterator[str]) -> list[Utterance]:
    """As the answer to an offer, or else as commands, or else as a player's wish."""
    line, aside = plain_line(with_plain_dice(typed[:LONGEST_WITH_MARKUP]))
    if to_the_bot := context.mention.search(line):
        line, aside = context.mention.sub("", line), True
        line = f"!{line}" if line.lower() in context.usages else line
    too_long = len(line) > LONGEST_LINE or len(typed.rstrip()) > LONGEST_WITH_MARKUP

    may_answer = context.asked and not (context.gm or context.fighting or too_long)
    answered = answer(line, context.own) if may_answer else None
    if answered and not answered.is_a_guess:
        return list(filter(None, [grant(context, answered)]))

    heard: list[Utterance] = []
    for part in SENTENCE_END.split(line) if aside and ":" not in line else [line]:
        phrase = context.phrase(part[:LONGEST_LINE], aside=aside)
        if phrase.banged and too_long:
            error = Refused(f"a command's line has at most {LONGEST_LINE} characters: go on in the next line")
            return [Mistake(f"!{phrase.verb[:20]}…", error)]
        if phrase.banged or not (too_long or part.endswith("?")):
            heard += hear_chain(context, phrase, following)
    is_settled = "!" in line[:-1] or any(isinstance(each, Call) for each in heard)
    if (heard and is_settled) or line.startswith("!") or too_long or context.gm:
        return heard

    if heard := wishes_in(context, line, typed, aside=aside) or heard:
        return heard
    if answered and (aside or not asides(typed)):
        return [hesitant("accept", "!accept")]
    if to_the_bot and not context.fighting and line.endswith("?"):
        return [unclear(line[:80], "I only know commands", "!help", "!rules")]
    return []


def wishes_in(context: Context, line: str, typed: str, *, aside: bool) -> list[Utterance]:
    """Single brackets, say, may hold story, so a wish in them is at most offered."""
    opener = typed.lstrip("*_ ")[:1]
    is_sure = aside or context.private or opener == "[" or (len(line.split()) < 10 and POLITE.fullmatch(line))
    may_be = is_sure or (opener == "(" and not SENTENCE_END.search(line)) or MAY_BE_A_WISH.fullmatch(line)
    wishes = list(standing_wishes(line)) if may_be or CHAT.fullmatch(line) else []
    if may_be and not (wishes or context.fighting):
        found = WishReader(context.bare_verbs, context.own, [words[0] for words in context.stats]).read(line)
        wishes = [wish if is_sure else replace(wish, is_a_guess=True) for wish in found]
    return [heard for wish in wishes if (heard := grant(context, wish))]
