"""A column of cards, as the bonus round and solitaire both have them."""

from catch21_graphics.art import titles
from catch21_graphics.geometry import Box
from catch21_graphics.scenes import stands
from catch21_graphics.scenes.dealing import DealerPoses
from catch21_graphics.scenes.shot import Shot
from catch21_graphics.scenes.stands import StandState


def draw(shot: Shot, stand: StandState, dealer: DealerPoses) -> None:
    stands.draw_or_reuse(shot, stand, _column, dealer)


def _column(shot: Shot, stand: StandState, dealer: DealerPoses) -> None:
    stands.draw_tucked_cards(shot, stand, dealer)
    stands.draw_body(shot, stand)
    foot = stand.build.status.moved(stand.x, stand.y)
    if stand.status:
        shot.lamp(foot, stand.status.tone)
        _foot(shot, foot, stand.status)
    else:
        words = Box(foot.x, foot.y, foot.w - 28, foot.h - 12)
        shot.write(f"{shot.words.column} {stand.who}", words, 34, "trim")
    stands.draw_total(shot, stand)
    stands.draw_hand(shot, stand, dealer)


def _foot(shot: Shot, foot: Box, status: stands.StandStatus) -> None:
    if foot.h > 100:
        sign, words = Box(foot.x, foot.y - 22, 48, 48), Box(foot.x, foot.y + 32, foot.w - 20, 34)
    else:
        sign, words = Box(foot.left + 32, foot.y, 28, 28), Box(foot.x + 16, foot.y, foot.w - 76, 38)
    shot.put(titles.badge(status.sign, sign.h, "dark"), sign.x, sign.y)
    shot.write(status.word, words, 34, "dark")
