"""Makes a loaded module, and its classes, answer to their old names."""

from importlib import import_module
from importlib.machinery import PathFinder
from types import ModuleType
from typing import Any

from catch21_compat.moves import Moves, load, store


def add_old_names(module: ModuleType, moves: Moves) -> None:
    name = module.__name__
    for (owner, member), place in moves.members.get(name, {}).items():
        # A place with a dot after its colon is another member; any other is a stand-in.
        _, dot, renamed = place.partition(":")[2].partition(".")
        setattr(getattr(module, owner), member, _Renamed(renamed) if dot else _StandIn(place))
    if name in moves.attributes or name in moves.modules:
        module.__class__ = _module_class(moves.attributes.get(name, {}), moves.modules.get(name))


def _module_class(places: dict[str, str], successor: str | None) -> type[ModuleType]:
    """`successor` is set when the module's path once belonged to another, and names that one."""
    replaced: dict[str, list[object]] = {}

    def place_of(module: ModuleType, name: str) -> str | None:
        if name in places:
            return places[name]
        if not successor or name.startswith("__") or _has_submodule(module, name):
            return None
        return f"{successor}:{name}" if hasattr(import_module(successor), name) else None

    class ModuleWithOldNames(ModuleType):
        def __getattr__(self, name: str) -> Any:
            if name == "__all__":  # for `import *`
                names = [*vars(self), *(old for old, place in places.items() if ":" in place)]
                names += _public_names(import_module(successor)) if successor else []
                return [each for each in names if not each.startswith("_")]
            if place := place_of(self, name):
                return load(place)
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

        def __setattr__(self, name: str, value: object) -> None:
            """Patching an old name patches the new one, which is the one that our code reads."""
            own = name in vars(self) or isinstance(value, ModuleType)  # importing a submodule
            if not own and (place := place_of(self, name)) and ":" in place:
                replaced.setdefault(name, []).append(load(place))
                store(place, value)
            else:
                super().__setattr__(name, value)

        def __delattr__(self, name: str) -> None:
            """pytest and `mock` undo a patch by deleting it, as the name is not in `vars`."""
            if replaced.get(name) and (place := place_of(self, name)):
                store(place, replaced[name].pop())
            else:
                super().__delattr__(name)

    return ModuleWithOldNames


def _public_names(module: ModuleType) -> list[str]:
    return list(getattr(module, "__all__", vars(module)))


def _has_submodule(module: ModuleType, name: str) -> bool:
    return PathFinder.find_spec(name, vars(module).get("__path__", [])) is not None


class _Renamed:
    """A method, property or attribute under its old name."""

    def __init__(self, new: str) -> None:
        self._new = new

    def __get__(self, instance: object, owner: type) -> Any:
        return getattr(owner if instance is None else instance, self._new)

    def __set__(self, instance: object, value: object) -> None:
        setattr(instance, self._new, value)


class _StandIn:
    """A function or property in `stand_ins`, as a member. It is loaded when first used."""

    def __init__(self, place: str) -> None:
        self._place = place

    def __get__(self, instance: object, owner: type) -> Any:
        found = load(self._place)
        return found.__get__(instance, owner) if hasattr(found, "__get__") else found

    def __set__(self, instance: object, value: object) -> None:
        found = load(self._place)
        if not isinstance(found, property):
            raise AttributeError(f"{self._place} cannot be set")
        found.__set__(instance, value)
