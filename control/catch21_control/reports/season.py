"""Figures across games: shows count, casual games are kept apart, rehearsals are left out."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import Any, Literal

from catch21_control.audit.irregularities import irregularities
from catch21_control.audit.story import Story, game_numbers, read_story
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
from catch21_control.reports.result import outcome
from catch21_control.rules import events as e
from catch21_control.rules.money import DOLLARS, Sum
from catch21_control.taping.payouts import Owed, payouts_of

FIGURES = {
    "games": "Games played to the end",
    "incomplete": "Abandoned or unfinished: only their winnings count below",
    "cash": "Cash won",
    "prizes": "Value of prizes in kind",
    "jackpot": "Bonus rounds: jackpots",
    "stopped": "Bonus rounds: stopped",
    "bust": "Bonus rounds: bust",
    "seat1": "Champions from seat 1",
    "seat2": "Champions from seat 2",
    "seat3": "Champions from seat 3",
    "questions": "Questions asked",
    "right": "Right answers",
    "missed": "Wrong or no answers",
    "hands_21": "Hands of 21",
    "hands_bust": "Hands bust",
    "freezes": "Freezes",
    "tiebreaks": "Tiebreaks",
    "solitaire": "Games of solitaire",
}
_COUNTED: dict[type, str] = {
    e.QuestionAsked: "questions",
    e.Answered: "right",
    e.Missed: "missed",
    e.Made21: "hands_21",
    e.Busted: "hands_bust",
    e.Froze: "freezes",
    e.TiebreakStarted: "tiebreaks",
}
_PERSONAL = {
    "games": "Games",
    "wins": "Wins",
    "right": "Right",
    "missed": "Missed",
    "prizes": "Prizes",
    "cash": "Cash",
}
_MONEY = ("cash", "prizes")


@dataclass
class Season:
    totals: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    contestants: dict[tuple[str, str], Counter[str]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    games: list[dict[str, Any]] = field(default_factory=list)
    rehearsals: int = 0
    unreadable: int = 0
    # By mode, and by mode and name. The tallies' own `cash` and `prizes` are whole dollars.
    owed: dict[str | tuple[str, str], Owed] = field(default_factory=lambda: defaultdict(Owed))

    def as_record(self) -> dict[str, Any]:
        modes = {
            mode: {key: self.totals[mode][key] for key in FIGURES} | self._cents(mode)
            for mode in ("show", "casual")
        }
        people = [
            {"name": name, "mode": mode, **{key: tally[key] for key in _PERSONAL}}
            | self._cents((mode, name))
            for (mode, name), tally in self.contestants.items()
        ]
        return {**modes, "games": self.games, "contestants": people, "rehearsals": self.rehearsals}

    def _cents(self, whose: str | tuple[str, str]) -> dict[str, Any]:
        owed = self.owed[whose]
        return {"cash_cents": dict(owed.cash), "prize_cents": dict(owed.prizes)}


def read_season(log: LogReader) -> Season:
    season = Season()
    for number in game_numbers(log):
        try:
            story = read_story(log, number)
        except Problem:
            season.unreadable += 1
            continue
        if story.game.options.mode == "rehearsal":
            season.rehearsals += 1
        else:
            _count(season, story)
    return season


def _count(season: Season, story: Story) -> None:
    game, line = story.game, story.taping.line
    mode, totals = game.options.mode, season.totals[game.options.mode]
    season.games.append(
        {
            "game": story.taping.number,
            "date": story.start.at[:10],
            "mode": mode,
            "edition": game.ruleset.name,
            "episode": game.options.episode,
            "result": outcome(game),
            "irregularities": len(irregularities(story)),
            "cash": sum(player.cash for player in game.players),
            "cash_cents": sum(player.cash_cents for player in game.players),
            "currency": game.options.currency,
        }
    )
    for paid in payouts_of(story.taping):
        person = (mode, game.player(paid.seat).name)
        for whose, tally in ((mode, totals), (person, season.contestants[person])):
            season.owed[whose].add([paid])
            if paid.amount.currency == DOLLARS:
                tally["prizes" if paid.prize else "cash"] += paid.whole
    if game.abandoned or not game.finished or game.tableau:
        totals["solitaire" if game.finished and not game.abandoned else "incomplete"] += 1
        return
    totals.update(["games", f"seat{game.champion}", (game.board and game.board.result) or ""])
    people = {player.seat: season.contestants[mode, player.name] for player in game.players}
    for player in game.players:
        people[player.seat].update(games=1, wins=player.seat == game.champion)
    for event in (event for play in line for event in play.events if type(event) in _COUNTED):
        totals[_COUNTED[type(event)]] += 1
        if isinstance(event, e.Answered | e.Missed):
            people[event.seat][_COUNTED[type(event)]] += 1


def season_report(season: Season, verdict: Verdict, log_name: str) -> Document:
    dates = sorted(game["date"] for game in season.games)
    games = _games(season)
    facts = [("Rehearsals", f"{season.rehearsals}, left out")]
    if season.unreadable:
        facts.append(("Unreadable", f"{season.unreadable} games, left out"))
    return Document(
        title="Season figures",
        subtitle=f"{dates[0]} to {dates[-1]}" if dates else "No games",
        verdict=verdict,
        facts=facts,
        front=[_totals(season)],
        signatures=[],
        back=[games, _contestants(season)],
        footer=f"{log_name} · season figures",
        csv_table=games,
    )


def _figure(key: str, tally: Counter[str], owed: Owed) -> Cell:
    if key not in _MONEY:
        return int(tally[key])
    return total_cell(owed.cash if key == "cash" else owed.prizes, next(iter(owed.cash), DOLLARS))


def _totals(season: Season) -> Section:
    modes = [(season.totals[mode], season.owed[mode]) for mode in ("show", "casual")]
    rows = [
        TableRow((label, *(_figure(key, *mode) for mode in modes)))
        for key, label in FIGURES.items()
    ]
    columns = (TableColumn(title, 16, figures=True) for title in ("Shows", "Casual games"))
    return Section("Totals", (TableColumn("Figure", 50, "subject"), *columns), rows)


def _games(season: Season) -> Section:
    keys = ("game", "date", "mode", "edition", "episode", "result", "irregularities")
    rows = [
        TableRow(
            (*(game[key] for key in keys), money_cell(Sum(game["cash_cents"], game["currency"]))),
            _style(game["mode"]),
        )
        for game in season.games
    ]
    columns = (
        *(
            TableColumn("Game", 6, "subject"),
            TableColumn("Date", 11),
            TableColumn("Mode", 8, "status"),
        ),
        *(TableColumn("Edition", 11), TableColumn("Episode", 10), TableColumn("Result", 36)),
        *(
            TableColumn("Irregularities", 13, figures=True),
            TableColumn("Cash", 10, "amount", figures=True),
        ),
    )
    return Section("Games", columns, rows)


def _contestants(season: Season) -> Section:
    ranked = sorted(
        season.contestants.items(),
        key=lambda p: (p[0][0] != "show", -season.owed[p[0]].cash.total()),
    )
    rows = [
        TableRow(
            (name, mode, *(_figure(key, tally, season.owed[mode, name]) for key in _PERSONAL)),
            _style(mode),
        )
        for (mode, name), tally in ranked
    ]
    figures = [
        TableColumn(title, 10, "amount" if key == "cash" else "detail", figures=True)
        for key, title in _PERSONAL.items()
    ]
    columns = (TableColumn("Contestant", 36, "subject"), TableColumn("Mode", 8, "status"), *figures)
    return Section("Contestants", columns, rows, note="People who share a name share a line.")


def _style(mode: str) -> Literal["", "quiet"]:
    return "" if mode == "show" else "quiet"
