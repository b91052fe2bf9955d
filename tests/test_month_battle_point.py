"""A month of Battle Point on a real forum, in posts as players write them. The dice follow from a fixed entropy."""

import re

from daemon.cli.fights import verify
from daemon.cli.sheets import show_import
from tests.month import GM, Month


def test_a_month(spirit, tmp_path, capsys):
    month = Month(spirit, tmp_path, "battle-point")
    month.inbox("Alice")

    # Characters: a messy form, mended by an edit, and one that comes from the GM's old spreadsheet.
    form = "name - Vesper\nHP - 250\nweapon - {}\nitems - two medkits\nspells - Heal, Night Lance (a spear, of night)"
    assert 'no item called "Moonwhisper"' in month.post("Alice", form.format("Moonwhisper"))
    assert "Vesper is registered" in month.edit("Alice", month.last_post, form.format("Sword (Moonwhisper)"))
    assert "Vesper learns Night Lance" in month.post(GM, "!approve Vesper\n!allow Lance for Vesper: 4 BP, 3d10 damage")
    (party := tmp_path / "party.csv").write_text("Our party\nName;Player;Hit Points;Weapons\nGrim;Bob;60/90;Pistol\n")
    show_import(month.bot, party, dry_run=False)

    # A battle: a post out of turn, a question, an edit that buys nothing, and an appeal.
    opening = month.post(GM, "The gate bursts open.\n\n!battle Vesper, Grim vs 2 Thugs\n!scene -1 for rain")
    assert "Vesper's turn: 10 BP" in opening
    assert "I read Grim's turn as" in month.post("Bob", "grim shoots thug 2 twice, end turn")
    assert '"thug" could be Thug 1 or Thug 2' in month.post("Alice", "Vesper slashes at the thug.")
    assert "Still Vesper's turn: 6 BP left" in month.post("Alice", "Thug 2") + month.wait(minutes=10)
    assert month.edit("Alice", month.last_post, "Vesper kicks Thug 1.") == ""
    assert "the same dice" in month.post(GM, "!replay Vesper: attack Thug 1")
    month.message("Alice", "She hurls her Night Lance at Thug 1. End turn.")
    assert "cast Night Lance on Thug 1, end" in month.inbox("Alice")
    assert "and saves 2 BP" in month.message("Alice", "yes")

    # Absence, victory, XP, and a check of the dice.
    assert "Vesper defends" in month.nights(3)
    assert "XP each for Vesper and Grim" in month.post(GM, "!victory Vesper")
    month.post("Alice", "!record 1")
    (saved := tmp_path / "record.txt").write_text(month.inbox("Alice"), "utf-8")
    verify(saved)
    assert re.search("[0-9a-f]{64}", opening)[0] in capsys.readouterr().out
    assert "Vesper reaches level 2" in month.post(GM, "!mission Yard pays 100 XP\n!complete Yard by Vesper")

    # Death and revival.
    warden = "!npc Name: Warden, Accuracy: 30, BP: 40, Weapons: Knife, Ruthless: yes"
    assert "!kill Grim" in month.post(GM, f"{warden}\n!set Grim HP 1\n!battle Warden vs Grim, Vesper")
    assert "drag Grim" in month.post("Alice", "Weeping, Vesper drags Grim to safety.")
    assert "Warden wins" in month.wait(minutes=10)
    month.wait(days=1)
    assert "Grim is dying" in month.inbox(GM)
    assert "Grim is dead" in month.post(GM, "!kill Grim")
    month.wait(days=26)
    assert "Grim lives again" in month.post("Alice", "revive Grim with XP")
    vesper, grim = (month.game.sheets[name] for name in ("Vesper", "Grim"))
    assert (vesper.level, vesper.xp, vesper.hp, grim.hp, grim.lp) == (2, 0, 110, 90, 10)
