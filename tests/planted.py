"""Plants a bug or a broken library in the processes that a test starts."""

import os
import textwrap

from catch21_control.home import diagnostics_folder


def with_code(folder, code, env=None):
    """An environment whose every Python process first runs `code`."""
    return with_modules(folder, {"sitecustomize": textwrap.dedent(code)}, env)


def with_modules(folder, sources, env=None):
    """An environment in which these modules hide the real ones."""
    planted = folder / "planted"
    planted.mkdir(exist_ok=True)
    for name, source in sources.items():
        (planted / f"{name}.py").write_text(source)
    env = env or os.environ
    path = os.pathsep.join(filter(None, (str(planted), env.get("PYTHONPATH"))))
    return {**env, "PYTHONPATH": path}


def log_of(process):
    path = diagnostics_folder() / f"{process}.log"
    return path.read_text(encoding="utf-8") if path.exists() else ""
