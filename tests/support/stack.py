"""Real PostgreSQL and Redis on free loopback ports.

`python -m tests.support.stack COMMAND…` runs a command with both, as TEST_DATABASE_URL and
TEST_REDIS_URL.
"""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from glob import glob
from pathlib import Path
from uuid import uuid4

import psycopg
import redis

from .programs import eventually, free_port


def _postgres_program(name):
    return shutil.which(name) or max(glob(f"/usr/lib/postgresql/*/bin/{name}"), default=None)


def missing():
    programs = {"PostgreSQL": _postgres_program("initdb"), "Redis": shutil.which("redis-server")}
    return [name for name, path in programs.items() if not path]


class Postgres:
    def __init__(self, *, durable=False):
        self.port = free_port()
        self.durable = durable
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        self.folder = Path(tempfile.mkdtemp(prefix="secret-partners-pg-"))
        # PostgreSQL refuses to run as root.
        self._as = {"user": "nobody"} if os.geteuid() == 0 else {}
        if self._as:
            shutil.chown(self.folder, "nobody")
        initdb = [_postgres_program("initdb"), "-U", "postgres", "-A", "trust", "-E", "UTF8"]
        subprocess.run(
            [*initdb, "--no-sync", "--locale=C", self.folder],
            check=True,
            capture_output=True,
            cwd="/",
            **self._as,
        )

    def start(self):
        settings = ["listen_addresses=127.0.0.1", "unix_socket_directories=", "max_connections=300"]
        settings += (
            []
            if self.durable
            else ["fsync=off", "full_page_writes=off", "autovacuum=off", "jit=off"]
        )
        command = [_postgres_program("postgres"), "-D", self.folder, "-p", str(self.port)]
        self.process = subprocess.Popen(
            [*command, *(f"--{setting}" for setting in settings)],
            stderr=subprocess.DEVNULL,
            cwd="/",
            **self._as,
        )
        eventually(self._answers)
        return self

    def kill(self):
        """An immediate stop, with no checkpoint: the next start recovers as after a crash."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def _answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis:
    def __init__(self):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        eventually(self._answers)
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def _answers(self):
        try:
            return redis.Redis.from_url(self.url).ping()
        except redis.ConnectionError:
            return False


def new_database(url, copy_of=None):
    """On the server at `url`. It is empty, or a copy of the database at the address `copy_of`."""
    name = f"site_{uuid4().hex}"
    template = copy_of.rpartition("/")[2] if copy_of else "template1"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{url.rpartition('/')[0]}/{name}"


@contextmanager
def real_stack(*, durable=False):
    postgres = Postgres(durable=durable).start()
    broker = Redis().start()
    try:
        yield postgres, broker
    finally:
        broker.kill()
        postgres.kill()
        shutil.rmtree(postgres.folder)


if __name__ == "__main__":
    if absent := missing():
        print(f"Not run on the real stack: {' and '.join(absent)} missing.", file=sys.stderr)
        sys.exit(bool(os.environ.get("CI")))
    with real_stack() as (postgres, broker):
        stack = {"TEST_DATABASE_URL": postgres.url, "TEST_REDIS_URL": broker.url}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | stack))
