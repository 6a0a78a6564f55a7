"""The three rounds and the tiebreak: podiums, with the deck, question or winner above them."""

from catch21_control.onair import PlayerView
from catch21_graphics.art import logo, podiums, studio, titles
from catch21_graphics.geometry import CARD_HEIGHT, CARD_WIDTH, MIDDLE, Box, CardPose, Layout
from catch21_graphics.scenes import banners, bursts, contestants, dealing, question, stands
from catch21_graphics.scenes.dealing import DealerPoses
from catch21_graphics.scenes.easing import ease_out, spring, swell
from catch21_graphics.scenes.shot import Shot
from catch21_graphics.scenes.stands import StandState
from catch21_graphics.timeline import PLAYS_FOR

DEALERS: dict[Layout, DealerPoses] = {
    "full": DealerPoses(CardPose(MIDDLE - 4, 296, 0.86), CardPose(MIDDLE, 288, 1.0)),
    "overlay": DealerPoses(CardPose(1664, 300, 0.6), CardPose(1664, 310, 1.0)),
}
LEFT_NOTICE: dict[Layout, Box] = {
    "full": Box(490, 296, 360, 150),
    "overlay": Box(236, 236, 280, 130),
}
RIGHT_NOTICE: dict[Layout, Box] = {
    "full": Box(1450, 296, 400, 96),
    "overlay": Box(1664, 506, 320, 64),
}
BANNER: dict[Layout, Box] = {
    "full": Box(MIDDLE, 268, 1040, 268),
    "overlay": Box(1654, 310, 340, 304),
}
PRIZE: dict[Layout, Box] = {
    "full": Box(MIDDLE, 408, 1240, 62),
    "overlay": Box(MIDDLE, 176, 1000, 66),
}


def draw(shot: Shot) -> None:
    asked, shown = question.presence(shot)
    if shot.air == "scores":
        asked, shown = None, 0
    seated = _seating(shot)
    if shot.layout == "full":
        for stand, _ in seated:
            contestants.draw_spotlight(shot, stand)
    banners.header(shot)
    if shot.air == "full":
        with shot.moved(alpha=1 - shown):
            _centre(shot)
    elif shot.layout == "full":
        shot.put(logo.logo(0.46), MIDDLE, 278)
    _podiums(shot, seated, shown if shot.layout == "overlay" else 0)
    if asked and shown:
        question.draw(shot, asked, shown)


def _seating(shot: Shot) -> list[tuple[StandState, PlayerView]]:
    view, full = shot.view, shot.layout == "full"
    players = [
        each for each in view["players"] if view["stage"] != "round3" or each["status"] != "out"
    ]
    build, y = (podiums.FULL_PODIUM, 838) if full else (podiums.OVERLAY_PODIUM, 944)
    pitch = 586 if len(players) > 2 else 900
    places = (MIDDLE + (index - (len(players) - 1) / 2) * pitch for index in range(len(players)))
    return [
        (contestants.stand_for(shot, player, build, x, y), player)
        for player, x in zip(players, places, strict=True)
    ]


def _podiums(shot: Shot, seated: list[tuple[StandState, PlayerView]], hands_covered: float) -> None:
    for order, (stand, player) in enumerate(seated):
        with shot.moved(*stands.entrance(shot, order)):
            if stand.reads == "?" and hands_covered < 1:
                box, scale = stand.build.hand.moved(stand.x, stand.y), stand.build.card_scale
                place = podiums.card_place(CARD_WIDTH * scale - 6, CARD_HEIGHT * scale - 6)
                shot.put(place, box.x, box.y)
            dealer = DEALERS[shot.layout] if hands_covered < 1 else None
            contestants.draw(shot, stand, player, dealer)
    if len(seated) == 2:
        size, y = (230, 820) if shot.layout == "full" else (150, 944)
        with shot.moved(*stands.entrance(shot, 3)):
            shot.put(titles.medal(None, size, "panel"), MIDDLE, y)
            shot.headline(shot.words.versus, Box(MIDDLE, y, size * 0.62, size * 0.44), "gold")


def _centre(shot: Shot) -> None:
    """The deck and the notices beside it, until the stage's result replaces them."""
    known, layout, dealer = shot.known(), shot.layout, DEALERS[shot.layout]
    tiebreak = shot.view["stage"] == "tiebreak"
    decided = shot.age("eliminated") if tiebreak else contestants.victory_age(shot)
    seat = known["eliminated"] if tiebreak else known["winner"]
    over = ease_out(decided, 0.2) if seat and known["stage_done"] else 0
    prized = ease_out(shot.age("prize"), 0.2) if shot.latest("prize") else 0
    with shot.moved(alpha=1 - max(over, prized)):
        if layout == "full":
            shot.put(studio.deck_light(), MIDDLE, dealer.deck.y)
            dealing.deck(shot, dealer.deck)
        _notices(shot)
    dealing.offer(shot, dealer, shot.view["offered"])
    if prized and over < 1:
        _prize(shot)
    if over:
        _result(shot, seat, decided, tiebreak)


def _notices(shot: Shot) -> None:
    view, known, words = shot.view, shot.known(), shot.words
    left, right = LEFT_NOTICE[shot.layout], RIGHT_NOTICE[shot.layout]
    frozen = [each["total"] for each in view["players"] if each["status"] == "frozen"]
    if view["stage"] == "tiebreak":
        shot.plate(left, "gold")
        shot.write(words.high_card, left.grown(-24), 44)
    elif frozen:
        with shot.moved(*banners.arrival(shot.age("freeze") - 0.5)):
            banners.notice(shot, left, words.to_beat, str(max(frozen)), "ice")
    if view["offered"]:
        _prompt(shot, right, words.keep_or_pass, shot.age("turn"))
    elif (asked := view["question"]) and not asked["text"].strip():
        _prompt(shot, right, question.heading(shot, asked), shot.age("question"))
    elif _is_level(shot) and known["tiebreak"] == view["tiebreak"]:
        _prompt(shot, right, words.level, shot.age("level"))


def _is_level(shot: Shot) -> bool:
    """Whether a finished draw of the tiebreak is on the podiums, with nobody out."""
    tiebreak = shot.view["tiebreak"]
    if tiebreak is None or shot.view["stage_done"]:
        return False
    return set(tiebreak["seats"]) <= {each["seat"] for each in tiebreak["cards"]}


def _prompt(shot: Shot, box: Box, text: str, age: float) -> None:
    with shot.moved(dx=-30 * (1 - spring(age, 0.3)), alpha=ease_out(age, 0.15)):
        shot.lamp(box, "gold")
        shot.write(text, Box(box.x, box.y, box.w - 48, box.h - 16), box.h * 0.56, "dark")


def _prize_words(shot: Shot) -> str:
    edition = shot.view["edition"]
    words = (edition["prize"] if edition else None) or ""
    return words[:1].upper() + words[1:]


def _prize(shot: Shot) -> None:
    box, age = BANNER[shot.layout], shot.age("prize")
    with shot.moved(*banners.arrival(age)):
        room = banners.result(shot, box, shot.words.first_21, age)
        shot.write(_prize_words(shot), room, 60)
    with shot.in_front():
        bursts.sparks(shot, box.x, box.y, age, box.w * 0.6, "gold", 20)


def _prize_ribbon_opacity(shot: Shot) -> float:
    """The ribbon under the winner's name stays only if this round's 21 won the prize."""
    view = shot.view
    if not _prize_words(shot) or view["first_21"] != view["winner"]:
        return 0
    # A 21 wins its round, so a first win by whoever made the first 21 must be that 21.
    if view["round_winners"].count(view["winner"] or 0) == 1:
        return 1
    return swell(shot.age("prize"), 0.2, PLAYS_FOR["prize"], 0.3)


def _champions_cash(shot: Shot, box: Box) -> None:
    shot.lamp(box, "gold")
    cash = shot.money(banners.champions_cash(shot))
    shot.write(cash, Box(box.x, box.y, box.w - 50, box.h - 10), 46, "dark", "display")


def _result(shot: Shot, seat: int | None, age: float, eliminated: bool) -> None:
    box, words = BANNER[shot.layout], shot.words
    crowned = shot.view["champion"] == seat and shot.age("champion") >= 0
    if crowned:
        age = shot.age("champion")
    if shot.layout == "full" and not eliminated:
        with shot.moved(alpha=ease_out(age - 0.4, 0.2)):
            bursts.sunburst(shot, box.x, box.y + 30)
    with shot.moved(*banners.arrival(age)):
        if eliminated:
            room = banners.result(shot, box, words.out, age, "trim")
        else:
            room = banners.result(shot, box, words.champion if crowned else words.winner, age)
        shot.write_name(shot.name(seat), room)
        if shot.layout == "full" and not eliminated:
            for x in (box.left, box.right):
                shot.put(titles.medal("crown" if crowned else "star", 132, "gold"), x, box.y)
        if crowned and not _prize_ribbon_opacity(shot):
            _champions_cash(shot, Box(box.x, box.bottom + 6, 280, 62))
        if not eliminated and (stays := _prize_ribbon_opacity(shot)):
            with shot.moved(alpha=stays):
                banners.prize_ribbon(shot, PRIZE[shot.layout], _prize_words(shot))
    with shot.in_front():
        if not eliminated:
            bursts.sparks(shot, box.x, box.y, age, box.w * 0.7, "gold", 20)
        bursts.confetti(shot, shot.age("champion"), 3.6, 50)
