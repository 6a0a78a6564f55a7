"""The `[storage]` table: the mirror, and when to warn of a filling disk."""

from pathlib import Path
from typing import Annotated

import msgspec

from catch21_control.errors import Problem
from catch21_control.settings.table import Table


class StorageSettings(Table):
    mirror: str = ""  # a folder on another disk or a share; off if empty
    low_space_mb: Annotated[int, msgspec.Meta(ge=0)] = 200

    def mirror_folder(self, settings_file: Path | None) -> Path | None:
        """A relative one is found from the settings file's folder."""
        beside = settings_file.parent if settings_file else Path()
        try:
            return (beside / Path(self.mirror).expanduser()).absolute() if self.mirror else None
        except RuntimeError:
            raise Problem(
                f"The setting `storage.mirror` is wrong: “{self.mirror[:80]}” is in the home folder"
                " of a user that this machine does not have."
            ) from None
