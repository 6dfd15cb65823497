"""Holding a stream of server-sent events open."""

import asyncio

from django.conf import settings

from games.streams.listener import Listener

from .protocol import Headers, Receive, Send, wait_for_disconnect

_STREAM_HEADERS = [
    (b"content-type", b"text/event-stream"),
    (b"x-accel-buffering", b"no"),  # tells nginx to pass each event on at once
]


async def hold_stream(listener: Listener, headers: Headers, receive: Receive, send: Send) -> None:
    """Send the listener's events until they end or the client leaves. `headers` are the view's."""
    kept = [field for field in headers if field[0] not in (b"content-type", b"content-length")]
    await send({"type": "http.response.start", "status": 200, "headers": kept + _STREAM_HEADERS})
    sending = asyncio.create_task(_send_events(listener, send))
    leaving = asyncio.create_task(wait_for_disconnect(receive))
    # The events end by themselves, but a client that has stopped reading never gets that far.
    longest = settings.STREAM_SECONDS + settings.STREAM_HEARTBEAT_SECONDS
    try:
        await asyncio.wait([sending, leaving], timeout=longest, return_when=asyncio.FIRST_COMPLETED)
    finally:
        sending.cancel()
        leaving.cancel()


async def _send_events(listener: Listener, send: Send) -> None:
    async for events in listener.events():
        await send({"type": "http.response.body", "body": events, "more_body": True})
    await send({"type": "http.response.body"})
