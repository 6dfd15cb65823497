"""Passing news between processes over Redis. The hub's checks find whatever is lost."""

import asyncio
import json
import logging
import secrets
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from typing import Any, NoReturn
from urllib.parse import urlsplit

import redis
import redis.asyncio
from django.conf import settings

logger = logging.getLogger(__name__)

Message = dict[str, Any]

# Channels are common to all of a server's databases, which may be other sites'.
_CHANNEL = f"secret-partners{urlsplit(settings.REDIS_URL).path or '/0'}"
_PROCESS = secrets.token_hex(8)
_PATIENCE_SECONDS = 2
_RECONNECT_SECONDS = 1
_TIMEOUTS: dict[str, Any] = {
    "socket_timeout": _PATIENCE_SECONDS,
    "socket_connect_timeout": _PATIENCE_SECONDS,
}

_publisher = ThreadPoolExecutor(1, thread_name_prefix="relay")


def publish_change(code: str, **_signal: Any) -> None:
    """Pass `game_changed` on."""
    publish("changed", code=code)


def publish(kind: str, **facts: object) -> None:
    """Tell the other processes. It is sent from a thread of its own, so no move waits for Redis."""
    message = json.dumps({"process": _PROCESS, "kind": kind, **facts})
    _publisher.submit(_send, message, time.monotonic() + _PATIENCE_SECONDS)


async def subscribe(hear: Callable[[Message], None], on_subscribed: Callable[[], None]) -> NoReturn:
    """Pass other processes' messages to `hear` for ever, and subscribe anew after any failure."""
    is_logged = False

    def on_success() -> None:
        nonlocal is_logged
        is_logged = False
        on_subscribed()

    while True:
        try:
            await _listen(hear, on_success)
        except Exception as error:  # whatever it was, it must be tried again
            if not is_logged:
                logger.warning("Open tabs hear a second late until Redis is back: %r", error)
            is_logged = True
        await asyncio.sleep(_RECONNECT_SECONDS)


async def _listen(hear: Callable[[Message], None], on_subscribed: Callable[[], None]) -> None:
    client = redis.asyncio.Redis.from_url(settings.REDIS_URL, **_TIMEOUTS)
    async with client, client.pubsub() as channel:
        await channel.subscribe(_CHANNEL)
        while True:
            reply = await channel.get_message(timeout=_PATIENCE_SECONDS)
            if reply is None:
                # A frozen server is as silent as an idle site, until it is asked something.
                await channel.ping()
                reply = await channel.get_message(timeout=_PATIENCE_SECONDS)
            if reply is None:
                raise redis.TimeoutError("No answer to a ping.")
            if reply["type"] == "subscribe":
                on_subscribed()
            elif reply["type"] == "message":
                message = json.loads(reply["data"])
                if message["process"] != _PROCESS:
                    hear(message)


def _send(message: str, stale_at: float) -> None:
    # Dropping what is stale keeps the queue short while Redis is frozen. The subscribers log that.
    if time.monotonic() < stale_at:
        with suppress(redis.RedisError):
            _client().publish(_CHANNEL, message)


@cache
def _client() -> redis.Redis:
    return redis.Redis.from_url(settings.REDIS_URL, **_TIMEOUTS)
