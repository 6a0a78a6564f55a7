"""Reads the table of moves, and sorts its rows by the module that must answer for them."""

import os
import tomllib
from importlib import import_module
from typing import Any, Self


class Moves:
    """A place is written `module`, `module:name` or `module:Class.member`."""

    def __init__(self, modules: dict[str, str], names: dict[str, str]) -> None:
        self.modules = modules
        self.names = names
        # Both are keyed by today's module. Members are keyed by today's class too.
        self.attributes: dict[str, dict[str, str]] = {}
        self.members: dict[str, dict[tuple[str, str], str]] = {}
        for old, new in modules.items():
            package, _, name = old.rpartition(".")
            package = modules.get(package, package)
            if new != f"{package}.{name}":
                self.attributes.setdefault(package, {})[name] = new
        for old, new in names.items():
            module, _, name = old.partition(":")
            if "." in name:
                owner, _, member = old.rpartition(".")
                module, _, owner = self.today(owner).partition(":")
                self.members.setdefault(module, {})[owner, member] = new
            else:
                self.attributes.setdefault(modules.get(module, module), {})[name] = new

    @classmethod
    def read(cls) -> Self:
        # Not pathlib, which takes longer to import than this whole package.
        path = os.path.join(os.path.dirname(__file__), "moves.toml")  # noqa: PTH118, PTH120
        with open(path, "rb") as file:  # noqa: PTH123
            table = tomllib.load(file)
        return cls(table["modules"], table["names"])

    def today(self, place: str) -> str:
        """Where a released module's top-level name is now."""
        module, _, name = place.partition(":")
        return self.names.get(place, f"{self.modules.get(module, module)}:{name}")

    def concern(self, module: str) -> bool:
        return module in self.attributes or module in self.members or module in self.modules


def load(place: str) -> Any:
    module, _, path = place.partition(":")
    found = import_module(module)
    for name in path.split(".") if path else ():
        found = getattr(found, name)
    return found


def store(place: str, value: object) -> None:
    module, _, name = place.partition(":")
    setattr(import_module(module), name, value)
