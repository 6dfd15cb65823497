"""Help and version speak of this program, under the name that it was called by."""

import re
import shutil
import sys
import tomllib

import pytest
from django.core.management import get_commands

from config.cli import MAIN_COMMANDS
from tests.support.site import ROOT, Site

pytestmark = pytest.mark.served

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
VERSION_LINE = f"Secret Partners {PROJECT['version']}"


def write_script(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


@pytest.fixture
def site(tmp_path):
    """The real `./run`, on the Python of the tests, so that it installs nothing."""
    shutil.copy(ROOT / "run", tmp_path)
    (tmp_path / "manage.py").symlink_to(ROOT / "manage.py")
    write_script(tmp_path / "deploy/venv", f"#!/bin/sh\necho '{sys.executable}'\n")
    return Site(tmp_path, ["./run"])


@pytest.mark.parametrize("typed", ["--version", "version", "backup --version"])
def test_the_version_is_that_of_the_project(site, typed):
    assert site.run(*typed.split()).stdout == f"{VERSION_LINE}\n"


def test_the_version_needs_no_settings_and_writes_nothing(site):
    assert site.run("--version", PORT="wrong").stdout == f"{VERSION_LINE}\n"
    assert not (site.folder / "data").exists()


@pytest.mark.parametrize("typed", ["help", "--help", "-h"])
def test_help_lists_the_main_commands_first_and_then_all_the_others(site, typed):
    text = site.run(typed).stdout
    introduction, main, others = re.split(r"Commands:|Other commands.*", text)
    assert introduction.startswith(VERSION_LINE)
    assert "./run COMMAND" in introduction
    assert "With no command, it serves the site." in introduction
    assert [line.split()[0] for line in main.strip().splitlines()] == list(MAIN_COMMANDS)
    assert {"migrate", "shell"} <= set(re.findall(r"\w+", others))
    assert "manage.py" not in text


def test_the_main_commands_are_the_programs_own_and_the_two_that_a_host_needs():
    own = {name for name, app in get_commands().items() if app in ("config", "games", "accounts")}
    assert set(MAIN_COMMANDS) == own | {"createsuperuser", "changepassword"}


@pytest.mark.parametrize("typed", ["help migrate", "migrate --help"])
def test_the_help_of_a_command_names_the_program_as_it_was_typed(site, typed):
    assert site.run(*typed.split()).stdout.startswith("usage: ./run migrate ")


def test_the_bare_list_of_commands_is_still_there_for_scripts(site):
    names = site.run("help", "--commands").stdout.splitlines()
    assert names == sorted(names)
    assert {*MAIN_COMMANDS, "migrate"} <= set(names)


def test_an_unknown_command_points_to_the_help(site):
    done = site.run("bakup", check=False)
    assert done.returncode == 1
    assert "Did you mean backup?\nType './run help'" in done.stderr
