"""Themes are data, and a bad one says what is wrong with it."""

import pytest
from PySide6.QtGui import QColor, QFontDatabase, QImage

from catch21_control.errors import Problem
from catch21_control.onair import blank_update
from catch21_graphics.fonts import FONTS, load_fonts
from catch21_graphics.frames.picture import Picture
from catch21_graphics.theme import load_theme, theme_names
from tests.graphics_out import camera, footage


def theme_from(folder, text):
    (folder / "mine.toml").write_text(text, encoding="utf-8")
    return load_theme(str(folder / "mine.toml"))


def test_the_shipped_fonts_are_registered_and_licensed():
    load_fonts()
    assert {"Inter", "Montserrat", "Playfair Display"} <= set(QFontDatabase.families())
    for font in FONTS.glob("*.ttf"):
        assert (FONTS / f"{font.name.split('-')[0]}-LICENSE.txt").exists()


def test_the_two_themes_differ_in_every_table_and_in_most_of_the_picture():
    assert theme_names() == ["salon", "studio"]
    studio, salon = load_theme("studio"), load_theme("SALON")
    for table in ("colours", "fonts", "studio", "logo", "card_back", "currency", "wording"):
        assert getattr(studio, table) != getattr(salon, table)
    assert (studio.money(26000), salon.money(26000)) == ("$26,000", "£26,000")
    dealt = footage.updates(camera.DEAL)[-1]
    assert camera.differing(camera.settled(dealt), camera.settled(dealt, theme=salon)).mean() > 0.6


def test_a_file_needs_only_the_keys_that_it_changes(tmp_path):
    text = 'based_on = "salon"\n[currency]\nbefore = ""\nafter = " €"\nthousands = "."\n'
    theme = theme_from(tmp_path, f'{text}[wording]\nbust = "¡Te pasaste!"')
    assert theme.money(26000) == "26.000 €"
    assert theme.colours == load_theme("salon").colours
    timeline = footage.just_played(footage.up_to(footage.known_game(footage.JACKPOT), "bust"))
    assert "¡Te pasaste!" in camera.words(timeline, 9, Picture(theme, camera.SIZE))


def test_a_theme_may_bring_its_own_logo_and_card_back(tmp_path):
    own = QImage(40, 30, QImage.Format.Format_RGB32)
    own.fill(QColor("magenta"))
    own.save(str(tmp_path / "own.png"))
    theme = theme_from(tmp_path, '[logo]\nimage = "own.png"\n[card_back]\nimage = "own.png"')
    slate = camera.settled(blank_update(), theme=theme)
    dealt = camera.settled(footage.updates(camera.DEAL)[-1], theme=theme)
    assert slate[160, 320].tolist() == dealt[98, 320].tolist() == [255, 0, 255, 255]


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ('[colours]\ngolld = "#ffcc00"', "`colours.golld` is not known"),
        ('[colours]\ngold = "yellow"', "`colours.gold` is wrong"),
        ('[logo]\nstyle = "neon"', "`logo.style` is wrong"),
        ("[wording]\nbust = 22", "`wording.bust` is wrong"),
        ("fonts = 3", "`fonts` is wrong"),
        ("format = 2", "`format` is wrong"),
        ("based_on = [1]", "`based_on` must be salon or studio"),
        ('[fonts]\ntext = "Gone.ttf"', "`fonts.text` names a file that is not there"),
        ('[fonts]\ntext = "mine.toml"', "`fonts.text` names a file that is not a TrueType"),
        ('[logo]\nimage = "mine.toml"', "`logo.image` names a file that is not a picture"),
        ("[colours", "not valid TOML"),
        pytest.param("#" * 300_000, "limit of 256 KB", id="too large"),
    ],
)
def test_a_bad_theme_names_its_fault(tmp_path, text, named):
    with pytest.raises(Problem, match=named):
        theme_from(tmp_path, text)


def test_a_damaged_font_is_refused_before_the_first_frame(tmp_path):
    (tmp_path / "torn.ttf").write_bytes(b"\0\1\0\0torn")
    with pytest.raises(Problem, match=r"torn\.ttf"):
        Picture(theme_from(tmp_path, '[fonts]\ncards = "torn.ttf"'), camera.SIZE)


def test_an_unknown_name_lists_the_themes():
    with pytest.raises(Problem, match="salon or studio"):
        load_theme("disco")
