"""Sending a long answer as it is made. Other requests get the threads between its pieces."""

import asyncio
from functools import partial

from django.http import StreamingHttpResponse

from .protocol import Receive, Send, wait_for_disconnect
from .threads import Threads


async def send_download(
    download: StreamingHttpResponse, threads: Threads, receive: Receive, send: Send
) -> None:
    """Send the body until it ends or the client leaves."""
    next_piece = partial(next, iter(download), None)
    leaving = asyncio.create_task(wait_for_disconnect(receive))
    try:
        while not leaving.done() and (piece := await threads.run(next_piece)) is not None:
            await send({"type": "http.response.body", "body": piece, "more_body": True})
        await send({"type": "http.response.body"})
    finally:
        leaving.cancel()
        await threads.run(download.close)
