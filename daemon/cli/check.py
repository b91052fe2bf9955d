"""`nightgm check`, with a line for each test."""

from pathlib import Path

from daemon.clock import Clock
from daemon.setup.check import run_tests
from daemon.setup.report import Report, Verdict
from engine.errors import Fault
from parsers.files import read_toml


def check(path: Path, trial: str | None = None) -> None:
    report = Report(show)
    run_tests(path, report, Clock(), trial)
    if report.failures:
        raise Fault(f"{len(report.failures)} of the tests failed. Mend what they name, then run `nightgm check` again.")
    print("All is well. Start the game with `nightgm run`.")


def show(verdict: Verdict) -> None:
    outcome = "FAIL" if verdict.outcome == "fail" else verdict.outcome
    print(f"{outcome:<4}  {verdict.test}: {verdict.text}".replace("\n", "\n      "), flush=True)


def check_rulebook(path: Path) -> None:
    from parsers.catalogues import read_catalogue
    from parsers.rulebooks import read_rulebook

    if "forum" in read_toml(path):
        raise Fault(f"{path} is a config, not a rulebook. Run `nightgm check --config {path}`.")
    book = read_catalogue(read_rulebook(path), (str(path), {}), []).book  # type: ignore[attr-defined]
    print(f"{path} has no faults. It is {book.rules.name}, with the actions {', '.join(book.rules.actions)}.")
    if book.plain_attack and book.plain_attack.name != "attack":
        print(f'Its plain attack is {book.plain_attack.name}. To choose another, call that one "attack".')
