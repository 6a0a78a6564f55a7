"""The solitaire table: four columns between the draw pile and the clock."""

import math

from catch21_control.onair import SolitaireView, TableauView
from catch21_graphics.art import cards, podiums, titles
from catch21_graphics.geometry import CARD_HEIGHT, CARD_WIDTH, MIDDLE, Box, CardPose, Layout
from catch21_graphics.paint.colour import Tone
from catch21_graphics.scenes import banners, column_clears, columns, dealing, scorecard, stands
from catch21_graphics.scenes.dealing import DealerPoses
from catch21_graphics.scenes.easing import blend, ease, ease_out, spring
from catch21_graphics.scenes.shot import Shot
from catch21_graphics.scenes.solitaire_layout import COLUMNS, DISCARD, DRAWN, PILE
from catch21_graphics.scenes.stands import StandState, StandStatus
from catch21_graphics.timeline import PLAYS_FOR

HURRY_S = 30
FLASHES_A_SECOND = 1.25
COUNT: dict[Layout, Box] = {"full": Box(246, 230, 300, 156), "overlay": Box(226, 216, 260, 136)}
CLOCK: dict[Layout, Box] = {"full": Box(1674, 230, 300, 156), "overlay": Box(1694, 216, 260, 136)}
SCORE: dict[Layout, Box] = {"full": Box(1674, 406, 300, 156), "overlay": Box(1694, 364, 260, 136)}
STRAP: dict[Layout, Box] = {
    "full": Box(MIDDLE, 976, 1100, 88),
    "overlay": Box(MIDDLE, 172, 860, 76),
}


def draw(shot: Shot) -> None:
    game, tableau = shot.view["solitaire"], shot.view["tableau"]
    banners.header(shot)
    if game is None or tableau is None:
        return
    finished = shot.age("finish") if shot.view["stage_done"] else -1
    if finished < scorecard.TABLE_LEAVES:
        with shot.moved(alpha=1 - ease(finished, scorecard.TABLE_LEAVES)):
            _table(shot, game, tableau)
    else:
        scorecard.draw(shot, game, tableau, finished - scorecard.TABLE_LEAVES)


def _table(shot: Shot, game: SolitaireView, tableau: TableauView) -> None:
    dealer = DealerPoses(PILE[shot.layout], DRAWN[shot.layout])
    with shot.moved(*stands.entrance(shot, 0)):
        _readouts(shot, game)
        _strap(shot, game, tableau)
        _piles(shot, dealer, game, tableau)
    for column, box in enumerate(COLUMNS[shot.layout], 1):
        build = podiums.SOLITAIRE_COLUMN if shot.layout == "full" else podiums.OVERLAY_COLUMN
        held, total = tableau["columns"][column - 1], game["totals"][column - 1]
        stand = StandState(build, box.x, box.y, column, held, total, stands.arrivals(shot, column))
        with shot.moved(*stands.entrance(shot, column)), shot.moved(*stands.jolt(shot, column)):
            _column(shot, stand, dealer, column in tableau["fits"])


def _column(shot: Shot, stand: StandState, dealer: DealerPoses, fits: bool) -> None:
    cleared = column_clears.split_off_clears(shot, stand)
    if 0 <= shot.age("nudge", stand.who) < PLAYS_FOR["nudge"]:
        stand.status = StandStatus(shot.words.too_high, "cross", "hot")
    columns.draw(shot, stand, dealer)
    for timed, arrivals in cleared:
        column_clears.draw(shot, stand, dealer, timed, arrivals)
    if fits and shot.view["offered"]:
        foot, size = (
            stand.build.status.moved(stand.x, stand.y),
            spring(shot.age("turn") + 0.15, 0.3),
        )
        if shot.layout == "full":
            shot.put(cards.chip(92), foot.x, foot.y - 82, scale=size)
        else:
            shot.put(cards.chip(64), foot.right - 14, foot.top - 14, scale=size)


def _readouts(shot: Shot, game: SolitaireView) -> None:
    words, layout = shot.words, shot.layout
    _readout(shot, COUNT[layout], words.cards_left, str(game["cards_left"]), "text", "0:00")
    _readout(
        shot,
        SCORE[layout],
        words.score,
        shot.theme.figure(column_clears.score(shot, game)),
        "gold",
        "0,000",
    )
    if shot.seconds_left is not None:
        left = math.ceil(shot.seconds_left)
        tone: Tone = "hot" if left <= HURRY_S else "text"
        _readout(shot, CLOCK[layout], words.time, f"{left // 60}:{left % 60:02}", tone, "0:00")


def _readout(shot: Shot, box: Box, caption: str, value: str, tone: Tone, widest: str) -> None:
    shot.plate(box, "trim" if tone == "text" else tone)
    shot.write(caption, Box(box.x, box.top + 33, box.w - 50, 34), 30)
    shot.figure(value, Box(box.x, box.y + 18, box.w - 52, box.h - 90), tone, widest)


def _piles(shot: Shot, dealer: DealerPoses, game: SolitaireView, tableau: TableauView) -> None:
    pile = DISCARD[shot.layout]
    for spot in (dealer.deck, dealer.offer, pile):
        place = podiums.card_place(CARD_WIDTH * spot.scale - 6, CARD_HEIGHT * spot.scale - 6)
        shot.put(place, spot.x, spot.y)
    dealing.deck(shot, dealer.deck, math.ceil(game["cards_left"] / 13))
    caption = Box(pile.x, pile.y + CARD_HEIGHT * pile.scale / 2 + 36, 220, 52)
    shot.plate(caption)
    shot.write(shot.words.discard, caption.grown(-9)._replace(w=184), 32)
    _discards(shot, dealer, pile, tableau["last_discard"])
    dealing.offer(shot, dealer, shot.view["offered"])


def _discards(shot: Shot, dealer: DealerPoses, pile: CardPose, top: str | None) -> None:
    flying = [
        timed for timed in shot.playing if timed.kind == "discard" and shot.now < timed.impact
    ]
    if flying:
        before = flying[0].prior["tableau"]
        top = before["last_discard"] if before else None
    if top:
        dealing.lay(shot, top, pile)
    for timed in flying:
        if card := timed.cue["card"]:
            dealing.fly(shot, dealer, card, pile, timed.impact)


def _strap(shot: Shot, game: SolitaireView, tableau: TableauView) -> None:
    """The player's name; how to play, before the first move; or the black jack's alert."""
    box, wild = STRAP[shot.layout], shot.age("wild")
    words = Box(box.x, box.y, box.w - 80, box.h - 22)
    if tableau["wild"] and wild >= 0:
        shot.plate(box, "gold")
        shot.write(shot.words.attack, words._replace(w=box.w - 220), 60, "gold", "display")
        flash = math.cos(min(wild, PLAYS_FOR["wild"]) * FLASHES_A_SECOND * math.tau)
        with shot.moved(alpha=ease_out(wild, 0.1) * blend(0.5, 1, round(flash, 3))):
            shot.lamp(box, "gold")
            shot.write(shot.words.attack, words._replace(w=box.w - 220), 60, "dark", "display")
            for side in (-1, 1):
                shot.put(titles.badge("bolt", 54, "dark"), box.x + side * (box.w / 2 - 56), box.y)
    elif game["cards_left"] + (1 if shot.view["offered"] else 0) == len(cards.DECK):
        shot.plate(box, "gold")
        shot.write(shot.words.how_to_play, words, 44)
    elif shot.layout == "full":
        shot.plate(box)
        shot.write_name(shot.name(1), words)
