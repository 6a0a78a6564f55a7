"""The browser's picture follows the settings, the theme and the logo as they are saved."""

import pytest
from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QColor, QImage

from catch21_graphics.outputs.browser.picture_stream import PictureStream, Wanted
from catch21_ui.screens.saved_look import SavedLook
from tests.picture_client import Received


def colours_shown(stream, page):
    """At the centre of each sprite, as far as the next frame."""
    while not page.of("frame"):
        QCoreApplication.processEvents()
        for mark in page.of("mark")[-1:]:
            stream.confirm(1, mark["sent"])
    images = [QImage.fromData(sprite["data"]) for sprite in page.of("sprite")]
    page.messages.clear()
    return [image.pixelColor(image.rect().center()) for image in images]


@pytest.mark.slow
def test_a_logo_that_is_saved_over_the_old_one_reaches_the_page(qapp, tmp_path):
    logo = QImage(64, 32, QImage.Format.Format_RGB32)
    logo.fill(QColor("magenta"))
    logo.save(str(tmp_path / "logo.png"))
    (tmp_path / "mine.toml").write_text('[logo]\nimage = "logo.png"\n')
    (tmp_path / "settings.toml").write_text('[output]\ntheme = "mine.toml"\n')
    saved, page = SavedLook(tmp_path / "settings.toml"), Received()
    stream = PictureStream(saved.look)
    saved.look_changed.connect(stream.change_look)
    stream.open(1, page, Wanted(540))
    assert QColor("magenta") in colours_shown(stream, page)
    logo.fill(QColor("lime"))
    logo.scaled(128, 64).save(str(tmp_path / "logo.png"))
    saved.check()
    assert QColor("lime") in colours_shown(stream, page)
    stream.close(1)


def test_settings_that_cannot_be_used_leave_the_last_look_and_say_why(qapp, tmp_path):
    settings = tmp_path / "settings.toml"
    settings.write_text('[output]\ntheme = "salon"\n')
    saved = SavedLook(settings)
    salon = saved.look
    settings.write_text('[output]\ntheme = "neon"\n')
    saved.check()
    assert saved.look == salon
    assert "no theme called 'neon'" in saved.fault
    settings.write_text("[sound]\nvolume = 0.5\n")
    saved.check()
    assert saved.look != salon
    assert (saved.fault, saved.sound.volume) == ("", 0.5)
