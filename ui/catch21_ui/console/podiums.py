"""The row of podiums, which become the columns in the bonus round and in solitaire."""

from dataclasses import dataclass

from catch21_control.onair import PlayerView
from catch21_control.protocol.booth import BoothView, Odds
from catch21_control.rules.narration import counted
from catch21_graphics.theme import Theme
from catch21_ui.console.painting import (
    Area,
    FixedLayoutWidget,
    PaintedWidget,
    PanelCanvas,
    mix,
    split,
)
from catch21_ui.day.result_text import cash_won
from catch21_ui.widgets.style import (
    AMBER,
    BACKGROUND,
    BLUE,
    DIM,
    EDGE,
    FAINT,
    GOLD,
    GREEN,
    ICE,
    PANEL,
    RED,
    TEXT,
    VIOLET,
    WELL,
)

_CARD_HEIGHT = 68
_NO_BADGE = ("", "")


@dataclass(frozen=True)
class PodiumContent:
    number: int
    name: str = ""
    figure: str = ""
    cards: tuple[str, ...] = ()
    badge: tuple[str, str] = _NO_BADGE  # its word and its colour
    holdings: str = ""
    odds: Odds | None = None


class Podium(PaintedWidget[PodiumContent]):
    def paint(self, ink: PanelCanvas, shown: PodiumContent) -> None:
        (word, colour), width = shown.badge, ink.width
        if colour in ("", FAINT):
            ink.plate(ink.all, "#1a212c", EDGE, foot=PANEL)
        else:
            ink.plate(ink.all, mix(colour, PANEL, 0.8), colour, foot=PANEL, rim=2)
        ink.plate((9, 8, 24, 24), WELL, EDGE)
        ink.text((9, 8, 24, 24), str(shown.number), 16, DIM, align="centre")
        ink.text((41, 3, width - 50, 32), shown.name, 23, DIM if colour == FAINT else TEXT)
        tone = colour if colour in (GOLD, ICE, RED, FAINT) else TEXT
        room = 84 if shown.cards else width - 24
        figure = ink.text((width - 12 - room, 35, room, 76), shown.figure, 66, tone, align="right")
        _fan(ink, shown.cards, width - 28 - max(figure, 60))
        row, taken = ink.height - 47, 0.0
        if word:
            taken = min(122, width * 0.46)
            ink.plate((10, row, taken, 22), colour)
            ink.text((12, row, taken - 4, 22), word, 16, BACKGROUND, align="centre")
        ink.text((14 + taken, row, width - 26 - taken, 22), shown.holdings, 16, DIM, align="right")
        if shown.odds:
            _chances(ink, shown.odds, (10, ink.height - 23, width - 20, 18))


def _fan(ink: PanelCanvas, cards: tuple[str, ...], room: float) -> None:
    width = _CARD_HEIGHT * 0.72
    step = min(width + 3, (room - width) / max(1, len(cards) - 1))
    for index, card in enumerate(cards):
        ink.card(10 + index * step, 39, _CARD_HEIGHT, card)


def _chances(ink: PanelCanvas, odds: Odds, area: Area) -> None:
    chances = (("BUST", odds["bust"], RED), ("MAKE 21", odds["twenty_one"], GOLD))
    for (left, top, width, height), (what, count, colour) in zip(
        split(area, 2), chances, strict=True
    ):
        share = count / odds["out_of"]
        ink.plate((left, top, width, height), WELL)
        if count:
            ink.plate((left, top, max(6, width * share), height), mix(colour, WELL, 0.66))
        inside = (left + 6, top, width - 12, height)
        ink.text(inside, f"{share:.0%} {what}", 14, mix(colour, TEXT, 0.4) if count else FAINT)
        ink.text(inside, f"{count}/{odds['out_of']}", 13, DIM if count else FAINT, align="right")


class Podiums(FixedLayoutWidget):
    def __init__(self, width: float, height: float, theme: Theme) -> None:
        super().__init__(width, height)
        self._area, self._theme = (0, 0, width, height), theme
        self.podiums = [Podium(f"Podium {number}", PodiumContent(number)) for number in range(1, 5)]
        self._arrange([PodiumContent(seat) for seat in (1, 2, 3)])

    def follow(self, view: BoothView) -> None:
        contents = _columns(view) or [
            _seat(view, player, self._theme) for player in view["players"]
        ]
        self._arrange(contents or [PodiumContent(seat) for seat in (1, 2, 3)])

    def _arrange(self, contents: list[PodiumContent]) -> None:
        areas = split(self._area, len(contents))
        for index, podium in enumerate(self.podiums):
            self.place(podium, areas[min(index, len(contents) - 1)])
            podium.setVisible(index < len(contents))
            if index < len(contents):
                podium.display(contents[index])


def holdings(view: BoothView, player: PlayerView, theme: Theme) -> str:
    scored = view["edition"] and view["edition"]["points"]
    parts = [
        f"{player['points']:,} pts" if scored else "",
        counted(player["chips"], "chip"),
        cash_won(view, player["seat"]) if player["cash"] and view["stage"] != "over" else "",
    ]
    return " · ".join(filter(None, parts))


def _seat(view: BoothView, player: PlayerView, theme: Theme) -> PodiumContent:
    seat, cards = player["seat"], tuple(player["cards"])
    figure = str(player["total"]) if cards else ""
    if view["stage"] == "over":
        cards, figure = (), cash_won(view, player["seat"])
    elif view["stage"] == "tiebreak" and view["tiebreak"]:
        cards = tuple(high["card"] for high in view["tiebreak"]["cards"] if high["seat"] == seat)
        figure = cards[0][:-1] if cards else ""
    odds = next((odds for odds in view["odds"] if odds["seat"] == seat), None)
    held = holdings(view, player, theme)
    return PodiumContent(seat, player["name"], figure, cards, _badge(view, player), held, odds)


def _badge(view: BoothView, player: PlayerView) -> tuple[str, str]:
    """The word and colour on this contestant's podium: the first in the list that applies."""
    seat, tied = player["seat"], view["tiebreak"] if view["stage"] == "tiebreak" else None
    status = "" if view["stage"] in ("tiebreak", "over") else player["status"]
    badges = [
        (view["champion"] == seat, "CHAMPION", GOLD),
        (view["stage"] == "over", "", ""),
        (view["eliminated"] == seat and not tied and view["winner"] == seat, "WINS, BUT OUT", GOLD),
        (view["eliminated"] == seat and status == "bust", "BUST, AND OUT", RED),
        (view["eliminated"] == seat and view["stage_done"], "OUT", FAINT),
        (status == "out", "OUT", FAINT),
        (tied and (seat not in tied["seats"] or view["stage_done"]), "THROUGH", GREEN),
        (view["winner"] == seat, "WINS", GOLD),
        (status == "bust", "BUST", RED),
        (status == "frozen", "FROZEN", ICE),
        (view["floor"] == seat, "FLOOR", AMBER),
        (seat in view["locked_out"], "LOCKED OUT", FAINT),
        (view["control"] == seat, "CONTROL", GREEN),
        (view["drawing_alone"] == seat, "DRAWS ALONE", VIOLET),
        (tied and tied["caller"] == seat, f"CALLS {tied and tied['call']}".upper(), BLUE),
    ]
    return next(((word, colour) for applies, word, colour in badges if applies), _NO_BADGE)


def _columns(view: BoothView) -> list[PodiumContent]:
    supposed = view["what_if"] is not None
    figures = view["solitaire"] or view["what_if"] or view["bonus"]
    board = view["tableau"] or view["what_if_board"] or view["board"]
    if not (view["stage"] == "bonus" or view["solitaire"]) or not figures or not board:
        return []
    fits = view["tableau"]["fits"] if view["tableau"] else []
    contents = []
    for number, total in enumerate(figures["totals"], start=1):
        badge = ("BUST", RED) if total > 21 else ("LOCKED", GOLD) if total == 21 else _NO_BADGE
        contents.append(
            PodiumContent(
                number,
                "What if: not real" if supposed else f"Column {number}",
                str(total or ""),
                tuple(board["columns"][number - 1]),
                ("FITS", GREEN) if number in fits else badge,
                odds=next((odds for odds in view["odds"] if odds["column"] == number), None),
            )
        )
    return contents
