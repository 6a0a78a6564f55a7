import pytest

from catch21_control.errors import Problem
from catch21_control.settings import load_settings, save_settings


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[engine]\nprot = 1", "`engine.prot` is not known"),
        ("[engine]\nport = 70000", "`engine.port` is wrong"),
        ("[engine]\ntimecode_rate = '31'", "`engine.timecode_rate`"),
        ("[engine\n", "not valid TOML"),
    ],
)
def test_a_mistake_in_the_settings_is_named(tmp_path, text, named):
    (tmp_path / "settings.toml").write_text(text)
    with pytest.raises(Problem, match=named):
        load_settings(tmp_path / "settings.toml")


def test_saving_keeps_comments_and_refuses_a_bad_value(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text("# Studio B\n[engine]\nport = 1  # the truck's\n")
    save_settings(path, "engine", {"hosts": ["booth"]})
    with pytest.raises(Problem, match=r"engine\.port"):
        save_settings(path, "engine", {"port": -1})
    assert "# Studio B" in path.read_text()
    assert "# the truck's" in path.read_text()
    assert (load_settings(path).engine.port, load_settings(path).engine.hosts) == (1, ("booth",))


@pytest.mark.parametrize("last", ['theme = "salon"\n', "# size = 4K\n", ""])
def test_a_new_key_does_not_part_the_next_table_from_its_comment(tmp_path, last):
    path = tmp_path / "settings.toml"
    rest = "\n# The PA\n# is loud\n[sound]\nvolume = 0.5\n"
    path.write_text(f"[output]\n{last}{rest}")
    save_settings(path, "output", {"layout": "overlay", "ndi": "A"})
    assert path.read_text() == f'[output]\n{last}layout = "overlay"\nndi = "A"\n{rest}'
