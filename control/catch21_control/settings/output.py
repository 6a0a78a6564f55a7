"""The `[output]`, `[screens]` and `[sound]` tables."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from catch21_control.settings.table import Table

LIVE_RATES = ("50", "59.94", "60")


class OutputSettings(Table):
    theme: str = "studio"
    layout: Literal["full", "overlay"] = "full"
    rate: float | str = 60
    size: str = ""  # "1920x1080" or "1080p"; the screen's own if empty
    screen: str | int = ""  # a monitor's name or number; any spare one if empty
    windowed: bool = False
    key_screen: str | int = ""  # with this, `screen` carries the fill
    fill: Literal["premultiplied", "straight"] = "premultiplied"
    chroma: Literal["none", "green", "blue"] = "none"
    ndi: str = ""  # the source's name; off if empty
    logo: str = ""  # a picture, in place of the theme's logo

    def __post_init__(self) -> None:
        if self.rate_name not in LIVE_RATES:
            raise ValueError(f"`rate` must be 50, 59.94 or 60, not {self.rate_name}")

    def theme_source(self, settings_file: Path | None) -> str:
        """For `load_theme`: a built-in name, or a file found from the settings file's folder."""
        return (
            _relative_to_settings(settings_file, self.theme)
            if Path(self.theme).suffix
            else self.theme
        )

    def logo_file(self, settings_file: Path | None) -> str:
        return self.logo and _relative_to_settings(settings_file, self.logo)

    @property
    def rate_name(self) -> str:
        return self.rate if isinstance(self.rate, str) else f"{self.rate:g}"


class ScreenSettings(Table):
    """Where the console opens each studio screen: a monitor, "window", or nowhere if empty."""

    host: str | int = ""
    podium1: str | int = ""
    podium2: str | int = ""
    podium3: str | int = ""


class SoundSettings(Table):
    mute: bool = False
    device: str = ""  # the system's default if empty; "none" for no sound
    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 1.0
    delay_ms: Annotated[int, msgspec.Meta(ge=0, le=2000)] = 0  # to match a slow picture path
    files: dict[str, str] = msgspec.field(default_factory=dict)  # sound name to file; "" silences
    music_volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 1.0  # within `volume`
    music_mute: bool = False

    def desk_options(self, settings_file: Path | None) -> dict[str, Any]:
        """Keywords for a `SoundController`, with files relative to the settings file."""
        files = {
            name: path and _relative_to_settings(settings_file, path)
            for name, path in self.files.items()
        }
        return msgspec.structs.asdict(self) | {"files": files}


def _relative_to_settings(settings_file: Path | None, name: str) -> str:
    folder = settings_file.parent if settings_file else Path()
    # Unlike Path's, this leaves an unknown user's ~ as it is, to be reported as a missing file.
    return str(folder / os.path.expanduser(name))  # noqa: PTH111
