"""The web server's main process. It only supervises, so it loads no Django and stays small."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from functools import partial
from pathlib import Path
from typing import Any

from granian import Granian
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from . import stopping

# For each web process. An open tab has one for its stream, and at times one for its requests.
MAX_CONNECTIONS = 30_000
MAX_HEADER_BYTES = 64 * 1024


def serve(host: str, port: int, workers: int, idle_seconds: int, *, with_worker: bool) -> None:
    """Serve the site until stopped. `with_worker` also runs Celery in the web process."""
    server = Granian(
        "config.asgi:application",
        address=host,
        port=port,
        interface=Interfaces.ASGI,
        workers=workers,
        # With HTTP/2 allowed, a client that never says which it speaks would have no time limit.
        http=HTTPModes.http1,
        http1_settings=HTTP1Settings(
            header_read_timeout=idle_seconds * 1000,
            max_buffer_size=MAX_HEADER_BYTES,
        ),
        backlog=4096,
        backpressure=MAX_CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=2,
        websockets=False,
        log_level=LogLevels.error,
    )
    on_hangup = stopping.hangup_handler()
    server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hangup))
    server.serve(target_loader=partial(_load_application, with_worker), wrap_loader=False)


def _load_application(with_worker: bool) -> Any:
    threading.Thread(target=_die_with_parent, daemon=True).start()
    from config.asgi import application

    # isort: split
    from . import daily_backup, keys

    keys.stop_if_wrong()
    keys.exit_when_changed()
    daily_backup.start()
    if with_worker:
        from . import worker_threads

        worker_threads.start()
    # What has been loaded stays for good. Walking it again would hold requests up now and then.
    gc.freeze()
    # So would a walk of thousands of open streams, which Python's own thresholds set off often.
    gc.set_threshold(10_000, 10, 5)
    return application


def _die_with_parent() -> None:
    """Exit when the main process does. After a SIGKILL, an orphan would hold the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


if __name__ == "__main__":
    host, port, workers, idle_seconds, parts, *sqlite_file = sys.argv[1:]
    try:
        serve(host, int(port), int(workers), int(idle_seconds), with_worker=parts == "all")
    finally:
        for file in sqlite_file:
            stopping.gather_database(Path(file))
