import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line


def main() -> None:
    """`secret-partners [COMMAND…]`. With no command, it serves the site."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    try:
        # Django would hide a wrong setting behind "unknown command".
        __import__(os.environ["DJANGO_SETTINGS_MODULE"])
        if sys.argv[1:2] in (["createsuperuser"], ["changepassword"], ["audit"]):
            _make_tables()
    except (ImproperlyConfigured, CommandError) as error:
        sys.exit(str(error))
    execute_from_command_line([sys.argv[0], *(sys.argv[1:] or ["serve"])])


def _make_tables() -> None:
    """These commands may be run before the site's first start."""
    django.setup()
    from .ops import startup

    startup.migrate()
