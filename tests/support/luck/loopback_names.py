"""Made-up names for the processes that a test starts, so that none of them asks a name server.

LOOPBACK_NAMES lists those that lead to loopback, as NAME or NAME:PORT, where PORT stands for 443.
"""

import os
import socket

_MADE_UP = (".example.org", ".test", ".ts.net")
_look_up = socket.getaddrinfo


def getaddrinfo(host, port, *arguments, **options):
    if not (isinstance(host, str) and host.endswith(_MADE_UP)):
        return _look_up(host, port, *arguments, **options)
    listed = dict(entry.partition(":")[::2] for entry in os.getenv("LOOPBACK_NAMES", "").split())
    if host not in listed:
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
    port = int(listed[host]) if port == 443 and listed[host] else port
    return _look_up("127.0.0.1", port, *arguments, **options)
