"""Describes the public names of a tree, so that a later tree can be held to them.

To freeze a release, with its packages on the path: `python -m tests.released_api FILE`.
"""

import ast
import functools
import inspect
import json
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

PACKAGES = (
    "catch21_control",
    "catch21_questions",
    "catch21_graphics",
    "catch21_ui",
    "catch21_seeds",
)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def freeze():
    """For each module, each name and `Class.member` with its description."""
    frozen = {}
    for module in map(import_module, module_names()):
        names = frozen[module.__name__] = {}
        for name in filter(is_public, _top_level(module)):
            found = getattr(module, name)
            names[name] = describe(found)
            if inspect.isclass(found) and found.__module__ == module.__name__:
                for member in sorted(filter(is_public, members(found))):
                    names[f"{name}.{member}"] = describe_member(found, member)
    return frozen


def module_names():
    for package in PACKAGES:
        yield package
        for each in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            if not each.name.endswith(".__main__"):
                yield each.name


def is_public(name):
    special = name.startswith("__") and name not in ("__all__", "__getattr__", "__slots__")
    return not name.startswith("_") or (special and name not in ("__init__", "__post_init__"))


def describe(found):
    """`value`, or a kind and its parameters, such as `def(a, b=..., *, c)`."""
    if inspect.isclass(found):
        return "class" + _parameters(found)
    if inspect.isroutine(found) or hasattr(found, "__wrapped__"):
        return ("async def" if inspect.iscoroutinefunction(found) else "def") + _parameters(found)
    return "value"


def describe_member(owner, name):
    """As `describe`, and as seen on an instance. Fields and properties are values."""
    found = getattr(owner, name, None)
    static = inspect.getattr_static(owner, name, None)
    if inspect.isfunction(found) and not isinstance(static, staticmethod):
        found = found.__get__(object())
    return describe(found) if inspect.isfunction(getattr(found, "__func__", found)) else "value"


def members(owner):
    """What our classes define in their bodies, or assign to `self`."""
    names = set()
    for base in owner.__mro__:
        if base.__module__.startswith("catch21_"):
            for node in _statements(_tree(base.__module__).body):
                if isinstance(node, ast.ClassDef) and node.name == base.__name__:
                    names |= {*_defined(node.body), *_assigned_to_self(node)}
    return names


def _parameters(found):
    """Nothing for a class whose constructor is Qt's or Python's."""
    try:
        signature = inspect.signature(found)
    except (TypeError, ValueError):
        return ""
    bare = [
        each.replace(
            annotation=each.empty, default=each.empty if each.default is each.empty else ...
        )
        for each in signature.parameters.values()
    ]
    return str(inspect.Signature(bare)).replace("Ellipsis", "...")


def _top_level(module):
    """What a module defines or re-exports. A package re-exports all that it imports of ours."""
    body = _tree(module.__name__).body
    yield from _defined(body)
    yield from vars(module).get("__all__", ())
    for node in _statements(body):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("catch21_"):
            for each in node.names:
                if hasattr(module, "__path__") or each.asname == each.name:
                    yield each.asname or each.name


def _defined(body):
    for node in _statements(body):
        if isinstance(node, DEFINITIONS):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                yield from (each.id for each in _stored(target, ast.Name))


def _assigned_to_self(node):
    return [each.attr for each in _stored(node, ast.Attribute) if ast.unparse(each.value) == "self"]


def _stored(node, kind):
    return [x for x in ast.walk(node) if isinstance(x, kind) and isinstance(x.ctx, ast.Store)]


def _statements(body):
    for node in body:
        yield node
        if isinstance(node, ast.If | ast.Try):
            yield from _statements(node.body + node.orelse)


@functools.cache
def _tree(module):
    return ast.parse(Path(import_module(module).__file__).read_bytes())


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(freeze(), indent=1) + "\n", "utf-8")
