"""A game's result in words."""

from catch21_control.protocol.booth import GameResult, Payout
from catch21_control.rules.money import written
from catch21_control.rules.narration import AWARD_NAMES, counted
from catch21_ui.day.game_starter import under_way

Line = tuple[str, str, str]
"""Who, what for, and how much."""

MOST_LINES = 8
_PAID_FOR = {
    "champion": "Champion",
    "bonus": "Bonus round",
    "first 21": "First 21",
    "consolation": "Consolation",
    "adjust": "Correction",
}


def subtitle(view: GameResult) -> str:
    if view["game"] is None:
        return "Result"
    edition = view["edition"]
    parts = (
        f"Episode {view['episode']}" if view["episode"] else "",
        edition["title"] if edition else "Solitaire",
        "Rehearsal: it does not count" if view["mode"] == "rehearsal" else view["mode"],
        f"Game {view['game']} of the log",
    )
    return "  ·  ".join(filter(None, parts))


def game_title(view: GameResult) -> str:
    """To name it by in a question or a message."""
    if not view["episode"]:
        return f"game {view['game']}"
    rehearsal = "the rehearsal of " if view["mode"] == "rehearsal" else ""
    return f"{rehearsal}episode {view['episode']}"


def headline(view: GameResult) -> str:
    if view["game"] is None:
        return "No game has been played yet"
    if view["abandoned"]:
        return "The game was abandoned"
    if under_way(view):
        return f"{view['stage_title']} is under way"
    if view["solitaire"]:
        return f"{view['players'][0]['name']} scores {view['solitaire']['score']:,}"
    champion = view["players"][(view["champion"] or 1) - 1]
    cause = f" for {view['charity']}" if view["charity"] else ""
    return f"{champion['name']} wins {cash_won(view, champion['seat'])}{cause}"


def result_lines(view: GameResult) -> list[Line]:
    """Each contestant's payouts in seat order, or where a solitaire score came from."""
    if tableau := view["tableau"]:
        return [
            (
                AWARD_NAMES[line["kind"]].replace("time", "Time"),
                "" if line["kind"] == "time" else counted(line["count"], "column"),
                f"{line['points']:,}",
            )
            for line in tableau["breakdown"]
        ]
    lines = []
    for player in view["players"]:
        own = [_paid(view, paid) for paid in view["payouts"] if paid["seat"] == player["seat"]]
        for index, (what, amount) in enumerate(own or [("No winnings", "")]):
            lines.append(("" if index else f"{player['seat']}   {player['name']}", what, amount))
    if len(lines) <= MOST_LINES:
        return lines
    return [  # there is room only for what each leaves with
        (
            f"{player['seat']}   {player['name']}",
            ", ".join(_prizes_won(view, player["seat"])),
            cash_won(view, player["seat"]),
        )
        for player in view["players"]
    ]


def _paid(view: GameResult, payout: Payout) -> tuple[str, str]:
    what, cents = _PAID_FOR.get(payout["why"], "Other"), payout["value_cents"]
    if payout["in_kind"]:
        prize = payout["what"] + (", withdrawn" if payout["withdrawn"] else "")
        worth = f"worth {written(cents, payout['currency'])}" if cents else "in kind"
        return f"{what}: {prize}", worth
    ending = f": {view['bonus']['result']}" if payout["why"] == "bonus" and view["bonus"] else ""
    return what + ending, written(payout["cash_cents"], payout["currency"])


def winnings(view: GameResult, seat: int) -> str:
    """All that a contestant leaves with, after any corrections; empty if nothing."""
    cash = [cash_won(view, seat)] if _cash_cents(view, seat) else []
    return " + ".join([*cash, *_prizes_won(view, seat)])


def _prizes_won(view: GameResult, seat: int) -> list[str]:
    prizes: list[str] = []
    for paid in (paid for paid in view["payouts"] if paid["seat"] == seat and paid["in_kind"]):
        cents = abs(paid["value_cents"])
        prize = paid["what"] + (f" ({written(cents, paid['currency'])})" if cents else "")
        if paid["withdrawn"]:
            prizes.remove(prize)
        else:
            prizes.append(prize)
    return prizes


def cash_won(view: GameResult, seat: int) -> str:
    return written(_cash_cents(view, seat), view["currency"])


def _cash_cents(view: GameResult, seat: int) -> int:
    return sum(paid["cash_cents"] for paid in view["payouts"] if paid["seat"] == seat)
