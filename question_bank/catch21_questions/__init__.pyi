"""The package's API, as `docs/python-api.md` states it. Anything else is internal."""

from .errors import BankError
from .readers.draft import ImportHints
from .transfer.importing import ImportLabels, ImportReport, import_file

__all__ = ["BankError", "ImportHints", "ImportLabels", "ImportReport", "import_file"]
