"""A frame depends only on the timeline and the time, however it was reached."""

import math
import random

import numpy as np
import pytest
from PySide6.QtCore import QSize, Qt

from catch21_graphics.frames.picture import Picture, still
from catch21_graphics.frames.podium_picture import PodiumPicture
from catch21_graphics.paint import sprites
from catch21_graphics.scenes import stands
from catch21_graphics.scenes.shot import Shot
from catch21_graphics.timeline import Timeline
from tests.graphics_out import camera, footage
from tests.graphics_out.camera import LAYOUTS, SIZE, STUDIO
from tests.studio import legal_move, new_show, play


def at_rest(update, picture):
    timeline = Timeline()
    timeline.push(update | {"cues": [], "clock": None}, 0)
    return picture.placements(timeline, 0)


def pictures():
    return [Picture(STUDIO, SIZE), Picture(STUDIO, SIZE, "overlay"), PodiumPicture(STUDIO, SIZE, 1)]


def frantic_game(start, seed):
    """Random legal play, with undo, redo and the director's cuts mixed in."""
    rng, told = random.Random(seed), []
    show = new_show(seed=seed)
    show.listeners.append(lambda news: news.update and told.append(news.update))
    play(show, start)
    while show.view()["stage"] != "over" and len(told) < 250:
        if show.view()["solitaire"] and show.view()["stage_done"]:
            break
        extra = rng.choice(("undo", "redo", "air scores", "air question", "air full", "air full"))
        show.submit(extra if rng.random() < 0.12 else legal_move(show, rng))
    return [update | {"clock": None} for update in told]


@pytest.mark.slow
@pytest.mark.parametrize("layout", LAYOUTS)
def test_repainting_only_what_changed_gives_the_same_frame_as_painting_it_all(layout):
    game = footage.known_game(footage.JACKPOT)
    picture, last = Picture(STUDIO, SIZE, layout), None
    for count, (timeline, now) in enumerate(footage.frames(footage.paced(game, 0.1), rate=7)):
        frame = camera.pixels(picture.frame(timeline, now))
        if count % 4 == 0:
            whole = camera.pixels(Picture(STUDIO, SIZE, layout).frame(timeline, now))
            assert camera.alike(frame, whole), now
            changed = np.zeros(frame.shape[:2], bool) if last is None else (frame != last).any(-1)
            for rect in picture.damage:
                changed[rect.top() : rect.bottom() + 1, rect.left() : rect.right() + 1] = False
            assert not changed.any()
        last = frame


@pytest.mark.slow
@pytest.mark.parametrize(
    "start", ["game season1 A B C", "game revival A B C", "game season3 A B C", "solitaire A"]
)
def test_parts_that_are_reused_are_those_that_would_be_drawn_afresh(start, monkeypatch):
    shown = pictures()
    for timeline, now in footage.frames(footage.paced(frantic_game(start, 5), 0.6), rate=11):
        reused = [picture.placements(timeline, now) for picture in shown]
        with monkeypatch.context() as afresh:
            afresh.setattr(stands, "AT_REST_AFTER", math.inf)
            afresh.setattr(Shot, "still", lambda shot, draw, *args: draw(shot, *args))
            assert reused == [picture.placements(timeline, now) for picture in shown], now


@pytest.mark.slow
def test_planning_ahead_changes_no_frame_whatever_arrives_or_is_skipped_meanwhile():
    rng, planning, plain = random.Random(21), Picture(STUDIO, SIZE), Picture(STUDIO, SIZE)
    game, used = footage.paced(frantic_game("game season1 A B C", 5)[:40], 0.4), 0
    for count, (timeline, now) in enumerate(footage.frames(game, rate=10)):
        if rng.random() < 0.1:
            continue
        frame = planning.frame(timeline, now)
        used += planning.has_a_plan
        assert frame == plain.frame(timeline, now), now
        assert planning.damage == plain.damage
        for ahead in range(1, 1 if planning.has_a_plan else 6):
            planning.plan(timeline, (count + ahead) / 10)
    assert used > 50


def test_a_still_picture_repaints_nothing_and_a_dealt_card_only_a_little():
    picture, timeline = Picture(STUDIO, SIZE), footage.just_played(footage.updates(camera.DEAL))
    picture.frame(timeline, 0.6)
    picture.frame(timeline, 0.62)
    assert 0 < sum(rect.width() * rect.height() for rect in picture.damage) < 640 * 360 * 0.08
    picture.frame(timeline, 50)
    picture.frame(timeline, 60)
    assert picture.damage.isEmpty()


@pytest.mark.slow
def test_every_animation_arrives_at_the_still_without_a_jump():
    for game in camera.every_scene():
        timeline = footage.just_played(game, clock=None)
        for picture in pictures()[:2]:
            arriving = camera.pixels(picture.frame(timeline, max(0, timeline.settled_at() - 0.002)))
            rest = camera.settled(game[-1] | {"clock": None}, picture.layout)
            kinds = [cue["kind"] for cue in game[-1]["cues"]]
            assert "nudge" in kinds or camera.differing(arriving, rest).mean() < 0.002, kinds


@pytest.mark.slow
@pytest.mark.parametrize(
    "start", ["game season1 A B C", "game revival A B C", "game celebrity A B C", "solitaire A"]
)
def test_a_fast_operator_never_leaves_the_picture_wrong_or_stuck(start):
    rng, timeline, now, shown = random.Random(4), Timeline(), 0.0, pictures()
    for update in frantic_game(start, seed=len(start)):
        timeline.push(update, now)
        assert timeline.settled_at() < now + 10
        assert timeline.next_change(timeline.settled_at()) is None
        gap = rng.choice((0, 0.02, 0.1, 0.3))
        for picture in shown:
            assert picture.placements(timeline, timeline.settled_at()) == at_rest(update, picture)
            faces = camera.placed(timeline, now + gap, "face", picture)
            assert len(faces) == len({each.art for each in faces}), "a card is in two places"
        now += gap


@pytest.mark.slow
def test_after_warming_no_costly_sprite_is_painted_in_mid_animation():
    for picture in pictures():
        picture.warm()
        store = picture.compositor.sprites
        for game in camera.every_scene():
            timeline = footage.just_played(game)
            ages = np.arange(0.2, timeline.settled_at(), 0.15)
            arts = {each.art for age in ages for each in picture.placements(timeline, age)}
            cold = [art for art in arts if not store.has(art) and not sprites.is_transient(art)]
            assert not [(art.paint.__name__, art.args) for art in cold]


def test_names_come_and_go_within_a_fixed_memory(monkeypatch):
    monkeypatch.setattr(sprites, "BUDGET_BYTES", 400_000)
    store, picture = sprites.SpriteStore(STUDIO, 1 / 3), Picture(STUDIO, SIZE)
    timeline = footage.just_played(footage.updates(camera.DEAL))
    name = camera.placed(timeline, 9, "label", picture)[1].art
    names = [name._replace(args=(f"Player {n}", *name.args[1:])) for n in range(60)]
    sizes = [store.get(each).image.sizeInBytes() for each in names]
    assert store.has(names[-1])
    assert not store.has(names[0])
    assert sum(size for size, each in zip(sizes, names, strict=True) if store.has(each)) <= 100_000


@pytest.mark.slow
@pytest.mark.parametrize("size", [QSize(1280, 720), QSize(1366, 768), QSize(3840, 2160)])
def test_every_size_shows_the_same_picture_edge_to_edge(size):
    update = footage.up_to(footage.known_game(footage.JACKPOT), "freeze")[-1]
    small = camera.settled(update)
    image = still(update, STUDIO, size)
    assert image.size() == size
    assert camera.pixels(image)[..., 3].min() == 255
    smooth = Qt.TransformationMode.SmoothTransformation
    assert np.abs(camera.pixels(image.scaled(SIZE, mode=smooth)) - small).mean() < 6
