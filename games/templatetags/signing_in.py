"""What the sign-in page can say of why somebody has come to it."""

from django import template
from django.http import HttpRequest

from accounts import sessions

register = template.Library()
register.filter(sessions.is_blocked)


@register.filter
def came_from_a_table(request: HttpRequest) -> bool:
    """Whether they were on their way to a table or a group, as by a link in the friends' chat."""
    return request.GET.get("next", "").startswith(("/g/", "/groups/"))
