"""Taking in a request's whole body, within limits of size and time."""

import asyncio
from contextlib import nullcontext
from io import BytesIO
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from django.conf import settings

from config.middleware import body_limit

from .protocol import Receive, Scope

# Uploads are limited, so that stalled ones can't fill the disk. The rest wait or time out.
_uploads = asyncio.Semaphore(16)


class ClientGone(Exception):
    """The connection was closed in the middle of the body."""


class Body(NamedTuple):
    """A request's body. If it was too large, only its length is of use.

    The `limit_requests` middleware then refuses the request by that length.
    """

    file: IO[bytes]
    length: int


async def read_body(scope: Scope, receive: Receive) -> Body:
    """Wait for all of the body. Raises `TimeoutError` if it is too slow in coming."""
    headers = dict(scope["headers"])
    declared = int(headers.get(b"content-length", 0))
    is_chunked = b"transfer-encoding" in headers
    if not declared and not is_chunked:
        return Body(BytesIO(), 0)
    limit = body_limit(scope["path"])
    if declared > limit.size:
        return Body(BytesIO(), declared)
    is_upload = (declared or limit.size) > settings.MAX_FORM_BYTES
    # An upload goes to disk, so that many stalled ones can't fill the memory.
    file = SpooledTemporaryFile(settings.MAX_FORM_BYTES)  # noqa: SIM115 (the caller closes it)
    try:
        async with asyncio.timeout(limit.seconds), _uploads if is_upload else nullcontext():
            length = await _copy(receive, file, limit.size)
        if length < declared:
            raise ClientGone
    except BaseException:
        file.close()
        raise
    file.seek(0)
    return Body(file, length)


async def _copy(receive: Receive, file: IO[bytes], most: int) -> int:
    """Write the body to the file until it ends or is too large, and give the length so far."""
    length = 0
    while True:
        message = await receive()
        if message["type"] == "http.disconnect":
            raise ClientGone
        length += file.write(message.get("body", b""))
        if length > most or not message.get("more_body"):
            return length
