"""Keeps the names of earlier releases working. `moves.toml` says where each one went.

Every process loads this package, so it imports only the standard library. Our own source never
uses an old name: they exist at run time alone, where `mypy` cannot see them.
"""

import sys

from catch21_compat.importer import Finder
from catch21_compat.moves import Moves
from catch21_compat.old_names import add_old_names

__all__ = ["install"]

_finder = Finder(Moves.read())


def install(package: str) -> None:
    """Make the old names in `package` work. The package's `__init__` calls this."""
    if _finder not in sys.meta_path:
        # First, or a moved package's modules would be loaded again under their old names.
        sys.meta_path.insert(0, _finder)
    _finder.packages.add(package)
    add_old_names(sys.modules[package], _finder.moves)
