"""A game's moments as markers for the edit suite, in a CMX 3600 edit decision list."""

from collections.abc import Iterator
from typing import Literal

from catch21_control.audit.irregularities import irregularities
from catch21_control.audit.story import Story, StoryEntry
from catch21_control.audit.text import legible
from catch21_control.rules import events as e
from catch21_control.rules.refusal import Refusal
from catch21_control.smpte import RATES, to_frame, to_label

Style = Literal["resolve", "locators"]

# The first that applies colours the marker.
_COLOURS: tuple[tuple[str, tuple[type, ...]], ...] = (
    ("Green", (e.Made21, e.RoundWon, e.BoardDecided, e.Eliminated, e.SolitaireEnded)),
    ("Cyan", (e.Busted, e.Froze, e.ChipPlayed, e.ColumnCleared)),
    ("Blue", (e.GameStarted, e.StageStarted, e.QuestionAsked, e.WhatIfStarted)),
)
_BY_KIND = {"note": "Yellow", "pickup": "Yellow", "hold": "Red", "resume": "Red", "time": "Green"}
_LONGEST = 240


def as_edl(story: Story, style: Style = "resolve") -> str:
    """Each marker is one frame long, at its entry's timecode."""
    frames: dict[str, tuple[str, list[str]]] = {}
    for beat, colour, text in _marks(story):
        # Editing programs keep only one marker on a frame, so texts are joined.
        frames.setdefault(beat.entry.timecode, (colour, []))[1].append(text)
    logged_rate = str(story.start.data.details.get("rate"))
    lines = [f"TITLE: Catch 21 game {story.taping.number} ({story.game.options.mode})"]
    mode = None
    for number, (label, (colour, texts)) in enumerate(frames.items(), start=1):
        previous_mode, mode = mode, "DROP FRAME" if ";" in label else "NON-DROP FRAME"
        if mode != previous_mode:
            lines += [f"FCM: {mode}", ""]
        span = f"{label} {_next_frame(label, logged_rate)}"
        lines.append(f"{number:03}  001      V     C        {span} {span}")
        text = legible(" / ".join(texts)).replace("|", "/")
        if style == "resolve":
            lines += [f" |C:ResolveColor{colour} |M:{text} |D:1", ""]
        else:
            lines += [f"* LOC: {label} {colour.upper():<7} {text}", ""]
    return "\r\n".join(lines)


def _marks(story: Story) -> Iterator[tuple[StoryEntry, str, str]]:
    irregular = {each.entry.id for each in irregularities(story)} - {story.start.id}
    for beat in story.beats:
        entry, text = beat.entry, beat.text[:_LONGEST]
        colour = "Red" if entry.id in irregular else _BY_KIND.get(entry.kind) or _colour(beat)
        if colour and (fate := story.fates.get(entry.id)):
            yield beat, "Red", f"Do not use, {fate}: {text}"
        elif colour:
            yield beat, colour, text


def _colour(beat: StoryEntry) -> str | None:
    events = [event for play in beat.entry.data.plays for event in play.events]
    fitting = (name for name, kinds in _COLOURS if any(isinstance(each, kinds) for each in events))
    return next(fitting, None)


def _next_frame(label: str, logged_rate: str) -> str:
    """Incoming timecode may have changed the rate since the game began."""
    likely = ["29.97df"] if ";" in label else [logged_rate.removesuffix("df"), "30"]
    for rate in filter(RATES.__contains__, likely):
        try:
            return to_label(to_frame(label, rate) + 1, rate)
        except Refusal:
            continue
    return label
