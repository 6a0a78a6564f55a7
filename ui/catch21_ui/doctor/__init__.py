"""`catch21 doctor`: checks of this machine, and the bundle for a bug report.

It must work when a library does not. So each check runs in a process of its own, and the modules
outside `checks` import only the standard library until they need more.
"""
