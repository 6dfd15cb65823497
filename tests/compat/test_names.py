"""Every public name of a release is still there, at its old path, and takes its old arguments.

A release's list has a line for each name, with its parameters. One with a default ends in `=`.
"""

import ast
import inspect
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

import pytest

from config.compat.moves import ATTRIBUTES, MODULES, NAMES
from tests.support.site import ROOT

RELEASES = sorted(Path(__file__).parent.glob("*.txt"))


def parameters_of(function):
    stars = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    written = []
    for parameter in inspect.signature(function).parameters.values():
        default = "" if parameter.default is parameter.empty else "="
        written.append(stars.get(parameter.kind, "") + parameter.name + default)
    return written


def fault_of(line):
    name, bracket, listed = line.removesuffix(")").partition("(")
    try:
        found = resolve_name(name)
    except (ImportError, AttributeError):
        return "is gone"
    if not bracket:
        return None
    old = listed.split(", ") if listed else []
    new = parameters_of(found)
    added = new[len(old) :]
    if new[: len(old)] != old or not all(parameter.endswith("=") for parameter in added):
        return f"now takes {new}"
    return None


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_every_public_name_is_there_and_takes_its_old_arguments(release):
    lines = release.read_text().splitlines()
    assert len(lines) > 900
    assert {line: fault for line in lines if (fault := fault_of(line))} == {}


def test_no_old_name_is_hidden_by_a_new_one():
    """The hook only answers for what is gone, so a name that is used again would win."""
    for module, moved in NAMES.items():
        for name, place in moved.items():
            assert resolve_name(f"{module}:{name}") is resolve_name(place), (module, name)


def test_old_names_of_the_rules_need_no_django():
    program = """
import sys
from games.rules.moves import Move
from games.rules.state import *
assert State is GameState and Move(0, "roll", (1,)).seat == 0
assert "django" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(ImportError):
        from accounts.errors import Nonsense  # noqa: F401


def dotted_names_in(path):
    """What a file imports, and the attributes that it reads from those things."""
    package = ".".join(path.relative_to(ROOT).parts[:-1])
    tree = ast.parse(path.read_text())
    imported = {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            module = ".".join(filter(None, [package if node.level else "", node.module]))
            imported |= {name.asname or name.name: f"{module}.{name.name}" for name in node.names}
    yield from imported.values()
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in imported:
            yield f"{imported[node.value.id]}.{node.attr}"


def test_the_project_uses_no_old_name():
    old = {*MODULES, *(f"{module}.{name}" for module in NAMES for name in NAMES[module])}
    old_attributes = tuple(f".{name}" for moved in ATTRIBUTES.values() for name in moved)
    folders = [ROOT / name for name in ("accounts", "config", "games", "tests")]
    used = {
        (str(path), name)
        for folder in folders
        for path in folder.rglob("*.py")
        if "compat" not in path.parts[-2:]
        for name in dotted_names_in(path)
        if name in old or name.rpartition(".")[0] in old or name.endswith(old_attributes)
    }
    assert used == set()
