"""A picture reaches the screen, and a missing, huge or damaged one is reported and left out."""

import os
import struct

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QImage

from catch21_graphics import pictures
from catch21_graphics.pictures import PictureStore, picture_fault
from tests.graphics_out import camera
from tests.graphics_out.rolls import rolled
from tests.studio import wait_until

MAGENTA = [255, 0, 255, 255]


def encoded(kind, width=60, height=40):
    image, buffer = QImage(width, height, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor("magenta"))
    assert image.save(buffer, kind)
    return bytes(buffer.data())


def huge_bmp():
    data = encoded("BMP")
    return data[:18] + struct.pack("<ii", 9000, 9000) + data[26:]


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda path: None, "is not there"),
        (lambda path: path.mkdir(), "is not there"),
        (os.mkfifo, "is not there"),
        (lambda path: path.write_bytes(b""), "is not a JPEG"),
        (lambda path: path.write_bytes(encoded("PNG")[:70]), "is damaged"),
        (lambda path: path.write_bytes(encoded("JPEG", 600, 400)[:-900]), "is damaged"),
        (lambda path: path.write_bytes(huge_bmp()), "9,000 × 9,000 pixels"),
        (lambda path: path.write_bytes(encoded("PNG") + bytes(26 << 20)), "25 MB"),
    ],
)
def test_a_bad_picture_is_reported_and_the_roll_goes_on_without_it(tmp_path, make, why):
    make(tmp_path / "p")
    assert why in picture_fault(tmp_path / "p")
    for what in ("meet 1", "prize"):
        named = rolled(what, f"'photo1={tmp_path}/p' 'prize_picture={tmp_path}/p'")[-1]
        assert (camera.settled(named) == camera.settled(rolled(what, "")[-1])).all()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "BMP"])
def test_a_good_one_is_shown(tmp_path, kind):
    (tmp_path / "p").write_bytes(encoded(kind, 1500, 1200))
    assert picture_fault(tmp_path / "p") is None
    for what in ("meet 1", "prize"):
        named = rolled(what, f"'photo1={tmp_path}/p' 'prize_picture={tmp_path}/p'")[-1]
        assert camera.settled(named)[200, 185].tolist() == pytest.approx(MAGENTA, abs=6)


@pytest.mark.parametrize("size", [(4000, 1), (2, 5000)])
def test_a_very_thin_one_is_not_called_damaged(tmp_path, size):
    (tmp_path / "p").write_bytes(encoded("PNG", *size))
    assert picture_fault(tmp_path / "p") is None
    for what in ("meet 1", "prize"):
        camera.settled(rolled(what, f"'photo1={tmp_path}/p' 'prize_picture={tmp_path}/p'")[-1])


def test_a_phone_s_photograph_is_turned_upright_and_kept_small():
    exif = b"Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"
    data = encoded("JPEG", 2000, 1000)
    image = pictures.decode(
        data[:2] + b"\xff\xe1" + struct.pack(">H", len(exif) + 2) + exif + data[2:], "p"
    )
    assert (image.width(), image.height()) == (500, 1000)


def test_an_output_without_the_file_gets_it_from_the_engine_and_afresh_for_each_game(
    engine, tmp_path, monkeypatch
):
    file, store = tmp_path / "p.png", PictureStore()
    file.write_bytes(encoded("PNG"))
    engine.request(
        "/command", f"game season1 A B C 'photo1={file}'", {"X-Catch21-Client": "console"}
    )
    monkeypatch.setattr(pictures, "read_picture_file", lambda name: b"not on this machine")
    store.fetch_from(engine.url)
    update = rolled("meet", f"'photo1={file}'")[-1]
    for game, width in ((1, 60), (2, 90)):
        file.write_bytes(encoded("PNG", width))
        store.preload(update | {"view": update["view"] | {"game": game}})
        wait_until(lambda: not store.busy)
        assert store.image(store.find(str(file))).width() == width
