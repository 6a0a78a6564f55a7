"""The booth's windows and the command line. Importing this package loads no Qt."""

import catch21_compat

catch21_compat.install(__name__)
