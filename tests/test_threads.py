import asyncio
import threading

from config.front.threads import THREADS, Threads


def test_requests_that_are_held_up_make_way_for_others_until_every_thread_is_in_use():
    all_are_running = threading.Barrier(THREADS, timeout=60)

    async def hold_them_all_up():
        threads = Threads()
        return await asyncio.gather(*(threads.run(all_are_running.wait) for _ in range(THREADS)))

    assert sorted(asyncio.run(hold_them_all_up())) == list(range(THREADS))
