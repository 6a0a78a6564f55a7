"""The host's screen and the podiums', against a real engine."""

import pytest
from PySide6.QtCore import QSize

from catch21_control.server.tokens import host_token
from catch21_control.views.booth import host_view
from catch21_graphics.feed import Feed
from catch21_graphics.frames.podium_picture import PodiumPicture
from catch21_graphics.scenes.shot import Shot
from catch21_graphics.theme import load_theme
from catch21_graphics.timeline import Timeline
from catch21_ui.screens import host_scene
from catch21_ui.screens.host import NO_LINK, REFUSED, HostPlayout
from tests.graphics_out.harness import PATIENCE_MS, HeldClock, rgb, running_catch21, x_desktop
from tests.studio import GAMES, commands, new_show, play, wait_until

DEAL = "game season2 Ana Siobhan Cy say2=shiv-AWN; card 10S; card KH; card 6D"


class Reader(Shot):
    """Notes every word that the screen is given, and where."""

    def __init__(self, view, answer_left_s=None):
        super().__init__(load_theme(), "full", view)
        self.written = []
        host_scene.compose(self, view, answer_left_s, "")
        self.texts = [text for text, _ in self.written]

    def write(self, text, box, *style):
        if text:
            self.written.append((text, box))


def test_it_shows_the_question_its_answer_who_buzzed_and_their_time(qapp):
    view = host_view(play(new_show(), f"{DEAL}; ask; buzz 2"))
    card = view["host_card"]
    assert {card["text"], card["answer"], *card["choices"], "shiv-AWN", "4 s"} <= set(
        Reader(view, 3.2).texts
    )
    assert "TIME" in Reader(view, 0).texts


def test_it_offers_only_the_legal_choices_and_says_what_each_would_do(qapp):
    story = "ask; buzz 1; correct; card 9S; keep; freeze; ask; buzz 2; correct; card 8C; keep"
    texts = Reader(
        host_view(play(new_show(), f"{DEAL}; {story}; ask; buzz 3; correct; card 5D"))
    ).texts
    assert {"Keep", "11", "Pass to Siobhan", "FROZEN", "IN CONTROL"} <= set(texts)
    assert any(text.startswith("23, BUST") for text in texts)
    assert "Pass to Ana" not in texts


@pytest.mark.slow
@pytest.mark.parametrize("game", sorted(path.stem for path in GAMES.glob("*.txt")))
def test_no_words_overlap_or_leave_the_screen_in_any_game(qapp, game):
    show = new_show()
    for command in commands(game):
        show.submit(command)
        boxes = [box for _, box in Reader(host_view(show), 2).written]
        for index, box in enumerate(boxes):
            assert 0 < box.left < box.right < 1920 and 0 < box.top < box.bottom < 1080
            for other in boxes[:index]:
                across = min(box.right, other.right) - max(box.left, other.left)
                down = min(box.bottom, other.bottom) - max(box.top, other.top)
                assert min(across, down) <= 0, (command, box, other)


@pytest.fixture
def connect(qapp, engine):
    feeds = []

    def host(token):
        feeds.append(Feed(f"ws://127.0.0.1:{engine.port}/host/ws", token))
        clock = HeldClock()
        return HostPlayout(feeds[-1], load_theme(), clock), clock

    yield host
    for feed in feeds:
        feed.close()


@pytest.mark.process
def test_the_clock_counts_down_and_a_lost_engine_is_announced(qtbot, engine, connect):
    engine.play(f"{DEAL}; ask; buzz 1")
    host, clock = connect(host_token(engine.token))
    qtbot.waitUntil(lambda: host.view is not None, timeout=PATIENCE_MS)
    assert (host.view["floor"], host.warning) == (1, "")
    clock.now += 6
    assert host.answer_left_s() == 0
    engine.kill()
    qtbot.waitUntil(lambda: host.warning == NO_LINK, timeout=PATIENCE_MS)
    assert host.view["host_card"]["answer"]


def test_a_wrong_token_gets_no_answers_and_is_told_why(qtbot, connect):
    host, _ = connect("wrong")
    qtbot.waitUntil(lambda: host.warning == REFUSED, timeout=PATIENCE_MS)
    assert host.view is None


@pytest.mark.slow
def test_the_command_puts_a_podium_and_the_host_each_on_its_own_monitor(qapp, engine):
    engine.play(f"{DEAL}; ask")
    timeline = Timeline()
    timeline.push(engine.booth()["update"] | {"cues": []}, 0)
    podium = rgb(PodiumPicture(load_theme(), QSize(640, 360), 2).frame(timeline, 0))

    def shows_a_lit_answer():
        red, green, blue = desktop.monitor(2)[175:210].transpose(2, 0, 1)
        return ((green > 180) & (red < 120) & (blue < green)).mean() > 0.05

    with x_desktop(3) as desktop:
        desktop.plug("PODIUM", 1)
        desktop.plug("HOST", 2)
        options = ("--engine", engine.url, "--token", host_token(engine.token), "--screen")
        with (
            running_catch21("screen", 2, *options, "PODIUM", env=desktop.env),
            running_catch21("screen", "host", *options, "HOST", env=desktop.env),
        ):
            wait_until(lambda: abs(desktop.monitor(1) - podium).max() <= 1, 60)
            wait_until(shows_a_lit_answer, 60)
