"""Running a post's commands, each once, however the post is edited."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from itertools import groupby

from daemon.memory.threads import Answers, CommandLine
from daemon.referee.referee import Referee
from daemon.referee.submission import Submission, fingerprint
from engine.commands import Call
from engine.errors import OrderError, Refused, Unclear
from engine.play import Origin
from engine.shared.lookup import battles_here, obey
from parsers.commands.calls import Utterance
from parsers.commands.mistakes import Mistake

MOST_RETRIES = 3


def run_commands(post: Submission, calls: list[Utterance]) -> None:
    answers, lines = post.answers, told_apart(calls)
    if holds_open_orders(post):  # a GM's !orders can be edited until the cut-off, like anyone's battle orders
        answers.ran = [line for line in answers.ran if line in lines or line.verb != "orders"]
    answers.ran = [line for line in answers.ran if line in lines or line.verb != "propose"]  # an edit proposes anew
    to_run = lines_to_run(lines, answers)
    answers.refused = [line for line in answers.refused if line in lines]
    for verb, group in groupby(to_run, key=lambda line: line.verb):
        waiting = list(group)
        # An entry may name one that is made further down, so its refusal waits until the others have been tried.
        for _ in range(min(len(waiting) - 1, MOST_RETRIES) if verb in ("new", "propose") else 0):
            waiting = [line for line in waiting if not try_line(post, line, lines[line])]
        for line in waiting:
            run_line(post, line, lines[line])
    post.refused |= bool(answers.refused)


def told_apart(calls: list[Utterance]) -> dict[CommandLine, Utterance]:
    """Each under a name that outlasts an edit of the lines around it."""
    copies, lines = Counter[tuple[str, str]](), {}
    for call in calls:
        if isinstance(call, Call):
            meaning = call.command.verb, fingerprint((call.arguments, call.actor))
        else:
            meaning = "", call.line
        copies[meaning] += 1
        lines[CommandLine(*meaning, copies[meaning])] = call
    return lines


def lines_to_run(lines: Collection[CommandLine], answers: Answers) -> list[CommandLine]:
    """Those that the post did not have before, except any that only reword a command that has run.

    "buy a potion", edited to "buy 2 potions", buys nothing more: a new line rewords one with the same verb that has
    run and is gone. But for each refused line that is gone, one of the last new lines is its mend, and always runs.
    """
    new = [line for line in lines if line not in answers.ran and line not in answers.refused]
    first_mend = len(new) - sum(line not in lines for line in answers.refused)
    gone = Counter(line.verb for line in answers.ran if line not in lines)
    to_run = []
    for place, line in enumerate(new):
        if gone[line.verb] and place < first_mend:
            gone[line.verb] -= 1
        else:
            to_run.append(line)
    return to_run


def holds_open_orders(post: Submission) -> bool:
    return any(post.origin.post in posts for battle in battles_here(post.view) for posts in battle.posts.values())


def carry_out(post: Submission, line: CommandLine, call: Utterance) -> None:
    if isinstance(call, Mistake):
        raise call.error
    with post.referee.transaction(call.line, origin_of(post.referee, call, post.origin)) as transaction:
        obey(transaction.play, call)
    (post.answers.ran if transaction.kept else post.answers.refused).append(line)


def try_line(post: Submission, line: CommandLine, call: Utterance) -> bool:
    try:
        carry_out(post, line, call)
    except OrderError:
        return False
    return True


def run_line(post: Submission, line: CommandLine, call: Utterance) -> None:
    try:
        carry_out(post, line, call)
    except OrderError as error:
        if not was_story(call, error):
            post.refuse(f'"{call.line}"', error)
            post.answers.refused.append(line)


def was_story(call: Utterance, error: OrderError) -> bool:
    """A line that only looked like a command."""
    return isinstance(call, Call) and not call.sure and (isinstance(error, Unclear) or not call.arguments)


def origin_of(referee: Referee, call: Call, origin: Origin) -> Origin:
    """A command may end with the thread or battle that it is about."""
    if call.address:
        origin = replace(origin, thread=referee.locate(call.address))
    if call.battle:
        if not (battle := referee.game.battles.get(str(call.battle))):
            raise Refused(f"battle {call.battle} is not open")
        origin = replace(origin, battle=call.battle, thread=battle.thread)
    return origin
