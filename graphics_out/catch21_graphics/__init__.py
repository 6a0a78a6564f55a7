"""The on-air picture and sound, drawn from the public view and its cues."""

import catch21_compat

catch21_compat.install(__name__)
