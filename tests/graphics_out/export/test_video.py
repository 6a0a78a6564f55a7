"""Files for the edit suite, checked with FFmpeg's own programs."""

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage

from catch21_control.errors import Problem
from catch21_graphics.export.png_folder import PngFolder
from catch21_graphics.export.video import write_video
from catch21_graphics.outputs.pixels import parse_size
from catch21_graphics.pacing import RATES
from tests.graphics_out.harness import decoded, probed

SIZE = QSize(320, 180)
GOLD, ICE = (240, 180, 40), (20, 200, 250)


def flat(colour, alpha=255):
    image = QImage(SIZE, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(QColor(*colour, alpha))
    return image


def middle_pixels(path, matrix="bt709"):
    options = ("-vf", f"scale=in_color_matrix={matrix}:in_range=tv", "-pix_fmt", "rgba")
    return decoded(path, np.uint8, *options, "-f", "rawvideo").reshape(-1, 180, 320, 4)[:, 90, 160]


@pytest.mark.parametrize("rate", RATES)
@pytest.mark.parametrize("ending", ["mp4", "mov"])
def test_every_frame_is_there_at_the_exact_rate(tmp_path, rate, ending):
    path = tmp_path / f"film.{ending}"
    write_video(path, [flat(GOLD), None, None, flat(ICE), None], SIZE, RATES[rate])
    (picture,) = probed(path)
    exact = f"{RATES[rate].numerator}/{RATES[rate].denominator}"
    assert (picture["avg_frame_rate"], picture["nb_frames"]) == (exact, "5")


@pytest.mark.parametrize("ending", ["mp4", "mov"])
def test_colours_are_bt709_and_tagged_so(tmp_path, ending):
    path = tmp_path / f"film.{ending}"
    write_video(path, [flat(GOLD), None, flat(ICE), None], SIZE, RATES["25"])
    (picture,) = probed(path)
    assert {picture[f"color_{tag}"] for tag in ("space", "transfer", "primaries")} == {"bt709"}
    wanted = np.array([GOLD, GOLD, ICE, ICE])
    assert np.abs(middle_pixels(path)[:, :3] - wanted).max() <= 4
    assert np.abs(middle_pixels(path, "bt601")[:, :3] - wanted).max() > 10


def test_prores_is_4444_with_straight_alpha(tmp_path):
    path = tmp_path / "film.mov"
    write_video(path, [flat(GOLD, 128), flat(GOLD, 0), flat(GOLD)], SIZE, RATES["25"])
    assert probed(path)[0]["profile"] == "4444"
    glass, clear, solid = middle_pixels(path).tolist()
    assert glass == pytest.approx([*GOLD, 128], abs=3)
    assert (clear[3], solid[3]) == (0, 255)


def test_mp4_has_no_alpha_so_glass_is_over_black(tmp_path):
    write_video(tmp_path / "film.mp4", [flat(GOLD, 128)], SIZE, RATES["25"])
    assert middle_pixels(tmp_path / "film.mp4")[0].tolist() == pytest.approx(
        [120, 90, 20, 255], abs=4
    )


def test_an_interrupted_film_leaves_the_old_one_alone(tmp_path):
    def interrupted():
        yield flat(GOLD)
        raise KeyboardInterrupt

    path = tmp_path / "film.mp4"
    path.write_bytes(b"yesterday's")
    with pytest.raises(KeyboardInterrupt):
        write_video(path, interrupted(), SIZE, RATES["25"])
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"yesterday's"]


def test_pngs_have_straight_alpha_and_only_our_own_leftovers_are_removed(tmp_path):
    flat(ICE).save(str(tmp_path / "9.png"))
    for count in (4, 2):
        with PngFolder(tmp_path, "frame") as folder:
            for number in range(count):
                folder.add(f"{number}.png", None if number else flat(GOLD, 128))
    assert sorted(file.name for file in tmp_path.iterdir()) == ["0.png", "1.png", "9.png"]
    pixel = decoded(tmp_path / "1.png", np.uint8, "-pix_fmt", "rgba", "-f", "rawvideo")[:4]
    assert pixel.tolist() == pytest.approx([*GOLD, 128], abs=1)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("720p", (1280, 720)),
        ("4K", (3840, 2160)),
        ("1920 X 1080", (1920, 1080)),
        ("480", (854, 480)),
    ],
)
def test_sizes_are_read_as_people_write_them(text, size):
    assert parse_size(text) == QSize(*size)


@pytest.mark.parametrize(
    ("text", "why"), [("big", "not understood"), ("1024x768", "16:9"), ("4320p", "limits")]
)
def test_a_bad_size_says_why(text, why):
    with pytest.raises(Problem, match=why):
        parse_size(text)
