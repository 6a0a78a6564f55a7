"""A game's record: its irregularities, corrections, questions, play-by-play and shoe."""

from collections import defaultdict

from catch21_control.audit.irregularities import Irregularity, irregularities
from catch21_control.audit.story import Story, StoryEntry
from catch21_control.reports.document import (
    ENTRY,
    TIMECODE,
    UTC,
    Cell,
    Hand,
    Section,
    TableColumn,
    TableRow,
)
from catch21_control.rules import events as e
from catch21_control.rules.apply import apply
from catch21_control.rules.bonus import in_play
from catch21_control.rules.cards import total
from catch21_control.rules.facts import differences
from catch21_control.rules.narration import counted
from catch21_control.rules.state import Game
from catch21_control.taping.entries import Entry
from catch21_control.taping.play_history import events_in

_MAX_PLAYS_LISTED = 12
_MANY = 20
_FROM = TableColumn("From", 13, "source")
_CREW = TableColumn("Crew", 0, "crew")


def irregular(story: Story) -> Section:
    """The irregularities. Repeats of one alarm or flood share a row."""
    alike: dict[object, list[Irregularity]] = defaultdict(list)
    for each in irregularities(story):
        repeats = each.entry.kind in ("alarm", "flood")
        alike[each.what, each.detail, repeats or each.entry.id].append(each)
    rows = []
    for first, *others in alike.values():
        entry, detail = first.entry, first.detail
        if others:
            detail += f" (again at {', '.join(str(other.entry.id) for other in others)})"
        rows.append(TableRow((*_when(entry), first.what, detail, entry.source, crew_of(entry))))
    columns = (ENTRY, TIMECODE, UTC, TableColumn("What", 15, "subject"), TableColumn("Detail", 62))
    note = f"There are {len(rows)} in all." if len(rows) > _MANY else ""
    return Section("Irregularities", (*columns, _FROM, _CREW), rows, note=note)


def corrections(story: Story) -> Section:
    rows = []
    for beat in story.beats:
        entry = beat.entry
        if entry.kind in ("correction", "undo", "redo", "amendment"):
            was, now = was_and_now(beat)
            told = [beat.text]
            if fate := story.fates.get(entry.id):
                told.append(f"This was itself {fate}.")
            cells = ("\n".join(lines) or "Nothing" for lines in (told, was, now))
            rows.append(TableRow((*_when(entry), *cells, entry.source, crew_of(entry))))
    columns = (
        *(ENTRY, TIMECODE, UTC, TableColumn("Correction", 27, "subject")),
        *(TableColumn("Was", 28), TableColumn("Now", 28), _FROM),
        _CREW._replace(width=14 if any(entry.crew for entry in story.entries) else 0),
    )
    note = "The first record stays in the log, and is marked in the play-by-play."
    return Section("Corrections", columns, rows, note=note if rows else "")


def was_and_now(beat: StoryEntry) -> tuple[list[str], list[str]]:
    """What an undo or a correction replaced, and what it put there."""
    changes = differences(beat.before, beat.after)
    was = _plays(beat.dropped, beat.added) + [f"{what}: {old}" for what, old, _ in changes]
    now = _plays(beat.added, beat.dropped) + [f"{what}: {new}" for what, _, new in changes]
    return was, now


def _plays(plays: dict[int, str], others: dict[int, str]) -> list[str]:
    told = [f"Entry {entry}: {text}" for entry, text in plays.items() if others.get(entry) != text]
    if len(told) <= _MAX_PLAYS_LISTED:
        return told
    more = counted(len(told) - _MAX_PLAYS_LISTED + 1, "more play")
    return [*told[: _MAX_PLAYS_LISTED - 1], f"and {more}, up to entry {max(plays)}"]


def questions(story: Story) -> Section:
    rulings: dict[int, list[str]] = {}
    for play in story.taping.line:
        if play.has(e.QuestionAsked):
            said = rulings[play.entry] = []
        for miss in events_in([play], e.Missed):
            said.append(f"{play.game.name(miss.seat)}: {'no answer' if miss.timeout else 'wrong'}")
        for right in events_in([play], e.Answered):
            said.append(f"{play.game.name(right.seat)}: right")
        if play.has(e.QuestionDied):
            said.append("Dead")
    for given in story.taping.answers_given:
        details = given.data.details
        name = story.game.name(details["seat"] or 0)
        rulings.get(details["asked"], []).append(f"{name} said “{given.data.text}”")
    still_open = story.taping.question_entry if story.game.open_question else None
    rows = []
    for beat in story.beats:
        entry, toss_up = beat.entry, beat.after.toss_up
        if toss_up and (entry.kind, entry.command) == ("play", "ask"):
            question, fate = toss_up.question, story.fates.get(entry.id)
            asked = [question.text or "Read from the host’s cards", " / ".join(question.choices)]
            answer = " or ".join(filter(None, [question.answer, *question.accepted]))
            # One that was taken back could be restored while the game lasts.
            if entry.id == still_open or (fate and not story.game.finished):
                answer = answer and "Withheld until the game is over"
            ruled = fate.capitalize() if fate else "\n".join(rulings.get(entry.id, ())) or "Open"
            cells = (beat.after.asked, "\n".join(filter(None, asked)), answer, ruled)
            rows.append(TableRow((*_when(entry), *cells, question.source), "quiet" if fate else ""))
    columns = (
        *(
            ENTRY,
            TIMECODE,
            UTC,
            TableColumn("No.", 4),
            TableColumn("Question as asked", 47, "subject"),
        ),
        *(
            TableColumn("Answer", 20),
            TableColumn("Rulings", 20, "status"),
            TableColumn("Source", 0),
        ),
    )
    return Section("Questions", columns, rows)


def play_by_play(story: Story) -> Section:
    rows, heading = [], None
    flagged = {each.entry.id for each in irregularities(story) if each.entry is not story.start}
    for beat in story.beats:
        entry, fate = beat.entry, story.fates.get(beat.entry.id, "")
        if beat.after.stage_title != heading:
            heading = beat.after.stage_title
            rows.append(TableRow((heading,), "heading"))
        cells = (
            *_when(entry),
            _description(beat),
            _cards(story, beat),
            fate.capitalize(),
            entry.source,
        )
        row = TableRow((*cells, crew_of(entry), story.command(entry), entry.hash))
        if fate:
            row = row._replace(style="struck")
        elif entry.id in flagged:
            row = row._replace(style="flagged")
        elif entry.data.keep is None and entry.kind not in ("note", "time", "certify"):
            row = row._replace(style="quiet")
        rows.append(row)
    columns = (
        *(ENTRY, TIMECODE, UTC._replace(width=9), TableColumn("What happened", 42, "subject")),
        *(
            TableColumn("Cards", 20, "cards"),
            TableColumn("Later", 12 if story.fates else 0, "status"),
        ),
        *(_FROM, _CREW, TableColumn("Command", 0), TableColumn("Hash", 0)),
    )
    note = f"The log cannot be followed from entry {story.broken_at}." if story.broken_at else ""
    return Section("Play-by-play", columns, rows, note=note)


def _description(beat: StoryEntry) -> str:
    toss_up = beat.after.toss_up
    if (
        toss_up
        and toss_up.question.text
        and (beat.entry.kind, beat.entry.command) == ("play", "ask")
    ):
        return f"{beat.text}: {toss_up.question.text}"
    return beat.text


def _cards(story: Story, beat: StoryEntry) -> Cell:
    """The hand or column that a play added to, or else the card that the entry is about."""
    if beat.entry.data.card and story.tells_all:
        return Hand((beat.entry.data.card,))
    shown: Cell = ""
    game = beat.before
    for event in beat.entry.data.plays[0].events if beat.entry.kind == "play" else ():
        game = apply(game, event)
        shown = _hand_after(game, event) or shown
    return shown


def _hand_after(game: Game, event: e.Event) -> Hand | None:
    match event:
        case e.CardTaken(seat=seat) | e.Froze(seat=seat):
            cards = game.player(seat).cards
        case e.CardPlaced(column=column):
            cards = in_play(game).columns[column - 1]
        case e.CardStacked(column=column) if game.tableau:
            cards = game.tableau.columns[column - 1]
        case e.CardTurned(card=card) | e.HighCardTaken(card=card):
            return Hand((card,))
        case _:
            return None
    return Hand(cards, str(total(cards)))


def shoe(story: Story) -> Section:
    """The decks' orders are shown only after the game: an undo can bring a deck back into play."""
    rows = []
    for beat in story.beats:
        if beat.entry.kind == "shuffle" and (committed := beat.entry.data.shuffle):
            shuffle = story.taping.shuffles[committed.commitment]
            proof = f"Commitment {shuffle.commitment}"
            order: Cell = "Not shown"
            if shuffle.order and story.tells_all:
                proof, order = f"{proof}\nSalt {shuffle.salt}", Hand(shuffle.order)
            rows.append(TableRow((*_when(beat.entry), shuffle.deck, proof, order)))
    columns = (
        TableColumn("Deck", 14, "subject"),
        TableColumn("Proof", 33),
        TableColumn("Order", 44, "cards"),
    )
    note = "The commitment is the SHA-256 of the salt and the 52 cards, parted by spaces: AS 10H…"
    return Section("Built-in shoe", (ENTRY, TIMECODE, UTC, *columns), rows, note=note)


def _when(entry: Entry) -> tuple[Cell, ...]:
    return entry.id, entry.timecode, entry.at


def crew_of(entry: Entry) -> str:
    return ", ".join(f"{name} ({role})" for role, name in entry.crew.items())
