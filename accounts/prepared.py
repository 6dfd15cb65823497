"""Queries that are compiled once.

The ORM takes several times longer to build a small query than the database takes to answer it. That
matters for the few that every move and every look at a table runs, and for no others.
"""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import connections
from django.db.models import Expression, QuerySet

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")


class _Blank(Expression):
    """Stands for an argument while the query is compiled."""

    def __init__(self, place: int) -> None:
        super().__init__()
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """`build` may only compare fields with its arguments: numbers and strings, given in order."""

    @cache
    def compiled(count: int) -> tuple[Any, Any, str, Any]:
        queryset = build(*map(_Blank, range(count)))  # type: ignore[arg-type, call-arg]
        compiler = queryset.query.get_compiler(queryset.db)
        sql, params = compiler.as_sql()
        return queryset, compiler, sql, params

    @wraps(build)
    def run(*arguments: Any) -> list[Row]:
        pattern, compiler, sql, params = compiled(len(arguments))
        filled = [arguments[p.place] if isinstance(p, _Blank) else p for p in params]
        # Copies, since each thread has its own connection.
        queryset = pattern.all()
        compiler = copy(compiler)
        compiler.connection = connections[queryset.db]
        compiler.as_sql = lambda: (sql, filled)
        queryset.query.get_compiler = lambda *_args, **_kwargs: compiler
        return list(queryset)

    return run  # type: ignore[return-value]
