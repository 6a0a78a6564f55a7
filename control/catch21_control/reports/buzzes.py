"""Each contested buzz: who pressed, by how much they lost, and which clock says so."""

import math
from collections.abc import Iterator

from catch21_control.audit.story import Story, StoryEntry
from catch21_control.reports.document import (
    ENTRY,
    TIMECODE,
    UTC,
    Chart,
    ChartLane,
    Section,
    TableColumn,
    TableRow,
)
from catch21_control.taping.entries import Press

Race = list[tuple[StoryEntry, Press]]

_NOTE = (
    "The press that arrived first wins. A margin is between arrivals at the engine, not between "
    "fingers, and is no finer than the clock’s resolution, which a chart draws as a grey band. A "
    "seat’s repeated presses are left to the play-by-play."
)
_TIMED_NOTE = (
    "The press that was made first wins. A timed device says when, by a clock that the engine has "
    "measured; any other press counts from its arrival. A chart draws that time solid, a timed "
    "press’s arrival as a ring, and the resolution that is proven as a grey band. A touch screen’s "
    "own delay is not measured. A seat’s repeated presses are left to the play-by-play."
)
_FLAGS = {
    "tie": "tied, and lost the draw",
    "unresolved": "within the clock’s resolution",
    "earlier stamp": "reported after the floor was given",
    "clamped": "its own time was not believed",
}


def contested(story: Story) -> Section:
    rows, charts, races = [], [], list(_races(story))
    any_timed = any(press.timed for race in races for _, press in race)
    for race in races:
        chart = _chart(story, race)
        charts.append(chart)
        for (beat, press), lane in zip(race, chart.lanes, strict=True):
            entry, margin_ns = beat.entry, _margin_ns(press)
            when = (entry.id, entry.timecode, entry.at, beat.after.asked)
            figures = ("" if margin_ns is None else margin_ns, press.resolution_ns or "")
            cells = (*when, lane.name, lane.verdict, *figures, press.clock, press.device)
            rows.append(TableRow((*cells, _journey_ns(press)) if any_timed else cells))
    columns = (
        *(
            ENTRY,
            TIMECODE,
            UTC,
            TableColumn("Question", 9),
            TableColumn("Contestant", 22, "subject"),
        ),
        *(TableColumn("Outcome", 36, "status"), TableColumn("Margin, ns", 13, figures=True)),
        *(TableColumn("Resolution, ns", 14, figures=True), TableColumn("Clock", 14)),
        TableColumn("Device", 24, "source"),
        *([TableColumn("Arrived after, ns", 16, figures=True)] if any_timed else []),
    )
    empty = "No other contestant pressed while a floor was being won."
    note = _TIMED_NOTE if any_timed else _NOTE
    return Section("Contested buzzes", columns, rows, empty, note if rows else "", charts)


def press_in_words(press: Press) -> str:
    return f"{_verdict(press, _margin_ns(press))} ({_device_and_clock(press)})"


def _races(story: Story) -> Iterator[Race]:
    """The presses around each one that won the floor, where another seat took part."""
    races: list[Race] = []
    waiting: Race = []
    for beat in story.beats:
        press, toss_up = beat.entry.data.press, beat.before.toss_up
        if not press or not press.question or press.outcome == "bounce":
            continue
        if press.outcome == "won":
            earlier = [each for each in waiting if each[1].question == press.question]
            races.append([(beat, press), *earlier])
            waiting = []
        elif not (toss_up and toss_up.floor):
            waiting.append((beat, press))
        elif races and (races[-1][0][1].question, races[-1][0][1].seat) == (
            press.question,
            toss_up.floor,
        ):
            races[-1].append((beat, press))
    for race in races:
        firsts: dict[tuple[int, str], tuple[StoryEntry, Press]] = {}
        for beat, press in race:
            if press.outcome != "late" or press.seat != race[0][1].seat:
                firsts.setdefault((press.seat, press.outcome), (beat, press))
        if len({seat for seat, _ in firsts}) > 1:
            yield list(firsts.values())


def _chart(story: Story, race: Race) -> Chart:
    won, _ = race[0]
    margins = [_margin_ns(press) for _, press in race]
    timed = [margin for margin in margins if margin is not None]
    blur_ns = max(press.resolution_ns or 0 for _, press in race)
    arrivals = [
        margin + _journey_ns(press) if press.timed and margin is not None else None
        for (_, press), margin in zip(race, margins, strict=True)
    ]
    last_ns = max(blur_ns, 1, *filter(None, arrivals))
    ticks = _ticks(min(timed), max(*timed, last_ns)) if len(timed) > 1 else []
    low, span = (ticks[0], ticks[-1] - ticks[0]) if ticks else (0, 1)
    lanes = [
        ChartLane(
            beat.after.name(press.seat),
            _verdict(press, margin),
            _device_and_clock(press),
            won=press.outcome == "won",
            at=(margin - low) / span if ticks and margin is not None else None,
            blur=(press.resolution_ns or 0) / span,
            arrived=(arrival - low) / span if ticks and arrival is not None else None,
        )
        for (beat, press), margin, arrival in zip(race, margins, arrivals, strict=True)
    ]
    notes = [f"Entry {won.entry.id}, timecode {won.entry.timecode}"]
    if fate := story.fates.get(won.entry.id):
        notes.append(fate)
    if len({press.clock for _, press in race}) > 1:
        notes.append("stamped by different clocks")
    title = f"{won.after.stage_title}, question {won.after.asked}"
    labels = [((tick - low) / span, duration(tick) if tick else "0") for tick in ticks]
    return Chart(title, "; ".join(notes), lanes, -low / span, labels)


def _margin_ns(press: Press) -> int | None:
    """How much later than the winner it was. None if the press has no clock stamp."""
    if press.resolution_ns is None:
        return None
    return 0 if press.outcome == "won" else press.margin_ns


def _journey_ns(press: Press) -> int:
    """How long after the time that counts it arrived."""
    return max(0, press.timed.arrived_ns - press.at_ns) if press.timed else 0


def _verdict(press: Press, margin_ns: int | None) -> str:
    if press.outcome == "won" and press.flag:
        return f"Won the floor, though {_FLAGS[press.flag]}"
    if press.outcome == "won":
        return "Won the floor on the draw" if press.tie else "Won the floor"
    if press.outcome == "early":
        return (
            f"Too early: locked out for {press.penalty_ms} ms" if press.penalty_ms else "Too early"
        )
    if press.outcome == "held":
        return "In time, but the show was held"
    if press.outcome != "late":
        return press.outcome.capitalize()
    if press.flag == "tie" and not margin_ns:
        return "Tied, and lost the draw"
    if margin_ns is None:
        return "Came later; no margin is claimed"
    margin = f"{duration(abs(margin_ns))} {'earlier' if margin_ns < 0 else 'later'}"
    return f"{margin}: {_FLAGS[press.flag]}" if press.flag else margin


def _device_and_clock(press: Press) -> str:
    if press.resolution_ns is None:
        return f"{press.device}; taken in the order given"
    basis = f"{press.device}; clock: {press.clock}; resolution {duration(press.resolution_ns)}"
    return f"{basis}; arrived {duration(_journey_ns(press))} after" if press.timed else basis


def duration(nanoseconds: int) -> str:
    """To the microsecond, with no more digits than that needs."""
    micro = round(nanoseconds / 1000)
    if abs(micro) < 1000:
        return f"{micro} µs"
    return f"{micro / 1000:,.3f}".rstrip("0").rstrip(".") + " ms"


def _ticks(low_ns: int, high_ns: int) -> list[int]:
    """Round figures, from at most `low_ns` to at least `high_ns`."""
    rough = max((high_ns - low_ns) / 4, 1000)
    power = 10 ** math.floor(math.log10(rough))
    step: int = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [n * step for n in range(math.floor(low_ns / step), math.ceil(high_ns / step) + 1)]
