"""The studio's one settings file. Each table has a module here."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import Any

import msgspec

from catch21_control import tomlfile
from catch21_control.disk import flush_to_disk
from catch21_control.errors import Problem
from catch21_control.settings.console import ConsoleSettings
from catch21_control.settings.engine import EngineSettings
from catch21_control.settings.hardware import (
    BuzzerSettings,
    ControllerSettings,
    CueSettings,
    KeyboardSettings,
    MidiSettings,
    OscSettings,
    ShoeSettings,
)
from catch21_control.settings.output import OutputSettings, ScreenSettings, SoundSettings
from catch21_control.settings.storage import StorageSettings
from catch21_control.settings.table import Table


class Settings(Table):
    engine: EngineSettings = msgspec.field(default_factory=EngineSettings)
    osc: OscSettings = msgspec.field(default_factory=OscSettings)
    midi: MidiSettings = msgspec.field(default_factory=MidiSettings)
    buzzers: BuzzerSettings = msgspec.field(default_factory=BuzzerSettings)
    shoe: ShoeSettings = msgspec.field(default_factory=ShoeSettings)
    cues: CueSettings = msgspec.field(default_factory=CueSettings)
    output: OutputSettings = msgspec.field(default_factory=OutputSettings)
    sound: SoundSettings = msgspec.field(default_factory=SoundSettings)
    storage: StorageSettings = msgspec.field(default_factory=StorageSettings)
    console: ConsoleSettings = msgspec.field(default_factory=ConsoleSettings)
    keyboard: KeyboardSettings = msgspec.field(default_factory=KeyboardSettings)
    controllers: ControllerSettings = msgspec.field(default_factory=ControllerSettings)
    screens: ScreenSettings = msgspec.field(default_factory=ScreenSettings)


def load_settings(path: Path | None) -> Settings:
    """The settings in `path`; the defaults while there is no such file."""
    if path is None or not path.exists():
        return Settings()
    return tomlfile.read(path, Settings, "settings")


def save_settings(path: Path, table: str, values: Mapping[str, Any]) -> Settings:
    """Set keys of one table, keeping the rest of the file and its comments. None removes a key."""
    import tomlkit  # slow to import, and the engine must restart fast

    text = tomlfile.read_text(path, "settings") if path.exists() else ""
    tomlfile.check_depth(text, path, "settings")
    try:
        document = tomlkit.parse(text)
    except ValueError as error:
        raise Problem(f"The settings file {path} is not valid TOML: {error}.") from None
    section = document.setdefault(table, tomlkit.table())
    with _above_the_next_heading(section):
        for key, value in values.items():
            if value is None:
                section.pop(key, None)
            else:
                section[key] = _written(value, section.get(key))
    settings = tomlfile.convert(document.unwrap(), Settings, path, "settings")
    raw = tomlkit.dumps(document).encode()
    if len(raw) > tomlfile.LIMIT_BYTES:
        raise Problem(f"The settings file {path} would be over the limit of 256 KB.")
    draft = path.with_name(f"{path.name}.{os.getpid()}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            file.write(raw)
            file.flush()
            flush_to_disk(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise Problem(f"The settings file {path} cannot be saved: {error.strerror}.") from None
    return settings


@contextmanager
def _above_the_next_heading(section: object) -> Iterator[None]:
    """Comments after a table's last blank line head the next table, so new keys go before them."""
    from tomlkit.items import Table, Whitespace

    body = section.value.body if isinstance(section, Table) else []
    tail = list(takewhile(lambda line: line[0] is None, reversed(body)))
    count = next((n + 1 for n, (_, item) in enumerate(tail) if isinstance(item, Whitespace)), 0)
    heading = [body.pop() for _ in range(count)]
    yield
    body.extend(reversed(heading))


def _written(value: object, before: object) -> object:
    """In a list of tables, each one that stays is kept as it was written, with its comments."""
    import tomlkit.items

    plain = msgspec.to_builtins(value)
    if not (isinstance(before, tomlkit.items.AoT) and isinstance(value, list | tuple) and value):
        return plain
    unused, tables = list(before), tomlkit.aot()
    for wanted, fresh in zip(value, plain, strict=True):
        same = (n for n, old in enumerate(unused) if _reads_as(old.unwrap(), wanted))
        index = next(same, None)
        tables.append(fresh if index is None else unused.pop(index))
    return tables


def _reads_as(written: object, wanted: object) -> bool:
    try:
        return msgspec.convert(written, type(wanted)) == wanted
    except msgspec.ValidationError:
        return False
