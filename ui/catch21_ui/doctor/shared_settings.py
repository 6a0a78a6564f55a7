"""The settings as they go into a bundle: an allow-list, so a new setting is withheld until named.

The file itself never goes: its comments, commands, cue arguments and shoe tags could be secret.
"""

import re

WITHHELD = "(withheld)"
_SHARED = {
    "engine": "listen port hosts timecode_rate",
    "osc": "listen port",
    "osc.senders": "address role port",
    "osc.bindings": "sender",
    "midi": "system inputs",
    "midi.bindings": "type channel number device",
    "buzzers": "heartbeat_s stuck_s",
    "shoe": "double_read_ms",
    "cues.osc": "on host port seat",
    "cues.midi": "on device type number channel value seat",
    "output": "theme layout rate size screen key_screen fill chroma ndi",
    "sound": "device volume delay_ms",
    "storage": "mirror low_space_mb",
    "console": "scanner_gap_ms",
}
_NAMED_BY_THE_USER = ("shoe.tags", "sound.files", "console.keys")


def shareable_settings(value: object, path: str = "") -> object:
    """`value` is the parsed file, valid or not."""
    table, _, key = path.rpartition(".")
    if isinstance(value, dict):
        if path in _NAMED_BY_THE_USER or not all(re.fullmatch(r"[a-z_]{1,24}", k) for k in value):
            return f"({len(value)} withheld)"
        return {k: shareable_settings(v, f"{path}.{k}".lstrip(".")) for k, v in value.items()}
    if isinstance(value, list):
        return [shareable_settings(item, path) for item in value]
    shared = isinstance(value, bool) or key in _SHARED.get(table, "").split()
    return value if shared else WITHHELD
