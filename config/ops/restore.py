"""Replacing the site with a backup, whatever state the site is in."""

from collections.abc import Callable
from pathlib import Path

from django.core.management import CommandError
from django.db import DatabaseError, connection

from . import backup, backup_folder, database, keys, locks, scratch_database, startup


def restore(path: Path, *, overwrite: bool, report: Callable[[str], None]) -> keys.Keys:
    """Replace the site's data and keys with a backup's, and return those keys.

    The backup is first loaded into a scratch database, so a damaged one overwrites nothing.
    """
    with locks.turn():
        is_sound = not database.damage()
        if is_sound and database.has_people() and not overwrite:
            raise CommandError("This site has users. Add --overwrite to replace everything in it.")
        # Only sound tables of this release can be refilled under a running site.
        new_tables = not is_sound or database.applied_migrations() != database.known_migrations()
        if new_tables:
            locks.require_stopped("replaced")
        with (
            backup.staged(path, report) as new_keys,
            backup_folder.locked(),
            keys.replacing(new_keys),
        ):
            _keep_what_is_there(new_tables, new_keys, report)
            startup.make_private()
            scratch_database.replace_site(new_tables=new_tables)
    return new_keys


def restore_keys(path: Path) -> keys.Keys:
    """Put a backup's keys back, if they are the database's own, and leave the data as it is."""
    its_keys = backup.keys_in(path)
    with locks.turn():
        if database.damage() or not database.has_people():
            raise CommandError("There is no sound site to give the keys to. Restore it whole.")
        if keys.fault(its_keys):
            raise CommandError(f"{path} has other keys than this site's. Nothing was changed.")
        with keys.replacing(its_keys):
            return its_keys


def _keep_what_is_there(
    new_tables: bool, new_keys: keys.Keys, report: Callable[[str], None]
) -> None:
    if new_tables and database.files():
        connection.close()
        backup_folder.keep_files("before-restore", database.files())
    elif database.has_people() and database.applied_migrations() <= database.known_migrations():
        # Faulty rows may be the very reason for the restore, so nothing here may stop it.
        try:
            # If the keys are lost, those in use are made up, and the backup's are likely right.
            its_keys = new_keys if keys.fault() else None
            backup_folder.keep_copy("before-restore", check=False, its_keys=its_keys)
        except (CommandError, DatabaseError) as error:
            report(f"No copy could be kept of the site as it was: {error}")
