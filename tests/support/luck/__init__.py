"""Seeding all that is random: in a test, in the processes that it starts, and in its browsers."""

import random
import secrets
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from .sitecustomize import SEEDED_SECRETS, next_seed, seed_random


@contextmanager
def seeded(seed):
    """Seed this process, and those that it starts, for the length of a `with`."""
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("LUCK_SEED", seed)
        patch.setenv("LUCK_FOLDER", folder)
        patch.setenv("PYTHONPATH", str(Path(__file__).parent), prepend=":")
        for name, function in SEEDED_SECRETS.items():
            patch.setattr(secrets, name, function)
        seed_random()
        yield


def browser_script():
    """JavaScript that seeds a page, since each player's browser has a share in the deal."""
    return f"""{{
        let state = {random.Random(next_seed("browser")).randrange(1, 2**31 - 1)};
        Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
        crypto.getRandomValues = (bytes) => bytes.map(() => 256 * Math.random());
    }}"""
