"""Answers that a browser saves as a file."""

import json
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse


def download(content: str, content_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return HttpResponse(content, f"{content_type}; charset=utf-8", headers=headers)


def json_file(document: Any, name: str) -> HttpResponse:
    text = json.dumps(document, ensure_ascii=False, cls=DjangoJSONEncoder)
    return download(text + "\n", "application/json", name)
