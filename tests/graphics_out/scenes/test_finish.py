"""The small things: soft totals, one style of name, quotation marks, and no empty zeros."""

import itertools

import pytest

from catch21_control.rules.cards import total
from catch21_graphics.art import podiums
from catch21_graphics.art.quotes import typographic
from catch21_graphics.frames.picture import Picture
from catch21_graphics.paint.sprites import store_for
from catch21_graphics.scenes.stands import is_soft
from catch21_graphics.theme import load_theme
from tests.graphics_out import camera, footage
from tests.graphics_out.camera import DEAL, LAYOUTS, SIZE, STUDIO, words


def after(commands):
    return footage.just_played(footage.updates(commands))


def test_soft_means_a_hand_with_an_ace_that_no_card_can_bust():
    for hand in itertools.product(("AS", "2S", "5S", "9S", "10S", "KS"), repeat=3):
        safe = "AS" in hand and total(hand) < 21 and total([*hand, "KH"]) <= total(hand)
        assert is_soft(list(hand)) == safe, hand


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_soft_total_says_so_once_its_ace_has_landed(layout):
    picture, ace = Picture(STUDIO, SIZE, layout), after(f"{DEAL};ask;buzz 3;correct;card AC;keep")
    assert ["SOFT" in words(ace, now, picture) for now in (0.39, 0.7)] == [False, True]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_three_names_share_a_typeface_and_a_size(layout):
    names = ("Al", "Christopher", "Bartholomew-Featherstone")
    labels = camera.placed(
        after(f"game season1 {' '.join(names)}"), 9, "label", Picture(STUDIO, SIZE, layout)
    )
    styles = [each.art.args[1:] for each in labels if each.art.args[0] in names]
    assert styles == styles[:1] * 3


@pytest.mark.parametrize("theme", ["studio", "salon"])
@pytest.mark.parametrize(
    ("layout", "build", "y"),
    [("full", podiums.FULL_PODIUM, 838), ("overlay", podiums.OVERLAY_PODIUM, 944)],
)
def test_two_digits_clear_their_frame(theme, layout, build, y):
    theme, room = load_theme(theme), build.dial.moved(374, y).grown(-10)
    timeline = after(f"{DEAL};ask;buzz 1;correct;card QC;keep")
    for digit in camera.placed(timeline, 9, "digit", Picture(theme, SIZE, layout))[:2]:
        image, left, top = store_for(theme, 1.0).get(digit.art)
        rows, columns = (camera.pixels(image)[..., 3] > 250).nonzero()
        assert room.holds(digit.x + left + columns.min(), digit.y + top + rows.min())
        assert room.holds(digit.x + left + columns.max(), digit.y + top + rows.max())


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ('Who sang "Don\'t Stop"?', "Who sang “Don’t Stop”?"),
        ("'Jaws' (\"the 'shark' film\")", "‘Jaws’ (“the ‘shark’ film”)"),
        ("Rock 'n' roll of the '50s", "Rock ’n’ roll of the ’50s"),
        ("The Joneses' son is 5'10\"", "The Joneses’ son is 5′10″"),
        ("Orwell's '1984'", "Orwell’s ‘1984’"),
    ],
)
def test_quotation_marks_are_typographic(typed, shown):
    assert typographic(typed) == shown


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_zero_that_says_nothing_is_left_out(layout):
    shown = words(after(DEAL.replace("season1", "revival")), 9, Picture(STUDIO, SIZE, layout))
    assert {"0", "WON", "0 WON", "×0"}.isdisjoint(shown)
