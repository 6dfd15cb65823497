"""The whole site in processes of its own, started as a host would start it."""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import requests

from .programs import eventually, free_port

ROOT = Path(__file__).resolve().parents[2]
MANAGE = [sys.executable, str(ROOT / "manage.py")]


class Site:
    def __init__(self, folder, command=MANAGE, **settings):
        self.folder = Path(folder)
        self.command = command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.env = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"} | {
            "DATA_DIR": str(self.folder / "data"),
            "PORT": str(self.port),
            "NOTICE_DELAY": "0",
            "DATABASE_URL": "",
            "REDIS_URL": "",
            **settings,
        }
        # Or each of the site's many short processes would compile its modules anew.
        self.env.pop("PYTHONDONTWRITEBYTECODE", None)
        self.processes = {}
        self.folder.mkdir(parents=True, exist_ok=True)

    @property
    def parts(self):
        if not self.env["REDIS_URL"]:
            return {"web": []}
        return {"web": ["serve", "--web-only"], "worker": ["worker"], "beat": ["beat"]}

    def override(self, **settings):
        """Change Django settings that a host can't, such as a limit that is too slow to reach."""
        earlier = json.loads(self.env.get("OVERRIDDEN_SETTINGS", "{}"))
        self.env |= {
            "OVERRIDDEN_SETTINGS": json.dumps(earlier | settings),
            "DJANGO_SETTINGS_MODULE": "tests.served.settings",
            "PYTHONPATH": self._path_with_the_tests(),
        }
        return self

    def start(self, *parts):
        for part in parts or self.parts:
            with (self.folder / "log").open("a") as log:
                self.processes[part] = subprocess.Popen(
                    [*self.command, *self.parts[part]],
                    env=self.env,
                    cwd=self.folder,
                    stdout=log,
                    stderr=log,
                    start_new_session=True,
                )
            if part == "web":
                eventually(self._is_up, 180)
        return self

    def kill(self, *parts):
        for part in parts or list(self.processes):
            process = self.processes.pop(part)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            if part == "web":
                eventually(lambda: self.status("/healthz") is None)

    def run(self, *arguments, check=True, **settings):
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.env | settings,
            cwd=self.folder,
            capture_output=True,
            text=True,
            timeout=900,
        )
        assert done.returncode == 0 or not check, done.stdout + done.stderr
        return done

    def demo(self, humans):
        return [
            line.split()[2] for line in self.run("demo", "--humans", humans).stdout.splitlines()
        ]

    def wait_for_a_sweep(self):
        """`start` waits only for the web server. A sweep shows that beat and the worker are up."""
        eventually(lambda: self.status("/health") == 200)

    def let_a_lease_pass(self):
        """In place of waiting for the notices that a killed worker had claimed."""
        self.call("tests.served.inside:let_a_lease_pass")

    def status(self, path):
        try:
            return requests.get(self.url + path, timeout=10).status_code
        except requests.RequestException:
            return None

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def _is_up(self):
        assert self.processes["web"].poll() is None, self.log
        return self.status("/healthz") == 200

    def call(self, function, *arguments):
        """Run a function of the tests in the site's own settings, and give its JSON result."""
        module, name = function.split(":")
        code = f"import json, {module} as m; print(json.dumps(m.{name}(*{arguments!r})))"
        done = self.run("shell", "--no-imports", "-c", code, PYTHONPATH=self._path_with_the_tests())
        return json.loads(done.stdout)

    def _path_with_the_tests(self):
        return os.pathsep.join(filter(None, [self.env.get("PYTHONPATH"), str(ROOT)]))


def prepare():
    """Do what a site does before it serves."""
    from config.ops import startup

    startup.prepare()
    startup.collect_static()
