"""Listening to the site's server-sent events, as an open tab does."""

import json
import socket
import threading
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from .programs import eventually


class Stream:
    """One connection, read by a thread of its own. `events` are pairs of a name and its data."""

    def __init__(self, url, session=""):
        address = urlsplit(url)
        connection = HTTPConnection(address.netloc, timeout=120)
        cookie = {"Cookie": f"partners_session={session}", "Accept-Encoding": "gzip"}
        connection.request("GET", f"{address.path}?{address.query}", headers=cookie)
        self._socket = connection.sock
        self._response = connection.getresponse()
        self.status = self._response.status
        self.headers = self._response.headers
        self.bytes = b""
        self.events = []
        self.ended_cleanly = False
        self.is_open = self.status == 200
        if self.is_open:
            threading.Thread(target=self._read, daemon=True).start()
        else:
            connection.close()

    def latest(self, event):
        return next((data for name, data in reversed(self.events) if name == event), None)

    def wait_for(self, event, **data):
        """Wait until this is what the stream last said of its kind."""
        try:
            eventually(lambda: self.latest(event) == data, pause=0.02)
        except AssertionError:
            raise AssertionError(f"never told {event} {data}, only {self.events}") from None

    def wait_for_the_end(self):
        eventually(lambda: not self.is_open, pause=0.02)

    def close(self):
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def _read(self):
        with suppress(OSError, HTTPException), self._socket, self._response:
            unread = b""
            while chunk := self._response.read1():
                self.bytes += chunk
                *events, unread = (unread + chunk).split(b"\n\n")
                self.events.extend(map(parse_event, events))
            self.ended_cleanly = True
        self.is_open = False


def parse_event(event):
    fields = dict(line.split(": ", 1) for line in event.decode().splitlines())
    return fields["event"], json.loads(fields["data"])
