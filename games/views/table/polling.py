"""Answering the open tables that ask whether anything is new. Nearly always, nothing is."""

import re

from django.db import Error
from django.http import HttpRequest, HttpResponse

from accounts.common.http import Handler
from games.selectors.streams import table_versions

_POLL = re.compile(r"/g/([0-9a-f]+)/poll/")


def answer_quiet_polls(get_response: Handler) -> Handler:
    """Answers "nothing new" with one query, before the sign-in is looked up.

    A stranger who knows the table's address learns only that nothing has happened there.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        poll = _POLL.fullmatch(request.path_info)
        known = request.GET.get("v")
        if poll and known and _is_still_at(poll[1], known):
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware


def _is_still_at(code: str, version: str) -> bool:
    try:
        return str(table_versions([code]).get(code, "")) == version
    except Error:
        return False  # the view meets the same, and answers it
