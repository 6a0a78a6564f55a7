"""The health lamps, from what each part of the studio says of itself."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from catch21_control.views.booth import BoothView
from catch21_ui.widgets.style import LampState

LAMPS = ("Buzzers", "Shoe", "Graphics", "Sound", "Disk", "Mirror")
_STATES: dict[str, LampState] = {"ok": "ok", "warning": "warning", "alarm": "fault"}
_WORDS = {
    "ok": "OK",
    "warning": "Check",
    "alarm": "FAULT",
    "off": "Off",
    "unmonitored": "Unmonitored",
}


@dataclass(frozen=True)
class LampStatus:
    state: LampState = "off"
    word: str = "Unknown"
    detail: str = "Nothing is known until the engine answers."


def lamps(view: BoothView) -> dict[str, LampStatus]:
    parts = view["parts"]
    hardware, storage = parts.get("hardware", {}), parts.get("storage", {})
    return {
        "Buzzers": _with_bad_packets(_reported(hardware.get("buzzers")), hardware.get("osc", {})),
        "Shoe": _reported(hardware.get("shoe")),
        "Graphics": _graphics(view),
        "Sound": _sound(view),
        "Disk": _reported(storage.get("disk")),
        "Mirror": _reported(storage.get("mirror")),
    }


def _reported(lamp: Mapping[str, str] | None) -> LampStatus:
    if not lamp:
        return LampStatus()
    return LampStatus(
        _STATES.get(lamp["state"], "off"), _WORDS.get(lamp["state"], ""), lamp["text"]
    )


def _with_bad_packets(health: LampStatus, osc: Mapping[str, Any]) -> LampStatus:
    bad = osc.get("malformed", 0) + osc.get("wildcards", 0)
    if not bad or health.state == "fault":
        return health
    detail = f"{health.detail} Malformed or wildcard OSC packets ignored: {bad:,}."
    return LampStatus(health.state, f"{bad:,} bad OSC", detail)


def _graphics(view: BoothView) -> LampStatus:
    health = _of_outputs(view, "screen")
    showing = [name for name in ("bars", "guides") if dict(view["switches"])[name]]
    if showing and health.state != "fault":
        return LampStatus("warning", f"{showing[0].upper()} ON", f"The {showing[0]} are on air.")
    return health


def _sound(view: BoothView) -> LampStatus:
    if view["switches"]["mute"]:
        return LampStatus("warning", "MUTED", "The sound is muted.")
    return _of_outputs(view, "sound")


def _of_outputs(view: BoothView, what: str) -> LampStatus:
    reports = [output[what] for output in view["parts"].get("outputs", {}).get("graphics", [])]
    if not reports:
        state: LampState = "fault" if what == "screen" and view["mode"] == "show" else "off"
        return LampStatus(state, "No output", "No graphics output is connected.")
    faults = [report for report in reports if not report["ok"]]
    detail = "; ".join(report["detail"] for report in faults or reports)
    return LampStatus("fault", "FAULT", detail) if faults else LampStatus("ok", "OK", detail)
