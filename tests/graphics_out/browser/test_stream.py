"""What the renderer sends a page, with no engine and no browser."""

import numpy as np
import pytest
from PySide6.QtCore import QCoreApplication

from catch21_graphics.art import cards
from catch21_graphics.frames.picture import Picture
from catch21_graphics.outputs.browser import page_stream, picture_stream
from catch21_graphics.outputs.browser.page_stream import PageStream
from catch21_graphics.outputs.browser.picture_stream import Look, PictureStream, Wanted
from catch21_graphics.outputs.browser.sound_stream import SoundStream
from catch21_graphics.outputs.browser.sprite_files import SpriteFiles
from catch21_graphics.outputs.pixels import parse_size
from catch21_graphics.paint.sprites import store_for
from catch21_graphics.sound.kit import SoundKit
from catch21_graphics.sound.synth import RATE
from catch21_graphics.theme import load_theme
from tests.graphics_out import footage
from tests.graphics_out.harness import HeldClock
from tests.picture_client import Received
from tests.studio import new_show, play

DEAL = "game season1 Ana Ben Cy;card 10S;card AH;card 6D"


def run(stream, page, until):
    """The event loop, with a page that confirms all that it is sent."""
    while not until():
        QCoreApplication.processEvents()
        for mark in page.of("mark")[-1:]:
            stream.confirm(1, mark["sent"])


@pytest.mark.slow
@pytest.mark.parametrize("wanted", [Wanted(540), Wanted(540, "full", 2)])
def test_all_52_faces_go_first_in_one_order_whatever_has_been_dealt(wanted):
    files = SpriteFiles(store_for(load_theme(), 0.5))
    stream, page = PictureStream(Look(load_theme()), HeldClock()), Received()
    stream.show_update(play(new_show(), DEAL).update(), 0)
    stream.open(1, page, wanted)
    run(stream, page, lambda: page.of("frame"))
    sent = [sprite["data"] for sprite in page.of("sprite")]
    assert sent[:52] == [files.get(cards.face(card)).png for card in cards.DECK]
    assert len(set(sent[:52])) == 52


@pytest.mark.slow
def test_a_page_that_confirms_nothing_is_sent_no_more_until_it_does(monkeypatch):
    monkeypatch.setattr(picture_stream, "BEHIND_BYTES", 100_000)
    clock, page = HeldClock(), Received()
    stream = PictureStream(Look(load_theme()), clock)
    stream.open(1, page, Wanted(540))
    while not page.of("frame"):  # its first frame's sprites are never confirmed
        for mark in page.of("mark")[-1:]:
            stream.confirm(1, mark["sent"])
        QCoreApplication.processEvents()
    stream.show_update(play(new_show(), DEAL).update(), 0)
    for _ in range(200):
        QCoreApplication.processEvents()
    assert len(page.of("frame")) == 1
    run(stream, page, lambda: len(page.of("frame")) > 1)


@pytest.mark.slow
def test_the_changes_rebuild_every_frame_even_as_sprites_are_forgotten(monkeypatch):
    monkeypatch.setattr(page_stream, "TRANSIENT_BYTES", 400_000)
    picture, page = Picture(load_theme(), parse_size("360p")), Received()
    files = SpriteFiles(picture.compositor.sprites)
    stream, sprites, layers = PageStream(page, files, 0, opaque=True), {}, []
    forgotten = sent = placed = 0
    game = footage.paced(footage.known_game(footage.JACKPOT)[:25])
    for timeline, now in footage.frames(game, rate=15):
        placements = picture.placements(timeline, now)
        stream.show(placements, now)
        sprites |= {sprite["id"]: sprite["data"] for sprite in page.of("sprite")}
        for frame in page.of("frame"):
            runs = (layers[a[0] : sum(a)] if len(a) == 2 else [a] for a in frame["layers"])
            layers = [layer for each in runs for layer in each]
            forgotten += len([sprites.pop(number) for number in frame["forget"]])
            sent, placed = sent + len(frame["layers"]), placed + len(layers)
        page.messages.clear()
        assert [sprites[each[0]] for each in layers] == [files.get(p.art).png for p in placements]
        places = [(p.x / 3, p.y / 3, p.alpha) for p in placements]
        assert np.allclose([each[1:4] for each in layers], places, atol=0.501)
    assert forgotten
    assert sent < placed * 0.7


class Listener(Received):
    """What a page would play, in the two seconds from 100 s."""

    def heard(self):
        out = np.zeros((4 * RATE, 2))
        for message in self.messages:
            at = message["sample"] - 100 * RATE
            out[at:] = 0
            samples = np.frombuffer(message["data"], "<i2").reshape(-1, 2) / 32767
            out[at : at + len(samples)] = samples
        return out[: 2 * RATE]


def listen(*steps):
    """Each step is a time after 100 s, and what is done to the stream then."""
    clock, page = HeldClock(), Listener()
    stream = SoundStream(clock)
    stream.open(1, page)
    for tenth in range(21):
        clock.now = 100 + tenth / 10
        for at, step in steps:
            if round(at * 10) == tenth:
                step(stream, clock.now)
        for _ in range(12):
            stream.work()
    return page.heard()


def test_the_test_tone_is_whole_across_stretches_and_a_mute_cuts_it_off():
    tone, start = SoundKit().samples("test"), (0, lambda stream, _: stream.test_tone())
    assert np.allclose(listen(start)[: len(tone)], tone, atol=1e-4)
    muted = listen(start, (0.5, lambda stream, _: stream.set_mute(True)))
    assert np.allclose(muted[: RATE // 2], tone[: RATE // 2], atol=1e-4)
    assert not muted[RATE // 2 :].any()


def test_a_sound_plays_at_its_impact_and_an_undo_takes_back_one_that_was_sent_ahead():
    game = footage.updates(f"{DEAL};ask;buzz 1;correct;card KS;keep;undo")
    impact = round(footage.impact(game[:-1], "card") * RATE)
    before = (0, lambda stream, at: stream.play(game[-3] | {"cues": []}, at))
    keep = (0, lambda stream, at: stream.play(game[-2], at))
    undo = (0.1, lambda stream, at: stream.play(game[-1], at))
    difference = listen(before, keep) - listen(before, keep, undo)
    card = SoundKit().samples("card")[:2000]
    assert abs(difference[: impact - 1]).max() < 0.02
    assert np.corrcoef(difference[impact : impact + 2000, 0], card[:, 0])[0, 1] > 0.95
