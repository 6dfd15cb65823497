"""The port that the site listens on, and room for its connections."""

import resource
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.core.management import CommandError


def allow_many_connections() -> None:
    """Raise the limit on open files: each open tab holds one or two, and 1,024 is usual."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = min(hard, 32_768)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


def check_port(host: str = "") -> None:
    """Refuse to start if the port is taken, at this address or else at HOST."""
    host = host or settings.HOST
    # granian shares its port with whoever else allows that, so it would not notice another site.
    with _listening_at(host) as family:
        socket.create_server((host, settings.PORT), family=family).close()


def claim_port(host: str = "") -> socket.socket:
    """Refuse to start if the port is taken, or keep other sites off it until the claim is closed.

    The server listens only after the migrations. Holding the UDP port of the same number covers
    the time between: it clashes wherever the TCP port would, and is freed when the site ends.
    """
    host = host or settings.HOST
    check_port(host)
    with _listening_at(host) as family, socket.socket(family, socket.SOCK_DGRAM) as claim:
        claim.bind((host, settings.PORT))
        return claim.dup()


@contextmanager
def _listening_at(host: str) -> Iterator[socket.AddressFamily]:
    """Give the family of this address, and turn a failure to bind to it into one line."""
    try:
        yield socket.AF_INET6 if ":" in host else socket.AF_INET
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0]
        raise CommandError(
            f"Can't listen on {host}:{settings.PORT}: {cause}. Set another PORT or HOST."
        ) from None
