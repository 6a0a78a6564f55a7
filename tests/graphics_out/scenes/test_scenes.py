"""The story that the picture tells, and the order that it tells it in."""

import numpy as np
import pytest

from catch21_control.onair import blank_update
from catch21_graphics.art import cards
from catch21_graphics.frames.picture import Picture
from catch21_graphics.frames.podium_picture import PodiumPicture
from catch21_graphics.geometry import Box
from catch21_graphics.paint.sprites import store_for
from tests.graphics_out import camera, footage
from tests.graphics_out.camera import DEAL, LAYOUTS, SIZE, STUDIO, dial, words

CONTROL = f"{DEAL};ask;buzz 1;correct"
BUST = f"{CONTROL};card 8C;keep;ask;buzz 2;correct;card 7H;pass 1"
ANA, BEN = (374, 834), (960, 834)
PODIUM = Box(374, 860, 500, 320)


def after(commands, **changes):
    return footage.just_played(footage.updates(commands), **changes)


def known(name, kind, nth=1):
    game = footage.up_to(footage.known_game(name), kind, nth)
    return footage.just_played(game), footage.impact(game, kind)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("commands", "word"),
    [
        (f"{DEAL};ask;buzz 1", "BUZZED IN"),
        (f"{DEAL};ask;buzz 1;wrong", "LOCKED OUT"),
        (CONTROL, "IN CONTROL"),
        (f"{CONTROL};card 8C", "KEEP OR PASS?"),
        (f"{CONTROL};card 8C;keep;freeze", "FROZEN"),
        (BUST, "BUST"),
        (f"{CONTROL};card AC;keep", "WINNER"),
        (f"{DEAL};abandon rain", "STAND BY"),
    ],
)
def test_each_state_has_a_word_as_well_as_a_colour(layout, commands, word):
    picture = Picture(STUDIO, SIZE, layout)
    assert word in words(after(commands), 99, picture)
    assert word not in words(after(commands.rpartition(";")[0]), 99, picture)


def test_a_press_shows_on_the_very_first_frame():
    game = footage.updates(f"{DEAL};ask;buzz 1")
    changed = camera.differing(camera.frame_at(game, 0), camera.settled(game[-2]))
    assert camera.part(changed, PODIUM).mean() > 0.2


def test_the_card_flies_then_the_total_rolls_and_only_then_is_it_a_bust():
    timeline, hits = after(BUST), footage.impact(footage.updates(BUST), "bust")
    assert camera.placed(timeline, 0.2, "face")[-1].art == cards.face("7H")
    assert [dial(timeline, now, *ANA) for now in (0.39, 0.52, hits + 0.4)] == ["18", "1825", "25"]
    assert "BUST" not in words(timeline, hits - 0.01)
    assert "BUST" in words(timeline, hits + 0.01)
    shaken = {camera.placed(timeline, hits + n / 50, "cracks")[0].x for n in range(1, 9)}
    assert max(shaken) - min(shaken) > 10


def test_bust_is_hot_freeze_is_icy_and_21_is_gold():
    def colour(commands):
        frame = camera.settled(footage.updates(commands)[-1])
        blue, green, red = camera.part(frame, PODIUM).mean(axis=(0, 1))[:3]
        return red, green, blue

    red, green, blue = colour(BUST)
    assert red > 1.6 * green > blue
    red, green, blue = colour(f"{CONTROL};card 8C;keep;freeze")
    assert blue > green > 1.2 * red
    red, green, blue = colour(f"{CONTROL};card AC;keep")
    assert red > green > 2 * blue


def test_a_card_turns_in_perspective_back_first():
    timeline = after(f"{CONTROL};card 8C")
    assert camera.placed(timeline, 0.12, "back")[-1].turn > 20
    assert not camera.placed(timeline, 0.12, "face")
    assert camera.placed(timeline, 0.28, "face")[-1].turn < -20


def test_the_21_fills_the_frame_before_the_winner_and_the_points_are_given_away():
    commands = f"{CONTROL};card AC;keep"
    timeline, game = after(commands), footage.updates(commands)
    hits, wins = footage.impact(game, "21"), footage.impact(game, "winner")
    blue, green, red = np.moveaxis(camera.frame_at(game, hits + 0.7)[:, 200:440, :3], -1, 0)
    assert ((red > 200) & (green > 130) & (blue < 170)).mean() > 0.35
    assert {"WINNER", "600", "×1"}.isdisjoint(words(timeline, wins - 0.01))
    assert {"WINNER", "600", "×1"} <= set(words(timeline, wins + 0.3))


def test_the_first_21_names_its_prize():
    timeline, hits = known("celebrity-chips-and-bust", "prize")
    assert {"FIRST 21", "$500 for charity and 1 Power Chip"} <= set(words(timeline, hits + 0.5))


@pytest.mark.parametrize(("edition", "shown"), [("season1", True), ("season2", False)])
def test_choices_are_on_air_only_in_the_edition_that_has_them(edition, shown):
    timeline = after(f"{DEAL};ask".replace("season1", edition))
    question = timeline.update["view"]["question"]
    assert question["text"] in words(timeline, 9)
    assert ({"A", "B", "C"} <= set(words(timeline, 9))) == shown


def test_a_host_who_reads_from_cards_gets_only_the_question_s_number():
    timeline = after(f"{DEAL};ask".replace("Cy", "Cy questions=blank"))
    assert "QUESTION 1" in words(timeline, 9)
    assert camera.placed(timeline, 9, "deck_light")


def test_a_tiebreak_shows_each_rank_and_who_is_safe():
    timeline, _ = known("season3-tiebreak-and-what-if", "level")
    assert (dial(timeline, 9, *ANA), dial(timeline, 9, *BEN)) == ("", "8")
    assert {"GOES THROUGH", "TIED · GO AGAIN"} <= set(words(timeline, 9))
    assert "TIED · GO AGAIN" not in words(timeline, 0.3)


def test_the_ladder_climbs_only_when_the_column_is_counted_and_the_jackpot_rains_confetti():
    timeline, hits = known(footage.JACKPOT, "jackpot")

    def lit(now):
        labels = [each.art.args for each in camera.placed(timeline, now, "label")]
        return [text for text, *_, ink, _ in labels if ink == "dark" and "$" in text]

    assert (lit(0.5), lit(0.7)) == (["$6,000"], ["$26,000"])
    assert "JACKPOT" not in words(timeline, hits - 0.01)
    assert len(camera.placed(timeline, hits + 2, "confetto")) > 100


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_what_if_is_marked_as_not_real_and_wins_nothing(layout):
    game = footage.known_game("season3-tiebreak-and-what-if")[:-1]
    timeline, picture = footage.just_played(game), Picture(STUDIO, SIZE, layout)
    assert game[-1]["view"]["what_if"]["result"] == "jackpot"
    for now in (1, 3, 99):
        assert STUDIO.wording.not_real in words(timeline, now, picture)
        assert "JACKPOT" not in words(timeline, now, picture)
        assert not camera.placed(timeline, now, "confetto", picture)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_air_chooses_what_is_shown(layout):
    picture, asked = Picture(STUDIO, SIZE, layout), f"{DEAL};ask"
    text = footage.updates(asked)[-1]["view"]["question"]["text"]
    for air, shows in {"full": {"Ana", text}, "scores": {"Ana"}, "question": {text}}.items():
        assert {"Ana", text} & set(words(after(asked, air=air), 9, picture)) == shows
    assert not words(after(asked, air="clear"), 9, picture)
    clear = camera.settled(footage.updates(asked)[-1] | {"air": "clear"}, layout)
    assert clear.any() == (layout == "full")


def test_a_rehearsal_is_marked_on_every_scene_and_screen():
    for game in camera.every_scene():
        for mode in ("rehearsal", "show"):
            timeline = footage.just_played(game, view=game[-1]["view"] | {"mode": mode})
            shown = [Picture(STUDIO, SIZE, each) for each in LAYOUTS]
            for picture in (*shown, PodiumPicture(STUDIO, SIZE, 2)):
                on_top = picture.placements(timeline, 1)[-1].art.paint.__name__
                assert (on_top == "warning_tape") == (mode == "rehearsal")


def test_a_podium_screen_shows_its_own_contestant_and_nobody_else():
    screen, timeline = PodiumPicture(STUDIO, SIZE, 1), after(BUST, air="clear")
    assert {"Ana", "Ben", "Cy", "BUST"} & set(words(timeline, 9, screen)) == {"Ana", "BUST"}
    assert [each.art.args[0] for each in camera.placed(timeline, 9, "digit", screen)] == ["2", "5"]
    final = footage.just_played(footage.known_game(footage.JACKPOT))
    assert (
        "".join(each.art.args[0] for each in camera.placed(final, 9, "digit", screen)) == "$26,000"
    )
    assert camera.placed(footage.just_played([blank_update()]), 0, "logo", screen)


def test_all_52_cards_differ_and_each_has_its_number_of_pips():
    store = store_for(STUDIO, 1 / camera.ZOOM)
    faces = {card: camera.pixels(store.get(cards.face(card)).image) for card in cards.DECK}
    assert len({face.tobytes() for face in faces.values()}) == 52
    assert all(len(set(pips)) == int(rank) for rank, pips in cards.PIPS.items())
    for card in ("7H", "7D", "7S", "7C"):
        red_ink = (faces[card][..., 2] - faces[card][..., 1] > 100).any()
        assert red_ink == (card[-1] in "HD")


def test_a_hand_slides_aside_for_a_card_without_being_resampled():
    game = footage.updates(f"{CONTROL};card 2C;keep")
    timeline, lands = footage.just_played(game), footage.impact(game, "card")
    places = []
    for now in np.linspace(0, lands, 9):
        (king,) = (
            each
            for each in camera.placed(timeline, now, "lying")
            if each.art.args[0] == cards.face("KS")
        )
        assert (king.scale, king.angle) == (1, 0)
        places.append(king.x)
    assert places == sorted(places, reverse=True) and len(set(places)) > 5


def test_no_card_in_a_growing_hand_jumps_round():
    drawn = "".join(f";ask;buzz 1;correct;card {card};keep" for card in ("2C", "2D", "2H", "2S"))
    timeline, angles = after(DEAL + drawn), []
    for now in np.arange(0, 0.5, 1 / 60):
        for each in camera.placed(timeline, now, "lying") + camera.placed(timeline, now, "face"):
            if each.art == cards.face("2H"):
                angles.append(each.angle)
            elif each.art.args[0] == cards.face("2H"):
                angles.append(each.art.args[2])
    assert (angles[0], angles[-1]) == (4.5, 1)
    assert np.abs(np.diff(angles)).max() <= 1.5
