"""Every public name of the first release must still work as it was called then.

When this fails, add a row to `catch21_compat/moves.toml`. Never remake the frozen list.
"""

import ast
import functools
import json
from importlib import import_module
from pathlib import Path

import pytest

from catch21_compat.moves import Moves, load
from tests.released_api import PACKAGES, describe, describe_member, members

FROZEN = json.loads((Path(__file__).parent / "fixtures" / "v1" / "api.json").read_text("utf-8"))
MOVES = Moves.read()
members_of = functools.cache(members)


def takes_every_call(now, then):
    """Whether what is described as `now` can be used wherever `then` was."""
    if then in ("value", now):
        return then == now or not now.startswith(("def", "async def"))
    if now == "value" or now.startswith("async") != then.startswith("async"):
        return False
    if then.startswith("class") and not now.startswith("class"):
        return False
    if "(" not in then:
        return True
    if "(" not in now:
        return False
    old, new = (ast.parse(f"def f{x[x.index('(') :]}: ...").body[0].args for x in (then, now))
    old_order, new_order = ([x.arg for x in a.posonlyargs + a.args] for a in (old, new))
    unnamed = len(old.posonlyargs)
    renamed = dict(zip(old_order[:unnamed], new_order, strict=False))
    return (
        len(new.posonlyargs) <= unnamed <= len(new_order)
        and old_order[unnamed:] == new_order[unnamed : len(old_order)]
        and {x.arg for x in old.kwonlyargs} <= {x.arg for x in new.args + new.kwonlyargs}
        and required(new) <= {renamed.get(name, name) for name in required(old)}
        and bool(new.vararg) >= bool(old.vararg)
        and bool(new.kwarg) >= bool(old.kwarg)
        and not (old.vararg and len(new_order) > len(old_order))
    )


def required(arguments):
    ordered = arguments.posonlyargs + arguments.args
    named = zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
    return {x.arg for x in ordered[: len(ordered) - len(arguments.defaults)]} | {
        x.arg for x, default in named if default is None
    }


def today(module, path):
    name, _, member = path.partition(".")
    if not hasattr(module, name):
        return "missing"
    found = getattr(module, name)
    if not member:
        return describe(found)
    return describe_member(found, member) if has_member(found, member) else "missing"


def has_member(owner, name):
    inherited = any(name in vars(base) for base in owner.__mro__)
    return inherited or name in members_of(owner) or name in getattr(owner, "__annotations__", ())


@pytest.mark.parametrize("package", PACKAGES)
def test_every_released_name_works_as_it_did(package):
    broken = []
    for name in (name for name in FROZEN if name.partition(".")[0] == package):
        try:
            module = import_module(name)
        except ImportError as error:
            broken.append(f"{name}: {error}")
            continue
        for path, then in FROZEN[name].items():
            now = today(module, path)
            if now == "missing" or not takes_every_call(now, then):
                broken.append(f"{name}:{path} was {then}, and is {now}")
    assert not broken, "\n".join(["", *broken])


def test_every_row_of_the_table_leads_from_a_released_name_to_its_place():
    wrong = [old for old in MOVES.modules if old not in FROZEN]
    for old, new in MOVES.names.items():
        module, _, path = old.partition(":")
        if path not in FROZEN.get(module, ()):
            wrong.append(f"{old} was never released")
        elif "." not in path:
            if load(old) is not load(new):
                wrong.append(f"{old} is hidden by something else of that name")
        elif "." in new.partition(":")[2]:
            owner, _, member = new.rpartition(".")
            if load(owner) is not load(old.rpartition(".")[0]) or not has_member(
                load(owner), member
            ):
                wrong.append(f"{new} is no member of the class of {old}")
    assert not wrong, "\n".join(["", *wrong])


@pytest.mark.parametrize(
    ("now", "then", "fits"),
    [
        ("def(a, b=..., *, c=...)", "def(a)", True),
        ("def(a, b=...)", "def(a, b)", True),
        ("def(a, b)", "def(a, *, b)", True),
        ("def(x, /)", "def(a, /)", True),
        ("def(b, a)", "def(a, b)", False),
        ("def(x)", "def(a)", False),
        ("def(a, b)", "def(a)", False),
        ("def(a, b)", "def(a, b=...)", False),
        ("def(a, *, b)", "def(a, b)", False),
        ("def(a, /)", "def(a)", False),
        ("def(a)", "def(a, *more)", False),
        ("async def(a)", "def(a)", False),
        ("def(a)", "class(a)", False),
        ("def()", "value", False),
        ("value", "def()", False),
    ],
)
def test_the_comparison_tells_a_break_from_an_addition(now, then, fits):
    assert takes_every_call(now, then) == fits
