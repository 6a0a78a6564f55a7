"""The question bank and its file formats. Nothing here loads Qt."""

import catch21_compat

catch21_compat.install(__name__)
