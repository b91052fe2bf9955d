"""Every order prints as a line that reads back as itself, so that a line the bot offers can be copied."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from engine.anime_wars import orders as aw
from engine.orders import Reading
from engine.turns import orders as bp
from parsers.orders import lists, turns
from training.scopes import AWKWARD as CAST

seeded = settings(derandomize=True, deadline=None, max_examples=250, database=None)


def listed_in(text):
    """Whether a short list amends an earlier one is beside the point here."""
    reading = lists.read(text, CAST)
    assert not reading.questions
    return replace(reading.order, patch=False)


def one(*values):
    return st.sampled_from(values)


def just(*names):
    return one(*((name,) for name in names))


enemy, ally, friend = one(*CAST.enemies), one(*CAST.allies), one(*CAST.allies, CAST.me)
HARMFUL = ("Fire", "Block Breaker", "Ice Blast II")

plain_actions = st.one_of(
    st.builds(aw.Action, one("block", "dodge", "flee", "disembark", "transform")),
    st.builds(aw.Action, one("attack"), st.none() | enemy, one(()) | just(*CAST.weapons)),
    st.builds(aw.Action, one("attack"), st.none() | enemy, style=one("two weapons", "unarmed")),
    st.builds(aw.Action, one("feint", "intimidate", "ram"), enemy),
    st.builds(aw.Action, one("guard"), ally),
    st.builds(aw.Action, one("aid"), ally, bonus=one("acc", "eva")),
    st.builds(aw.Action, one("lead"), bonus=one("acc", "eva")),
    st.builds(aw.Action, one("equip"), using=st.lists(one(*CAST.weapons, "Shield"), min_size=1, max_size=2).map(tuple)),
    st.builds(aw.Action, one("use"), st.none() | friend, just("Hi-Potion", "First Aid Kit")),
    st.builds(aw.Action, one("use"), st.none() | enemy, just("Smoke Bomb")),
    st.builds(aw.Action, one("cast"), enemy, just(*HARMFUL), casts=one(1, 2, 3)),
    st.builds(aw.Action, one("cast"), st.none() | friend, just("Heal"), casts=one(1, 2)),
    st.builds(aw.Action, one("cast"), using=just("Last Stand")),
    st.builds(aw.Action, one("board"), using=just(*CAST.vehicles)),
)
actions = st.builds(replace, plain_actions, feat=one(None, None, "damage", "check", "evasion", "hp", "pp"))
limits = st.builds(aw.Conditional, one("hp", "hp%", "pp"), actions, st.integers(1, 99), st.none() | ally | enemy)
conditions = st.builds(  # within an example, one test always has the same action: two would be a question
    lambda new, seen: seen.setdefault((new.test, new.below, new.who), new),
    limits | st.builds(aw.Conditional, one("down"), actions, who=ally | enemy),
    st.shared(st.builds(dict)),
)
afters = st.builds(aw.After, one("loot", "kill", "spare")) | st.builds(aw.After, one("move"), one(*CAST.places, "Oz"))

moves = st.one_of(
    st.builds(bp.Action, one("defend", "flee", "yield")),
    st.builds(bp.Action, one("attack"), enemy, one(None, *CAST.weapons), one(None, "close", "far")),
    st.builds(bp.Action, one("punch", "kick"), enemy),
    st.builds(bp.Action, one("drag", "protect"), ally),
    st.builds(bp.Action, one("cast"), enemy, one(*HARMFUL)),
    st.builds(bp.Action, one("cast"), friend, one("Heal")),
    st.builds(bp.Action, one("special"), using=one("Last Stand")),
    st.builds(
        bp.Action, one("special"), one("Orc"), one("Double Strike"), others=one((), ("Guard",), ("Иван", "R2-D2"))
    ),
    st.builds(bp.Action, one("use"), st.none() | friend, one("Hi-Potion", "First Aid Kit")),
)


@seeded
@given(actions)
def test_an_action_alone(action):
    assert listed_in(str(action)) == aw.BattleList({1: action})


@seeded
@given(
    st.lists(actions, min_size=1, max_size=3),
    st.lists(conditions, max_size=2),
    st.lists(afters, unique=True, max_size=3).filter(
        lambda after: not {aw.After("kill"), aw.After("spare")} <= {*after}
    ),
)
def test_a_battle_list(listed, tests, after):
    rounds = dict(enumerate(listed, 1))
    lines = [f"{number}: {action}" for number, action in rounds.items()] + [f"if {test}" for test in tests]
    lines += [f"after: {', '.join(map(str, after))}"] if after else []
    assert listed_in("\n".join(lines)) == aw.BattleList(rounds, tuple(tests), tuple(after))


@seeded
@given(st.lists(moves, min_size=1, max_size=4), st.booleans())
def test_a_turn(listed, ends):
    turn = (*listed, *[bp.Action("end")] * ends)
    assert turns.read(", ".join(map(str, turn)), CAST) == Reading(turn, plain=True)
