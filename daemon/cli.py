"""The command line. Each command imports what it needs when it runs, so that start-up stays quick."""

import atexit
import gc
import io
import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option, Typer

from engine.errors import Fault, OrderError

if TYPE_CHECKING:
    from daemon.desk import Desk

app = Typer(
    help="A referee for play-by-post forum games.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
sheets = Typer(help="Sheets from and to spreadsheets.", no_args_is_help=True, rich_markup_mode=None)
app.add_typer(sheets, name="sheets")

CONFIG = Path("config.toml")
Config = Annotated[Path, Option("--config", metavar="FILE", help="The game's config file.")]
Json = Annotated[bool, Option("--json", help="Print only JSON.")]
DryRun = Annotated[bool, Option("--dry-run", help="Say what would happen, and change nothing.")]
Scene = Annotated[Path, Argument(help="A TOML file of fighters and their orders.")]
Jobs = Annotated[int | None, Option(min=1, help="Processes to use. [default: every core]")]


def open_desk(config: Path) -> "Desk":
    from daemon.desk import Desk

    return Desk(config)


@app.command()
def demo(
    exit: Annotated[bool, Option("--exit", help="End after the scripted game.")] = False,
    dir: Annotated[Path | None, Option(help="Keep the forum and the game in this folder.")] = None,
    rules: str = "anime-wars",
) -> None:
    """Start a real forum on this machine, and play a game on it."""
    from daemon.demo.show import run_demo

    run_demo(rules, dir, stay=not exit)


@app.command()
def init(
    url: Annotated[str, Argument(help="The address of the game's thread, as a browser shows it.")],
    username: Annotated[str | None, Option(metavar="NAME", help="The bot's account.")] = None,
    gm: Annotated[list[str] | None, Option(metavar="NAME", help="A GM's account. Repeat it for more.")] = None,
    rules: Annotated[str | None, Option(help="anime-wars or battle-point. [default: anime-wars]")] = None,
    timezone: Annotated[str | None, Option(help="Such as Europe/Stockholm. [default: this machine's]")] = None,
    engine: Annotated[str | None, Option(help="Such as phpbb. [default: recognised from the page]")] = None,
    config: Config = CONFIG,
) -> None:
    """Write a config for the forum that a thread is on."""
    from daemon.setup.init import init

    init(url, config, username=username, gms=gm or (), rules=rules, timezone=timezone, engine=engine)


@app.command()
def check(config: Config = CONFIG) -> None:
    """Test the config, the login and the bot's rights. It posts nothing."""
    from daemon.setup.check import check

    check(config)


@app.command()
def run(config: Config = CONFIG) -> None:
    """Referee the game until stopped."""
    from daemon.terminal import run_daemon

    run_daemon(open_desk(config))


@app.command()
def once(
    config: Config = CONFIG,
    resolve: Annotated[bool, Option("--resolve", help="Then resolve every battle that is not held.")] = False,
    dry_run: DryRun = False,
) -> None:
    """Read, referee and reply once, as from cron."""
    from daemon.terminal import rehearse, run_once

    (rehearse if dry_run else run_once)(open_desk(config), resolve=resolve)


@app.command()
def gm(
    command: Annotated[str, Argument(help='Such as "!approve Revan". Try "!help".')], config: Config = CONFIG
) -> None:
    """Give a GM's command, whether or not the daemon is running."""
    from daemon.terminal import give_command

    give_command(open_desk(config), command)


@app.command()
def status(config: Config = CONFIG) -> None:
    """Show what waits for the GM, the last good poll and the outbox."""
    gm("!status", config)


@app.command()
def restore(
    backup: Annotated[str | None, Argument(help="A backup's date. [default: the latest]")] = None,
    list: Annotated[bool, Option("--list", help="Only list the backups.")] = False,
    config: Config = CONFIG,
) -> None:
    """Go back to a nightly backup."""
    from daemon.terminal import list_backups, restore_backup

    list_backups(open_desk(config)) if list else restore_backup(open_desk(config), backup)


@sheets.command("import")
def import_sheets(file: Path, config: Config = CONFIG, dry_run: DryRun = False) -> None:
    """Read sheets from an xlsx, ods or csv file."""
    from daemon.sheets.importer import import_sheets

    import_sheets(open_desk(config), file, dry_run)


@sheets.command("export")
def export_sheets(file: Path, config: Config = CONFIG) -> None:
    """Write all sheets to an xlsx or csv file."""
    from daemon.sheets.exporter import export_sheets

    export_sheets(open_desk(config), file)


@app.command()
def site(
    out: Annotated[Path | None, Option(metavar="FOLDER", help="[default: the config's game.site]")] = None,
    config: Config = CONFIG,
) -> None:
    """Write the campaign's home page, as static files."""
    from daemon.clock import Clock
    from daemon.site import write_site

    write_site(open_desk(config), out, Clock().now())


@app.command()
def balance(
    config: Annotated[
        Path | None, Option(metavar="FILE", help="[default: config.toml, or without one the default rules]")
    ] = None,
    out: Annotated[Path, Option(metavar="FOLDER", help="Write balance.html here.")] = Path(),
    jobs: Jobs = None,
    seed: str = "1",
) -> None:
    """Find by simulation which builds, stats and actions pay."""
    from daemon.balance import show_balance

    show_balance(open_desk(config or CONFIG) if config or CONFIG.exists() else None, out, seed, jobs)


@app.command()
def fight(
    scene: Scene,
    seed: Annotated[str | None, Option(help="Any text. [default: a new secret]")] = None,
    record: Annotated[Path | None, Option(metavar="FILE", help="Write the record here.")] = None,
) -> None:
    """Fight one battle, with no forum."""
    from daemon.arena import fight

    fight(scene, seed, record)


@app.command()
def verify(file: Path) -> None:
    """Check a battle's record: its commitment, its rolls and its replay."""
    from daemon.arena import verify

    verify(file)


@app.command()
def odds(
    scene: Scene,
    battles: Annotated[int, Option(min=1, max=100_000_000)] = 20_000,
    seed: str = "1",
    jobs: Jobs = None,
    json: Json = False,
) -> None:
    """Find each side's chances by simulation."""
    from daemon.odds import show_odds

    show_odds(scene, battles, seed, jobs, as_json=json)


@app.command()
def read_page(file: Path, engine: Annotated[str, Option(help="Such as phpbb.")], json: Json = False) -> None:
    """Show the posts that nightgm finds in a saved forum page."""
    from daemon.previews import show_page

    show_page(file, engine, as_json=json)


@app.command()
def read_orders(
    scene: Scene,
    files: list[Path],
    as_: Annotated[str, Option("--as", help="The poster's fighter.")],
    json: Json = False,
) -> None:
    """Show the battle orders that nightgm reads in each text file."""
    from daemon.previews import show_orders

    show_orders(scene, as_, files, as_json=json)


def spare_the_collector() -> None:
    """Imports and stores make many objects that last, and searching them for cycles was a tenth of a command's time."""
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)


def main() -> None:
    spare_the_collector()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("daemon").setLevel(logging.INFO)
    try:
        app()
    except (Fault, OrderError, OSError) as error:
        sys.exit(f"nightgm: {error}")
