"""`docs/python-api.md` is true: its examples print what it says, and it lists each `__all__`."""

import ast
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from catch21_control import Show
from tests.released_api import PACKAGES

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "python-api.md").read_text("utf-8")
EXAMPLES = {
    section.partition("\n")[0]: found.groups()
    for section in PAGE.split("\n## ")
    if (found := re.search(r"```python\n(.*?)```\n\n```text\n(.*?)```", section, re.DOTALL))
}


def python(code, folder):
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout


def check(title, folder, port=8021):
    code, printed = EXAMPLES[title]
    assert python(code.replace(":8021/", f":{port}/"), folder) == printed


def test_every_example_is_run_below():
    assert PAGE.count("```python") == len(EXAMPLES) == 5


def test_playing_a_script_and_reading_its_log(tmp_path):
    check("Play a script", tmp_path)
    check("Read a log", tmp_path)
    assert "Ana" in (tmp_path / "report.html").read_text("utf-8")


def test_importing_questions(tmp_path):
    check("Import questions", tmp_path)


def test_rendering_a_frame(tmp_path):
    check("Render a frame", tmp_path)
    assert (tmp_path / "dealt.png").read_bytes().startswith(b"\x89PNG")


def test_following_a_live_engine(engine, tmp_path):
    engine.play("game season2 Ana Ben Cy")
    check("Follow a live engine", tmp_path, engine.port)


def test_a_show_needs_no_arguments():
    assert Show().submit("game season2 Ana Ben Cy").ok


@pytest.mark.parametrize("name", PACKAGES)
def test_the_page_lists_what_each_package_exports(name):
    package = import_module(name)
    (row,) = re.findall(rf"^\| `{name}` \|(.*)", PAGE, re.MULTILINE)
    assert sorted(re.findall(r"`(\w+)`", row)) == sorted(package.__all__)
    assert all(getattr(package, each) for each in package.__all__)


def test_importing_a_package_loads_none_of_its_modules(tmp_path):
    loaded = python(f"import sys, {', '.join(PACKAGES)}; print(*sys.modules)", tmp_path).split()
    assert not [name for name in loaded if name.startswith(tuple(f"{p}." for p in PACKAGES))]
    assert not {"PySide6", "msgspec"} & set(loaded)


def test_our_source_imports_a_name_from_its_own_module():
    """The import contracts cannot see through a package's lazy names."""
    lazy = {name: import_module(name).__all__ for name in PACKAGES if name != "catch21_seeds"}
    through_the_top = [
        f"{path.name}: {each.name}"
        for path in ROOT.glob("*/catch21_*/**/*.py")
        for line in re.findall(r"from catch21_\w+ import (?:\([^)]*\)|.*)", path.read_text("utf-8"))
        for node in ast.parse(line).body
        for each in node.names
        if each.name in lazy.get(node.module, ())
    ]
    assert not through_the_top
