"""The group of admins who can help players but see no secret."""

from typing import Any

from django.apps import apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db import connections

RIGHTS = (
    "view_game",
    "manage_game",
    "view_message",
    "change_message",
    "view_user",
    "block_user",
    "view_delivery",
    "change_delivery",
)


def make_moderator_group(using: str, **signal: Any) -> None:
    """Make the group if it is not there. After that it is the site's own to change."""
    if Group._meta.db_table not in connections[using].introspection.table_names():
        return
    group, new = Group.objects.using(using).get_or_create(name="moderator")
    if new:
        for app in ("accounts", "games"):
            create_permissions(apps.get_app_config(app), verbosity=0, using=using)
        group.permissions.set(Permission.objects.using(using).filter(codename__in=RIGHTS))
