"""Admins, and the actions that they take."""

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group

from .pages import text_of
from .tables import account, browser_of


def superuser(**fields):
    return account("Boss", is_staff=True, is_superuser=True, **fields)


def moderator():
    user = account("Mod", is_staff=True)
    user.groups.add(Group.objects.get(name="moderator"))
    return user


def try_to(admin, action, target, **form):
    """Checks that it asks first, and gives the page that follows."""
    client = browser_of(admin)
    meta = target._meta
    path = f"/admin/{meta.app_label}/{meta.model_name}/"
    form |= {"action": action, "_selected_action": target.pk}
    logged = LogEntry.objects.count()
    assert "Yes, do it" in client.post(path, form).text
    assert LogEntry.objects.count() == logged
    return text_of(client.post(path, form | {"confirmed": "Yes"}, follow=True))


def act(admin, action, target, **form):
    """Checks that it is done and logged, too."""
    logged = LogEntry.objects.count()
    page = try_to(admin, action, target, **form)
    assert LogEntry.objects.count() == logged + 1, page
    return page
