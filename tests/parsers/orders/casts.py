"""The two scenes that the labelled posts are written in."""

from engine.orders import Cast

REVAN = Cast(
    me="Revan",
    allies=("Raven", "Kira Yamato"),
    enemies=("Orc Captain", "Goblin 1", "Goblin 2", "Dark Knight"),
    weapons=("Katana", "Laser Pistol"),
    items=("Shield", "Potion"),
    skills=("Fireball",),
    healing=("Potion",),
)
BOB = Cast(
    me="Bob",
    allies=("Niko",),
    enemies=("Jeff", "Escaped Prisoner"),
    weapons=("Sword", "Pistol", "Rifle"),
    skills=("Heal",),
    specials=("Combust",),
    healing=("Heal",),
)

# Names that get in a reader's way: verbs, numbers, punctuation, other scripts, and one inside another.
AWKWARD = Cast(
    me="Will",
    allies=("Dan", "Daniel", "Zoë D’Arc", "Mr. Big", "Ram", "May"),
    enemies=(
        "Guard",
        "Guard 2",
        "Orc",
        "Orc Captain",
        "R2-D2",
        "The Man in Black",
        "Fire Elemental",
        "Иван",
        "Unit 01",
    ),
    weapons=("Sword", "Sword of Dawn", "AK-47", "Hammer"),
    items=("Shield", "Hi-Potion", "Smoke Bomb", "First Aid Kit"),
    skills=("Fire", "Heal", "Block Breaker", "Ice Blast II"),
    specials=("Last Stand", "Double Strike"),
    healing=("Heal", "Hi-Potion", "First Aid Kit"),
    untargeted=("Last Stand",),
    vehicles=("Strike Gundam", "Tank"),
    places=("Guard Tower", "Sector 7", "The End of the World", "Salt and Iron"),
)
