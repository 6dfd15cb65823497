"""Calling a WSGI application with a whole request, for a whole answer or a long download.

The adapters of asgiref and a2wsgi keep the thread while the client sends and reads.
"""

import sys
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.http import StreamingHttpResponse

from games.streams.listener import Listener, StreamResponse

from .body import Body
from .protocol import Headers, Scope


class ViewResponse(NamedTuple):
    status: int
    headers: Headers
    body: bytes = b""
    listener: Listener | None = None  # if the view has let a tab in to a stream
    download: StreamingHttpResponse | None = None  # if the body has yet to be made


def call_wsgi(application: WSGIApplication, scope: Scope, body: Body) -> ViewResponse:
    """Run the application to its end, on the calling thread."""
    status_code = 0
    headers: Headers = []
    chunks: list[bytes] = []

    def start_response(
        status: str, fields: list[tuple[str, str]], exc_info: object = None
    ) -> Callable[[bytes], None]:
        nonlocal status_code, headers
        status_code = int(status[:3])
        headers = [_encode_header(name, value) for name, value in fields]
        return chunks.append

    response = application(_environ(scope, body), start_response)
    if isinstance(response, StreamingHttpResponse) and "Content-Length" not in response:
        return ViewResponse(status_code, headers, download=response)
    try:
        chunks.extend(response)
    finally:
        if hasattr(response, "close"):
            response.close()
    listener = response.listener if isinstance(response, StreamResponse) else None
    return ViewResponse(status_code, headers, b"".join(chunks), listener)


def _encode_header(name: str, value: str) -> tuple[bytes, bytes]:
    # Django puts a space before each cookie.
    return name.lower().encode("latin-1"), value.strip().encode("latin-1")


def _environ(scope: Scope, body: Body) -> WSGIEnvironment:
    host, port = scope["server"]
    environ = {
        **_header_variables(scope["headers"]),
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_LENGTH": str(body.length),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": body.file,
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    environ["CONTENT_TYPE"] = environ.pop("HTTP_CONTENT_TYPE", "")
    return environ


def _header_variables(headers: Headers) -> dict[str, str]:
    variables: dict[str, str] = {}
    for name, raw_value in headers:
        if b"_" in name:
            continue  # or X_Forwarded_For would pass for the proxy's X-Forwarded-For
        variable = "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
        value = raw_value.decode("latin-1")
        if variable in variables:
            separator = "; " if name == b"cookie" else ","
            value = variables[variable] + separator + value
        variables[variable] = value
    return variables
