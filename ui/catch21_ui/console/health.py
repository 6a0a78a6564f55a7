"""The health lamps, from what each part of the studio says of itself."""

from dataclasses import dataclass
from typing import Literal

from catch21_control.protocol.booth import BoothView
from catch21_control.protocol.hardware import HardwareLamp, OscView
from catch21_control.protocol.storage import StorageLamp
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
    hardware, storage = parts.get("hardware"), parts.get("storage")
    statuses = {name: LampStatus() for name in LAMPS}
    statuses |= {"Graphics": _graphics(view), "Sound": _sound(view)}
    if hardware:
        buzzers = _with_bad_packets(_reported(hardware["buzzers"]), hardware["osc"])
        statuses |= {"Buzzers": buzzers, "Shoe": _reported(hardware["shoe"])}
    if storage:
        statuses |= {"Disk": _reported(storage["disk"]), "Mirror": _reported(storage["mirror"])}
    return statuses


def _reported(lamp: HardwareLamp | StorageLamp) -> LampStatus:
    return LampStatus(
        _STATES.get(lamp["state"], "off"), _WORDS.get(lamp["state"], ""), lamp["text"]
    )


def _with_bad_packets(health: LampStatus, osc: OscView) -> LampStatus:
    bad = osc["malformed"] + osc["wildcards"]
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


def _of_outputs(view: BoothView, what: Literal["screen", "sound"]) -> LampStatus:
    reports = [output[what] for output in view["parts"].get("outputs", {}).get("graphics", [])]
    if not reports:
        state: LampState = "fault" if what == "screen" and view["mode"] == "show" else "off"
        if view["parts"].get("outputs", {}).get("without_token"):
            why = "An output is connected without a token, so its health is unknown: give --token."
            return LampStatus("fault" if state == "fault" else "warning", "No token", why)
        return LampStatus(state, "No output", "No graphics output is connected.")
    faults = [report for report in reports if not report["ok"]]
    detail = "; ".join(report["detail"] for report in faults or reports)
    return LampStatus("fault", "FAULT", detail) if faults else LampStatus("ok", "OK", detail)
