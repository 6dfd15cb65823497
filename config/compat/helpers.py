"""General helpers in their earlier forms."""

from collections.abc import Callable, Hashable, Iterable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from django.template import Context, Engine, Library
from django.utils.safestring import SafeString

from accounts import sessions
from accounts.middleware import PasswordRequiredMiddleware, RefusalMiddleware
from accounts.models import User

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

register = Library()


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Make a function that gives a query's rows, on the plain ORM."""

    @wraps(build)
    def run(*arguments: Arguments.args, **named: Arguments.kwargs) -> list[Row]:
        return list(build(*arguments, **named))

    return run


class GateMiddleware(PasswordRequiredMiddleware, RefusalMiddleware):
    """The two in one."""


def sign_in_by_link(request: HttpRequest, user: User) -> None:
    sessions.sign_in(request, user, by_link=True)


def sign_out_anyone_but(request: HttpRequest, user: User) -> None:
    if request.user.is_authenticated and request.user != user:
        sessions.sign_out(request)


@register.simple_tag
def drawn(name: str, **values: Hashable) -> SafeString:
    """Render any template with these values alone."""
    return Engine.get_default().get_template(name).render(Context(values, use_l10n=False))


@register.simple_tag
def drawn_each(name: str, **lists: Iterable[Hashable]) -> SafeString:
    [(key, values)] = lists.items()
    return SafeString("".join(drawn(name, **{key: value}) for value in values))
