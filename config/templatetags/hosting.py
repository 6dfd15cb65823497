"""What pages show of the hosting, which the games' own code knows nothing of."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from django import template

from config.ops import backup_folder
from config.ops.online import funnel
from config.proxies import is_behind_funnel
from config.release import release

register = template.Library()
register.simple_tag(release)


class Backups(NamedTuple):
    latest: Path | None
    made_at: datetime | None
    failure: str | None


@register.simple_tag
def backups() -> Backups:
    latest = backup_folder.latest()
    made_at = backup_folder.made_at(latest) if latest else None
    return Backups(latest, made_at, backup_folder.failure())


@register.simple_tag
def expiring_key() -> str | None:
    return funnel.key_warning() if is_behind_funnel() else None
