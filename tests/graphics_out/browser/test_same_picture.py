"""The page's frames against the window's, pixel by pixel, alpha included.

The test stands in for the engine's socket, so that it can hold any moment of any scene still.
"""

from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from catch21_control.onair import Credit, Guest, RollView
from catch21_graphics.frames.picture import Picture
from catch21_graphics.frames.podium_picture import PodiumPicture
from catch21_graphics.outputs.browser.page_stream import PageStream
from catch21_graphics.outputs.browser.sprite_files import SpriteFiles
from catch21_graphics.outputs.pixels import stored_bgra
from catch21_graphics.theme import load_theme
from catch21_graphics.timeline import Timeline
from tests.browser import browser, open_page  # noqa: F401
from tests.graphics_out import footage
from tests.graphics_out.footage import JACKPOT, SOLITAIRE, known_game, up_to

SIZE = QSize(960, 540)
PHOTO = str(Path(__file__).parents[3] / "docs" / "images" / "salon.jpg")
WHAT_IF = "season3-tiebreak-and-what-if"
# However slow the machine is, the page must not take the test's silence for a lost engine.
PATIENT = "{ const set = setTimeout; window.setTimeout = (f, ms) => (ms < 5000 ? set(f, ms) : 0); }"


def first(game, holds):
    return game[: next(n for n, update in enumerate(game) if holds(update["view"])) + 1]


def rolled(kind, photo):
    guests = [Guest(seat=seat, town="Leeds", about="Keeps bees", photo=photo) for seat in (1, 2, 3)]
    roll = RollView(
        kind=kind, entry=1, elapsed_s=0, guests=guests, picture=photo, sponsor="A sponsor",
        coming="Round 2", episode="101", credits=[Credit(role="Judge", name="Dee")],
    )  # fmt: skip
    update = known_game(JACKPOT)[3] | {"cues": [], "roll": roll, "pictures": [photo]}
    return footage.just_played([update])


def moments():
    """(name, timeline, now): each scene at rest, and each kind of motion part way through."""
    yield "slate", Timeline(), 0
    jackpot, what_if, solitaire = map(known_game, (JACKPOT, WHAT_IF, SOLITAIRE))
    for name, game in {
        "question": first(jackpot, lambda view: view["floor"]),
        "tiebreak": first(what_if, lambda view: view["tiebreak"] and view["tiebreak"]["cards"]),
        "head to head": first(jackpot, lambda view: view["stage"] == "round3" and view["offered"]),
        "bonus": first(jackpot, lambda view: view["stage"] == "bonus" and view["offered"]),
        "what-if": first(what_if, lambda view: view["what_if"]),
        "winnings": first(what_if, lambda view: view["stage"] == "over"),
        "solitaire": solitaire[:20],
        "scorecard": solitaire,
    }.items():
        yield name, footage.just_played(game), 60
    for kind, now in (
        ("open", 0.9),
        ("open", 10.3),
        ("meet", 4),
        ("break", 3),
        ("prize", 4),
        ("credits", 3),
    ):
        yield f"roll {kind}", rolled(kind, PHOTO), now
    motions = {"stage": 0.2, "turn": -0.12, "card": -0.15, "bust": 0.2, "freeze": 0.4, "21": 0.3}
    for kind, age in (motions | {"champion": 1, "jackpot": 1.5}).items():
        game = up_to(jackpot, kind, 4 if kind == "turn" else 1)
        yield kind, footage.just_played(game), footage.impact(game, kind) + age


def difference(png, image):
    """Of each pixel's premultiplied colours and its alpha, out of 255."""
    seen = QImage.fromData(png).convertToFormat(image.format())
    return abs(stored_bgra(seen).astype(np.int16) - stored_bgra(image))


def differences(page, link, picture):
    sockets = []
    page.add_init_script(PATIENT)
    page.route_web_socket("**/ws", lambda socket: sockets.append(socket))
    page.goto(link)
    while not sockets:
        page.wait_for_timeout(10)
    files = SpriteFiles(picture.compositor.sprites)
    stream = PageStream(lambda parts: [*map(sockets[0].send, parts)], files, 0, opaque=False)
    for number, (name, timeline, now) in enumerate(moments(), 1):
        placements = picture.placements(timeline, now)
        assert (
            name != "turn" or isinstance(picture, PodiumPicture) or any(p.turn for p in placements)
        )
        if placements != stream.shown:
            stream.show(placements, -number)
            page.wait_for_selector(f'canvas[data-at="{-number}"]')
            png = page.screenshot(omit_background=True)
            yield name, png, difference(png, picture.frame(timeline, now))


@pytest.mark.parametrize("role", ["programme", "overlay", "podium2"])
def test_each_scene_is_within_2_of_255_of_the_window_s(engine, open_page, role):  # noqa: F811
    layout = "overlay" if role == "overlay" else "full"
    theme = load_theme()
    picture = (
        PodiumPicture(theme, SIZE, 2)
        if role == "podium2"
        else Picture(theme, SIZE, layout, living=True)
    )
    page = open_page("about:blank", SIZE.width(), SIZE.height())
    for name, _, error in differences(page, engine.request("/links")[1][role], picture):
        print(f"{role}, {name}: {error.mean():.3f}")
        assert error.mean(axis=(0, 1)).max() < 2, name
        # An average over the whole frame would hide one card in the wrong place.
        assert error.reshape(18, 30, 32, 30, 4).mean(axis=(1, 3, 4)).max() < 12, name
