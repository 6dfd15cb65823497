"""Finding out whether an action changed anything, so that nothing says "done" when it did not."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from django.db import connection


@dataclass
class Writes:
    """It is shown each SQL statement, and notes whether one added, changed or deleted a row."""

    happened: bool = False

    def __call__(
        self, execute: Callable[..., Any], sql: str, params: Any, many: bool, context: Any
    ) -> Any:
        result = execute(sql, params, many, context)
        # SQLite counts the rows of an INSERT only once its new ids have been fetched.
        if sql.startswith("INSERT") or (
            sql.startswith(("UPDATE", "DELETE")) and context["cursor"].rowcount
        ):
            self.happened = True
        return result


@contextmanager
def watching_writes() -> Iterator[Writes]:
    writes = Writes()
    with connection.execute_wrapper(writes):
        yield writes
