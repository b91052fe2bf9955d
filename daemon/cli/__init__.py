"""The command line. Each command imports what it needs when it runs, so that start-up stays quick."""

import atexit
import gc
import io
import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click
from click import argument, option

from engine.errors import Fault, OrderError, cause

if TYPE_CHECKING:
    from daemon.bot import Bot

CONFIG = Path("config.toml")
PATH = click.Path(path_type=Path)

config_option = option("--config", type=PATH, default=CONFIG, metavar="FILE", help="The game's config file.")
json_option = option("--json", is_flag=True, help="Print only JSON.")
dry_run_option = option("--dry-run", is_flag=True, help="Say what would happen, and change nothing.")
jobs_option = option("--jobs", type=click.IntRange(min=1), help="Processes to use. [default: every core]")
seed_option = option("--seed", default="1", help="Any text.")


class InOrderOfUse(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


app = InOrderOfUse(help="A referee for play-by-post forum games.", context_settings={"show_default": True})


def open_bot(config: Path) -> "Bot":
    from daemon.bot import Bot

    return Bot(config)


@app.command()
@option("--exit", is_flag=True, help="End after the scripted game.")
@option("--dir", type=PATH, help="Keep the forum and the game in this folder.")
@option("--rules", default="anime-wars", help="A game that comes with nightgm, such as skirmish, or a rulebook's file.")
def demo(exit: bool, dir: Path | None, rules: str) -> None:
    """Start a real forum on this machine, and play a game on it."""
    from daemon.demo.show import run_demo

    run_demo(rules, dir, stay=not exit)


@app.command()
@option("--no-browser", is_flag=True, help="Only print the pages' address.")
@config_option
def console(no_browser: bool, config: Path) -> None:
    """Set up and run a game from a browser."""
    from daemon.cli.console import run_console

    run_console(config, browser=not no_browser)


@app.command()
@argument("url")
@option("--username", metavar="NAME", help="The bot's account.")
@option("--gm", "gms", multiple=True, metavar="NAME", help="A GM's account. Repeat it for more.")
@option("--rules", help="A game that comes with nightgm, or a rulebook's file. [default: anime-wars]")
@option("--timezone", help="Such as Europe/Stockholm. [default: this machine's]")
@option("--engine", help="Such as phpbb. [default: recognised from the page]")
@config_option
def init(url: str, config: Path, gms: tuple[str, ...], **answers: str | None) -> None:
    """Write a config for the forum that a thread is on.

    URL is the address of the game's thread, as a browser shows it.
    """
    from daemon.cli.init import init

    init(url, config, gms=gms, **answers)


@app.command()
@argument("rulebook", type=PATH, required=False)
@option("--trial", metavar="THREAD", help="Also post and edit in this scratch thread, and message the GM.")
@config_option
def check(rulebook: Path | None, trial: str | None, config: Path) -> None:
    """Test the config, the login and the bot's rights. Without --trial, it posts nothing.

    Given a RULEBOOK, it tests only that file, and needs no config.
    """
    from daemon.cli.check import check, check_rulebook

    if rulebook:
        check_rulebook(rulebook)
    else:
        check(config, trial)


@app.command()
@config_option
def run(config: Path) -> None:
    """Referee the game until stopped."""
    from daemon.cli.running import run_daemon

    run_daemon(open_bot(config))


@app.command()
@config_option
@option("--resolve", is_flag=True, help="Then resolve every battle that is not held.")
@dry_run_option
def once(config: Path, resolve: bool, dry_run: bool) -> None:
    """Read, referee and reply once, as from cron."""
    from daemon.cli.running import rehearse, run_once

    (rehearse if dry_run else run_once)(open_bot(config), resolve=resolve)


@app.command()
@argument("command", nargs=-1, required=True)
@config_option
def gm(command: tuple[str, ...], config: Path) -> None:
    """Give a GM's command, whether or not the daemon is running.

    COMMAND is one such as "!approve Revan". Try "!help".
    """
    from daemon.cli.running import give_command

    give_command(open_bot(config), " ".join(command))


@app.command()
@config_option
def status(config: Path) -> None:
    """Show what waits for the GM, the last good poll and the outbox."""
    from daemon.cli.running import give_command

    give_command(open_bot(config), "!status")


@app.command()
@argument("backup", required=False)
@option("--list", is_flag=True, help="Only list the backups.")
@config_option
def restore(backup: str | None, list: bool, config: Path) -> None:
    """Go back to a nightly backup.

    BACKUP is a backup's date. [default: the latest]
    """
    from daemon.cli.running import list_backups, restore_backup

    if list:
        list_backups(open_bot(config))
    else:
        restore_backup(open_bot(config), backup)


@app.group(cls=InOrderOfUse)
def sheets() -> None:
    """Sheets from and to spreadsheets."""


@sheets.command("import")
@argument("file", type=PATH)
@config_option
@dry_run_option
def import_sheets(file: Path, config: Path, dry_run: bool) -> None:
    """Read sheets from an xlsx, ods or csv file."""
    from daemon.cli.sheets import show_import

    show_import(open_bot(config), file, dry_run)


@sheets.command("export")
@argument("file", type=PATH)
@config_option
def export_sheets(file: Path, config: Path) -> None:
    """Write all sheets to an xlsx or csv file."""
    from daemon.sheets.exporter import export_sheets

    count = export_sheets(open_bot(config), file)
    print(f"Wrote {count} sheet{'s' * (count != 1)} to {file}.")


@app.command()
@option("--out", type=PATH, metavar="FOLDER", help="[default: the config's game.site]")
@config_option
def site(out: Path | None, config: Path) -> None:
    """Write the campaign's home page, as static files."""
    from daemon.clock import Clock
    from daemon.site.publishing import write_site

    print(f"The home page is {write_site(open_bot(config), out, Clock().now())}")


@app.command()
@argument("rulebook", required=False)
@option("--config", type=PATH, metavar="FILE", help="[default: config.toml, or without one the default rules]")
@option("--out", type=PATH, default=".", metavar="FOLDER", help="Write balance.html here.")
@jobs_option
@seed_option
def balance(rulebook: str | None, config: Path | None, out: Path, jobs: int | None, seed: str) -> None:
    """Find by simulation which builds, stats and actions pay.

    RULEBOOK is a file or a game's name, to study in place of the config's game.
    """
    from daemon.cli.balance import show_balance

    bot = open_bot(config or CONFIG) if not rulebook and (config or CONFIG.exists()) else None
    show_balance(bot, rulebook, out, seed, jobs)


@app.command()
@argument("scene", type=PATH)
@option("--seed", help="Any text. [default: a new secret]")
@option("--record", type=PATH, metavar="FILE", help="Write the record here.")
def fight(scene: Path, seed: str | None, record: Path | None) -> None:
    """Fight one battle, with no forum.

    SCENE is a TOML file of fighters and their orders.
    """
    from daemon.cli.fights import fight

    fight(scene, seed, record)


@app.command()
@argument("file", type=PATH)
def verify(file: Path) -> None:
    """Check a battle's record: its commitment, its rolls and its replay."""
    from daemon.cli.fights import verify

    verify(file)


@app.command()
@argument("scene", type=PATH)
@option("--battles", type=click.IntRange(1, 100_000_000), default=20_000)
@seed_option
@jobs_option
@json_option
def odds(scene: Path, battles: int, seed: str, jobs: int | None, json: bool) -> None:
    """Find each side's chances by simulation.

    SCENE is a TOML file of fighters and their orders.
    """
    from daemon.cli.odds import show_odds

    show_odds(scene, battles, seed, jobs, as_json=json)


@app.command()
@argument("file", type=PATH)
@option("--engine", required=True, help="Such as phpbb.")
@json_option
def read_page(file: Path, engine: str, json: bool) -> None:
    """Show the posts that nightgm finds in a saved forum page."""
    from daemon.cli.previews import show_page

    show_page(file, engine, as_json=json)


@app.command()
@argument("scene", type=PATH)
@argument("files", type=PATH, nargs=-1, required=True)
@option("--as", "fighter", required=True, help="The poster's fighter.")
@json_option
def read_orders(scene: Path, files: tuple[Path, ...], fighter: str, json: bool) -> None:
    """Show the battle orders that nightgm reads in each text file.

    SCENE is a TOML file of fighters and their orders.
    """
    from daemon.cli.previews import show_orders

    show_orders(scene, fighter, list(files), as_json=json)


def spare_the_collector() -> None:
    """Imports and stores make many objects that last, and searching them for cycles was a tenth of a command's time."""
    gc.set_threshold(20_000, 50)
    atexit.register(gc.freeze)


def main() -> None:
    spare_the_collector()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    logging.getLogger("daemon").setLevel(logging.INFO)
    try:
        # On Windows, click would expand $ and % in a GM's words and in names, as if they were paths.
        app(windows_expand_args=sys.argv[1:2] not in (["gm"], ["init"]))
    except (Fault, OrderError, OSError) as error:
        sys.exit(f"nightgm: {cause(error)}")
