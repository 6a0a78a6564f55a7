"""Files and paths that once gave a traceback, or took gigabytes, get one sentence."""

import json
import os

import pytest

from catch21_control import tomlfile
from catch21_control.diagnostics.error_list import read_errors
from catch21_control.errors import Problem
from catch21_control.settings import load_settings, save_settings
from catch21_control.taping.entries import Row
from catch21_graphics.theme import load_theme
from catch21_questions.validation import clean_text
from catch21_ui.cli import main
from catch21_ui.day import running_order
from tests.control.stories import refused
from tests.studio import new_show

DEEP_JSON = '{"later":' + "[" * 100_000
DEEP_TOML = {
    "dotted": "a." * 17 + "a=1",
    "long": "a." * 20_000 + "a=1",
    "quoted": '"a" . ' * 20_000 + "a=1",
    "heading": "[" + "'a'." * 20_000 + "a]",
    "after a string": 'x = """ " \' #\\\n""""\n' + "a." * 20_000 + "a=1",
    "arrays": "a=" + "[" * 20_000,
    "tables": "a=" + "{a=" * 20_000,
}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "ours.toml"


@pytest.mark.parametrize("name", DEEP_TOML)
def test_every_toml_reader_refuses_deep_nesting(file, name):
    file.write_text(DEEP_TOML[name])
    assert "limit of 16 deep" in refused(new_show(), f"game '{file}' Ana Ben Cy")
    for read in (load_settings, lambda path: load_theme(str(path))):
        with pytest.raises(Problem, match="limit of 16 deep"):
            read(file)
    with pytest.raises(Problem, match="limit of 16 deep"):
        save_settings(file, "sound", {"mute": True})


def test_dots_and_brackets_in_text_are_no_nesting(file):
    text = "a." * 40 + "[" * 40
    forms = (f'"\\"{text}"', f"'{text}'", f'"""\n"{text}"""', f"'''\n'{text}'''", f"1 # {text}")
    lines = [f"k{number} = {form}" for number, form in enumerate(forms)]
    file.write_text("\n".join([*lines, f"f = {[0.5] * 40}"]))
    assert len(tomlfile.read_table(file, "theme")) == 6


@pytest.mark.parametrize(
    ("setting", "why"),
    [
        ('engine.listen = "a\\u0000"', "`engine.listen` is wrong: it has a NUL"),
        ('osc.listen = "a\\u0000"', "`osc.listen` is wrong: it has a NUL"),
        ('storage.mirror = "a\\u0000"', "`storage.mirror` is wrong: it has a NUL"),
        ('storage.mirror = "~no-such-user/x"', "`storage.mirror` is wrong"),
    ],
)
def test_the_engine_names_a_bad_setting(file, capsys, setting, why):
    file.write_text(setting)
    files = ["--db", str(file.with_name("show.db")), "--settings", str(file)]
    assert main(["engine", *files, "--port=0", "--osc-port=0"]) == 1
    assert why in capsys.readouterr().err


def test_an_unknown_users_file_is_a_missing_file(file):
    file.write_text('output.theme = "~no-such-user/x.toml"\nsound.files.buzz = "~no-such-user/x"')
    settings = load_settings(file)
    assert settings.sound.desk_options(file)["files"]["buzz"].endswith("x")
    with pytest.raises(Problem, match=r"~no-such-user.*cannot be read"):
        load_theme(settings.output.theme_source(file))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="no named pipes here")
def test_a_pipe_named_as_a_ruleset_does_not_hang_the_engine(file):
    os.mkfifo(file)
    assert "is not a file" in refused(new_show(), f"game '{file}' Ana Ben Cy")


def test_deep_json_is_damage(tmp_path):
    path = tmp_path / "running-order.json"
    path.write_text(DEEP_JSON)
    assert read_errors(path) == []
    assert "nested too deeply" in running_order.load(path)[1]
    assert [kept.read_text() for kept in tmp_path.glob("running-order-*")] == [DEEP_JSON]
    with pytest.raises(Exception, match="nested too deeply"):
        Row(1, 1, "", 0, "", "note", "", "", "{}", None, DEEP_JSON, "").entry()


def test_text_from_files_cannot_reverse_a_line(file):
    file.write_text('title = "Gala\\u202e שלום"', encoding="utf-8")
    assert tomlfile.read_table(file, "ruleset") == {"title": "Gala שלום"}
    assert clean_text("Who\u202e is\u2067 it?") == "Who is it?"


def test_no_command_can_reverse_the_consoles_line(engine):
    engine.play("game season2 A\u202ena \u202aBen\u202c שרה; note \u202eno")
    booth = engine.booth()
    assert [player["name"] for player in booth["players"]] == ["Ana", "Ben", "שרה"]
    for view in (booth, engine.request("/preview", "rename 2 \u202eB")[1]):
        assert "\u202e" not in json.dumps(view, ensure_ascii=False)
