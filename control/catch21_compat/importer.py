"""The import hook: an old module path gives the very module that it became."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from catch21_compat.moves import Moves
from catch21_compat.old_names import add_old_names


class Finder:
    def __init__(self, moves: Moves) -> None:
        self.moves = moves
        self.packages: set[str] = set()

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        parent = name.rpartition(".")[0]
        if parent.partition(".")[0] not in self.packages:
            return None
        # Under a package's old path, `path` is the new folder, where every module has a new name.
        under_old_path = getattr(sys.modules.get(parent), "__name__", parent) != parent
        if under_old_path:
            new = self.moves.modules.get(name)
            leaf = name.rpartition(".")[2]
            today = f"{sys.modules[parent].__name__}.{leaf}"
            return _alias(name, new or today) if new or self._find(today, path) else None
        if not self.moves.concern(name):
            return None
        if spec := self._find(name, path):
            spec.loader = _AddingOldNames(spec.loader, self.moves)  # type: ignore[assignment]
            return spec
        return _alias(name, self.moves.modules[name]) if name in self.moves.modules else None

    def _find(self, name: str, path: Sequence[str] | None) -> ModuleSpec | None:
        """What Python would find without us, unless it is a folder that an upgrade left empty."""
        for finder in sys.meta_path:
            if not isinstance(finder, Finder) and (spec := finder.find_spec(name, path)):
                return spec if spec.origin else None
        return None


def _alias(old: str, new: str) -> ModuleSpec:
    return ModuleSpec(old, _Alias(new))  # type: ignore[arg-type]


class _Alias:
    """A loader. It has no base class, because `importlib.abc` is slow to import."""

    def __init__(self, new: str) -> None:
        self._new = new

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(self._new)

    def get_code(self, name: str) -> CodeType:
        """What `python -m` runs."""
        run = f"import runpy; runpy.run_module({self._new!r}, run_name='__main__', alter_sys=True)"
        return compile(run, f"<{name}>", "exec")


class _AddingOldNames:
    """A module's own loader, with one more step."""

    def __init__(self, loader: Any, moves: Moves) -> None:
        self._loader = loader
        self._moves = moves

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        add_old_names(module, self._moves)
