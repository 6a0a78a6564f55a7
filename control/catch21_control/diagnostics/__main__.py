"""`NAME MODULE [ARGUMENT ...]` runs a child process's module with a diagnostic log of that name.

The log opens before the module is imported, so a library that will not load leaves a trace too.
"""

import runpy
import sys

from catch21_control.diagnostics import recording

if __name__ == "__main__":
    name, module = sys.argv[1:3]
    del sys.argv[1:3]
    with recording(name):
        runpy.run_module(module, run_name="__main__", alter_sys=True)
