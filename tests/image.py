"""`./test image`: build the container image with buildah, and play a game in it. It needs root.

No registry is asked for the base. That is made with debootstrap, from Debian's own packages.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil
import requests

from tests.support.pages import Player, play_on
from tests.support.site import ROOT, Site

SITES_USER = 10001
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


def build(buildah, folder):
    """Give the name of a container that is made from the image."""
    system = folder / "debian"
    packages = "--include=python3,python3-venv,ca-certificates"
    call("debootstrap", "--variant=minbase", packages, "bookworm", system)
    base = call(*buildah, "from", "scratch")
    call(*buildah, "add", base, system, "/")
    call(*buildah, "commit", "--rm", base, "localhost/base")
    call(
        *(*buildah, "bud", "--isolation=chroot", "--pull-never", "--tag=localhost/site"),
        *("--build-arg=BASE=localhost/base", "--file=deploy/Dockerfile"),
        "--ignorefile=deploy/Dockerfile.dockerignore",
        # pip must trust what this machine does, in case its packages come through a cache.
        *(f"--volume={CERTIFICATES}:{CERTIFICATES}:ro", ROOT),
    )
    return call(*buildah, "from", "--pull-never", "localhost/site")


def play(buildah, container, folder):
    volume = folder / "volume"
    volume.mkdir(mode=0o755)
    site = Site(folder)
    settings = {"HOST": "127.0.0.1", "PORT": site.port, "SITE_URL": site.url}
    site.env = dict(os.environ, REDIS_URL="")
    site.command = [
        *(*buildah, "run", "--isolation=chroot", f"--volume={volume}:/data"),
        *(f"--env={name}={value}" for name, value in settings.items()),
        *(container, "--", "secret-partners"),
    ]
    site.start()
    started = psutil.Process(site.processes["web"].pid).children(recursive=True)
    try:
        servers = [one for one in started if "config.ops.server" in one.cmdline()]
        assert {server.uids().effective for server in servers} == {SITES_USER}
        check = requests.get(f"{site.url}/healthz", headers={"Host": "healthcheck.example.org"})
        assert check.status_code == 200
        assert "/first-admin/" in site.log
        play_on([Player(link) for link in site.demo(2)])
        assert "1 games checked, 0 with faults" in site.run("audit").stdout

        # As `docker cp` leaves a backup: private, and root's.
        site.run("backup", "/data/site.zip")
        os.chown(volume / "site.zip", 0, 0)
        assert site.run("restore", "/data/site.zip", "--overwrite").stdout == "Restored.\n"
        assert {file.stat().st_uid for file in [volume, *volume.rglob("*")]} == {SITES_USER}
    finally:
        for process in filter(psutil.Process.is_running, started[::-1]):
            process.kill()
        site.kill()


def call(*command):
    done = subprocess.run(list(map(str, command)), cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout.strip()


if __name__ == "__main__":
    if os.geteuid():
        sys.exit("debootstrap and buildah's chroot need root.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        buildah = [
            "buildah",
            "--storage-driver=vfs",
            f"--root={folder}/root",
            f"--runroot={folder}/run",
        ]
        play(buildah, build(buildah, folder), folder)
    print("The image was built, and a game was played in it.")
