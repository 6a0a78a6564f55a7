"""This machine's sound devices, through miniaudio."""

from typing import Any

import miniaudio

from catch21_graphics.sound.synth import RATE

PERIOD_MS = 30
_SYSTEMS = [miniaudio.Backend[name] for name in ("WASAPI", "COREAUDIO", "PULSEAUDIO", "ALSA")]
# What ALSA and PulseAudio offer when there is nothing to play on.
_DUMMY_DEVICES = ("Discard all samples", "Dummy Output")

DeviceError: type[Exception] = miniaudio.MiniaudioError


class DeviceList:
    """One connection to the sound system. It and `open_device` raise `DeviceError`."""

    def __init__(self) -> None:
        self._system = miniaudio.Devices(_SYSTEMS)
        # Listing would otherwise open each device, and fail altogether if one were busy.
        self._system._get_info = lambda *_: {}

    def present(self) -> dict[str, Any]:
        """Each device's id, by its name."""
        found = {each["name"]: each["id"] for each in self._system.get_playbacks()}
        return {name: id_ for name, id_ in found.items() if not name.startswith(_DUMMY_DEVICES)}


def device_names() -> list[str]:
    try:
        return list(DeviceList().present())
    except DeviceError:
        return []


def matching(wanted: str, names: list[str]) -> list[str]:
    """That name, or else every name with `wanted` in it, in any case."""
    return [wanted] if wanted in names else [n for n in names if wanted.casefold() in n.casefold()]


def open_device(device_id: Any) -> Any:
    """For 48 kHz stereo floats. None is the system's default."""
    return miniaudio.PlaybackDevice(
        miniaudio.SampleFormat.FLOAT32,
        sample_rate=RATE,
        buffersize_msec=PERIOD_MS,
        device_id=device_id,
        backends=_SYSTEMS,
        app_name="Catch 21",
    )
