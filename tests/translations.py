"""`./test translations`: bring the Norwegian catalogue in step with the code, and compile it.

The compiled catalogue is kept in git, so that running the site needs no gettext tools.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib

from tests.support.site import ROOT

CATALOGUE = Path("config/locale/nb/LC_MESSAGES/django.po")


def extracted():
    """The catalogue as it would be with today's strings."""
    with tempfile.TemporaryDirectory() as folder:
        for part in ("config", "accounts", "games", "templates"):
            shutil.copytree(ROOT / part, Path(folder, part), ignore=shutil.ignore_patterns("*.pyc"))
        command = ["makemessages", "-l", "nb", "--no-obsolete", "--add-location=file"]
        subprocess.run(
            [sys.executable, "-m", "django", *command],
            cwd=folder,
            env=os.environ | {"DJANGO_SETTINGS_MODULE": "config.settings", "DATA_DIR": folder},
            check=True,
            capture_output=True,
        )
        return polib.pofile(Path(folder, CATALOGUE).read_text(), wrapwidth=100)


def unfinished(catalogue):
    return [entry.msgid for entry in catalogue if not entry.translated()]


if __name__ == "__main__":
    catalogue = extracted()
    catalogue.metadata.pop("POT-Creation-Date", None)
    catalogue.save(ROOT / CATALOGUE)
    catalogue.save_as_mofile(ROOT / CATALOGUE.with_suffix(".mo"))
    for text in unfinished(catalogue):
        print(f"Untranslated or fuzzy: {text}")
    sys.exit(bool(unfinished(catalogue)))
