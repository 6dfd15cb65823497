"""Installed outside the checkout, `secret-partners` does what `./run` does."""

import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
import requests

from tests.support.pages import Player, play_on, play_the_end
from tests.support.programs import program
from tests.support.site import ROOT, Site
from tests.support.stack import missing, real_stack

from .test_command_line import VERSION_LINE

pytestmark = [pytest.mark.served, pytest.mark.install]


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_a_game_is_played_through_an_installed_copy(tmp_path, source):
    git = program("git")
    repository = tmp_path / "repository"
    venv = tmp_path / "venv"
    junk = shutil.ignore_patterns(".*", "data", "__pycache__")
    shutil.copytree(ROOT, repository, ignore=junk)
    if source == "wheel":
        call(sys.executable, "-m", "pip", "wheel", "--no-deps", "-w", tmp_path, repository)
        (package,) = tmp_path.glob("*.whl")
    else:
        author = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
        for step in (["init"], ["add", "."], [*author, "commit", "-m", "All"]):
            call(git, *step, cwd=repository)
        package = f"git+file://{repository}"
    call(sys.executable, "-m", "venv", "--without-pip", venv)
    if source == "git":
        # The wheel has shown that the requirements install. Borrowing them saves a minute.
        (packages,) = venv.glob("lib/*/site-packages")
        (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    call(sys.executable, "-m", "pip", "--python", venv, "install", "--no-compile", package)
    shutil.rmtree(repository)
    command = [str(venv / "bin/secret-partners")]
    site = Site(tmp_path / "anywhere", command)
    usage = site.run("help").stdout
    assert usage.startswith(VERSION_LINE)
    assert "\n  secret-partners COMMAND" in usage
    use(site)
    if source == "wheel" and not missing():
        # Here nothing but the requirements is installed, as in the container.
        with real_stack() as (postgres, broker):
            stack = {"DATABASE_URL": postgres.url, "REDIS_URL": broker.url}
            use(Site(tmp_path / "stack", command, **stack))


def use(site):
    try:
        site.start()
        players = [Player(link) for link in site.demo(1)]
        # Two of the person's moves, so that each of the bots has had to think.
        play_on(players, lambda form: int(form.hidden["prompt"].partition("-")[2]) >= 2)
        play_the_end(site, players)
        page = requests.get(site.url + "/rules/", headers={"Accept-Language": "no"}).text
        assert "Kongekrig" in page
        assert {site.status(path) for path in re.findall(r'"(/static/[^"]+)', page)} == {200}
        assert Path(site.folder, site.run("backup").stdout.strip()).exists()
    finally:
        site.kill()
