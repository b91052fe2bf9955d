import json
import re
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from daemon.cli import app
from engine.records import RELEASE
from tests.daemon.stage import REVAN, Stage
from tests.table import Table

ROOT = Path(__file__).parents[1]
DOCS = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS]
GM_EXAMPLES = re.findall(r"(?m)^\| `(![^`]+)`", (ROOT / "docs/gm-guide.md").read_text("utf-8"))
# What must have happened first, for an example to make sense.
WAITING = [("Alice", REVAN), ("Bob", REVAN.replace("Revan", "Raven"))]
APPROVED = [*WAITING, ("Pelle", "!approve Revan")]
FIGHTING = [*APPROVED, ("Pelle", "!battle Revan vs 2 Goblins")]
DUEL = [("Ann", "Name: Bob\nWeapons: Pistol"), ("Pelle", "!approve Bob\n!battle Bob vs Escaped Prisoner")]
BEFORE = {
    **dict.fromkeys(["approve", "amend", "reject"], WAITING),
    **dict.fromkeys(["add", "orders", "extend", "hold", "resolve", "cancel", "modify", "scene"], FIGHTING),
    **dict.fromkeys(["withdraw", "victory"], FIGHTING),
    "release": [*FIGHTING, ("Pelle", "!hold")],
    "replay": [*FIGHTING, ("Pelle", "!resolve")],
    "resume": [("Pelle", "!pause")],
    "reveal": [("Pelle, in private", "!npc Name: Troll")],
    "take": [*APPROVED, ("Pelle", "!approve Raven")],
    **dict.fromkeys(["spare", "raise"], (*APPROVED, ("Pelle", "!set Revan HP to -11"))),
    "tactics": [("Pelle", "!npc Name: Troll")],
}
# The pages that quote a thread: the game that it is from, and the posts that came before.
THREADS = {
    "gm-guide": ("anime-wars", []),
    "forms": ("anime-wars", []),
    "world": ("anime-wars", []),
    "notation": ("anime-wars", []),
    "dice": ("anime-wars", APPROVED),
    "reliability": ("anime-wars", APPROVED),
    "rulings": ("anime-wars", FIGHTING),
    "anime-wars-player": ("anime-wars", FIGHTING),
    "freeform": ("freeform", [("Ann", "Name: Mira\nHP: 12\nDEX: 16 (+3)"), ("Pelle", "!approve Mira")]),
    "battle-point-player": ("battle-point", DUEL),
    "reading": ("battle-point", DUEL),
}


def quoted_thread(page):
    """Each post's author and text. A line in italics, with no author, lets a night pass."""
    first_quote = re.search(r"(?m)(^>.*\n)+", (ROOT / f"docs/{page}.md").read_text("utf-8"))[0]
    quoted = re.sub(r"(?m)^> ?|<br>$", "", first_quote)
    return re.findall(r"(?ms)^(?:\*\*(\w+):\*\* |\*)(.+?)(?:\n\n|\Z)", quoted)


@pytest.mark.parametrize("page", THREADS)
def test_the_bot_answers_a_quoted_thread_as_the_page_says(page):
    game, before = THREADS[page]
    table, posts = Table(game), quoted_thread(page)
    assert posts[-1][0] == "nightgm"
    said = ""
    for who, text in [*before, *posts]:
        if who == "nightgm":
            assert [part for part in re.split("[…\n]", text) if part.strip() not in said] == [], said
        else:
            table.wait(hours=0.01)
            said = table.post(who, text) if who else table.night()


def blocks(page, language):
    fenced = re.findall(r"(?ms)^```(\w*)\n(.*?)^```", (ROOT / f"docs/{page}.md").read_text("utf-8"))
    return [text for its_language, text in fenced if its_language == language]


def test_a_first_rulebook_fights_and_plays_as_the_page_says(tmp_path):
    for name, text in zip(["brawl.toml", "duel.toml"], blocks("rulebooks", "toml"), strict=True):
        (tmp_path / name).write_text(text)
    odds = CliRunner().invoke(app, ["odds", str(tmp_path / "duel.toml"), "--battles=2000", "--jobs=1", "--json"])
    assert json.loads(odds.stdout)["wins"]["blue"] == pytest.approx(0.7, abs=0.03)

    table = Table(str(tmp_path / "brawl.toml"))
    table.post("Ann", blocks("rulebooks", "")[-1])
    table.gm("!approve Mira\n!battle Mira vs Bouncer")
    assert "attack Bouncer with Bottle" in table.post("Ann", "Mira swung the bottle at the bouncer")


def test_the_example_macro_rewords_an_approval(tmp_path):
    (tmp_path / "my-templates").mkdir()
    (tmp_path / "my-templates/welcome.jinja").write_text(*blocks("customising", "jinja"))
    stage = Stage(tmp_path, game='templates = "my-templates"')
    stage.post("Alice", REVAN)
    assert "The gates open for Revan." in stage.post("Pelle", "!approve Revan")


@pytest.mark.parametrize("example", GM_EXAMPLES)
def test_each_example_in_the_gms_guide_works(tmp_path, example):
    stage, verb = Stage(tmp_path), example.split()[0].removeprefix("!")
    for who, text in BEFORE.get(verb, APPROVED):
        (stage.forum.message if "private" in who else stage.forum.write)(who.split(",")[0], text)
        stage.cycle()
    stage.forum.write("Pelle", "Another place.", "2")
    form = f"\n{REVAN.replace('Revan', 'Mira')}" * (verb == "register")
    said = stage.post("Pelle", example.replace("ADDRESS", "https://forum.test/thread/2") + form)
    assert said or stage.messages_to("Pelle")
    assert not re.search("is unclear|cannot be done|fault of its own", said)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_and_option_that_a_page_names_exists(page):
    text = page.read_text("utf-8")
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        assert (linked := page.parent / target if target else page).exists()
        assert not anchor or anchor in anchors(linked), f"{target}#{anchor}"
    code = re.findall(r"(?s)```.*?```|`[^`]+`", text)
    for command, rest in re.findall(r"(?m)(?:`|^|^\$ )nightgm ((?:sheets )?[a-z-]+)([^`\n#]*)", "\n".join(code)):
        shown = CliRunner().invoke(app, [*command.split(), "--help"])
        assert shown.exit_code == 0, command
        assert all(option in shown.output for option in re.findall(r"--[a-z-]+", rest))


def test_the_readme_names_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in DOCS if f"(docs/{page.name})" not in readme] == []


def test_each_ruling_that_the_source_cites_is_defined():
    manual = "".join(page.read_text("utf-8") for page in DOCS)
    source = [path.read_text("utf-8") for package in ("engine", "daemon") for path in (ROOT / package).rglob("*.py")]
    cited = set(re.findall(r"[(#,] ?([ABG]\d\d?)\b", "".join(source)))
    assert cited and cited <= set(re.findall(r"\*\*([ABG]\d+)\. ", manual))


def test_records_name_the_release_that_is_packaged():
    assert tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"] == RELEASE
