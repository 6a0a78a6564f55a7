"""The papers that money is paid from: a form for each winner, and a day's payouts."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime

from catch21_control.audit.listing import list_games
from catch21_control.audit.story import Story, read_story
from catch21_control.audit.verify import Verdict
from catch21_control.errors import Problem
from catch21_control.journal.store import LogReader
from catch21_control.reports.document import (
    Cell,
    Document,
    Section,
    TableColumn,
    TableRow,
    money_cell,
    total_cell,
)
from catch21_control.reports.result import STILL_OWED, charity_of, paid_for
from catch21_control.rules.money import Sum, written_apart
from catch21_control.rules.narration import counted
from catch21_control.rules.state import Player
from catch21_control.taping.payouts import Owed, PayoutLine, payouts_of

_RECEIPT = (
    "I am the contestant named above. This form lists all that I won in this game, and each prize"
    " at its stated value. It is a record of winnings: when and how they are paid is as my"
    " agreement with the production says."
)
_NOT_A_SHOW = {"rehearsal": "REHEARSAL: nothing is owed", "casual": "Casual game"}
_FIGURES = (
    TableColumn("Prize value", 13, figures=True),
    TableColumn("Cash", 13, "amount", figures=True),
)


def winners_forms(story: Story, verdict: Verdict, log_name: str, seat: int | None) -> Document:
    """A page for that seat, or else for everyone who has won something. Raises `Problem`."""
    game, number = story.game, story.taping.number
    if not game.finished:
        raise Problem(f"Game {number} is not finished, so its winnings may still change.")
    winners = [each for each in game.players if _has_won(each) and seat in (None, each.seat)]
    if not winners:
        who = f"Seat {seat} has won nothing" if seat else "Nobody has won anything"
        raise Problem(f"{who} in game {number}.")
    winners.sort(key=lambda player: player.seat != game.champion)
    first, *others = (_form(story, player, verdict, log_name) for player in winners)
    return replace(first, further_sheets=others)


def _has_won(player: Player) -> bool:
    return bool(player.cash_cents or player.prizes)


def _form(story: Story, player: Player, verdict: Verdict, log_name: str) -> Document:
    game, options = story.game, story.game.options
    lines = _won_by(story, player)
    rows = []
    for line in lines:
        amount = money_cell(line.amount)
        rows.append(
            TableRow((paid_for(story, line), *((amount, "") if line.prize else ("", amount))))
        )
    rows.append(TableRow(("Total", *_totals(Owed().add(lines), options.currency)), "strong"))
    facts = [
        ("Legal name", player.legal or "Not recorded: write it below"),
        ("On air", f"{player.name}, in seat {player.seat}"),
        ("Taped", day_of(story.start.at).isoformat()),
        ("Air date", options.air_date or "Not recorded"),
        ("Result", _standing(story)),
        ("Seal", story.taping.seal or ""),
    ]
    if charity := charity_of(game):
        facts.append(("Charity", charity))
    episode = f"Episode {options.episode}" if options.episode else f"Game {story.taping.number}"
    note = STILL_OWED if game.abandoned else ""
    return Document(
        title=f"Winner’s form: {player.legal or player.name}",
        subtitle=" · ".join(
            filter(None, [game.ruleset.title, episode, _NOT_A_SHOW.get(options.mode)])
        ),
        verdict=verdict,
        facts=facts,
        front=[
            Section("Winnings", (TableColumn("For", 70, "subject"), *_FIGURES), rows, note=note)
        ],
        signatures=[("Winner", player.legal), ("For the production", "")],
        back=[],
        footer=f"{log_name} · game {story.taping.number} · seal {story.taping.seal}",
        blanks=[*([] if player.legal else ["Legal name"]), "Address", "", "Telephone", "Email"],
        declaration=_RECEIPT,
    )


def day_of(at: str) -> date:
    """By this machine's time zone, since an afternoon's taping may cross midnight in UTC."""
    try:
        return datetime.fromisoformat(at).astimezone().date()
    except (ValueError, OverflowError):
        raise Problem(f"The log has a time that is damaged: “{at[:40]}”.") from None


def games_of_a_day(log: LogReader, day: date | None, game: int | None) -> list[Story]:
    """The shows of `day`; or else the games of the day and mode of `game`, or of the last show."""
    games = [each for each in list_games(log) if each.seat2]
    mode = "show"
    if day is None:
        like = [each for each in games if game in (None, each.game)]
        if not like:
            raise Problem(
                f"The log {log.path} has no game{f' {game}' if game else ''} with prizes."
            )
        last = max(like, key=lambda each: (each.mode == "show", each.game))
        day, mode = day_of(last.started), last.mode
    numbers = [each.game for each in games if (day_of(each.started), each.mode) == (day, mode)]
    if not numbers:
        raise Problem(f"The log {log.path} has no show on {day}.")
    return [read_story(log, number) for number in numbers]


def payouts_sheet(stories: Sequence[Story], verdict: Verdict, log_name: str) -> Document:
    """A row for each winner. As a CSV it has bare numbers, with a row for each currency."""
    rows, flat, everything = [], [], Owed()
    for story in stories:
        game, options = story.game, story.game.options
        for player in filter(_has_won, game.players):
            lines = _won_by(story, player)
            owed = Owed().add(lines)
            everything.add(lines)
            who = (
                options.episode,
                story.taping.number,
                player.legal or "Not recorded",
                player.name,
            )
            prizes = "\n".join(prize.name for prize in player.prizes)
            more = (charity_of(game), options.air_date, _standing(story))
            cells = (*who, *more, prizes, *_totals(owed, options.currency))
            settled = story.taping.certified_by and not game.abandoned
            rows.append(TableRow(cells, "" if settled else "flagged"))
            flat += [
                TableRow((*who, *more, *each)) for each in _by_currency(player, options.currency)
            ]
    first = stories[0].game.options
    if rows:
        rows.append(TableRow(("Total", *[""] * 7, *_totals(everything, first.currency)), "strong"))
    columns = (
        *(
            TableColumn("Episode", 9),
            TableColumn("Game", 7),
            TableColumn("Legal name", 20, "subject"),
        ),
        *(
            TableColumn("On air", 12),
            TableColumn("Charity", 14 * any(charity_of(s.game) for s in stories)),
        ),
        *(
            TableColumn("Air date", 12 * any(s.game.options.air_date for s in stories)),
            TableColumn("Result", 15, "status"),
        ),
        *(TableColumn("Prizes in kind", 24), *_FIGURES),
    )
    day = day_of(stories[0].start.at)
    unsigned = [_name_of(story) for story in stories if not story.taping.certified_by]
    abandoned = any(story.game.abandoned and payouts_of(story.taping) for story in stories)
    return Document(
        title=f"Payouts for {day:%A} {day.day} {day:%B %Y}",
        subtitle=_NOT_A_SHOW.get(first.mode, counted(len(stories), "show")),
        verdict=verdict,
        facts=[
            ("Cash", written_apart(everything.cash, first.currency)),
            ("Prizes", written_apart(everything.prizes, first.currency)),
            ("Certified", f"Not yet: {', '.join(unsigned)}" if unsigned else "Every game"),
        ],
        front=[Section("Payouts", columns, rows, "Nothing was won.", STILL_OWED * abandoned)],
        signatures=[("Standards officer", ""), ("For the production", "")],
        back=[],
        footer=f"{log_name} · payouts for {day}",
        csv_table=Section("Payouts", (*columns, TableColumn("Currency", 8)), flat),
    )


def _by_currency(player: Player, usual: str) -> list[tuple[Cell, ...]]:
    rows: list[tuple[Cell, ...]] = []
    for currency in dict.fromkeys([usual, *(prize.worth.currency for prize in player.prizes)]):
        prizes = [prize for prize in player.prizes if prize.worth.currency == currency]
        sums = (sum(prize.worth.cents for prize in prizes), player.cash_cents * (currency == usual))
        if prizes or any(sums):
            figures = (Sum(cents, currency).typed(currency) for cents in sums)
            rows.append(("\n".join(prize.name for prize in prizes), *figures, currency))
    return rows


def _won_by(story: Story, player: Player) -> list[PayoutLine]:
    return [line for line in payouts_of(story.taping) if line.seat == player.seat]


def _totals(owed: Owed, usual: str) -> tuple[Cell, Cell]:
    return total_cell(owed.prizes, usual), total_cell(owed.cash, usual)


def _standing(story: Story) -> str:
    if not story.game.finished:
        return "Unfinished"
    signed = "certified" if story.taping.certified_by else "not certified"
    return f"Abandoned, {signed}" if story.game.abandoned else signed.capitalize()


def _name_of(story: Story) -> str:
    episode, number = story.game.options.episode, story.taping.number
    return f"episode {episode} (game {number})" if episode else f"game {number}"
