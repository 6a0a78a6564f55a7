"""The bonus round: three columns, the money ladder, the Power Chips, and the what-if."""

from typing import NamedTuple

from catch21_control.onair import BoardView, PublicView
from catch21_graphics.art import cards, podiums, titles
from catch21_graphics.geometry import MIDDLE, Box, CardPose, Layout
from catch21_graphics.scenes import banners, bursts, columns, dealing, stands
from catch21_graphics.scenes.dealing import DealerPoses
from catch21_graphics.scenes.easing import between, ease, ease_in, ease_out
from catch21_graphics.scenes.shot import Shot
from catch21_graphics.scenes.stands import StandState, StandStatus
from catch21_graphics.timeline import PLAYS_FOR


class BonusLayout(NamedTuple):
    """Where the bonus round's parts are on the frame."""

    build: podiums.StandDesign
    columns_y: float
    pitch: float
    top_rung: Box
    dealer: DealerPoses
    prompt: Box
    chips: Box
    strap: Box
    result: Box


BONUS_LAYOUTS: dict[Layout, BonusLayout] = {
    "full": BonusLayout(
        podiums.BONUS_COLUMN, 530, 322, Box(276, 284, 360, 156),
        DealerPoses(CardPose(1636, 358, 0.86), CardPose(1640, 350, 1.0)),
        Box(1640, 548, 340, 60), Box(1640, 756, 368, 232),
        Box(MIDDLE, 976, 1100, 88), Box(MIDDLE, 748, 970, 340),
    ),
    "overlay": BonusLayout(
        podiums.OVERLAY_COLUMN, 944, 440, Box(236, 222, 280, 118),
        DealerPoses(CardPose(1684, 290, 0.6), CardPose(1684, 300, 1.0)),
        Box(1684, 474, 280, 52), Box(1684, 598, 280, 180),
        Box(MIDDLE, 172, 860, 76), Box(MIDDLE, 880, 1310, 264),
    ),
}  # fmt: skip


def draw(shot: Shot) -> None:
    view, layout = shot.view, BONUS_LAYOUTS[shot.layout]
    bonus, board = view["what_if"] or view["bonus"], view["what_if_board"] or view["board"]
    if bonus and bonus["result"] == "jackpot" and shot.layout == "full":
        with shot.moved(alpha=ease_out(_result_age(shot) - 0.4, 0.2)):
            for y in (300, 760):
                bursts.sunburst(shot, MIDDLE, y)
    banners.header(shot)
    if bonus is None or board is None:
        return
    with shot.moved(*stands.entrance(shot, 0)):
        _ladder(shot, layout.top_rung)
        _strap(shot, layout.strap)
    # The overlay has room for the columns or the result, not both.
    gives_way = shot.layout == "overlay" and shot.air == "full"
    shown = 1 - ease_out(_result_age(shot), 0.2) if gives_way else 1
    for column, (held, total) in enumerate(zip(board["columns"], bonus["totals"], strict=True), 1):
        stand = _column(shot, layout, column, held, total)
        with (
            shot.moved(*stands.entrance(shot, column)),
            shot.moved(*stands.jolt(shot, column), shown),
        ):
            columns.draw(shot, stand, layout.dealer)
        stands.draw_effects(shot, stand, may_fill_frame=shot.layout == "full")
    with shot.moved(*stands.entrance(shot, 4)):
        _chips(shot, layout, board)
        if shot.air == "full":
            _dealer(shot, layout, board)
    if shot.air == "full":
        _result(shot, layout.result, bonus["result"] == "jackpot")


def _column(
    shot: Shot, layout: BonusLayout, column: int, held: list[str], total: int
) -> StandState:
    x = MIDDLE + (column - 2) * layout.pitch
    stand = StandState(
        layout.build, x, layout.columns_y, column, held, total, stands.arrivals(shot, column)
    )
    if stands.counted(shot, stand) and total == 21:
        stand.light("gold", shot.age("21", column))
        stand.status = StandStatus(shot.words.locked, "lock", "gold")
    elif stands.counted(shot, stand) and total > 21:
        stand.light("hot", shot.age("bust", column))
        stand.status = StandStatus(shot.words.bust, "cross", "hot")
    return stand


def _rung_reached(view: PublicView) -> int:
    bonus = view["bonus"]
    return 0 if bonus is None or bonus["result"] == "bust" else bonus["totals"].count(21)


def _ladder(shot: Shot, top: Box) -> None:
    edition = shot.view["edition"]
    ladder = tuple(map(shot.money, edition["ladder"] if edition else ()))
    shot.still(_rungs, top, ladder, _rung_reached(shot.known()))


def _rungs(shot: Shot, top: Box, ladder: tuple[str, ...], reached: int) -> None:
    for rung, cash in enumerate(ladder):
        box = top.moved(0, (len(ladder) - 1 - rung) * (top.h + 8))
        if rung == reached:
            shot.lamp(box, "gold")
        else:
            shot.plate(box, "gold" if rung == len(ladder) - 1 else "trim")
        sum_of = Box(box.x, box.y + (box.h * 0.15 if rung else 0), box.w - 56, box.h * 0.44)
        ink: titles.Ink = "dark" if rung == reached else "gold"
        shot.write(cash, sum_of, box.h * 0.42, ink, "display")
        for index in range(rung):
            x = box.x + (index - (rung - 1) / 2) * 74
            shot.put(titles.token("21", 66, 38, rung == reached), x, box.y - box.h * 0.22)


def _strap(shot: Shot, box: Box) -> None:
    view, words = shot.view, shot.words
    if view["what_if"]:
        shot.lamp(box, "text")
        heading = Box(box.left + box.w * 0.2, box.y, box.w * 0.32, box.h - 24)
        shot.write(words.what_if, heading, 64, "dark", "display")
        shot.write(
            words.not_real, Box(box.x + box.w * 0.18, box.y, box.w * 0.58, box.h - 16), 40, "dark"
        )
    elif shot.layout == "full":
        shot.plate(box)
        shot.write_name(shot.name(view["champion"]), Box(box.x, box.y, box.w - 80, 66))


def _chips(shot: Shot, layout: BonusLayout, board: BoardView) -> None:
    box, count = layout.chips, board["chips"]
    size = box.h * 0.44
    shot.plate(box)
    shot.write(shot.words.chips, Box(box.x, box.top + 40, box.w - 44, 38), 34)
    step, y = min(size * 1.05, (box.w - 48 - size) / max(count - 1, 1)), box.y + 24
    for index in range(count):
        shot.put(cards.chip(size), box.x + (index - (count - 1) / 2) * step, y)
    if not count:
        shot.put(cards.chip(size), box.x, y, 0.2)
        shot.write("0", Box(box.x, y, size, size * 0.7), size * 0.7, face="display")
    if timed := shot.latest("chip"):
        _throw_chip(
            shot,
            layout,
            CardPose(box.x + count / 2 * step, y, 1),
            shot.now - timed.impact,
            timed.cue["card"],
        )


def _throw_chip(
    shot: Shot, layout: BonusLayout, start: CardPose, hit: float, card: str | None
) -> None:
    """The chip flies at the card and knocks it off the table. `hit` is the time since impact."""
    offer = layout.dealer.offer
    thrown, gone = (
        between(start, offer._replace(scale=1.7), ease_in(hit + dealing.FLIGHT, dealing.FLIGHT)),
        ease(hit, 0.45),
    )
    with shot.in_front():
        if card:
            away = between(offer, CardPose(offer.x + 90, offer.y - 110, 0.3, 100), gone)
            dealing.carry(shot, card, away, 1 - gone**2, dealing.flipped(shot, card))
        chip = cards.chip(layout.chips.h * 0.44)
        shot.put(chip, thrown.x, thrown.y, 1 - ease(hit - 0.25, 0.3), thrown.scale)
        bursts.shock_wave(shot, offer.x, offer.y, hit, 220, "gold")
        bursts.sparks(shot, offer.x, offer.y, hit * 1.8, 240, "gold", 14)


def _dealer(shot: Shot, layout: BonusLayout, board: BoardView) -> None:
    offer, dead, bust = layout.dealer.offer, board["dead_card"], shot.age("bust")
    if shot.layout == "full":
        dealing.deck(shot, layout.dealer.deck)
    dealing.offer(shot, layout.dealer, shot.view["offered"] or dead)
    box, words = (
        layout.prompt,
        Box(layout.prompt.x, layout.prompt.y, layout.prompt.w - 40, layout.prompt.h - 12),
    )
    if dead and bust >= 0:
        dealing.lay(shot, dead, offer, ease(bust - 0.2, 0.4), dim=True)
        stands.stamp(shot, Box(offer.x, offer.y + 30, 190, 76), shot.words.bust, bust)
        shot.lamp(box, "hot")
        shot.write(shot.words.no_fit, words, 40, "dark")
    elif shot.view["offered"] and board["must_play"]:
        with shot.moved(alpha=ease_out(shot.age("turn"), 0.15)):
            shot.lamp(box, "light")
            shot.write(shot.words.must_play, words, 40, "dark")


def _result_age(shot: Shot) -> float:
    """Seconds since the winnings were announced; negative if they are not to be shown."""
    bonus = shot.view["bonus"]
    if bonus is None or shot.view["what_if"] or bonus["result"] not in ("jackpot", "stopped"):
        return -1
    return shot.age("jackpot" if bonus["result"] == "jackpot" else "stop")


def _result(shot: Shot, box: Box, jackpot: bool) -> None:
    age = _result_age(shot)
    if age < 0:
        return
    cash = banners.champions_cash(shot)
    shown = banners.counting(shot, "jackpot" if jackpot else "stop", cash, 2.2 if jackpot else 1.0)
    with shot.in_front():
        with shot.moved(*banners.arrival(age)):
            room = banners.result(
                shot, box, shot.words.jackpot if jackpot else shot.words.stopped, age
            )
            if jackpot:
                bursts.glints(shot, box)
            room = Box(room.x, room.y - 4, room.w, room.h * 0.84)
            shot.figure(shot.money(shown), room, "text", shot.money(cash))
        bursts.sparks(shot, box.x, box.y, age, 760, "gold", 26)
        bursts.confetti(shot, shot.age("jackpot"), PLAYS_FOR["jackpot"], 150)
