"""The site's two keys: storing them, and knowing whether they belong to the database."""

import hashlib
import logging
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import DatabaseError, connection

from config import environment, scratch_files
from config.models import KeyFingerprint

from . import database

logger = logging.getLogger(__name__)

# Each key's value, by the name of its setting.
Keys = dict[str, str]


def file_of(name: str) -> Path:
    return settings.DATA_DIR / name.lower()


def in_use() -> Keys:
    return {name: getattr(settings, name) for name in environment.KEYS}


def stored() -> Keys:
    """The keys that the environment or DATA_DIR has now. A missing one is left out."""
    found = {name: environment.stored_key(name, settings.DATA_DIR) for name in environment.KEYS}
    return {name: key for name, key in found.items() if key}


def reload() -> None:
    """Take up any keys that another process has stored since this one read its settings."""
    for name, key in stored().items():
        setattr(settings, name, key)


def fault(keys: Keys | None = None) -> str | None:
    """Say how these keys, or the stored ones, differ from those that the database was used with."""
    keys = keys or stored()
    known = _known_fingerprints()
    if not known and not database.has_people():
        return None
    if missing := [name.lower() for name in environment.KEYS if name not in keys]:
        return f"{settings.DATA_DIR} has no readable {' or '.join(missing)}"
    wrong = [name for name in known if known[name] != _fingerprint(keys[name])]
    if not known and not _signed_the_newest_session(keys["SECRET_KEY"]):
        wrong = ["SECRET_KEY"]
    places = [name if environment.text(name) else str(file_of(name)) for name in wrong]
    if "SECRET_KEY" in places:
        places[places.index("SECRET_KEY")] += " (where any quotes count)"
    return f"the database was not used with this {' or '.join(places)}" if places else None


def adopt() -> None:
    """Make the keys in use the site's own: store those that are new, and tell the database."""
    keys = in_use()
    with replacing({name: keys[name] for name in keys.keys() - stored().keys()}):
        pass
    if _known_fingerprints() != {name: _fingerprint(key) for name, key in keys.items()}:
        remember(keys, using="default")


def remember(keys: Keys, *, using: str) -> None:
    """Write into a database that these are its keys."""
    KeyFingerprint.objects.using(using).bulk_create(
        [KeyFingerprint(name, _fingerprint(key)) for name, key in keys.items()],
        update_conflicts=True,
        unique_fields=["setting"],
        update_fields=["digest"],
    )


@contextmanager
def replacing(keys: Keys) -> Iterator[None]:
    """Store these keys if the block succeeds, and keep those that they replace as `*.old`.

    The files are written first and put in place last, so no full disk parts data from its keys.
    """
    contents = {file_of(name): key for name, key in keys.items()}
    for name, key in stored().items():
        if keys.get(name, key) != key:
            contents[file_of(name).with_suffix(".old")] = key
    with ExitStack() as drafts:
        for file, key in contents.items():
            drafts.enter_context(scratch_files.private_file(file)).write_text(f"{key}\n")
        yield


def stop_if_wrong() -> None:
    """End a web process that was started anew, and found the keys gone or another site's."""
    cause = None if stored() == in_use() else "they are missing"
    # It must come up while the database is down.
    with suppress(DatabaseError), closing(connection):
        cause = fault() or cause
    if cause:
        sys.exit(f"These are not the site's keys: {cause}.")


def exit_when_changed() -> None:
    """Start a thread that ends this process when a restore brings other keys.

    Links and pushes that it signed with the old ones would be dead.
    """
    keys = in_use()

    def watch() -> None:
        while keys | stored() == keys:
            time.sleep(1)
        logger.warning("The keys have changed, so this process starts anew.")
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _fingerprint(key: str) -> str:
    return hashlib.sha256(f"fingerprint of {key}".encode()).hexdigest()


def _known_fingerprints() -> dict[str, str]:
    if not database.has_table(KeyFingerprint):
        return {}
    return dict(KeyFingerprint.objects.values_list("setting", "digest"))


def _signed_the_newest_session(key: str) -> bool:
    """Judge a key by the sign-ins, for a database from a release that kept no fingerprints."""
    try:
        if newest := Session.objects.order_by("-expire_date").first():
            signing.loads(newest.session_data, key=key, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return False
    return True
