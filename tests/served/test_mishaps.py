"""When the machine or the host's typing is at fault, a command says so, and leaves no harm."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from config import scratch_files
from config.ops import locks
from tests.support.programs import eventually, program
from tests.support.site import MANAGE, ROOT

pytestmark = pytest.mark.served


def refusal(site, *arguments, **settings):
    done = site.run(*arguments, check=False, **settings)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1), done.stderr
    return done.stderr


@contextmanager
def full_disk(site):
    """For the site, no file can grow past 40 kB. That takes no rights, as a small disk would."""
    site.command = [program("prlimit"), "--fsize=40000", sys.executable, "-B", MANAGE[1]]
    yield
    site.command = MANAGE


def test_a_full_disk_is_named_and_leaves_no_cut_static_file(site):
    saved = ROOT / "tests/saved/2e3def5/backup.zip"
    (site.folder / "data/static.whole").unlink()
    with full_disk(site):
        for command in (["serve"], ["restore", saved], ["backup"]):
            cause = refusal(site, *command)
            assert ("Make room" in cause, "damaged" in cause) == (True, False)
    static = site.folder / "data/static"
    kept = {file: file.stat().st_size for file in static.rglob("*") if file.is_file()}
    cut = [file for file, size in kept.items() if size == 40_000]
    site.start("web")
    assert cut
    assert all(file.stat().st_size > 40_000 for file in cut)


def test_a_read_only_data_dir_is_named(site):
    if os.geteuid() == 0:
        # Root would write there all the same.
        site.command = [program("setpriv"), "--bounding-set=-dac_override", *MANAGE]
    data = site.folder / "data"
    data.chmod(0o500)
    for command in ("serve", "backup"):
        assert "Permission denied. Run this as the site's own user" in refusal(site, command)
    data.chmod(0o700)


def test_what_a_killed_restore_leaves_is_cleared_but_not_while_it_runs(site):
    data = site.folder / "data"
    # It waits at this pipe, with its scratch folder made.
    os.mkfifo(site.folder / "site.zip")
    restore = subprocess.Popen([*MANAGE, "restore", "site.zip"], env=site.env, cwd=site.folder)
    try:
        (lock,) = eventually(lambda: list(data.glob("*/lock")))
        scratch_files.clear_abandoned(data)
        assert lock.exists()
    finally:
        restore.kill()
        restore.wait()
    site.run("backup", data)
    assert not lock.parent.exists()


def test_of_two_sites_that_start_on_one_port_the_second_is_refused(site):
    # The first waits for its turn, after its look at the port and before it listens.
    with locks.folder(site.folder / "data"):
        first = subprocess.Popen(MANAGE, env=site.env)
        try:
            eventually(lambda: psutil.Process(first.pid).net_connections("udp"))
            assert "Set another PORT" in refusal(site, DATA_DIR=str(site.folder / "other"))
        finally:
            first.kill()
            first.wait()


@pytest.fixture
def make_venv(tmp_path):
    (tmp_path / "deploy").mkdir()
    script = shutil.copy(ROOT / "deploy/venv", tmp_path / "deploy")
    return lambda **options: subprocess.run(
        [sys.executable, script], capture_output=True, text=True, **options
    )


def test_an_environment_that_an_earlier_python_made_is_made_anew(make_venv, tmp_path):
    venv = tmp_path / ".venv"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", venv], check=True)
    (venv / "bin/pip").touch()
    (venv / "installed").touch()
    next(venv.glob("lib/python*")).rename(venv / "lib/python3.10")
    assert make_venv().returncode == 0
    assert not (venv / "installed").exists()


def test_debians_missing_package_is_named(make_venv, tmp_path):
    (tmp_path / "ensurepip.py").write_text("raise ModuleNotFoundError")
    assert "install python3-venv" in make_venv(env={"PYTHONPATH": str(tmp_path)}).stderr
