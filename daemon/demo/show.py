"""The demo: the real daemon on a real forum, with scripted members who reach it only over HTTP."""

import logging
import os
import re
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from daemon.clock import Clock
from daemon.console.console import Console
from daemon.console.server import serving
from daemon.demo.board import Board, spirit_board
from daemon.demo.script import Script, Step, script_for
from daemon.games import is_rulebook, respelt
from engine.errors import Fault

MEMBERS = {name: f"{name.lower()}-demo" for name in ("nightgm", "Pelle", "Alice", "Visitor")}
PATIENCE = timedelta(seconds=60)
NIGHTFALL = timedelta(seconds=11)  # from just before a battle opens to its cut-off
MOST_REPEATS = 30
CONFIG = """\
[forum]
engine = "spirit"
url = "{url}"
username = "nightgm"
password_env = "NIGHTGM_DEMO_PASSWORD"
post_gap = "0s"
request_gap = "0s"

[game]
rules = "{rules}"
gms = ["Pelle"]
resolve_at = "{resolve_at:%H:%M:%S}"
poll_every = "0.5s"

[house_rules]
notice_hours = 0
reminder_hours = 0

[[watch]]
url = "{section}"
"""


class Show:
    def __init__(self, board: Board, rules: str, script: Script, folder: Path) -> None:
        self.board, self.rules, self.config, self.clock = board, rules, folder / "config.toml", Clock()
        self.script = script
        self.members = {name: board.member(name) for name in ("Pelle", "Alice")}
        self.thread = board.open_topic("Pelle", script.title, script.opening)
        self.last_read: str | None = None
        self.set_night(self.clock.now() - timedelta(hours=1))
        self.console = Console(self.config, self.clock, lasting=False)

    def set_night(self, moment: datetime) -> None:
        text = CONFIG.format(url=self.board.url, section=self.board.section_url, rules=self.rules, resolve_at=moment)
        draft = self.config.with_suffix(".draft")
        draft.write_text(text, "utf-8")
        draft.replace(self.config)

    @contextmanager
    def refereeing(self) -> Iterator[str]:
        """Gives the console's address."""
        os.environ["NIGHTGM_DEMO_PASSWORD"] = MEMBERS["nightgm"]
        with serving(self.console, self.config.with_name("console.json")) as address, self.console.keeper.running():
            self.await_poll()
            yield address

    def waiting(self, what: str) -> Iterator[None]:
        deadline = self.clock.now() + PATIENCE
        while self.clock.wait_until(self.clock.now() + timedelta(seconds=0.2)) and self.clock.now() < deadline:
            yield
        raise Fault(f"The demo did not finish: the bot's {what} never came.")

    def await_poll(self) -> None:
        since = self.clock.now()
        for _ in self.waiting("next poll"):
            if (self.console.bot.snapshot(since).memory.notes.polled_at or since) > since:
                return

    def play(self) -> None:
        reply = ""
        for step in self.script.step:
            if step.starts_evening:
                self.set_night(self.clock.now() + NIGHTFALL)
                self.await_poll()  # which may have begun under the old config
            reply = self.repeat(step, reply) if step.again_until else self.take(step)

    def repeat(self, step: Step, reply: str) -> str:
        """Perhaps not at all, since the first blow may have settled it."""
        for _ in range(MOST_REPEATS):
            if re.search(step.again_until, reply):
                return reply
            reply = self.take(step)
        raise Fault("The demo did not finish: its battle never ended.")

    def take(self, step: Step) -> str:
        if step.who:
            self.last_read = self.members[step.who].reply(self.thread, step.text)
        tell(f"{step.who} posts" if step.who else "The cut-off is seconds away", step.text)
        reply = ""
        for _ in self.waiting(f'answer "{step.answer}"'):
            pages = self.members["Pelle"].read(self.thread, self.last_read)
            posts = [post for page in pages for post in page.posts if int(post.id) > int(self.last_read or 0)]
            reply = "\n".join(post.text for post in posts if post.author == "nightgm")
            if reply and re.search(step.answer, reply):
                self.last_read = posts[-1].id
                break
        tell("nightgm answers", reply)
        return self.take(Step("Pelle", step.then, "Round")) if step.then else reply


def tell(heading: str, text: str) -> None:
    lines = [line for line in text.splitlines() if line.strip()]
    print(f"\n{heading}", *(f"    {line}" for line in lines), sep="\n", flush=True)


def run_demo(rules: str, folder: Path | None, *, stay: bool) -> None:
    rules = Path(rules).resolve().as_posix() if is_rulebook(rules) else respelt(rules)
    script = script_for(rules)
    if folder and folder.exists() and any(folder.iterdir()):
        raise Fault(f"{folder} is not empty, and the demo starts afresh. Give --dir a new folder.")
    logging.getLogger("daemon").setLevel(logging.WARNING)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    finished = False
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        folder = folder or Path(stack.enter_context(TemporaryDirectory(prefix="nightgm-demo-")))
        print("Starting a Spirit forum on this machine…", flush=True)
        show = Show(stack.enter_context(spirit_board(folder / "forum", MEMBERS, repeats=True)), rules, script, folder)
        console = stack.enter_context(show.refereeing())
        show.play()
        finished = True
        print(f"\nThe scripted game is over. The thread: {show.members['Pelle'].link(show.thread)}")
        print(f"The GM's console: {console}", flush=True)
        if stay:
            logins = [f"{name}, password {password}" for name, password in MEMBERS.items() if name != "nightgm"]
            tell(f"Log in at {show.board.url}/user/login/ as one of", "\n".join(logins))
            tell("Your turn (Ctrl-C ends the demo)", show.script.invitation)
            show.console.wait()
    if not finished:
        raise Fault("The demo was stopped before its script had finished.")
