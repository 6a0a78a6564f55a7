"""A game's markers as the files that editing programs import."""

from collections.abc import Sequence
from typing import Literal
from xml.etree import ElementTree

from catch21_control.audit.story import Story
from catch21_control.audit.text import legible
from catch21_control.reports.marked_moments import Marker, markers_of
from catch21_control.rules.refusal import Refusal
from catch21_control.smpte import RATES, rate_of_label, to_frame, to_label
from catch21_control.taping.entries import Entry

Style = Literal["resolve", "locators"]
"""Of a CMX 3600 edit decision list."""

MarkerFormat = Style | Literal["avid", "premiere"]
ENDINGS: dict[MarkerFormat, str] = {
    "resolve": ".edl",
    "locators": ".edl",
    "avid": ".txt",
    "premiere": ".xml",
}


def marker_file(story: Story, form: MarkerFormat, around: Sequence[Entry] = ()) -> bytes:
    if form == "avid":
        return _avid_text(markers_of(story, around)).encode()
    if form == "premiere":
        return _fcp7_xml(story, markers_of(story, around))
    return as_edl(story, form, around).encode()


def as_edl(story: Story, style: Style = "resolve", around: Sequence[Entry] = ()) -> str:
    """Each marker is one frame long, at its entry's timecode."""
    lines, mode = [f"TITLE: {_title(story)}"], None
    for number, (label, colour, text) in enumerate(markers_of(story, around), start=1):
        previous_mode, mode = mode, "DROP FRAME" if ";" in label else "NON-DROP FRAME"
        if mode != previous_mode:
            lines += [f"FCM: {mode}", ""]
        rate, text = rate_of(story, label), text.replace("|", "/")
        span = f"{label} {to_label(to_frame(label, rate) + 1, rate)}"
        comment = f" |C:ResolveColor{colour} |M:{text} |D:1"
        if style == "locators":
            # Readers of LOC lines take only colons. The FCM line says that frames are dropped.
            span = span.replace(";", ":")
            comment = f"* LOC: {label.replace(';', ':')} {colour.upper():<7} {text}"
        lines += [f"{number:03}  001      V     C        {span} {span}", comment, ""]
    return "\r\n".join(lines)


def rate_of(story: Story, label: str) -> str:
    return rate_of_label(label, str(story.start.data.details.get("rate")))


def _title(story: Story) -> str:
    options = story.game.options
    episode = f", episode {legible(options.episode)}" if options.episode else ""
    return f"Catch 21 game {story.taping.number} ({options.mode}){episode}"


def _avid_text(markers: list[Marker]) -> str:
    """Media Composer's columns: who, timecode, track, colour, comment, and length in frames."""
    return "".join(
        f"Catch 21\t{each.timecode}\tV1\t{each.colour.lower()}\t{each.text}\t1\r\n"
        for each in markers
    )


def _fcp7_xml(story: Story, markers: list[Marker]) -> bytes:
    """An empty sequence that starts at the first marker. The format gives markers no colour."""
    rates = [rate_of(story, marker.timecode) for marker in markers]
    rate = max(rates, key=rates.count)
    frames = [_nearest_frame(marker.timecode, rate) for marker in markers]
    day = to_frame(f"23:59:59:{round(RATES[rate]) - 1}", rate) + 1
    # A taping may run through midnight, so it starts after the longest stretch with no marker.
    start = frames[max(range(len(frames)), key=lambda at: (frames[at] - frames[at - 1]) % day)]
    places = [(frame - start) % day for frame in frames]
    root = ElementTree.Element("xmeml", version="4")
    sequence = _add(root, "sequence", name=_title(story), duration=max(places) + 1)
    speed = {"timebase": round(RATES[rate]), "ntsc": str(RATES[rate].denominator > 1).upper()}
    _add(sequence, "rate", **speed)
    shown = {"frame": start, "displayformat": "DF" if rate.endswith("df") else "NDF"}
    _add(_add(sequence, "timecode", string=to_label(start, rate), **shown), "rate", **speed)
    video = _add(_add(sequence, "media"), "video")
    picture = _add(_add(video, "format"), "samplecharacteristics", width=1920, height=1080)
    _add(picture, "rate", **speed)
    _add(video, "track")
    for place, marker in sorted(zip(places, markers, strict=True)):
        span = {"in": place, "out": -1}
        _add(sequence, "marker", name=marker.text, comment=marker.colour, **span)
    ElementTree.indent(root)
    body = ElementTree.tostring(root, "unicode")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE xmeml>\n{body}\n'.encode()


def _add(parent: ElementTree.Element, tag: str, **children: object) -> ElementTree.Element:
    element = ElementTree.SubElement(parent, tag)
    for name, value in children.items():
        ElementTree.SubElement(element, name).text = str(value)
    return element


def _nearest_frame(label: str, rate: str) -> int:
    try:
        return to_frame(label, rate)
    except Refusal:  # it was logged at another rate, which has a label that this one lacks
        frame = 2 if int(label[-2:]) < 2 else round(RATES[rate]) - 1
        return to_frame(f"{label[:-2]}{frame:02}", rate)
