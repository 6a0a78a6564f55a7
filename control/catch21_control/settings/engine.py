"""The `[engine]` table: where the engine listens, and its timecode."""

from typing import Literal

from catch21_control.settings.table import Port, Table

FrameRate = Literal["23.976", "24", "25", "29.97", "29.97df", "30"]


class EngineSettings(Table):
    listen: str = "127.0.0.1"
    port: Port = 8021
    hosts: tuple[str, ...] = ()  # names and addresses, besides loopback, that clients may use
    origins: tuple[str, ...] = ()  # web pages that may read from the engine
    timecode_rate: FrameRate = "29.97df"
    devices: str = ""  # the network that other devices are let in from, by its interface's name
