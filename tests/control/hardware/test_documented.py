"""The settings and messages in the manual are ones that the engine takes."""

import re
import shutil
import tomllib
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from catch21_control.hardware.osc.surface_state import SurfaceState
from catch21_control.onair import CueKind
from catch21_control.settings import Settings, load_settings
from catch21_graphics.sound.built_in import BUILT_IN_SOUNDS
from tests.control.hardware.bench import DEAL, Wired, osc
from tests.studio import new_show, play

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.parametrize(
    ("page", "names"), [("hardware.md", get_args(CueKind)), ("outputs.md", BUILT_IN_SOUNDS)]
)
def test_every_cue_and_sound_has_its_name_in_a_table(page, names):
    rows = re.findall(r"^\| (`.*?) \|", (DOCS / page).read_text("utf-8"), re.MULTILINE)
    assert [name for name in names if f"`{name}`" not in " ".join(rows)] == []


def test_the_example_settings_load_and_show_every_key_with_its_default():
    path = DOCS / "settings.example.toml"
    example, written = load_settings(path), tomllib.loads(path.read_text(encoding="utf-8"))
    for name, defaults in msgspec.structs.asdict(Settings()).items():
        assert set(written[name]) == set(defaults.__struct_fields__)
        for key, default in msgspec.structs.asdict(defaults).items():
            if not isinstance(default, tuple | dict):
                assert getattr(getattr(example, name), key) == default


def test_learning_keeps_the_rest_of_the_example_and_its_comments(tmp_path):
    path = Path(shutil.copy(DOCS / "settings.example.toml", tmp_path))
    wired = Wired(live := load_settings(path), path)
    play(wired.show, "learn buzz 2")
    wired.osc(osc("/pad", 0.5))
    play(wired.show, "learn deck; tag 77; learn cancel; forget reveal")
    assert load_settings(path) == live
    assert (len(live.osc.bindings), len(live.shoe.tags), live.midi.bindings) == (2, 3, ())
    assert "# Who may send what" in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["hardware.md", "recipes.md"])
def test_the_settings_on_each_page_load(page):
    blocks = re.findall(r"```toml\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)
    assert blocks
    for block in blocks:
        assert msgspec.convert(tomllib.loads(block), Settings) != Settings()


def test_the_companion_recipe_names_real_variables_and_no_quotes():
    recipe = re.search(r"## Bitfocus.*?## QLab", (DOCS / "recipes.md").read_text("utf-8"), re.S)[0]
    sent = {f"c21_{name.replace('/', '_')}" for name in SurfaceState(new_show()).for_booth()}
    assert {"c21_line"} <= set(re.findall(r"c21_\w+", recipe)) <= sent
    assert not re.search(r'Send string.*"', recipe)


def test_the_recipes_messages_are_accepted():
    wired = Wired(Settings())
    play(wired.show, f"game season2 Ana Ben Cy; {DEAL}")
    rows = re.findall(r"^\|.*`/catch21/.*", (DOCS / "recipes.md").read_text("utf-8"), re.MULTILINE)
    for row in rows:
        address, _, value = " ".join(re.findall(r"`(.*?)`", row)).partition(" ")
        wired.osc(osc(address, *([msgspec.json.decode(value)] if value else [])))
    kinds = [line["kind"] for line in wired.show.recent][-len(rows) :]
    assert kinds == [*["play"] * 5, "hold", "air", "note", "press"]
