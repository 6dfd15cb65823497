"""The start of a site: do the database, the keys and this release belong together?

If they don't, nothing is changed, and one line says what is wrong and the way back.
"""

import hashlib
import logging
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command

from config import environment, scratch_files, settings_file
from config.environment import command_line

from . import backup_folder, causes, database, keys, locks

logger = logging.getLogger(__name__)


class DatabaseLost(ImproperlyConfigured):
    """The database is missing, empty or damaged."""


class KeysLost(ImproperlyConfigured):
    """The database is sound, but its keys are not here."""


def check(*, must_exist: bool = False) -> None:
    """Refuse a site that is not whole. Its database may still be that of an earlier release.

    `must_exist` is for a command to which a new, empty site would give a false answer.
    """
    name = database.name()
    with database.left_untouched():
        if damage := database.damage():
            raise DatabaseLost(f"The database {name} is damaged ({damage}). {_way_back()}.")
        applied = database.applied_migrations()
        if not applied and _has_had_a_site():
            raise DatabaseLost(
                f"The database {name} is missing or empty, but {settings.DATA_DIR} has had a site. "
                f"{_way_back('Put it back, correct DATABASE_URL, or restore')}. "
                f"For a new, empty site, run `{command_line('serve', '--start-over')}`."
            )
        if not applied and must_exist:
            raise ImproperlyConfigured(
                f"There is no site in {name}. Correct DATA_DIR or DATABASE_URL, or start the site."
            )
        if not applied <= database.known_migrations():
            raise ImproperlyConfigured(
                f"The database {name} has been migrated by a later release than this. "
                f"{_way_back('Install that release again, or restore')}."
            )
        if fault := keys.fault():
            raise KeysLost(
                f"These are not the site's keys: {fault}. "
                "Set DATA_DIR, or SECRET_KEY and VAPID_KEY, as before, or take the keys from a "
                f"backup with `{_restore_command('--keys-only')}`. "
                "To keep the games but lose the sign-ins, links or push that need the old keys, "
                f"run `{command_line('serve', '--start-over')}`."
            )


def prepare(*, must_exist: bool = False, start_over: bool = False) -> None:
    """Check the site, and bring it up to date or make it. `start_over` accepts what is lost."""
    with locks.turn():
        keys.reload()
        try:
            check(must_exist=must_exist)
        except (DatabaseLost, KeysLost) as loss:
            if not start_over:
                raise
            _set_aside_what_is_left(loss)
        scratch_files.clear_abandoned(settings.DATA_DIR)
        make_private()
        if not (applied := database.applied_migrations()):
            database.migrate()
        elif applied != database.known_migrations():
            _upgrade()
        keys.adopt()
        if not locks.site_file().exists():
            locks.site_file().touch(0o600)


def before_migration() -> None:
    """Refuse to migrate under a running site, and keep a copy that its release can restore."""
    locks.require_stopped("migrated")
    backup_folder.keep_copy("before-upgrade")


def make_private() -> None:
    """Keep other users out of the files with secrets, whatever the folder lets them do."""
    key_files = [keys.file_of(name) for name in environment.KEYS]
    choices = settings.DATA_DIR / settings_file.FILE_NAME
    # SQLite gives its other files the mode of the first. Whoever connects will name any fault.
    with suppress(OSError):
        for file in database.files()[:1]:
            file.touch(0o600, exist_ok=False)
    for file in [*database.files(), *key_files, choices, backup_folder.folder()]:
        with suppress(OSError):  # it may be missing, or another user's
            file.chmod(file.stat().st_mode & 0o700)


def collect_static() -> None:
    """Gather the static files if they have changed, and start afresh if a try was cut short."""
    # Django would take a file that was half written for one that is up to date.
    whole = settings.DATA_DIR / "static.whole"
    sources = _digest_of_static_files()
    with locks.folder(settings.DATA_DIR):
        was_whole = whole.exists() and (settings.STATIC_ROOT / "staticfiles.json").exists()
        if was_whole and whole.read_text() == sources:
            return
        whole.unlink(missing_ok=True)
        try:
            call_command("collectstatic", verbosity=0, interactive=False, clear=not was_whole)
        except OSError as error:
            raise CommandError(causes.of_disk(error, settings.STATIC_ROOT)) from None
        whole.write_text(sources)


def _digest_of_static_files() -> str:
    digest = hashlib.sha256((settings.PACKAGE / "storage.py").read_bytes())
    for finder in finders.get_finders():
        for name, storage in finder.list([]):
            digest.update(name.encode() + Path(storage.path(name)).read_bytes())
    return digest.hexdigest()


def _has_had_a_site() -> bool:
    signs = [keys.file_of(name) for name in environment.KEYS]
    # Earlier releases left a startup.lock.
    signs += [locks.site_file(), settings.DATA_DIR / "startup.lock"]
    return any(sign.exists() for sign in signs) or bool(backup_folder.latest())


def _way_back(opening: str = "Restore") -> str:
    which = "the latest backup" if backup_folder.latest() else "a backup of your own"
    return f"{opening} {which} with `{_restore_command('--overwrite')}`, losing any later moves"


def _restore_command(flag: str) -> str:
    return command_line("restore", backup_folder.latest() or "FILE", flag)


def _set_aside_what_is_left(loss: DatabaseLost | KeysLost) -> None:
    """Make way for a new start. The former daily backups are kept from being pushed out."""
    locks.require_stopped("started over")
    if isinstance(loss, KeysLost):
        backup_folder.keep_copy("before-new-keys")
        spoilt = map(keys.file_of, environment.KEYS.keys() - keys.stored().keys())
        backup_folder.keep_files("before-new-keys", [*spoilt, *backup_folder.daily()])
    else:
        backup_folder.keep_files("before-new-start", [*database.files(), *backup_folder.daily()])


def _upgrade() -> None:
    before_migration()
    try:
        database.migrate()
    except Exception as error:
        if causes.is_of_the_disk(error):
            raise
        cause = f"{type(error).__name__}: {error}".partition("\n")[0]
        raise CommandError(
            f"The database could not be migrated ({cause}). Nothing was changed, so the release "
            "that you had can still run it."
        ) from error
    logger.info(
        "The database has been migrated. To go back, restore that copy into an empty database "
        "with the release that you had."
    )
