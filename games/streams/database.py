"""Reading the database from the event loop, on a thread that all streams share."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from django import db

logger = logging.getLogger(__name__)

T = TypeVar("T")


class DatabaseThread:
    """Drawing and checking have one each, so that no move waits for a check."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix=name)

    async def read(self, work: Callable[[], T]) -> T:
        def on_thread() -> T:
            db.close_old_connections()
            return work()

        return await asyncio.get_running_loop().run_in_executor(self._thread, on_thread)


@contextmanager
def surviving_failure() -> Iterator[None]:
    """Log a failure and go on, or no stream would be served again. The next check makes up."""
    try:
        yield
    except db.Error as error:
        logger.warning("The streams are left to their next check: %s", error)
    except Exception:
        logger.exception("Work for the streams has failed.")
