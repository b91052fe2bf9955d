import pytest

from templates.site import sections
from templates.site.charts import Axis


@pytest.mark.parametrize(
    ("values", "ticks"),
    [([0, 13], [0, 5, 10, 15]), ([-2, 3], [-2, -1, 0, 1, 2, 3]), ([0, 0], [0, 1]), ([0, 160], [0, 50, 100, 150, 200])],
)
def test_an_axis_has_round_ticks_that_hold_every_value(values, ticks):
    axis = Axis(values)
    assert axis.ticks == ticks
    assert (axis.along(ticks[0]), axis.along(ticks[-1]), axis.down(ticks[-1])) == (0, 100, 0)


def test_a_tight_axis_ends_at_the_last_round():
    axis = Axis([0, 9], tight=True)
    assert (axis.ticks, axis.along(9)) == ([0, 2, 4, 6, 8], 100)


def test_a_report_in_the_gms_own_words_cannot_bring_in_a_picture():
    report = 'Revan wins<img src="https://outside.test/x.png">\n<details><summary>Rolls</summary>6\n4</details>'
    found = [(title, [line.text for line in lines]) for title, lines in sections(report)]
    assert found == [("", ["Revan wins"]), ("Rolls", ["6", "4"])]
