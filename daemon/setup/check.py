"""Tests of all that a game depends on. They change no game, and post only in a trial."""

import os
from pathlib import Path

from daemon.bot import Bot
from daemon.clock import Clock
from daemon.config import read_config
from daemon.games import is_rulebook
from daemon.memory import Memory
from daemon.setup.report import Report
from daemon.setup.trial import Trial
from daemon.setup.visit import Visit
from engine.errors import Fault
from state.files import check_writable
from templates.wording import BadTemplate


def run_tests(path: Path, report: Report, clock: Clock, trial: str | None = None) -> None:
    """`trial` is the address of a scratch thread to post in."""
    if not (bot := open_game(path, report)):
        return
    memory = read_store(bot, report, clock)
    if not log_in(bot, report):
        return
    (visit := Visit(bot, memory, report)).make()
    if trial and bot.config.forum.paste:
        report.fail("Trial", "the bot posts nothing in paste mode, so there is nothing to try.")
    elif trial:
        Trial(bot, report, clock, visit.accounts | memory.notes.gms).run(trial, visit.sections, visit.cursor)


def open_game(path: Path, report: Report) -> Bot | None:
    test = "Config"
    try:
        rules = read_config(path).game.rules
        report.ok(test, f"{path}, a game of {rules}")
        test = "Rulebook" if is_rulebook(rules) else "Catalogue"
        bot = Bot(path)
    except Fault as error:
        report.fail("Templates" if isinstance(error, BadTemplate) else test, str(error))
        report.note("The rest", "not tested until that is mended")
        return None
    report.ok(test, f"{len(bot.catalogue.names())} entries, and the house rules")
    with report.trying("Templates"):
        own = sum(source.suffix == ".jinja" for source in bot.sources)
        report.ok("Templates", f"{len(vars(bot.wording.macros))} wordings, and {own} files of your own")
    return bot


def read_store(bot: Bot, report: Report, clock: Clock) -> Memory:
    with report.trying("Store"):
        known = bot.snapshot(clock.now())
        check_writable(bot.folder)
        report.ok("Store", f"{bot.folder}, with {len(known.game.sheets)} sheets and {len(known.game.battles)} battles")
        return known.memory
    return Memory({})


def log_in(bot: Bot, report: Report) -> bool:
    settings, test = bot.config.forum, "Password"
    if settings.paste:
        report.note("Login", f"none in paste mode: you post the replies, from {bot.paste_folder}")
        return True
    with report.trying(test):
        bot.config.check_password()
        if settings.username:
            variable = settings.password_env
            report.ok(test, f"{variable} is set" if os.environ.get(variable) else "kept on this computer")
        with report.trying("Login"):
            bot.refusal_file.unlink(missing_ok=True)
            with bot.guarding_password():
                report.ok("Login", f"{bot.forum.log_in().name} at {settings.url}")
            return True
    report.note("The forum", "not tested further without a login")
    return False
