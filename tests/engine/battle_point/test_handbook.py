"""The handbook's worked examples."""

from engine.battle_point.events import HitRoll, Struck
from engine.turns.news import Payout
from tests.fights import points

CANNON = '[items."Cannon"]\nclose = 10\nfar = 100'


def test_accuracy_5_and_a_roll_of_7_hit_armor_5(yard):
    yard.change("Bob", items=["Club"])
    yard.change("Jeff", armor=5)
    yard.gm("!battle Bob vs Jeff")
    assert yard.bob("Bob rushes at Jeff and slashes.", 7).one(HitRoll, accuracy=5, total=12, armor=5, hit=True)


def test_a_roll_of_28_deals_28_of_a_far_total_of_100(yard_with):
    yard = yard_with(CANNON)
    yard.change("Bob", items=["Cannon"])
    yard.gm("!battle Bob vs Jeff")
    said = yard.bob("Bob attacks Jeff at far range.", 20, 28)
    assert yard["Jeff"].hp == 72
    assert points(said) == ("Bob", 6)


def test_a_special_that_hits_posts_its_own_after_effects(duel):
    duel.gm("!grant 10 XP to Bob")
    said = duel.bob("Bob closes his eyes and concentrates. He unleashes Combust on Jeff!", 20, 5, 5, 5, 5, 5, 5)
    assert said.one(Struck, amount=31).text == duel.game.catalogue.skills["Combust"].success != ""


def test_a_special_that_misses_posts_how_the_defender_dodged(duel):
    duel.gm("!grant 10 XP to Bob")
    assert duel.bob("Bob uses Combust on Jeff.", 1).one(Struck).text == duel.game.catalogue.skills["Combust"].miss != ""


def test_two_players_who_subdue_a_level_10_prisoner_get_at_most_220_xp_each(yard):
    yard.gm("!set Bob level 3\n!set Jeff level 5\n!battle Bob, Jeff vs Escaped Prisoner")
    yard.bob("punch the prisoner, end")
    yard.jeff("punch the prisoner")
    yard.roll(otherwise=10)
    assert yard.gm("!victory Bob").one(Payout).throw.total == 220
    assert yard["Bob"].xp == yard["Jeff"].xp == 220
