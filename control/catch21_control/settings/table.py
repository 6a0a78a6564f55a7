"""What every table of the settings file has in common."""

from typing import Annotated

import msgspec

Port = Annotated[int, msgspec.Meta(ge=0, le=65535)]


class Table(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Unknown keys are refused, so that a misspelt one is not silently ignored."""
