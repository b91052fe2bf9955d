"""A month of Anime Wars on a real forum, in posts as players write them. The dice follow from a fixed entropy."""

import re

from daemon.cli.fights import verify
from tests.month import GM, Month

MORRIGAN = """*The rain falls like silver tears.*

**Name:** Morrigan
**Alignment:** Evil (but misunderstood)
**Body:** 2
**Fighting:** 3
**Mind:** 3
**Energy:** 4
**Charisma:** 3
**Mechanical:** 1
**Abilities:** Shadow Step (she melts into darkness)
**Weaknesses:** Clumsy"""


def test_a_month(spirit, tmp_path, capsys):
    month = Month(spirit, tmp_path, "anime-wars")
    month.inbox("Alice")

    # Characters: a form mended by an edit, an ability of the player's own, shopping and a lesson.
    form = "name: jax\nalignment: neutral\nbod 4 fig 4 min 2 ene 2 cha 1 mec {}"
    assert "take off 1" in month.post("Bob", form.format(4))
    assert "jax is registered" in month.edit("Bob", month.last_post, form.format(3))
    assert "Shadow Step (GM applies)" in month.post("Alice", MORRIGAN)
    month.post(GM, "Welcome!\n!define Shadow Step for Morrigan as +1 eva\n!approve jax and Morrigan")
    assert "jax buys a Katana and a Potion for 50c" in month.post("Bob", "buy katana and potoin")
    month.post("Alice", "She seeks out the old sorcerer.\n\n((learn Fireball))")
    assert "Morrigan has learnt Fireball" in month.wait(days=3)

    # A battle: a latecomer, a question, a private list, loot, and a check of the dice.
    opening = month.post(GM, "Goblins spill from the alley!\n\n!battle Morrigan vs 2 goblins")
    assert "jax joins battle 1" in month.post("Bob", "join the fight")
    assert "could be Goblin 1 or Goblin 2" in month.post("Bob", "1-10 atk gob\nif hp<3 flee\nafter loot")
    assert "If HP is below 3: flee" in month.edit("Bob", month.last_post, "1-10 atk gob 2\nif hp<3 flee\nafter loot")
    assert "Fireball" not in month.message("Alice", "1-4: cast Fireball at Goblin 1\n5-10: attack Goblin 1")
    assert "1-4: cast Fireball on Goblin 1" in month.inbox("Alice")
    assert re.search(
        r"Morrigan and jax win in round \d.*jax .*\(\+12\) · gains Rusty Dagger ×2", month.nights(), re.DOTALL
    )
    assert "the same dice" in month.post(GM, "!replay jax: 1 guard Morrigan")
    month.post("Alice", "!record 1")
    (saved := tmp_path / "record.txt").write_text(month.inbox("Alice").rpartition("The record of")[2], "utf-8")
    verify(saved)
    assert re.search("[0-9a-f]{64}", opening)[0] in capsys.readouterr().out

    # A level, a follower, a death, and a vehicle with its crew.
    month.post(GM, "!grant 5 EXP, 60c and a Jeep to jax for the rescue\n!recruit Goblin for Morrigan as Pip")
    assert "jax reaches level 2" in month.post("Bob", "level up bod fig\nboard jeep")
    assert "goes to Hell" in month.post(GM, "The roof gives way.\n!take 40 HP from Morrigan\n!kill Morrigan")
    assert "Morrigan lives again, thanks to jax" in month.post("Bob", "revive morrigan")
    assert "Morrigan (passenger)" in month.post("Alice", "board jax's Jeep")
    assert "jax, Morrigan and Pip set out for Neon City" in month.post("Bob", "travel to neon city")
    assert "jax arrives at Neon City" in month.wait(days=7)

    # Absence: one player says so, and the other just vanishes.
    month.post("Alice", "away for 2 weeks")
    month.post(GM, "!battle jax, Morrigan vs Bandit")
    night = month.nights()
    assert "Battle 2 still waits for jax." in night
    assert "jax and Morrigan gave no list, and simply attacked" in night
    assert "Machine Gun" in night
    assert "Bob: buy katana and potoin. Equipped +Katana; Credits 50 → 0" in month.post("Alice", "!history jax")


def test_a_week_in_which_nobody_types_a_command(spirit, tmp_path):
    month = Month(spirit, tmp_path, "anime-wars", title="The Ashen Road")
    form = "Hi all!\n\n# ~ {} ~\n\n**Alignment** - Neutral Good\nBOD 2 / FIG 3 / MIN 3 / ENE 2 / CHA 2 / MEC 4"
    assert "Yuki Tanabe is registered" in month.post("Alice", form.format("Yuki Tanabe"))
    month.post("Bob", form.format("Dregg Malone"))
    month.post(GM, "These look great.\n\n!approve all\n!give Dregg a Jeep")
    assert "buys a Katana" in month.post("Bob", "He slapped his coins down.\n\n[buying a katana + equipping it]")
    assert "offers 5c to Dregg Malone" in month.post("Alice", "She felt bad for him.\n\nOOC: she gives Dregg 5 credits")
    assert "Post `!accept`" in month.post("Bob", 'Dregg grinned. "I accept."')
    assert "gives 5c to Dregg Malone" in month.post("Bob", "OOC: accepted, ty!")
    month.post("Bob", "OOC: Dregg gets in the jeep")
    assert "(passenger)" in month.post("Alice", "Yuki climbed in beside him.\n\nOOC: hopping in Dregg's jeep")
    assert "set out for Neon City" in month.post("Bob", "((driving to Neon City))")
    assert "Yuki Tanabe arrives at Neon City" in month.wait(days=7)
