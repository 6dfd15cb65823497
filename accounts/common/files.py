"""Answers that a browser saves as a file."""

import json
from collections.abc import Iterator
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse, StreamingHttpResponse
from django.utils import translation


def download(content: str, content_type: str, name: str) -> HttpResponse:
    return HttpResponse(content, headers=_headers(content_type, name))


def json_file(document: Any, name: str) -> HttpResponse:
    return download(_json(document) + "\n", "application/json", name)


def streamed_json_file(document: dict[str, Any], name: str) -> StreamingHttpResponse:
    """Like `json_file`, but a value that is an iterator is sent as a list, as its items come."""
    language = translation.get_language()
    pieces = _pieces(document)

    def next_piece() -> str:
        # By now the request is over, and each piece may be made on another thread.
        with translation.override(language):
            return next(pieces, "")

    return StreamingHttpResponse(iter(next_piece, ""), headers=_headers("application/json", name))


def _pieces(document: dict[str, Any]) -> Iterator[str]:
    yield "{"
    for place, (key, value) in enumerate(document.items()):
        yield f"{', ' if place else ''}{_json(key)}: "
        if isinstance(value, Iterator):
            yield "["
            yield from (f"{', ' if at else ''}{_json(item)}" for at, item in enumerate(value))
            yield "]"
        else:
            yield _json(value)
    yield "}\n"


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, cls=DjangoJSONEncoder)


def _headers(content_type: str, name: str) -> dict[str, str]:
    return {
        "Content-Type": f"{content_type}; charset=utf-8",
        "Content-Disposition": f'attachment; filename="{name}"',
    }
