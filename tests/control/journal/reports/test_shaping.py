"""Scripts that join their letters or run right to left, in a PDF report."""

from contextlib import closing

import pytest
from reportlab.lib.styles import ParagraphStyle

from catch21_control.reports.pdf_shaping import ShapedParagraph, set_line
from catch21_questions.direction import is_right_to_left
from tests.control.journal.reports.test_game_report import new_show, play, reported, text_in


def glyphs(text, rtl=False):
    return [(each.font.name, each.number) for each in set_line(text, rtl).glyphs]


def one_by_one(text):
    return [glyph for character in text for glyph in glyphs(character)]


@pytest.mark.parametrize(
    ("text", "rtl", "seen"),
    [
        ("אב (Io) גד?", True, "?דג (Io) בא"),
        ("אב 21 גד", True, "דג 21 בא"),
        ("Ana, אב גד and Cy", False, "Ana, דג בא and Cy"),
    ],
)
def test_mixed_directions_are_set_in_the_order_that_they_are_seen(text, rtl, seen):
    assert is_right_to_left(text) == rtl
    assert glyphs(text, rtl) == one_by_one(seen)


def test_arabic_letters_join():
    joined = glyphs("ببب", rtl=True)
    assert len(set(joined)) == 3
    assert set(joined).isdisjoint(glyphs("ب"))
    assert len(glyphs("لا", rtl=True)) == 1


def test_a_long_paragraph_wraps_and_splits():
    style = ParagraphStyle("words", fontName="Inter-Regular", fontSize=8, leading=10)
    paragraph = ShapedParagraph(["שלום עולם " * 20, "ب" * 80], style)
    height = paragraph.wrap(80, 1000)[1]
    assert height > 100
    assert [part.wrap(80, 1000)[1] for part in paragraph.split(80, 35)] == [30, height - 30]


def test_a_report_prints_such_names_and_they_can_be_searched_for(tmp_path):
    with closing(new_show(tmp_path / "show.db")) as show:
        play(show, "game season2 שרה ليلى Cy")
    text = text_in(reported(tmp_path / "show.db", tmp_path, "pdf"))
    assert "[U+0" not in text
    assert "שרה" in text or "הרש" in text  # readers differ on the order that they give
