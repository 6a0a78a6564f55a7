"""The monitors to choose from, and the choices that would put two pictures on one."""

from msgspec.structs import asdict

from catch21_control.settings.output import OutputSettings, ScreenSettings
from catch21_graphics.outputs.window import describe_screen, find_screen, screen_name, screens

NO_WINDOW = "none"


def monitor_choices() -> dict[str, str]:
    """The first is left out: a full-screen picture there would cover the console."""
    return {screen_name(screen): describe_screen(screen) for screen in screens()[1:]}


def clash(output: OutputSettings, studio: ScreenSettings) -> str:
    """Why these cannot work together, or else nothing. The host's screen has the answers on it."""
    if output.key_screen and output.chroma != "none":
        return "Choose either a key or a chroma colour: a fill must be over black."
    places = {f"the {name} screen": str(place) for name, place in asdict(studio).items()}
    if not output.windowed and output.screen != NO_WINDOW:
        key = find_screen(str(output.key_screen))
        spare = next((screen_name(each) for each in screens()[1:] if each is not key), "")
        places |= {"the programme": str(output.screen) or spare, "the key": str(output.key_screen)}
    taken: dict[str, str] = {}
    for what, place in places.items():
        if screen := find_screen(place):
            name = screen_name(screen)
            if name in taken:
                return f"{name} cannot show both {taken[name]} and {what}: move one of them first."
            taken[name] = what
    return ""
