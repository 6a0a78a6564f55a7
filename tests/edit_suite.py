"""Reads markers back as OpenTimelineIO does. Each reader gives a timecode and a text for each."""

import csv
import re

import opentimelineio as otio

from catch21_control.smpte import RATES


def read_markers(data, form, rate="29.97df"):
    fps, text = float(RATES[rate]), data.decode()
    if form == "premiere":
        timeline = otio.adapters.read_from_string(text, "fcp_xml")
        start = timeline.global_start_time
        return [
            (_label(start + each.marked_range.start_time, rate), each.name)
            for each in timeline.tracks.markers
        ]
    if form == "avid":  # it has no adapter for this format, so it reads only the timecodes
        rows = csv.reader(text.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
        return [
            (_label(otio.opentime.from_timecode(timecode, fps), rate), comment)
            for _, timecode, _, _, comment, _ in rows
        ]
    clips = otio.adapters.read_from_string(text, "cmx_3600", rate=fps).find_clips()
    if form == "resolve":  # it keeps Resolve's marker as a comment on its clip
        return [
            (
                _label(clip.source_range.start_time, rate),
                re.search(r"\|M:(.*) \|D", clip.metadata["cmx_3600"]["comments"][0])[1],
            )
            for clip in clips
        ]
    # It ignores the FCM line, so it counts these labels as non-drop.
    return [
        (_label(each.marked_range.start_time, rate.removesuffix("df")), each.name)
        for clip in clips
        for each in clip.markers
        if each.marked_range.start_time == clip.source_range.start_time
    ]


def _label(time, rate):
    return otio.opentime.to_timecode(time, time.rate, rate.endswith("df")).replace(";", ":")
