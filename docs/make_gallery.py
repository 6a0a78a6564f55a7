"""Makes the README's animation and the manual's gallery: `python -m docs.make_gallery`."""

from fractions import Fraction
from pathlib import Path

import av
import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QImage, QPainter

from catch21_control.onair import blank_update
from catch21_graphics.frames.picture import Picture
from catch21_graphics.frames.podium_picture import PodiumPicture
from catch21_graphics.theme import load_theme
from catch21_graphics.timeline import Timeline
from catch21_ui.widgets.application import start_app
from tests.graphics_out import footage
from tests.graphics_out.rolls import rolled

IMAGES = Path(__file__).parent / "images"
STILL, HERO, MOVING = QSize(960, 540), QSize(1280, 720), QSize(640, 360)
RATE = 20
CAMERA_GREY = QColor("#6f6a66")  # stands for the camera picture behind an overlay

# Ana freezes on 19, Ben is passed a card that busts him, and Cy draws to 21.
FREEZE = (
    "game season1 Ana Ben Cy;card KS;card 9H;card 5D;"
    "ask;buzz 2;correct;card 7C;keep;ask;buzz 3;correct;card 6S;keep;"
    "ask;buzz 1;correct;card 9D;keep;freeze"
)
OFFER = f"{FREEZE};ask;buzz 3;correct;card QH"
BUST = f"{OFFER};pass 2"
TWENTY_ONE = f"{BUST};card JD"
SOLITAIRE = (
    "solitaire Ana;card AS;place 1;card KH;place 1;card 9D;place 1;card 4C;place 2;"
    "card 3H;place 2;card 2S;place 2;card QD;place 3;card 8S;place 3;card 6H;place 4;"
    "card KC;discard;wait 47;card 7D"
)


def stills():
    """For each picture: its name, the game so far, seconds after its last command, and a look."""
    play, known, up_to = footage.updates, footage.known_game, footage.up_to
    show, season3 = known(footage.JACKPOT), known("season3-tiebreak-and-what-if")
    yield "slate", [blank_update()], None, {}
    yield "output", play(OFFER), None, {"size": HERO}
    yield "question", play(f"{FREEZE};ask;buzz 2;wrong;buzz 3"), None, {}
    yield "bust", play(BUST), None, {}
    yield "twenty-one", play(TWENTY_ONE), 1.75, {}
    yield "tiebreak", up_to(season3, "level"), None, {}
    yield "champion", up_to(show, "champion"), 3.0, {}
    yield "bonus", show[:-4], None, {}
    yield "jackpot", up_to(show, "jackpot"), 6.6, {}
    yield "what-if", season3[:-2], None, {}
    yield "winnings", show, None, {}
    yield "solitaire", play(SOLITAIRE), None, {}
    yield "scorecard", known(footage.SOLITAIRE), None, {}
    yield "overlay", play(OFFER), None, {"layout": "overlay"}
    yield "titles", rolled("open"), 3.0, {}
    yield "logo", rolled("open"), 10.35, {}
    yield "meet", rolled("meet"), None, {}
    yield "meet-overlay", rolled("meet 1"), None, {"layout": "overlay"}
    yield "break", rolled("break"), None, {}
    yield "prize", rolled("prize"), None, {"theme": "salon"}
    yield "credits", rolled("credits"), 3.0, {}
    yield "wipe", up_to(show, "stage", 2), 0.9, {}
    yield "podium", play(OFFER), None, {"seat": 1}
    yield (
        "salon",
        play(OFFER.replace("Cy;", "Cy mode=rehearsal reveal=auto;")),
        None,
        {"theme": "salon"},
    )


def save_still(name, game, seconds, theme="studio", layout="full", seat=None, size=STILL):
    theme, timeline = load_theme(theme), footage.just_played(game)
    picture = (
        PodiumPicture(theme, size, seat) if seat else Picture(theme, size, layout, living=True)
    )
    image = QImage(size, QImage.Format.Format_RGB32)
    image.fill(CAMERA_GREY)
    with QPainter(image) as painter:
        painter.drawImage(0, 0, picture.frame(timeline, seconds or timeline.settled_at()))
    image.save(str(IMAGES / f"{name}.jpg"), quality=82)


def animation_frames():
    """The end of the titles, a wipe, and a freeze, a bust and a 21 with the questions cut out."""
    picture, play = Picture(load_theme(), MOVING, living=True), footage.updates
    titles = play("roll open;game season1 Ana Ben Cy")
    shots = [  # the game so far, and from when and for how long to show its last command
        (titles[:1], 7.9, 3.0),
        (titles, 0, 1.8),
        (play(FREEZE)[:-1], 99, 0.4),
        (play(FREEZE), 0, 1.6),
        (play(OFFER), 99, 0.8),
        (play(BUST), 0, 2.0),
        (play(TWENTY_ONE), 0, 4.2),
    ]
    for game, start, seconds in shots:
        timeline = footage.just_played(game)
        if game is titles:  # the titles have finished, not just begun
            timeline = Timeline()
            timeline.push(titles[0], -20)
            timeline.push(titles[1], 0)
        for count in range(round(seconds * RATE)):
            image = picture.frame(timeline, start + count / RATE)
            pixels = np.frombuffer(image.constBits(), np.uint8)
            pixels = pixels.reshape(MOVING.height(), MOVING.width(), 4).copy()
            yield av.VideoFrame.from_ndarray(pixels, "bgra")


def with_one_palette(frames):
    """A GIF is small only if pixels that do not change keep their colour."""
    graph, step = av.filter.Graph(), Fraction(1, RATE)
    size = {"width": MOVING.width(), "height": MOVING.height()}
    source = graph.add_buffer(**size, format="bgra", time_base=step)
    split, choose = graph.add("split"), graph.add("palettegen")
    use, sink = graph.add("paletteuse", "dither=bayer:bayer_scale=5"), graph.add("buffersink")
    source.link_to(split)
    split.link_to(use, 0, 0)
    split.link_to(choose, 1, 0)
    choose.link_to(use, 0, 1)
    use.link_to(sink)
    graph.configure()
    count = 0
    for count, frame in enumerate(frames, 1):
        frame.pts, frame.time_base = count - 1, step
        source.push(frame)
    source.push(None)
    return [sink.pull() for _ in range(count)]


def save_animation():
    with av.open(IMAGES / "freeze-bust-21.gif", "w") as file:
        stream = file.add_stream("gif", RATE, width=MOVING.width(), height=MOVING.height())
        stream.pix_fmt = "pal8"
        for frame in (*with_one_palette(animation_frames()), None):
            file.mux(stream.encode(frame))


def main():
    start_app(offscreen=True)
    IMAGES.mkdir(exist_ok=True)
    for name, game, seconds, look in stills():
        save_still(name, game, seconds, **look)
    save_animation()
    print(f"Wrote the gallery and the animation in {IMAGES}")


if __name__ == "__main__":
    main()
