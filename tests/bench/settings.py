"""The site as it is served, plus the bare views that it is measured against."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.floor"
MIDDLEWARE = ["tests.bench.floor.roll_back_if_asked", *MIDDLEWARE]  # noqa: F405
