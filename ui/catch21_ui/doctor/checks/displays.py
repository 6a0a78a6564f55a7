"""Whether Qt can open a window, and whether the monitors suit the settings. It opens none."""

from collections.abc import Iterator

from catch21_control.errors import Problem
from catch21_graphics.outputs.window import describe_screen, find_screen, screens
from catch21_ui.doctor.checks.settings import usable_settings
from catch21_ui.doctor.findings import Files, Finding, fault, ok, warning
from catch21_ui.widgets.application import start_app

_NOT_MONITORS = ("", "none", "window")
_CONSOLE = (1366, 768)


def check(files: Files) -> Iterator[Finding]:
    output = usable_settings(files).output
    try:
        app = start_app()
    except Problem as problem:
        advice = "For the console or the output, run from a desktop. The engine alone needs none."
        yield warning(str(problem), advice)
        return
    if app.platformName() in ("offscreen", "minimal"):
        yield warning("Qt is set to draw off screen.", "Unset QT_QPA_PLATFORM to see windows.")
    found = screens()
    for number, screen in enumerate(found, 1):
        yield ok(f"Screen {number}: {describe_screen(screen)}.")
    if found and (found[0].size().width() < _CONSOLE[0] or found[0].size().height() < _CONSOLE[1]):
        text = f"The first screen has less room than the console’s {_CONSOLE[0]}×{_CONSOLE[1]}."
        yield warning(text, "Raise its resolution or lower its scaling, or the text will be small.")
    for key, wanted in (("screen", str(output.screen)), ("key_screen", str(output.key_screen))):
        if wanted not in _NOT_MONITORS and not find_screen(wanted):
            advice = f"Plug it in, or set `{key}` under [output] to a screen listed here."
            yield fault(f"The output’s monitor “{wanted}” is not connected.", advice)
    if len(found) == 1 and not (output.screen or output.windowed or output.ndi):
        advice = "For a full-screen output, plug in another and extend the desktop onto it."
        yield warning("There is one screen, so the output will be a window.", advice)
    if len({screen.geometry().topLeft().toTuple() for screen in found}) < len(found):
        advice = "Extend the desktop: a mirrored console would show its answers on air."
        yield warning("Two screens show the same picture.", advice)
