"""Handling a request: take in its body, ask Django, and send the answer or hold a stream."""

import asyncio
import signal
from functools import partial
from http import HTTPStatus
from types import FrameType
from wsgiref.types import WSGIApplication

from games.streams.hub import Hub

from .body import ClientGone, read_body
from .bridge import ViewResponse, call_wsgi
from .download import send_download
from .protocol import Receive, Scope, Send
from .stream import hold_stream
from .threads import Threads

_TOO_SLOW = ViewResponse(HTTPStatus.REQUEST_TIMEOUT, [(b"connection", b"close")])


class Front:
    """An ASGI application that serves a WSGI one."""

    _hub: Hub

    def __init__(self, django: WSGIApplication) -> None:
        self._django = django
        self._threads = Threads()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        try:
            answer = await self._answer(scope, receive)
        except ClientGone:
            answer = ViewResponse(HTTPStatus.BAD_REQUEST, [])
        if answer.listener and self._hub.has_room_for(answer.listener):
            with self._hub.telling(answer.listener):
                await hold_stream(answer.listener, answer.headers, receive, send)
            return
        await send(
            {"type": "http.response.start", "status": answer.status, "headers": answer.headers}
        )
        if answer.download:
            await send_download(answer.download, self._threads, receive, send)
        else:
            await send({"type": "http.response.body", "body": answer.body})

    async def _answer(self, scope: Scope, receive: Receive) -> ViewResponse:
        try:
            body = await read_body(scope, receive)
        except TimeoutError:
            return _TOO_SLOW
        run = self._threads.run_writing if scope["method"] == "POST" else self._threads.run
        with body.file:
            return await run(partial(call_wsgi, self._django, scope, body))

    async def _live(self, receive: Receive, send: Send) -> None:
        """Run the hub from the server's start until its shutdown."""
        await receive()
        self._hub = Hub()
        running = asyncio.create_task(self._hub.run())
        self._end_streams_on_sigterm()
        await send({"type": "lifespan.startup.complete"})
        await receive()
        running.cancel()
        await asyncio.wait([running])
        await send({"type": "lifespan.shutdown.complete"})

    def _end_streams_on_sigterm(self) -> None:
        """End the streams on SIGTERM. ASGI announces a shutdown only after they have ended."""
        loop = asyncio.get_running_loop()
        servers_handler = signal.getsignal(signal.SIGTERM)

        def handler(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self._hub.close)
            if callable(servers_handler):
                servers_handler(number, frame)

        signal.signal(signal.SIGTERM, handler)
