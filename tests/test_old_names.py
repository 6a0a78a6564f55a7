"""How an old name behaves, shown on a small package that has been moved about in every way."""

import re
import subprocess
import sys
import textwrap
from importlib import import_module
from pathlib import Path
from unittest import mock

import pytest

from catch21_compat.importer import Finder
from catch21_compat.moves import Moves
from catch21_compat.old_names import add_old_names

ROOT = Path(__file__).parents[1]
FILES = {
    "__init__.py": "",
    "stayed.py": """
        LIMIT = 1
        def limit(): return LIMIT
        class Till:
            def __init__(self): self.cash = 5
            def total(self): return self.cash
    """,
    "goods/__init__.py": "",
    "goods/fruit.py": "class Apple: ...",
    "goods/bread.py": "",
    "views/__init__.py": "",
    "views/front.py": "def build(): ...",
    "views/back.py": "",
    "stock/__pycache__/left_by_an_upgrade.pyc": "",
    "adapters.py": """
        def doubled(till): return 2 * till.total()
        @property
        def is_empty(till): return not till.cash
    """,
}
MODULES = {
    "shop.stock": "shop.goods",
    "shop.stock.fruit": "shop.goods.fruit",
    "shop.stock.loaves": "shop.goods.bread",
    "shop.views": "shop.views.front",
}
NAMES = {
    "shop.stayed:CAP": "shop.stayed:LIMIT",
    "shop.stayed:Pippin": "shop.goods.fruit:Apple",
    "shop.stayed:Drawer": "shop.stayed:Till",
    "shop.stayed:Drawer.sum": "shop.stayed:Till.total",
    "shop.stayed:Drawer.coins": "shop.stayed:Till.cash",
    "shop.stayed:Drawer.doubled": "shop.adapters:doubled",
    "shop.stayed:Drawer.is_empty": "shop.adapters:is_empty",
    "shop.stock.fruit:Cox": "shop.goods.fruit:Apple",
}


@pytest.fixture
def shop(tmp_path, monkeypatch):
    for name, text in FILES.items():
        path = tmp_path / "shop" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text))
    finder = Finder(Moves(MODULES, NAMES))
    finder.packages.add("shop")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", [finder, *sys.meta_path])
    package = import_module("shop")
    add_old_names(package, finder.moves)
    yield package
    for name in [name for name in sys.modules if name.partition(".")[0] == "shop"]:
        del sys.modules[name]


def found_by(code):
    names = {}
    exec(code, names)
    return names["found"]


@pytest.mark.parametrize(
    ("code", "today"),
    [
        ("import shop.stock.fruit as found", "shop.goods.fruit"),
        ("import shop.stock.loaves; found = shop.stock.loaves", "shop.goods.bread"),
        ("from shop.stock import fruit as found", "shop.goods.fruit"),
        ("from shop.stock import loaves as found", "shop.goods.bread"),
        ("from shop import stock as found", "shop.goods"),
        ("import shop; found = shop.stock.loaves", "shop.goods.bread"),
    ],
)
def test_an_old_path_gives_the_very_module(shop, code, today):
    found = found_by(code)
    assert found is import_module(today)
    assert found.__name__ == found.__spec__.name == today


@pytest.mark.parametrize(
    "code",
    [
        "from shop.stock.fruit import Cox as found",
        "from shop.stock.fruit import *; found = Cox",
        "from shop.stock.fruit import *; found = Apple",
        "from shop.stayed import Pippin as found",
        "import pickle; found = pickle.loads(b'cshop.stock.fruit\\nCox\\n.')",
    ],
)
def test_an_old_name_gives_the_very_class(shop, code):
    assert found_by(code) is import_module("shop.goods.fruit").Apple


def test_a_module_that_became_a_package_keeps_its_names(shop):
    found_by("from shop.views import back as found")
    assert "shop.views.front" not in sys.modules
    assert found_by("from shop.views import build as found") is shop.views.front.build
    assert found_by("from shop.views import *; found = build") is shop.views.front.build


@pytest.mark.parametrize(
    "code", ["import shop.nothing", "import shop.stock.nothing", "from shop.views import nothing"]
)
def test_a_name_that_never_was_is_still_an_error(shop, code):
    with pytest.raises(ImportError, match="nothing"):
        found_by(code)


def test_patching_an_old_name_changes_what_the_code_reads(shop):
    stayed = import_module("shop.stayed")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("shop.stayed.CAP", 2)
        assert stayed.limit() == 2
    with mock.patch("shop.stayed.CAP", 3):
        assert stayed.limit() == 3
    assert stayed.limit() == stayed.CAP == 1


def test_members_keep_their_old_names_and_stand_ins_load_late(shop):
    till = import_module("shop.stayed").Drawer()
    till.coins += 1
    assert (till.cash, till.sum(), type(till).sum(till)) == (6, 6, 6)
    assert "shop.adapters" not in sys.modules
    assert (till.doubled(), till.is_empty) == (12, False)


def python(*words):
    return subprocess.run([sys.executable, *words], capture_output=True, text=True, timeout=60)


def test_running_an_old_path_runs_the_new_module_as_main(shop, tmp_path, capsys):
    (tmp_path / "shop" / "goods" / "bread.py").write_text("print(__name__, __package__)")
    found_by("import runpy; found = runpy.run_module('shop.stock.loaves', run_name='__main__')")
    assert capsys.readouterr().out == "__main__ shop.goods\n"


def test_the_layer_loads_only_the_standard_library():
    code = "import sys; had = {*sys.modules}; import catch21_compat; print(*{*sys.modules} - had)"
    loaded = python("-c", code).stdout.split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {
        "catch21_compat"
    }
    assert "catch21_compat.stand_ins" not in loaded


def test_our_source_spells_no_old_path_even_in_a_string():
    files = list(ROOT.glob("*/catch21_*/**/*.py"))
    today = {".".join(path.relative_to(ROOT).with_suffix("").parts[1:]) for path in files}
    gone = {old for old in Moves.read().modules if not {old, f"{old}.__init__"} & today}
    spelt = {name for x in files for name in re.findall(r"catch21_[\w.]*\w", x.read_text("utf-8"))}
    assert not spelt & gone
