"""Whether MIDI works, and the devices in the settings are there. It opens none of their ports."""

from collections.abc import Iterator

from catch21_control.hardware.midi.systems import ENGINE_CLIENT, NoMidi, find_system, name_ports
from catch21_ui.doctor.checks.settings import usable_settings
from catch21_ui.doctor.findings import Files, Finding, fault, ok, warning

_GET_MIDI = (
    "For MIDI, install Catch 21 with its `midi` extra; on Linux, also run `modprobe snd-seq` and"
    " join the `audio` group, or start JACK. To do without, set `enabled = false` under [midi]."
)


def check(files: Files) -> Iterator[Finding]:
    settings = usable_settings(files)
    midi = settings.midi
    if not midi.enabled:
        yield ok("MIDI is switched off in the settings.")
        return
    wanted = {
        "input": {*midi.inputs, *(binding.device for binding in midi.bindings if binding.device)},
        "output": {cue.device for cue in settings.cues.midi},
    }
    try:
        present = _ports(find_system(midi.system))
    except NoMidi as why:
        yield (fault if any(wanted.values()) or midi.bindings else warning)(str(why), _GET_MIDI)
        return
    for side, names in present.items():
        yield ok(f"{side.capitalize()}s: {', '.join(names) or 'none'}.")
        for name in sorted(wanted[side].difference(names)):
            advice = "Plug it in, or change its name in the settings to one listed here."
            yield fault(f"The MIDI {side} “{name}” is missing.", advice)


def _ports(system: str) -> dict[str, list[str]]:
    try:
        import rtmidi
    except ImportError as error:
        raise NoMidi(f"python-rtmidi cannot be loaded ({error}).") from None
    api, found = getattr(rtmidi, f"API_{system}"), {}
    try:
        for side, kind in (("input", rtmidi.MidiIn), ("output", rtmidi.MidiOut)):
            client = kind(api, ENGINE_CLIENT)
            found[side] = list(name_ports(client.get_ports(), {}).values())
            client.delete()
    except rtmidi.RtMidiError as error:
        raise NoMidi(f"The MIDI system cannot be opened ({error}).") from None
    return found
