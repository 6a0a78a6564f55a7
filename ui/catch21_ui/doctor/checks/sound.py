"""Whether the sound device and the sound files in the settings are there. It plays nothing."""

from collections.abc import Iterator

from catch21_control.home import default_settings
from catch21_graphics.sound.devices import (
    DeviceError,
    DeviceList,
    device_names,
    matching,
    open_device,
)
from catch21_graphics.sound.kit import SoundKit
from catch21_ui.doctor.checks.settings import usable_settings
from catch21_ui.doctor.findings import Files, Finding, fault, ok, warning


def check(files: Files) -> Iterator[Finding]:
    sound = usable_settings(files).sound
    if sound.device == "none":
        yield ok("Sound is switched off in the settings.")
        return
    names = device_names()
    yield from (ok(f"Device: {name}.") for name in names)
    found = matching(sound.device, names)
    choose = "set `device` under [sound] to a name listed here."
    if sound.device and not found:
        yield fault(f"The sound device “{sound.device}” is missing.", f"Plug it in, or {choose}")
    elif sound.device and len(found) > 1:
        yield fault(f"“{sound.device}” fits {len(found)} devices.", f"To choose one, {choose}")
    elif not names:
        advice = 'Plug one in and start the sound system, or set `device = "none"` under [sound].'
        yield warning("There is no sound device, so the show will be silent.", advice)
    elif not _opens(found[0] if sound.device else ""):
        text = (
            f"The sound device {found[0] if sound.device else 'of this system'} cannot be opened."
        )
        advice = f"Unless a running show has it, close the program that does, or {choose}"
        yield warning(text, advice)
    if sound.mute or not sound.volume:
        yield warning("The settings silence the sound.", "See `mute` and `volume` under [sound].")
    own = sound.desk_options(files.settings or default_settings())["files"]
    for problem in SoundKit(own, sound.volume).faults:
        yield warning("A sound of your own cannot be used.", "Correct [sound.files].", problem)


def _opens(name: str) -> bool:
    """ALSA lists its plug-ins as devices even when there is nothing to play on."""
    try:
        open_device(DeviceList().present().get(name)).close()
    except DeviceError:
        return False
    return True
