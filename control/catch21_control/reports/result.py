"""A game's result: its particulars, who won what, and the rules that were in force."""

from collections.abc import Iterator
from itertools import groupby
from typing import Literal

from catch21_control.audit.story import Story
from catch21_control.reports.document import (
    ENTRY,
    TIMECODE,
    UTC,
    Hand,
    Section,
    TableColumn,
    TableRow,
    money_cell,
    total_cell,
    utc,
)
from catch21_control.rules import events as e
from catch21_control.rules.cards import total
from catch21_control.rules.narration import AWARD_NAMES, counted
from catch21_control.rules.state import ROUNDS, Board, Game, Player, Tableau
from catch21_control.taping.payouts import PAID_FOR, Owed, PayoutLine, payouts_of
from catch21_control.taping.play_history import events_in
from catch21_questions.serving.sets import parse_set

STILL_OWED = "What was won in an abandoned game is owed, unless a correction takes it back."
_MODES = {
    "show": "Show: counts in results",
    "rehearsal": "Rehearsal: does not count in results",
    "casual": "Casual: not played as a show",
}


def particulars(story: Story) -> list[tuple[str, str]]:
    game, start, taping = story.game, story.start, story.taping
    taped = (entry for entry in reversed(story.entries) if entry.kind != "amendment")
    last = next(entry for entry in taped if entry.data.standing)
    ending = "Abandoned" if game.abandoned else "Finished" if game.finished else "Last play"
    crew = dict.fromkeys(pair for entry in story.entries for pair in entry.crew.items())
    facts = [
        ("Mode", _MODES[game.options.mode]),
        ("Seal", taping.seal or "None: the game is not finished"),
        ("Begun", f"{utc(start.at)}, timecode {start.timecode}"),
        (ending, f"{utc(last.at)}, timecode {last.timecode}"),
        ("Crew", "; ".join(f"{name} ({role})" for role, name in crew) or "Not recorded"),
        ("Certified", f"By {taping.certified_by}" if taping.certified_by else "No"),
    ]
    if not game.tableau:
        facts.append(("Questions", _question_source(story)))
    if charity := charity_of(game):
        facts.append(("Charity", charity))
    if game.options.air_date:
        facts.append(("Air date", game.options.air_date))
    return facts


def charity_of(game: Game) -> str:
    return game.options.charity or ("Not named in the log" if game.ruleset.charity else "")


def _question_source(story: Story) -> str:
    stack = story.start.data.details.get("stack")
    if isinstance(stack, dict):
        return f"Stack “{stack.get('name')}”, hash {stack.get('hash')}"
    if chosen := parse_set(story.taping.game.options.questions):
        return f"From {chosen.title}, {'shuffled' if chosen.shuffled else 'in order'}"
    asked = events_in(story.taping.line, e.QuestionAsked)
    if any(each.question.text for each in asked):
        return "From the bank, with no stack"
    return "None from the bank"


def outcome(game: Game) -> str:
    """The result in a few words."""
    if game.abandoned:
        return "Abandoned"
    if not game.finished:
        return f"Unfinished, in {game.stage_title}"
    if game.tableau:
        return f"{game.name(1)} scores {game.tableau.score:,}"
    champion = game.player(game.champion or 0)
    return f"{champion.name} wins {game.cash_of(champion.seat)}"


def standings(story: Story) -> Section:
    game = story.game
    if game.tableau:
        return _solitaire_score(game, game.tableau)
    lines, usual = payouts_of(story.taping), game.options.currency
    columns = (
        TableColumn("Seat", 6),
        TableColumn("Contestant", 26, "subject"),
        TableColumn("Result", 38, "status"),
        TableColumn("Rounds won", 12),
        TableColumn("Points", 8 if game.ruleset.points else 0, figures=True),
        TableColumn("Prizes", 9, figures=True),
        TableColumn("Cash", 10, "amount", figures=True),
    )
    rows = []
    for player in game.players:
        won = [str(n) for n, seat in enumerate(game.round_winners, start=1) if seat == player.seat]
        owed = Owed().add(line for line in lines if line.seat == player.seat)
        name = f"{player.name} ({player.legal})" if player.legal else player.name
        who = (player.seat, name, _placing(game, player), ", ".join(won) or "none")
        cells = (*who, player.points, total_cell(owed.prizes, usual), total_cell(owed.cash, usual))
        rows.append(TableRow(cells, "strong" if player.seat == game.champion else ""))
    return Section("Result", columns, rows)


def _placing(game: Game, player: Player) -> str:
    if player.seat == game.champion:
        ended = game.board and game.board.result
        return f"Champion; {_bonus_result(game.board)}" if game.board and ended else "Champion"
    if player.seat == game.eliminated:
        return "Eliminated after round 2"
    return "Runner-up" if game.champion else "Undecided"


def _bonus_result(board: Board) -> str:
    if board.result == "stopped":
        return f"stopped with {counted(board.totals.count(21), 'column')} at 21"
    return {"bust": "bust in the bonus round", "jackpot": "the jackpot"}.get(board.result or "", "")


def _solitaire_score(game: Game, tableau: Tableau) -> Section:
    rows = []
    for kind, name in AWARD_NAMES.items():
        scores = [points for award, points in tableau.awards if award == kind]
        count = _time_left(tableau) if kind == "time" else str(len(scores))
        rows.append(TableRow((name[0].upper() + name[1:], count, sum(scores))))
    seen = f"{len(game.seen)} of 52 cards turned"
    rows.append(TableRow((f"{game.name(1)}’s score", seen, tableau.score), "strong"))
    columns = (
        TableColumn("For", 40, "subject"),
        TableColumn("Count", 40),
        TableColumn("Score", 10, "amount", True),
    )
    return Section("Result", columns, rows)


def _time_left(tableau: Tableau) -> str:
    if tableau.left_us is None:
        return "The deck was not finished"
    return f"{tableau.left_us / 1e6:.3f} s left" if tableau.left_us else "Time ran out"


def payouts(story: Story) -> Section:
    game, entries = story.game, {entry.id: entry for entry in story.entries}
    rows, lines = [], payouts_of(story.taping)
    for line in lines:
        entry = entries[line.entry]
        when = (entry.id, entry.timecode, entry.at)
        amount = money_cell(line.amount)
        sums = (amount, "") if line.prize else ("", amount)
        rows.append(TableRow((*when, game.name(line.seat), paid_for(story, line), *sums)))
    if rows:
        owed = Owed().add(lines)
        totals = (total_cell(each, game.options.currency) for each in (owed.prizes, owed.cash))
        rows.append(TableRow(("", "", "", "Total", "", *totals), "strong"))
    columns = (
        *(ENTRY, TIMECODE, UTC, TableColumn("Won by", 22, "subject"), TableColumn("For", 48)),
        *(
            TableColumn("Prize value", 11, figures=True),
            TableColumn("Cash", 10, "amount", figures=True),
        ),
    )
    note = STILL_OWED if rows and game.abandoned else ""
    return Section("Payouts", columns, rows, note=note)


def paid_for(story: Story, line: PayoutLine) -> str:
    """In words, with a correction's reason."""
    what, charity = PAID_FOR.get(line.why, line.why), story.game.options.charity
    if line.prize:
        what += f": {line.prize} ({'withdrawn' if line.withdrawn else 'in kind'})"
    elif charity_of(story.game):
        what += f", for {charity or 'the charity'}"
    if line.why == "adjust":
        reason = next(entry.data.text for entry in story.entries if entry.id == line.entry)
        what += f". Reason: {reason}"
    return what


def stages(story: Story) -> Section:
    rows: list[TableRow] = []
    for stage, plays in groupby(story.taping.line, key=lambda play: play.game.stage):
        *_, last = plays
        if stage != "over":
            rows.append(TableRow((last.game.stage_title,), "heading"))
            for who, hand, result in _hands_on_table(last.game):
                style: Literal["", "strong"] = "strong" if result.endswith("won") else ""
                rows.append(
                    TableRow((last.game.stage_title, who, hand, result.capitalize()), style)
                )
    columns = (
        *(TableColumn("Stage", 0), TableColumn("Hand", 30, "subject")),
        *(TableColumn("Cards", 50, "cards"), TableColumn("Outcome", 28, "status")),
    )
    return Section("How each stage ended", columns, rows)


def _hands_on_table(game: Game) -> Iterator[tuple[str, Hand, str]]:
    if game.stage in ROUNDS:
        for player in game.having("live", "frozen", "bust"):
            status = "" if player.status == "live" else player.status
            result = ", ".join(filter(None, [status, "won" if player.seat == game.winner else ""]))
            yield player.name, Hand(player.cards, str(player.total)), result
    elif game.tiebreak:
        for seat, card in game.tiebreak.cards:
            yield game.name(seat), Hand((card,)), "eliminated" if seat == game.eliminated else ""
    if game.board:
        yield from _columns("Column", game.board)
    if game.what_if:
        yield from _columns("What if (not real): column", game.what_if)
    for number, cards in enumerate(game.tableau.columns if game.tableau else (), start=1):
        yield f"Column {number}", Hand(cards, str(total(cards))), ""


def _columns(label: str, board: Board) -> Iterator[tuple[str, Hand, str]]:
    for number, cards in enumerate(board.columns, start=1):
        result = "bust" if total(cards) > 21 else "locked" if total(cards) == 21 else ""
        yield f"{label} {number}", Hand(cards, str(total(cards))), result
    if board.dead_card:
        yield f"{label}s: a card that fits none", Hand((board.dead_card,)), "bust"


def rules_in_force(story: Story) -> Section:
    game = story.game
    rules, options = game.ruleset, game.options
    facts = [("Ruled by", f"Catch 21 release {story.start.data.details.get('version')}")]
    facts.append(("Opening command", story.command(story.start)))
    if game.tableau:
        facts.append(("Awards", "They add up" if options.stack else "The highest is paid"))
    else:
        points = rules.points and f"{rules.points.answer} an answer, {rules.points.round} a round"
        chips = rules.chips.final if options.final_chips is None else options.final_chips
        choices = rules.questions.choices
        facts += [
            ("Questions", f"{choices} choices" if choices else "Open answer"),
            ("Points", points or "None"),
            ("Elimination", rules.elimination.capitalize()),
            ("Freezing", f"On {rules.freeze.lowest} to {rules.freeze.highest}"),
            (
                "Power Chips",
                f"{rules.chips.round} for round 1 or 2, {chips} for round 3, at most "
                f"{rules.chips.most}; two in a row {'' if options.chip_twice else 'not '}allowed",
            ),
            ("Cash for 0 to 3 columns", " / ".join(map(game.money, rules.ladder))),
            (
                "Buzzers",
                f"Armed {'by hand' if options.arm == 'manual' else 'automatically'}; settling "
                f"time {options.settle_us:,} µs; tie window {options.tie_window_us:,} µs",
            ),
        ]
    facts.append(("Reveal", options.reveal.capitalize()))
    columns = (TableColumn("Rule", 24, "subject"), TableColumn("In this game", 84))
    return Section("Rules in force", columns, [TableRow(fact) for fact in facts])
