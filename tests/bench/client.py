"""A thin HTTP client, so that the time measured is the server's."""

import asyncio
import time
from urllib.parse import urlencode

from tests.support.streams import parse_event

TOKEN = "x" * 32


def cookies_of(session):
    """Under both today's names and the last release's, which is measured too."""
    sessions = dict.fromkeys(["partners_session", "sessionid"], session)
    return sessions | dict.fromkeys(["partners_csrf", "csrftoken"], TOKEN)


def _cookie_header(session):
    return "Cookie: " + "; ".join(map("=".join, cookies_of(session).items()))


def progress_at(game, step):
    """What an open page says that it has, so that it is sent only what is new."""
    return {"since": game["moves_before"][step], "backdrop": game["backdrop"]}


class Connection:
    def __init__(self, site):
        self.port = site.port
        # Of the latest answer. The body is as it came.
        self.headers = {}
        self.body = b""
        self._stream = None

    async def ask(self, path, session="", form=None, htmx=False):
        """The seconds that it took, the status, and the table's version if the answer has one."""
        # The site closes a connection that has been idle for a while.
        if not self._stream or self._stream[0].at_eof():
            self.close()
            self._stream = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._stream
        body = urlencode(form or {})
        head = [
            f"{'GET' if form is None else 'POST'} {path} HTTP/1.1",
            "Host: 127.0.0.1",
            "Accept-Encoding: gzip",
            _cookie_header(session),
            f"X-CSRFToken: {TOKEN}",
            "Content-Type: application/x-www-form-urlencoded",
            f"Content-Length: {len(body)}",
            *["HX-Request: true"] * htmx,
        ]
        began = time.perf_counter()
        writer.write("\r\n".join([*head, "", body]).encode())
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().lower().splitlines()
        self.headers = headers = dict(line.split(": ", 1) for line in lines if line)
        self.body = await reader.readexactly(int(headers.get("content-length", 0)))
        if headers.get("transfer-encoding") == "chunked":
            while size := int(await reader.readline(), 16):
                await reader.readexactly(size + 2)
            await reader.readline()
        return time.perf_counter() - began, int(status.split()[1]), headers.get("table-version")

    async def time(self, *request, **options):
        seconds, status, _version = await self.ask(*request, **options)
        assert status in (200, 204, 302), (status, request)
        return seconds

    async def move(self, game, step, htmx=True):
        seat, form = game["script"][step]
        form = form | progress_at(game, step)
        return await self.time(game["path"] + "move/", game["sessions"][seat], form, htmx=htmx)

    def close(self):
        if self._stream:
            self._stream[1].close()


async def events(site, path, session):
    """Each event of a stream, as its name and data, until the site ends it."""
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    head = [f"GET {path} HTTP/1.1", "Host: 127.0.0.1", _cookie_header(session)]
    writer.write("\r\n".join([*head, "", ""]).encode())
    try:
        status = int((await reader.readuntil(b"\r\n\r\n")).split()[1])
        if status != 200:
            raise ConnectionRefusedError(status)
        unread = b""
        while size := int(await reader.readuntil(b"\r\n"), 16):
            unread += (await reader.readexactly(size + 2))[:size]
            *whole, unread = unread.split(b"\n\n")
            for event in whole:
                yield parse_event(event)
    finally:
        writer.close()
