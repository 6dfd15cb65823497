"""The threads that Django runs on."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

THREADS = 4
# Threads take turns at the interpreter at every query, and four that do so spend half as much CPU
# again as two. So the others are kept for when a request is held up, as by a lock or a mail server.
_USUALLY_AT_ONCE = 2
_HELD_UP_SECONDS = 0.1


class Threads:
    """A pool that keeps some of its threads in reserve."""

    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(THREADS, thread_name_prefix="django")
        self._turn = asyncio.Semaphore(_USUALLY_AT_ONCE)
        self._writing = asyncio.Semaphore(THREADS - 1)

    async def run_writing(self, work: Callable[[], T]) -> T:
        """Run work that may wait for a lock. One thread is always left for those who only read."""
        async with self._writing:
            return await self.run(work)

    async def run(self, work: Callable[[], T]) -> T:
        async with self._turn:
            result = asyncio.get_running_loop().run_in_executor(self._pool, work)
            await asyncio.wait([result], timeout=_HELD_UP_SECONDS)
        return await result
