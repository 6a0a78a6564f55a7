"""The events of a game that a standards officer must be told of."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise

from catch21_control.audit.story import Story, StoryEntry
from catch21_control.rules.command_table import GameCommand
from catch21_control.rules.refusal import listed
from catch21_control.taping.entries import PHONE, Entry
from catch21_control.taping.kinds import EntryKind, of_a_later_release

_FLAGS = {
    "tie": ("Tie", "tied for the floor, and a logged draw decided it"),
    "unresolved": ("Close buzz", "was closer to the winner than the clock can resolve"),
    "earlier stamp": ("Earlier stamp", "was stamped first, but came after the floor was given"),
    "clamped": (
        "Time not believed",
        "claimed a time that was out of bounds, and was moved to them",
    ),
}
_CHECK_LASTS = timedelta(hours=24)


@dataclass(frozen=True)
class Irregularity:
    entry: Entry
    what: str
    detail: str


def irregularities(story: Story) -> list[Irregularity]:
    found = [
        *_unchecked(story),
        *_standing_alarms(story),
        *_from_paper(story),
        *_phones(story),
        *_clock_steps(story),
        *_floors_by_key(story),
    ]
    found += [each for beat in story.beats for each in _in_entry(story, beat)]
    return sorted(found, key=lambda each: each.entry.id)


def _in_entry(story: Story, beat: StoryEntry) -> Iterator[Irregularity]:
    entry, press = beat.entry, beat.entry.data.press
    for alarm in entry.data.details.get("raises", {}).values():
        yield Irregularity(entry, "Already aired", alarm.partition(":")[0])  # less its advice
    if heading := _heading(entry.kind):
        detail = beat.text
        if fate := story.fates.get(entry.id):
            detail += f" ({fate})"
        yield Irregularity(entry, heading, detail)
    elif entry.carried_out is GameCommand.ABANDON:
        yield Irregularity(entry, "Abandoned", entry.data.text)
    elif press and press.flag:
        what, detail = _FLAGS[press.flag]
        yield Irregularity(entry, what, f"{beat.after.name(press.seat)}’s press {detail}")


def _heading(kind: EntryKind) -> str | None:
    """None for a kind that is routine."""
    match kind:
        case "start" | "play" | "press" | "held" | "burnt" | "shuffle" | "shoe" | "time":
            return None
        case "wait":  # its game is listed as from paper
            return None
        case "hold" | "resume" | "certify" | "refusal" | "dismiss" | "backup" | "mirror":
            return None
        case "note" | "air" | "roll" | "pickup" | "switch" | "timecode" | "crew" | "check" | "tell":
            return None
        case "answer":
            return None
        case "amendment":
            return "Amended later"
        case "passed":
            return "Passed over"
        case "returned":
            return "Card put back"
        case "recovered":
            return "Log recovered"
        case "moved":
            return "Log moved"
        case "flood":
            return "Flood of refusals"
        case "spare":
            return "Spare buzzer"
        case "link":
            return "Phone or link"
        case "learnt":
            return "Control re-learnt"
        case "correction" | "undo" | "redo" | "peek" | "alarm" | "restart" | "takeover":
            pass
        case later:
            of_a_later_release(later)  # listed, so that it cannot go unmentioned
    return kind.capitalize()


def _unchecked(story: Story) -> Iterator[Irregularity]:
    """A check counts if it was made since the last episode, and before the first question."""
    if story.game.tableau:
        return
    before_play = [beat.entry for beat in story.beats if not beat.after.asked]
    since_us = story.start.clock_us - _CHECK_LASTS // timedelta(microseconds=1)
    latest = {
        str(entry.data.details.get("item")): entry
        for entry in (*story.lead_in, *before_play)
        if entry.kind == "check" and entry.clock_us >= since_us
    }
    results = {item: entry.data.details.get("result") for item, entry in latest.items()}
    seats = [seat for seat in "123" if results.get(f"buzzer{seat}") not in ("ok", "failed")]
    if seats:
        which = (
            f"Buzzer {seats[0]} was" if len(seats) == 1 else f"Buzzers {listed(seats, 'and')} were"
        )
        yield Irregularity(story.start, "Not checked", f"{which} not checked before this episode")
    for item, entry in latest.items():
        if results[item] == "failed":
            yield Irregularity(
                entry, "Check failed", ": ".join(filter(None, [item, entry.data.text]))
            )


def _standing_alarms(story: Story) -> Iterator[Irregularity]:
    standing: dict[str, Entry] = {}
    for entry in story.lead_in:
        if entry.kind == "alarm":
            standing[str(entry.data.details.get("alarm"))] = entry
        details = entry.data.details
        for key in (*details.get("alarms", ()), *details.get("clears", ())):
            standing.pop(key, None)
    for entry in standing.values():
        yield Irregularity(
            entry, "Alarm", f"From before the game, never cleared: {entry.data.text}"
        )


def _floors_by_key(story: Story) -> Iterator[Irregularity]:
    """With buzzers in use, a floor given by the operator's key was won by no press."""
    presses = [(beat, press) for beat in story.beats if (press := beat.entry.data.press)]
    checked = any(
        entry.data.details.get("result") == "ok"
        and entry.data.details.get("item", "").startswith("buzzer")
        for entry in (*story.lead_in, *story.entries)
    )
    if not checked and all(press.resolution_ns is None for _, press in presses):
        return
    for beat, press in presses:
        by_key = press.outcome == "won" and press.resolution_ns is None
        if by_key and not beat.entry.data.details.get("paper"):
            detail = f"{beat.after.name(press.seat)} was given the floor from {press.device}"
            fate = f" ({story.fates[beat.entry.id]})" if beat.entry.id in story.fates else ""
            yield Irregularity(beat.entry, "Floor by key", f"{detail}, not by a buzzer{fate}")


def _phones(story: Story) -> Iterator[Irregularity]:
    if story.game.options.mode != "show":
        return
    phones = dict.fromkeys(
        f"{story.game.name(press.seat)} ({press.device})"
        for entry in story.entries
        if (press := entry.data.press) and press.device.startswith(f"{PHONE} ")
    )
    if phones:
        caution = (
            "A touch screen’s own delay is not measured, and a doctored phone looks like a slow one"
        )
        yield Irregularity(
            story.start, "Phones as buzzers", f"{listed(list(phones), 'and')}. {caution}"
        )


def _from_paper(story: Story) -> Iterator[Irregularity]:
    if typed := [entry for entry in story.entries if entry.data.details.get("paper")]:
        detail = f"Entries {typed[0].id} to {typed[-1].id} include {len(typed)} from a paper record"
        yield Irregularity(typed[0], "From paper", f"{detail}, timed when they were entered")


def _clock_steps(story: Story) -> Iterator[Irregularity]:
    for earlier, entry in pairwise(story.entries):
        if entry.at < earlier.at:
            detail = f"The machine’s clock went back from {earlier.at} to {entry.at}"
            yield Irregularity(
                entry, "Clock stepped", f"{detail}; the entries’ order is not affected"
            )
