"""The balance lab. A game has one if its package has a module `balance`, with a `BalanceLab`."""

from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from rich.console import Console
from rich.table import Table

from daemon.bot import Bot
from daemon.cli.odds import in_parallel
from daemon.games import GAMES, find_game
from daemon.site.folder import SiteFolder
from engine.comparisons import Comparison
from engine.errors import Fault
from engine.lab import study
from parsers.catalogues import read_catalogue, starter
from state.files import check_writable
from templates.site import environment

PAGE = "balance.html"
KEY = (
    "A score counts a win as 100%, and a draw or an escape as 50%. A gain is in points of that score. "
    "Each figure is within its margin of the true value, 19 times out of 20."
)


def show_balance(bot: Bot | None, game: str | None, out: Path, seed: str, jobs: int | None) -> None:
    """With no bot, it studies that game or else the first, under its default rules."""
    rules = bot.rules if bot else find_game(game or GAMES[0])
    if not find_spec(lab := f"engine.{rules.package}.balance"):
        raise Fault(f"{rules.title} has no balance lab. To weigh a fight, write it as a scene and run `nightgm odds`.")
    catalogue = bot.catalogue if bot else read_catalogue(rules, ("the default rules", {}), [starter(rules)])
    subject = import_module(lab).BalanceLab(rules, catalogue)
    folder = SiteFolder(out)
    folder.claim(PAGE)
    check_writable(out)

    comparisons = study(subject, seed, lambda work, tasks, doing: in_parallel(work, tasks, jobs, doing))
    if not comparisons:
        raise Fault(f"{rules.title} leaves its players no choice to weigh. For one fight's odds, run `nightgm odds`.")
    studied = f"the house rules and catalogue of {bot.path.name}" if bot else game or "the default rules"
    terms = f"Under {studied}. {KEY}"
    console = Console(markup=False, emoji=False, highlight=False)
    console.print("\n".join(comparison.finding for comparison in comparisons), style="bold")
    console.print(f"\n{terms}")
    for comparison in comparisons:
        console.print(f"\n{comparison.title}", style="bold")
        console.print(comparison.method, table(comparison))
    page = environment().get_template("pages/balance.jinja")
    folder.write(PAGE, page.render(rules=rules, terms=terms, comparisons=comparisons, seed=seed))
    print(f"\nThe charts, and every row, are in {out / PAGE}")


def table(comparison: Comparison) -> Table:
    rows = Table.grid(padding=(0, 2), pad_edge=True)
    for justify in ("left", "right", "right"):
        rows.add_column(justify=justify, no_wrap=True)
    rows.add_column(style="dim")
    for row in comparison.extremes:
        rows.add_row(*(row.label, comparison.figure(row), f"±{row.margin:.1f}", row.note) if row else ["…"])
    return rows
