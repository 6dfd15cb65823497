"""The site's own settings, in a folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

from config import settings_file
from tests.support.luck import seeded

_folder = tempfile.mkdtemp(prefix="secret-partners-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
# A developer's own site must never be touched, so the real stack is asked for under other names.
for _name in settings_file.NAMES:
    os.environ.pop(_name, None)
os.environ.update(
    DATA_DIR=_folder,
    NOTICE_DELAY="0",
    OPENBLAS_NUM_THREADS="1",  # as in a served site
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    REDIS_URL=os.environ.get("TEST_REDIS_URL", ""),
)

with seeded("the keys"):
    from config.settings import *  # noqa: F403
    from config.settings import DATABASES

if not os.environ["DATABASE_URL"]:
    # A file, since races need real commits and real locks.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
SENDS_MAIL = True  # to Django's test outbox, or with the `smtp` fixture to a real server
STATIC_ROOT = None
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
