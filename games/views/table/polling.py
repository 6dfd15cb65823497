"""Answering the open tables that ask whether anything is new. Nearly always, nothing is."""

import re

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse

from accounts.common.http import Handler

_POLL = re.compile(r"/g/([0-9a-f]+)/poll/")


def answer_quiet_polls(get_response: Handler) -> Handler:
    """Answers "nothing new" with one query, before the sign-in is looked up.

    A stranger who knows the table's address learns only that nothing has happened there.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        poll = _POLL.fullmatch(request.path_info)
        known = request.GET.get("v")
        if poll and known and known == _version(poll[1]):
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware


def _version(code: str) -> str | None:
    # The query is as good a check of a kept connection as the one that Django would run first.
    connection.health_check_done = True  # type: ignore[attr-defined]
    try:
        # Plain SQL: building the query would take longer than running it.
        with connection.cursor() as cursor:
            cursor.execute("SELECT version FROM games_game WHERE code = %s", [code])
            row = cursor.fetchone()
    except Error:
        connection.close()
        return None
    return str(row[0]) if row else None
